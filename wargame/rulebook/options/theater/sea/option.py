"""The option `sea`: its steps in the turn, and its answers to the other rules."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Disposition
from wargame.rulebook.forces.units import Domain, Formation, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.sea import checks, reports, trade, voyages
from wargame.rulebook.options.theater.sea.combat.battles import fight_for_the_zones
from wargame.rulebook.options.theater.sea.combat.dice_battles import can_attack
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import AtSea, SeaNumbers
from wargame.rulebook.options.theater.sea.sailing import sail
from wargame.rulebook.options.theater.sea.ships import STANDARD_SHIPS, Ship
from wargame.rulebook.options.theater.sea.tasks import TASKS
from wargame.rulebook.options.theater.sea.transport import landings
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.transport.decks import wings_following
from wargame.rulebook.options.theater.sea.waters import strait_faults, zone_faults
from wargame.rulebook.options.theater.sea.wording import SEEN, WARNINGS, WORDS
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.state.battle import Battle, Moved, Thrust
from wargame.rulebook.state.events import Event
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import CountsConvoys, SeaLanes
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, logistics, movement, results
from wargame.rulebook.steps.battles import declare_attacks, declare_meetings
from wargame.rulebook.steps.dispositions import Disposing
from wargame.rulebook.steps.reinforcements import bring_on_reinforcements


@dataclass(frozen=True)
class Sea(SeaNumbers, Disposing):
    name = "sea"
    title = "The war at sea"
    summary = (
        "Fleets fight for sea zones, raiders hunt convoys, and ships carry supply and troops, "
        "land them and fire in their support."
    )
    letter = "NV"
    State = AtSea
    Tasks: ClassVar[Mapping[str, type]] = TASKS
    words = WORDS
    warnings = WARNINGS
    odds_causes = ("sea.odds",)
    visible_events = SEEN
    journeys = tuple(
        f"sea.{each}" for each in ("sailed", "docked", "halted", "flew_along", "withdrew", "landed")
    )
    sorties = ("sea.bombarded",)
    disposition, disposition_rule = Disposition.AT_SEA, "NV4"

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        waters = self.waters(position.board)
        yield from zone_faults(position.board, self.zones, self.ports)
        yield from strait_faults(waters, self.straits)
        for item in self.ships:
            if item not in rules.equipment:
                yield f"the ship {item} is not on the price list"
        for item in sorted({*self.cargo, *(t for s in self.ships.values() for t in s.takes)}):
            if item not in rules.equipment:
                yield f"the cargo {item} is not on the price list"
        for convoy in self.convoys:
            if convoy.formation not in position.formations:
                yield f"a convoy is for {convoy.formation!r}, which is not a formation's id"
            if convoy.port not in waters.ports:
                yield f"a convoy is bound for {convoy.port}, which is on no zone's coast"
            for place in convoy.route:
                if place not in waters.zone_of:
                    yield f"the convoy to {convoy.port} crosses {place}, which is in no sea zone"
        yield from self._faults_of_ships(Navies(self, Table(rules, position)))

    def _faults_of_ships(self, navies: Navies) -> Iterator[str]:
        position, waters, state = navies.table.start, navies.waters, navies.state
        cargo = navies.cargoes()
        for unit in position.units.values():
            here = unit.arrival.hex if unit.arrival else unit.hex
            if unit.domain is not Domain.SEA or here not in position.board.water:
                continue
            if here not in waters.zone_of:
                yield f"{unit.id} is in {here}, which has no way by water to a zone's station"
            elif not can_carry(navies, unit, aboard := cargo[unit.id]):
                squadron = navies.squadron(unit)
                room = "only some of their pieces" if squadron.holds else squadron.lift
                yield f"{unit.id} has {len(aboard)} aboard, and room for {room}"
        for id, port in state.in_port.items():
            here = position.units[id].hex if id in position.units else None
            if here and (
                port in position.board.water or port not in position.board.graph.adjacent(here)
            ):
                yield f"{id} is in port at {port}, which is not land beside it"
        for place in state.harbors:
            if not waters.zones_off(place):
                yield f"the artificial harbor at {place} is on no zone's coast"

    # Steps.

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(checking.pay_for_attacks, partial(checks.refuse_impossible_tasks, self))
        steps.before(movement.find_meetings, self.take_dispositions, self._move_fleets)
        steps.before(movement.walk_in, lambda turn: landings.land(Navies(self, turn.table), turn))
        steps.before(declare_meetings, self._close_on_the_coast)
        steps.after(declare_attacks, lambda turn: self._tidy(turn.table))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(results.mark_the_repulsed, self._after_the_battles)
        steps.after(logistics.return_hqs, self._end_the_turn)
        steps.after(bring_on_reinforcements, lambda turn: self._tidy(turn.table))

    def _move_fleets(self, turn: Moving) -> None:
        navies = Navies(self, turn.table)
        with wings_following(navies):
            voyages.take_stations(navies)
            voyages.embark(navies, turn)
            sail(navies, turn)
        with wings_following(navies):
            fight_for_the_zones(navies, turn)
        trade.run_convoys(navies)

    def _close_on_the_coast(self, turn: Moving) -> None:
        navies = Navies(self, turn.table)
        landings.clear_the_boats(navies, turn)
        landings.bombard(navies, turn)

    def _after_the_battles(self, turn: Finishing) -> None:
        navies = Navies(self, turn.table)
        landings.end_landings(navies, turn)
        landings.lose_harbors(navies, worn_out=True)
        landings.place_harbors(navies, turn)
        voyages.leave_lost_ports(navies)

    def _end_the_turn(self, turn: Finishing) -> None:
        navies = Navies(self, turn.table)
        voyages.repair(navies, turn)
        navies.keep(bombarded={})

    def after_edit(self, table: Table) -> None:
        with wings_following(Navies(self, table), Table(table.rules, table.start)):
            self._tidy(table)

    def _tidy(self, table: Table) -> None:
        """Also after each half of a turn, in which other options may have handed ground over."""
        navies = Navies(self, table)
        voyages.forget_the_lost(navies)
        landings.lose_harbors(navies)
        voyages.leave_lost_ports(navies)

    def forbids_split(self, table: Table, rest: Unit, part: Unit) -> bool:
        cargo = table.cargo_of(rest.id) if rest.domain is Domain.SEA else ()
        return bool(cargo) and not can_carry(Navies(self, table), rest, cargo)

    def tasks_for(self, table: Table, unit: Unit) -> Iterable[object]:
        return checks.candidates(Navies(self, table), unit)

    # Seeking or avoiding battle.

    def is_open_to(self, rules: Rules, unit: Unit) -> bool:
        ships = list(map(self.ship, unit.equipment))
        armed = any(each.guns for each in ships) and not all(each.submarine for each in ships)
        if numbers := rules.option(DiceNumbers):
            armed = can_attack(numbers, unit)
        return unit.domain is Domain.SEA and bool(unit.hex) and armed

    def changed(self, position: Position | Table) -> Collection[str]:
        return position.state(AtSea).avoiding

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        Navies(self, table).keep(avoiding=ids)

    # What other rules ask.

    def lanes(self, table: Table) -> SeaLanes:
        return trade.lanes(Navies(self, table))

    def zone_name(self, board: Board, place: Place) -> str | None:
        waters = self.waters(board)
        return waters.names[waters.zone_of[place]] if place in waters.zone_of else None

    def berths(self, board: Board) -> Mapping[Place, Place]:
        waters = self.waters(board)
        return waters.berths if self.needs_ports else waters.roadsteads

    def dock(self, table: Table, ship: Unit, port: Place) -> None:
        if self.needs_ports:
            Navies(self, table).put(ship, port)

    def convoy_points(self, table: Table) -> Mapping[str, int]:
        return {str(id): points for id, points in table.state(AtSea).convoys.items()}

    def income(self, table: Table) -> Mapping[str, int]:
        if table.rules.option(CountsConvoys):
            return {}
        return {id: n * self.convoy_income for id, n in self.convoy_points(table).items()}

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """NV10 and NV13. The dice battle has its own modifiers (DB12)."""
        if table.rules.option(DiceNumbers):
            return value
        if thrust:
            return (
                value * self.landing_percent / 100 if thrust.start in table.board.water else value
            )
        points = table.state(AtSea).bombarded.get(unit.hex, 0) if unit.hex else 0
        lost = min(points * self.bombard_percent, self.most_bombard_percent)
        return value * (100 - lost) / 100 if lost else value

    # What players see.

    def ship_list(self) -> Mapping[str, Ship]:
        return {**STANDARD_SHIPS, **self.ships}

    def has_fast_ships(self) -> bool:
        return any(ship.speed > 1 for ship in self.ships.values())

    def has_decks(self) -> bool:
        return any(ship.deck for ship in self.ships.values())

    def hunters(self) -> list[str]:
        return [item for item, ship in self.ships.items() if ship.hunter]

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Unit):
            yield from reports.facts_of_unit(Navies(self, table), about)
        elif isinstance(about, Place):
            yield from reports.facts_of_place(Navies(self, table), about)
        elif isinstance(about, Formation) and not about.secret:
            if due := sum(each.points for each in self.convoys if each.formation == about.id):
                last = self.convoy_points(table).get(about.id, 0)
                yield Fact("Convoys", f"{due} points sail a turn; {last} last got through", "NV7")
        elif isinstance(about, Battle):
            if text := by_side(self, table, about, about.thrusts.__contains__):
                yield Fact("Landing", text, "NV10")
            if text := by_side(self, table, about, lambda id: id not in about.thrusts):
                yield Fact("Shore bombardment", text, "NV13")

    def outlook(self, rules: Rules, moved: Moved) -> Iterator[Event]:
        navies = Navies(self, Table(rules, moved.position))
        if not rules.option(DiceNumbers):
            yield from reports.odds_at_sea(navies)
        yield from reports.uncovered_landings(navies, moved.battles)

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        return reports.marks_of(Navies(self, Table(rules, position)))
