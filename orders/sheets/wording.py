"""Orders in plain words, and as the short codes that forms carry."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from orders.sheets.merging import UnitOrder
from orders.sheets.task_fields import entries, option_of, task_from
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.map.hexes import Direction, hex_named
from wargame.rulebook.narration.sentences import listed
from wargame.rulebook.planning.legal_orders import Maneuver, Option
from wargame.rulebook.planning.standing_orders import Aim, StandingOrder
from wargame.rulebook.scenario.definition import Scenario

VERBS: Mapping[Maneuver, str] = {
    Maneuver.HOLD: "Hold",
    Maneuver.DIG: "Dig in",
    Maneuver.REPLACE: "Take replacements",
    Maneuver.ATTACK: "Attack",
    Maneuver.SUPPORT: "Support",
    Maneuver.MOVE: "Move",
    Maneuver.ROAD: "Road move",
}


def describe(scenario: Scenario, option: Option | None, order: Order) -> str:
    """Such as "Attack W: N11 (Fulda)". `option` is what it amounts to, if it would stand."""
    if order.task:
        return f"{task_verb(order)}: {order.task}"
    if option is None:
        return f"{order.action.title()} {', '.join(order.path)}".strip()
    verb = VERBS[option.maneuver]
    if order.action is Action.REPLACE:
        return f"{verb}: {listed(scenario, dict(order.buy))}"
    if option.path:
        cost = f", {option.cost}\N{NO-BREAK SPACE}AP" if option.cost else ""
        return f"{verb} {', '.join(order.path)}: {scenario.place(option.path[-1])}{cost}"
    return verb


def task_verb(order: Order) -> str:
    return str(vars(type(order.task))["verb"])


def choice_code(order: UnitOrder) -> str:
    """An order without its details: "dig", "move-W", "move-W-NW", "task-engineering", "march"."""
    if isinstance(order, StandingOrder):
        return order.aim.value
    if order.task:
        return f"{order.action}-{option_of(order.task)}"
    return "-".join([order.action, *order.path])


def full_code(order: UnitOrder) -> str:
    if isinstance(order, StandingOrder):
        return choice_code(order) + (f"?to={order.to}" if order.to else "")
    asked = [*order.buy, *((e.name, int(e.value)) for e in entries(order.task) if e.value)]
    return choice_code(order) + (f"?{urlencode(asked)}" if asked else "")


def line_from_code(code: str) -> UnitOrder:
    """As `from_code`, for a line that may have a standing order."""
    choice, _, to = code.partition("?to=")
    if choice not in set(Aim):
        return from_code(code)
    return StandingOrder(Aim(choice), hex_named(to) if choice == Aim.MARCH else None)


def from_code(code: str) -> Order:
    """Raises ValueError for junk. Whether the unit may have this order is not checked here."""
    choice, _, purchases = code.partition("?")
    action, *path = choice.split("-")
    buy = tuple((item, int(count)) for item, count in parse_qsl(purchases))
    if action == Action.TASK:
        return Order(Action.TASK, task=task_from("-".join(path), dict(buy)))
    return Order(Action(action), tuple(map(Direction, path)), buy)
