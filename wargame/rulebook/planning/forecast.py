"""What an order sheet would do if the enemy held still, and what to warn its commander of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import Holdings, pooled
from wargame.rulebook.narration.sentences import tell, worded
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Result, Results
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, Events, What, Why
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import of_units_that_exist, regrouped
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.results import advance
from wargame.rulebook.turn import finish, finish_steps, move

WARNINGS = {
    What.ORDER_REFUSED: "{unit} will hold instead: {cause}",
    What.ROAD_MOVE_CUT: "{unit} will have its road move cut to one step: {cause}",
    What.MARCH_CUT: "{unit} will have its order cut short at {to}: {cause}",
    What.TASK_CUT: "{unit} will leave some of its task undone: {cause}",
    What.TURNED_BACK: "{unit} will be turned back from {to}: no room under the stacking limit",
    What.REPLACEMENTS_REFUSED: "{unit} will get no replacements as things stand: {cause}",
    What.REPLACEMENTS_CUT: "{unit} will go without {tally}: {cause}",
    What.ASSETS_CUT: "{formation} will go without {number} of the assets asked for: {cause}",
    What.SUPPORT_CUT: "{unit} will go without {number} of the support asked for: {cause}",
    What.NO_INCOME: "{formation} will gain no points or assets this turn: {cause}",
    What.ASSETS_REFUSED: "{formation} will buy no assets, because it is {cause}",
}
WARNINGS_BY_CAUSE: dict[tuple[What, str | None], str] = {
    (What.STOPPED_SHORT, Why.OBJECTIVE): "{unit} will stop short of {to}: {cause}",
    (What.NOT_DUG, Why.WORKS_FINISHED): (
        "{unit} will add nothing: its works are at the highest level"
    ),
    (What.NOT_DUG, Why.ANOTHER_DIGGER): (
        "{unit} will add nothing: another unit digs there, "
        "and {a_place} gains only one level a turn"
    ),
    (What.NOT_REPLACED, Why.NOTHING_ASKED): "{unit} is to take replacements, but asks for none",
    (What.NOT_REPLACED, Why.NOT_LACKING): "{unit} asks for {tally} more than it now lacks",
}


class Caution(NamedTuple):
    text: str
    rule: str
    unit: str | None
    is_odds: bool = False
    """The chances in a fight at sea or in the air, which are no fault of the orders."""


@dataclass(frozen=True, slots=True)
class Foresight:
    battles: tuple[Battle, ...]
    """The battles in which the formation's units would attack."""
    cautions: tuple[Caution, ...]
    assets_spent: int
    points_spent: int

    @property
    def warnings(self) -> list[Caution]:
        return [each for each in self.cautions if not each.is_odds]


class Forecast:
    """A turn played with only these orders. It is played once, however many formations ask."""

    def __init__(self, scenario: Scenario, position: Position, orders: Orders) -> None:
        moved, self._moves = move(scenario.rules, position, orders, NO_DICE)
        position = regrouped(scenario.rules, position, orders)
        if orders.regroupings:
            orders = of_units_that_exist(orders, position.units)
        self.position, self.orders = position, orders
        self.moved = moved
        options = scenario.rules.options_of(OptionHooks)
        self._futile = [e for each in options for e in each.cautions(position, orders, moved)]
        self._futile += [e for each in options for e in each.outlook(scenario.rules, moved)]
        after, endings = _if_drawn(scenario.rules, moved)
        self.scenario, self._events = scenario.naming(after), self._moves + endings
        self._if_won = {
            side: _advances_if_won(scenario.rules, moved, side)
            for side in {position.units[id].side for b in moved.battles for id in b.thrusts}
        }
        self._foreseen: dict[str, Foresight] = {}

    def of(self, formation: str) -> Foresight:
        if formation not in self._foreseen:
            self._foreseen[formation] = self._foresee(formation)
        return self._foreseen[formation]

    def _foresee(self, formation: str) -> Foresight:
        scenario, position = self.scenario, self.position
        sheet = self.orders.only({unit.id for unit in position.units_of(formation)}, {formation})
        own = [event for event in self._events if event.formation == formation]
        battles = tuple(
            b for b in self.moved.battles if not sheet.units.keys().isdisjoint(senders(position, b))
        )

        warned = ((_warning_of(scenario.rules, event), event) for event in own)
        cautions = [_caution(scenario, warning, event) for warning, event in warned if warning]
        futile = (event for event in self._futile if event.formation == formation)
        cautions += [_told(scenario, tell(scenario, event), event) for event in futile]
        if sheet.units:
            cautions += _friends_turned_back(
                scenario, position, formation, self.orders, self._moves
            )
        cautions += _works_left(scenario, position, sheet, self._events)
        if battles:
            cautions += [
                _caution(scenario, "{unit} will have no room to advance into {to} after a win", e)
                for e in self._if_won[position.formations[formation].side]
                if e.formation == formation and e.cause == Why.NO_ROOM
            ]
        return Foresight(
            battles,
            tuple(cautions),
            assets_spent=-sum(event.assets for event in own if event.assets < 0),
            points_spent=-sum(
                event.points
                for event in own
                if _is_a_purchase(event) or _is_decreed(scenario, event)
            ),
        )


def senders(position: Position, battle: Battle) -> set[str]:
    """The units whose orders bring on a battle. For cargo that is its carrier."""
    return {position.units[id].aboard or id for id in battle.thrusts}


def split(orders: Orders, position: Position, formation: str) -> tuple[Orders, Orders]:
    """A formation's own orders, and everyone else's."""
    ids = {unit.id for unit in position.units_of(formation)}
    others = orders.only(position.units.keys() - ids, position.formations.keys() - {formation})
    return orders.only(ids, {formation}), others


def events_if(rules: Rules, position: Position, battle: Battle, result: Result) -> Events:
    """The end of the turn, had it only this battle and this result."""
    return finish(rules, Moved(position, (battle,)), {battle.hex: result}, NO_DICE)[1]


def events_until(
    last: Callable[[Finishing], None], rules: Rules, moved: Moved, results: Results
) -> list[Event]:
    """The end of the turn as far as one of its steps. Every battle must have its result."""
    turn = Finishing(Table(rules, moved.position), moved, results)
    for step in finish_steps(rules).up_to(last):
        step(turn)
    return turn.table.events


def losses_if(
    rules: Rules, position: Position, battle: Battle, result: Result
) -> dict[Side, Holdings]:
    """What a result would cost each side on the map, and not what else the turn's end brings."""
    engaged = {id for force in battle.forces.values() for id in force.engaged}
    events = events_if(rules, position, battle, result)
    own = [e for e in events if e.unit in engaged or e.hex in battle.hexes]
    lost = [(e.side, {item: n for item, n in e.equipment.items() if n < 0}) for e in own]
    return {side: pooled(each for loser, each in lost if loser is side) for side in Side}


def _if_drawn(rules: Rules, moved: Moved) -> tuple[Position, Events]:
    return finish(rules, moved, {b.hex: Result(None) for b in moved.battles}, NO_DICE)


def _advances_if_won(rules: Rules, moved: Moved, side: Side) -> list[Event]:
    """The end of the turn only as far as R5, since replacements can lack room too."""
    results = {battle.hex: Result(side) for battle in moved.battles}
    return events_until(advance, rules, moved, results)


def _is_a_purchase(event: Event) -> bool:
    """A formation's upkeep is none, and falls on no unit."""
    return event.what is What.ASSETS_BOUGHT or bool(event.unit or event.item)


def _is_decreed(scenario: Scenario, event: Event) -> bool:
    """Whatever a government pays, it pays by its sheet, but for what is taken from its income."""
    if event.points >= 0 or event.formation not in scenario.rules.governments:
        return False
    return all(event.cause != each.income_cause for each in scenario.rules.options_of(OptionHooks))


def _warning_of(rules: Rules, event: Event) -> str | None:
    if event.what in (What.OPTIONAL, What.TASK_NOT_DONE):
        return next(filter(None, (o.warnings.get(event.cause or "") for o in rules.options)), None)
    return WARNINGS_BY_CAUSE.get((event.what, event.cause)) or WARNINGS.get(event.what)


def _caution(scenario: Scenario, sentence: str, event: Event) -> Caution:
    if event.what is What.REPLACEMENTS_CUT and not event.cause:
        event = event._replace(cause=Why.NO_POINTS)
    return _told(scenario, worded(scenario, sentence, event), event)


def _told(scenario: Scenario, text: str, event: Event) -> Caution:
    is_odds = any(event.cause in option.odds_causes for option in scenario.rules.options)
    return Caution(text, event.rule, event.unit, is_odds)


def _friends_turned_back(
    scenario: Scenario, position: Position, formation: str, orders: Orders, moves: Events
) -> Iterator[Caution]:
    blocked = [e for e in moves if e.what is What.TURNED_BACK and e.formation != formation]
    if not blocked:
        return iter(())
    anyway = move(scenario.rules, position, split(orders, position, formation)[1], NO_DICE)[1]
    sentence = "Your orders will leave no room for {unit}, which is under orders for {to}"
    return (_caution(scenario, sentence, event) for event in blocked if event not in anyway)


def _works_left(
    scenario: Scenario, position: Position, sheet: Orders, events: Events
) -> Iterator[Caution]:
    leaving = {position.units[id].hex: id for id, order in sheet.units.items() if order.path}
    for event in events:
        if event.cause == Why.UNMANNED and event.hex in leaving:
            text = worded(scenario, "The works in {hex} will be lost: {cause}", event)
            yield Caution(text, event.rule, leaving[event.hex])
