"""Supply falls with the distance from its source, and units that lack it move and fight worse."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import itemgetter

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.units import Domain, Kind, Unit
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, MARSH, MOUNTAINS, Terrain
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, Mark, Slot, Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import lanes_on
from wargame.rulebook.state.supply import KindOfSupply, SupplyLines
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, movement, reinforcements

Spread = Mapping[int, PlaceSet]
"""For each value from 1 up, the places that at least so much supply reaches."""


@dataclass(frozen=True)
class Supplies:
    values: Mapping[str, int] = setting(
        {},
        "Each unit's supply value for this turn. One that is left out is traced.",
        Visible.BY_UNIT,
        most=100,
    )


class LimitedBySupply(OptionHooks):
    """An option through which supply acts on strength, so that it counts only once (CN2)."""


class DrainsSupply(OptionHooks):
    """An option that takes something off the value that reaches a unit."""

    def supply_lost(self, table: Table, unit: Unit) -> int:
        raise NotImplementedError


@dataclass(frozen=True)
class SupplyValue(KindOfSupply, OptionHooks):
    name = "supply_value"
    title = "Supply value"
    summary = (
        "Supply falls with the distance from sources, cities and HQs, "
        "and units that lack it move and fight worse."
    )
    letter = "SV"
    slot = Slot.SUPPLY
    State = Supplies
    words = {
        "supply_value.low": "{unit} is short of supply, with a supply value of {number}",
        "supply_value.out": "{unit} is out of supply",
        "supply_value.restored": "{unit} is no longer short of supply, with a value of {number}",
        "supply_value.short": "too little supply",
        "supply_value.none": "no supply reaching it",
        "supply_value.hq": "no supply reaching the HQ from a source or a city",
    }
    visible_events = ("supply_value.low", "supply_value.out", "supply_value.restored")

    source: int = setting(10, "The value of one of the side's supply sources.", most=100)
    home_city: int = setting(10, "The value of a home city with a line to a source.", most=100)
    isolated_home_city: int = setting(5, "The value of a home city with no such line.", most=100)
    enemy_city: int = setting(5, "The value of a captured city with a line to a source.", most=100)
    isolated_enemy_city: int = setting(0, "The value of a captured city with none.", most=100)
    hq: int = setting(10, "The value of an HQ with a line to a source.", most=100)
    isolated_hq: int = setting(5, "The value of an HQ with no such line.", most=100)
    army_groups: tuple[Kind, ...] = setting(
        (), "The kinds of combat unit that are army groups, and give supply as an HQ does."
    )
    homes: Mapping[Place, Side] = setting(
        {}, "Whose home each city is. One left out is that of the side with the nearest source."
    )
    costs: Mapping[Terrain, int] = setting(
        {MOUNTAINS: 2, MARSH: 2},
        "What supply loses on entering each terrain. Any other takes 1.",
        least=1,
        most=100,
    )
    full: int = setting(9, "The highest supply value that a unit has.", least=1, most=100)
    low: int = setting(5, "A unit whose value is below this is short of supply.", most=100)
    points_lost: int = setting(1, "The action points that a unit short of supply loses.", most=100)
    percent_lost: int = setting(6, "The strength lost for each point below full.", most=99)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if self.full * self.percent_lost >= 100:
            words = "a unit with no supply would have no strength: percent_lost is too high"
            yield Phrase(words, "supply_no_strength")
        if self.low > self.full:
            words = "every unit would be short of supply: low is above full"
            yield Phrase(words, "supply_always_low")

    def lines(self, table: Table) -> "Reach":
        return Reach(self, table)

    def of(self, table: Table, unit: Unit) -> int:
        """For this turn. A unit that has none yet has what the board gave it as the turn began."""
        values = table.state(Supplies).values
        if unit.id not in values:
            traced = self._traced(table.as_set_out())
            values = {**traced, **values}
            table.keep(replace(table.state(Supplies), values=values))
        return min(values.get(unit.id, self.full), self.full)

    def percent(self, value: int) -> int:
        """How much of its strength a unit with this supply value has."""
        return 100 - self.percent_lost * (self.full - value)

    @property
    def percent_when_cut_off(self) -> int:
        return self.percent(0)

    def home_of(self, table: Table, city: Place) -> Side | None:
        return self.homes.get(city) or table.board.nearest_side(city)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(checking.check_road_moves, self.slow_the_unsupplied)
        steps.before(movement.find_meetings, self.fix_values)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(reinforcements.bring_on_reinforcements, self.trace_anew)

    def slow_the_unsupplied(self, turn: Moving) -> None:
        """SV3 for the standard movement. Any other asks for `action_points`."""
        table = turn.table
        if any(option.slot is Slot.MOVEMENT for option in table.rules.options):
            return
        for id, order in list(turn.orders.items()):
            unit = table.units[id]
            if order.action is not Action.MOVE or (value := self.of(table, unit)) >= self.low:
                continue
            first = checking.hexes_entered(table, unit, order)[0]
            attacks = table.combat_units_in(first, unit.side.enemy)
            if not value and not attacks and self.cost(table, first) > 1:
                del turn.orders[id]
                table.note(What.ORDER_REFUSED, "SV3", unit, cause="supply_value.none")
            elif len(order.path) > 1:
                turn.orders[id] = order.cut_to(1)
                table.note(What.ROAD_MOVE_CUT, "SV3", unit, cause="supply_value.short")

    def fix_values(self, turn: Moving) -> None:
        """Before anyone moves, so that a value lasts the whole turn."""
        for unit in turn.table.units.values():
            if unit.hex and unit.on_land:
                self.of(turn.table, unit)

    def trace_anew(self, turn: Finishing) -> None:
        table = turn.table
        before, values = table.state(Supplies).values, self._traced(table)
        table.keep(replace(table.state(Supplies), values=values))
        for id, value in values.items():
            was = before.get(id, self.full)
            if value != was and min(value, was) < self.low:
                news = "restored" if value >= self.low else "low" if value else "out"
                cause = f"supply_value.{news}"
                table.note(What.OPTIONAL, "SV2", table.units[id], cause=cause, number=value)

    def cost(self, table: Table, hex: Place) -> int:
        land = table.board.geography
        return land.number_for(land.terrain_of(hex), self.costs, 1)

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        supply = self.of(table, unit)
        if supply < self.low:
            value = max(value - self.points_lost, min(value, 1))
        return value if supply else (value + 1) // 2

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        if table.rules.option(LimitedBySupply):
            return value
        return value * self.percent(self.of(table, unit)) / 100

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Unit) and about.hex and about.on_land:
            value = self.of(table, about)
            effect = "" if value >= self.low else ", short" if value else ", cut off"
            if value < self.full and about.fights and not rules.option(LimitedBySupply):
                effect += f": fights at {self.percent(value)}%"
            yield Fact("Supply", f"{value} of {self.full}{effect}", "SV2")
        elif isinstance(about, Place) and _is_known(position, about):
            yield Fact("Supply here", f"{self.lines(table).value(about)} of {self.full}", "SV1")
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Supply", text, "SV4")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        table = Table(rules, position)
        for hex, stack in position.stacks(Domain.LAND).items():
            if (value := min(self.of(table, unit) for unit in stack)) < self.low:
                yield Mark(hex, f"S{value}", f"Short of supply, with a value of {value}")

    def _traced(self, table: Table) -> dict[str, int]:
        """An enemy that is only roughly known, or a unit that is landing, is well supplied."""
        reach, drains = self.lines(table), table.rules.options_of(DrainsSupply)
        return {
            unit.id: self.full
            if unit.rough or unit.aboard
            else max(reach.value(unit.hex) - sum(d.supply_lost(table, unit) for d in drains), 0)
            for unit in table.units.values()
            if unit.hex and unit.on_land
        }


class Reach(SupplyLines):
    """How much supply reaches each hex, for the side that controls it (SV1)."""

    def __init__(self, option: SupplyValue, table: Table) -> None:
        super().__init__(table.board, table.control, partial(lanes_on, table), table.traced)
        self._option, self._table = option, table
        self._spread: dict[bool, Spread] = {}

    def value(self, hex: Place, *, from_hqs: bool = True) -> int:
        spread = self._values(from_hqs)
        for value in range(min(len(spread), self._option.full), 0, -1):
            if hex in spread[value]:
                return value
        return 0

    def supplied(self, side: Side) -> PlaceSet:
        return self._values(from_hqs=True).get(1, self._board.nowhere) & self.traced.held[side]

    def supplies(self, hex: Place) -> bool:
        return self.value(hex) > 0

    def hq_fault(self, hq: Place) -> str | None:
        return None if self.value(hq, from_hqs=False) else "supply_value.hq"

    def unit_fault(self, hex: Place, hq: Place | None) -> str | None:
        return super().unit_fault(hex, hq) if self.supplies(hex) else "supply_value.none"

    def cuts_off(self, hex: Place, hq: Place | None) -> bool:
        return not self.supplies(hex)

    def is_ample(self, hex: Place) -> bool:
        return self.value(hex) >= self._option.low

    def _values(self, from_hqs: bool) -> Spread:
        """HQs only add to what the ground gives, so the work on that is not done again."""
        if from_hqs not in self._spread:
            sources = tuple(self._hqs() if from_hqs else self._sources())
            known, key = self.traced.values, (self.lanes if from_hqs else None, sources)
            if key not in known:
                known[key] = self._spread_from(sources, self._values(False) if from_hqs else {})
            self._spread[from_hqs] = known[key]
        return self._spread[from_hqs]

    def _sources(self) -> Iterator[tuple[int, Place]]:
        option, table = self._option, self._table
        for side, sources in table.board.sources.items():
            yield from ((option.source, hex) for hex in sources if table.control.get(hex) is side)
        land = table.board.geography
        for hex in land.cities:
            if land.like(hex) == CITY and hex in table.control:
                joined = self.reach_source(hex)
                if option.home_of(table, hex) is table.control[hex]:
                    yield option.home_city if joined else option.isolated_home_city, hex
                else:
                    yield option.enemy_city if joined else option.isolated_enemy_city, hex
        for port in self.ports_in_sea_supply():
            at_home = option.home_of(table, port) is table.control[port]
            yield option.home_city if at_home else self.lanes.port_value, port
        yield from ((self.lanes.harbor_value, harbor) for harbor in self.lanes.harbors)

    def _hqs(self) -> Iterator[tuple[int, Place]]:
        option, table = self._option, self._table
        for unit in table.units.values():
            gives = unit.is_hq or (unit.kind in option.army_groups and unit.fights)
            if gives and (hq := unit.hex) and hq in table.control:
                yield option.hq if self.reach_source(hq) else option.isolated_hq, hq

    def _spread_from(self, sources: Iterable[tuple[int, Place]], least: Spread) -> Spread:
        """The highest values spread first, and only as far as they better those known."""
        board, land = self._board, self._board.geography
        costs = {each: land.number_for(each, self._option.costs, 1) for each in land.terrain_types}
        grounds, (red, blue) = board.by_cost(costs), self.traced.held.values()
        reached: dict[int, PlaceSet] = defaultdict(lambda: board.nowhere)
        for value, alike in groupby(sorted(sources), itemgetter(0)):
            reached[value] = board.nowhere.plus(hex for _, hex in alike) & (red | blue)
        spread, so_far = {}, board.nowhere
        for value in range(max([0, *reached, *least]), 0, -1):
            so_far |= least.get(value, so_far)
            ring = reached[value] - so_far
            spread[value] = so_far = so_far | ring
            if ring and value > 1:
                onward = board.beside(ring & red) & red | board.beside(ring & blue) & blue
                for cost, ground in grounds.items():
                    reached[value - cost] |= onward & ground
        return spread


def _is_known(position: Position, hex: Place) -> bool:
    """Under fog of war, only the reader's own supply can be traced."""
    holder = position.control.get(hex)
    return any(each.side is holder and not each.secret for each in position.formations.values())
