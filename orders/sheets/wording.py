"""Orders in plain words, and as the short codes that forms carry."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, unquote, urlencode

from orders.sheets.merging import UnitOrder
from orders.sheets.task_fields import aims_of, entries, filled, key_of, task_from
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.tasks import target_of, unit_named_in
from wargame.rulebook.map.places import Direction, leg_named, place_named
from wargame.rulebook.narration.sentences import counted, joined, listed
from wargame.rulebook.options.movement.piece_moves import PieceMoves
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
        details = str(order.task) if any(entries(order.task)) else ""
        particulars = ", ".join(filter(None, [aim_in_words(scenario, order.task), details]))
        return ": ".join(filter(None, [task_verb(order), particulars]))
    if option is None:
        return f"{order.action.title()} {', '.join(map(str, order.path))}".strip()
    verb = VERBS[option.maneuver]
    if order.action is Action.REPLACE:
        return f"{verb}: {listed(scenario, dict(order.buy))}"
    if option.path:
        cost = f", {cost_in_words(scenario, option.cost)}" if option.cost else ""
        if way := directions_of(order):
            return f"{verb} {way}: {scenario.place(option.path[-1])}{cost}"
        *through, end = option.path
        by = f", by way of {joined(list(map(str, through)))}" if through else ""
        return f"{verb}: {scenario.place(end)}{by}{cost}"
    return verb


def cost_in_words(scenario: Scenario, cost: int | None) -> str:
    """Pieces have moves, as on a game's board, where other units have action points."""
    if not cost:
        return ""
    words = counted(cost, "move") if scenario.rules.option(PieceMoves) else f"{cost} AP"
    return words.replace(" ", "\N{NO-BREAK SPACE}")


def aim_in_words(scenario: Scenario, task: object) -> str:
    """Such as "3rd Corps to N11 (Fulda)". It is empty for a task that has no aim."""
    id, target = unit_named_in(task), target_of(task)
    name = scenario.insignia[id].name if id and id in scenario.insignia else id
    return " to ".join(filter(None, [name, scenario.place(target) if target else ""]))


def directions_of(order: Order) -> str:
    """Empty for an order that names its places."""
    return ", ".join(leg for leg in order.path if isinstance(leg, Direction))


def task_verb(order: Order) -> str:
    return str(vars(type(order.task))["verb"])


def choice_code(order: UnitOrder) -> str:
    """An order without its details: "dig", "move-W", "move-W-NW", "task-strike-C4", "march"."""
    if isinstance(order, StandingOrder):
        return order.aim.value
    parts = [key_of(order.task), *aims_of(order.task)] if order.task else map(str, order.path)
    return "-".join([order.action, *(quote(part, safe="").replace("-", "%2D") for part in parts)])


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
    return StandingOrder(Aim(choice), place_named(to) if choice == Aim.MARCH else None)


def from_code(code: str) -> Order:
    """Raises ValueError for junk. Whether the unit may have this order is not checked here."""
    choice, _, purchases = code.partition("?")
    action, *path = choice.split("-")
    buy = tuple((item, int(count)) for item, count in parse_qsl(purchases))
    if action == Action.TASK:
        key, *aims = map(unquote, path)
        return Order(Action.TASK, task=filled(task_from(key, aims), dict(buy)))
    return Order(Action(action), tuple(leg_named(unquote(leg)) for leg in path), buy)
