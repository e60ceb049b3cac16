"""Fog of war (FW): who sees what, noted after each half of a turn."""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.units import ACR, RECON, Domain, Kind, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import (
    Chart,
    Intelligence,
    Sighting,
    estimate,
    hexes_in_sight,
    in_order,
    with_ground_seen,
)
from wargame.rulebook.planning.routes import bars
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import REMOVALS, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.industry import HasIndustry
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import MERGED, Regrouper
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.battles import declare_attacks, declare_meetings
from wargame.rulebook.steps.checking import hexes_entered, refuse_what_a_kind_cannot_do, standing
from wargame.rulebook.steps.reinforcements import bring_on_reinforcements

FOUND, LOST, HALTED, NO_SIGHT = "fog.found", "fog.lost", "fog.halted", "fog.no_sight"


@dataclass(frozen=True)
class Fog(OptionHooks):
    name = "fog"
    title = "Fog of war"
    summary = (
        "A side sees the enemy only near its own units, and strengths only roughly. "
        "All is revealed when the campaign ends."
    )
    letter = "FW"
    State = Intelligence
    state_from_play = True
    words: ClassVar[Mapping[str, str]] = {
        FOUND: "{unit} was sighted in {hex}",
        LOST: "{unit} went out of sight, and was last seen in {hex}",
        HALTED: "{unit} halted short of {to}, where it came upon an enemy that it had not seen",
        NO_SIGHT: "a target out of sight",
    }
    visible_events = (HALTED,)

    # FW6: with less than 2, the answer to a road move could tell of ground out of sight.
    sight: int = setting(2, "How many hexes a unit sees.", least=2, most=20)
    recon_sight: int = setting(4, "How many hexes a scout sees.", least=2, most=20)
    scouts: tuple[Kind, ...] = setting((ACR, RECON), "The kinds of unit that scout.")
    rounding: int = setting(
        25, "A rough strength is to the nearest so many percent.", least=5, most=100
    )
    exact_turns: int = setting(1, "For how many more turns a battle shows exact strengths.")
    marker_turns: int = setting(3, "For how many turns a last sighting stays on the map.", most=99)
    opening_seen: bool = setting(False, "Everyone starts with a sighting of every unit.")

    def faults(self, rules: Rules, position: Position) -> Iterable[str]:
        if self.recon_sight < self.sight:
            words = "recon_sight is {recon}, which is less than sight, {sight}"
            yield Phrase(words, "fog_recon_sight", recon=self.recon_sight, sight=self.sight)
        for reader in (*Side, None):
            chart = position.state(Intelligence).chart_of(reader) or Chart()
            for id in sorted({*chart.found, *chart.lost} - chart.sightings.keys()):
                yield f"{id!r} was found or lost, but there is no sighting of it"
            for id, seen in chart.sightings.items():
                if id not in position.units:
                    yield f"there is a sighting of {id!r}, which is not a unit"
                if unlisted := {*seen.equipment, *seen.authorized} - rules.equipment.keys():
                    yield f"the sighting of {id!r} has {min(unlisted)!r}, which has no price"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(refuse_what_a_kind_cannot_do, self._attack_nothing_unseen)
        steps.before(declare_meetings, self._tell_of_halts)
        steps.after(declare_attacks, lambda turn: self._look(turn.table, turn.battles))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(bring_on_reinforcements, lambda t: self._look(t.table, t.moved.battles))

    def after_edit(self, table: Table) -> None:
        self._look(table, None)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterable[Fact]:
        if (in_sight := position.state(Intelligence).in_sight) is None:
            return
        if about is None:
            yield Fact(self.title, "shaded ground is out of sight, and may have changed", "FW1")
        elif isinstance(about, Place) and about not in in_sight:
            yield Fact("Out of sight", "its holder is as last known", "FW4")
        elif isinstance(about, Unit) and about.rough and not about.is_hq:
            yield Fact("Estimate", f"to the nearest {self.rounding}% of full strength", "FW2")

    def survey(
        self, rules: Rules, position: Position, reader: Side | None, chart: Chart | None
    ) -> tuple[Chart, Set[Place]]:
        """A reader's chart with all that is now in sight put on it, and the hexes in sight."""
        if chart is None:
            everyone = position.units.values() if self.opening_seen else ()
            blank = Chart(in_order(position.control))
            chart = self._with_units_seen(rules, position, reader, blank, everyone)
        sight = hexes_in_sight(position.board, self._reaches(position), reader)
        sight.update(dict.fromkeys(chart.watched))
        units = (unit for unit in position.units.values() if unit.hex in sight)
        chart = self._with_units_seen(rules, position, reader, chart, units)
        return with_ground_seen(chart, position, sight), sight.keys()

    def open_charts(self, table: Table) -> None:
        """Note what each reader saw of the opening, before something changes it unseen."""
        if table.state(Intelligence) == Intelligence():
            readers = (Side.RED, Side.BLUE, None)
            red, blue, both = (self.survey(table.rules, table.start, r, None)[0] for r in readers)
            table.keep(Intelligence(red, blue, both))

    def is_exact(self, seen: Sighting, turn: int) -> bool:
        """FW2, of a unit in sight."""
        return bool(seen.fought) and turn - seen.fought <= self.exact_turns

    def _attack_nothing_unseen(self, turn: Moving) -> None:
        """FW6: a long move is cut before part O can charge for, or refuse, a hidden target."""
        table = turn.table
        if table.state(Intelligence).in_sight is not None:
            return
        sights: dict[Side, Set[Place]] = {}
        for unit, order in standing(turn):
            if len(order.path) <= self.sight:
                continue
            if unit.side not in sights:
                chart = table.state(Intelligence).chart_of(unit.side)
                sights[unit.side] = self.survey(table.rules, table.start, unit.side, chart)[1]
            way, sight = hexes_entered(table, unit, order), sights[unit.side]
            barred = [hex for hex in way if bars(table, unit, hex)]
            probes = order.action is Action.SUPPORT and sight.isdisjoint([*barred, way[-1]])
            if probes and table.board.has(way[-2]):
                table.note(What.MARCH_CUT, "FW6", unit, to=way[-2], cause=NO_SIGHT)
                turn.orders[unit.id], way = order.cut_to(len(way) - 1, Action.MOVE), way[:-1]
            if barred and barred[0] in way and barred[0] not in sight:
                steps = way.index(barred[0])
                turn.orders[unit.id] = order.cut_to(steps, Action.MOVE)
                turn.halts[unit.id] = way[steps - 1], barred[0]

    def _tell_of_halts(self, turn: Moving) -> None:
        """A unit that did not get so far learns nothing."""
        for id, (end, barred) in turn.halts.items():
            if (unit := turn.table.units[id]).hex == end:
                turn.table.note(What.OPTIONAL, "FW6", unit, to=barred, cause=HALTED)

    def _reaches(self, position: Position) -> dict[Side, dict[Place, int]]:
        reaches: dict[Side, dict[Place, int]] = {side: {} for side in Side}
        for unit in position.units.values():
            if unit.hex:
                reach = self.recon_sight if unit.kind in self.scouts else self.sight
                reaches[unit.side][unit.hex] = max(reach, reaches[unit.side].get(unit.hex, 0))
        return reaches

    def _with_units_seen(
        self,
        rules: Rules,
        position: Position,
        reader: Side | None,
        chart: Chart,
        units: Iterable[Unit],
    ) -> Chart:
        sightings = dict(chart.sightings)
        for unit in units:
            if unit.hex and unit.side is not reader:
                fought = sightings[unit.id].fought if unit.id in sightings else 0
                seems = estimate(rules, unit, self.rounding)
                sightings[unit.id] = Sighting(
                    unit.hex, position.turn, seems, unit.authorized, fought
                )
        return replace(chart, sightings=sightings)

    def _look(self, table: Table, battles: Collection[Battle] | None) -> None:
        """After an edit there are no `battles` to look at, and what was watched stays so."""
        if table.state(Intelligence).in_sight is None:
            red, blue, both = (self._chart(table, r, battles) for r in (Side.RED, Side.BLUE, None))
            table.keep(Intelligence(red, blue, both))

    def _chart(
        self, table: Table, reader: Side | None, battles: Collection[Battle] | None
    ) -> Chart:
        start, now, turn = table.start, table.position(), table.start.turn
        chart, before = self.survey(
            table.rules, start, reader, table.state(Intelligence).chart_of(reader)
        )
        engaged = {id for b in battles or () for force in b.forces.values() for id in force.engaged}
        if battles is not None:
            chart = replace(chart, watched=_watched(table, reader, battles, engaged))
        chart, sight = self.survey(table.rules, now, reader, chart)

        sightings, gone = dict(chart.sightings), set[str]()
        for event in table.events:
            if event.what in REMOVALS and event.unit and event.hex and event.hex in sight:
                unit = now.units[event.unit]
                if unit.side is not reader and not unit.hex:
                    sightings[unit.id] = Sighting(event.hex, turn, {}, unit.authorized, gone=True)
                    gone.add(unit.id)
        if table.rules.option(Regrouper):
            gone |= self._follow_merges(table, sightings, before, sight, engaged)
        gone |= _sight_wings_over(battles or (), table, reader, sightings, sight)
        for id in engaged & sightings.keys():
            sightings[id] = replace(sightings[id], fought=turn)

        was = {id for id in sightings if id in start.units and start.units[id].hex in before}
        seen = {id for id in sightings if now.units[id].hex in sight}
        # One that came from ground now out of sight is sighted anew, with no tale of its move.
        followed = engaged | {id for id in was if start.units[id].hex in sight}
        return replace(
            chart,
            sightings={id: sightings[id] for id in table.in_roster_order(sightings)},
            uncovered=tuple(sorted(sight - before)),
            followed=tuple(table.in_roster_order(followed & seen | gone)),
            engaged=tuple(table.in_roster_order(engaged)),
            found=tuple(table.in_roster_order(seen - followed)),
            lost=tuple(table.in_roster_order(was - seen - gone)),
        )

    def _follow_merges(
        self,
        table: Table,
        sightings: dict[str, Sighting],
        before: Set[Place],
        sight: Set[Place],
        engaged: Set[str],
    ) -> set[str]:
        """SK7: forget old sightings, merged or not. Returns the stacks that were seen to merge."""
        turn, start, gone = table.start.turn, table.start.units, set()
        for event in table.events:
            if event.cause == MERGED and event.hex and (id := event.unit or "") in sightings:
                followed = id in engaged or (id in start and start[id].hex in before)
                if event.hex in (sight if followed else before):
                    sightings[id] = Sighting(event.hex, turn, gone=True)
                    gone.add(id)
        for id in [id for id, seen in sightings.items() if turn - seen.turn > self.marker_turns]:
            del sightings[id]
        return gone


def _sight_wings_over(
    battles: Iterable[Battle],
    table: Table,
    reader: Side | None,
    sightings: dict[str, Sighting],
    sight: Set[Place],
) -> set[str]:
    """FW1: one whose base is out of sight is seen only as it fights. Returns those shot down."""
    turn, gone = table.start.turn, set()
    for battle in battles:
        for id in (id for force in battle.forces.values() for id in force.joined):
            wing, seen = table.units[id], sightings.get(id)
            if wing.side is reader or wing.hex in sight or wing.domain is not Domain.AIR:
                continue
            # After the battle, what it has at its base may have changed unseen.
            came = (table.start.units[id] if seen and seen.fought == turn else wing).equipment
            losses = (e for e in table.events if e.what is What.LOST_EQUIPMENT and e.unit == id)
            held = pooled([came, *(each.equipment for each in losses)])
            left = {item: count for item, count in held.items() if count > 0}
            if not (seen and seen.gone and seen.turn == turn):
                sightings[id] = Sighting(battle.hex, turn, left, left, gone=not left)
            gone.update([id] * (not left))
    return gone


def _watched(
    table: Table, reader: Side | None, battles: Iterable[Battle], engaged: Iterable[str]
) -> tuple[Place, ...]:
    """FW1: everyone watches the battles, and a side the hexes that it took or lost a unit in."""
    fighters = (table.units[id] for id in engaged)
    hexes = {unit.hex for unit in fighters if unit.domain is not Domain.AIR}
    for battle in battles:
        hexes.update(battle.hexes, *((way.start, *way.path) for way in battle.thrusts.values()))
    own = (event for event in table.events if reader and event.side is reader)
    hexes.update(event.hex for event in own if event.what in (What.HEX_TAKEN, *REMOVALS))
    if table.rules.option(HasIndustry):
        # A side knows the plants that it holds, and so would miss one that it had lost.
        hexes.update(hex for hex in table.captured() if table.start.control[hex] is reader)
    return tuple(sorted(hex for hex in hexes if hex))
