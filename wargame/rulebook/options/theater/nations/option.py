"""Nations own the ground and the forces of the two sides, or stay neutral (NA)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count

from wargame.rulebook.forces.units import Insignia, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.conquests import GIVEN_BACK, share_out_conquests
from wargame.rulebook.options.theater.nations.faults import levy_faults, nation_faults
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.options.theater.nations.records import Nation, Standings
from wargame.rulebook.options.theater.nations.relations import (
    PACT,
    UNWELCOME,
    barrier_for,
    keep_out,
)
from wargame.rulebook.planning.routes import Barrier, Stopper
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.sides import Side
from wargame.rulebook.state.editing import BadEdit
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import stem_for_new_ids
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking, logistics, reinforcements, results
from wargame.rulebook.steps.losses import destroy

JOINED, CONQUERED, RAISED = "nations.joined", "nations.conquered", "nations.raised"
SURRENDERED, DISBANDED, FORFEITED = "nations.surrendered", "nations.disbanded", "nations.forfeited"
NOT_RAISED = "nations.not_raised"


@dataclass(frozen=True)
class Nations(NationNumbers, Barrier):
    name = "nations"
    title = "Nations"
    summary = "Nations own the ground, and can be conquered. No one may enter a neutral."
    letter = "NA"
    State = Standings
    words = {
        JOINED: "{nation} entered the war on the side of {side}",
        CONQUERED: "{nation} surrendered to {side}",
        RAISED: "{unit} took the field for {nation} in {hex}",
        NOT_RAISED: "{nation} had no room or no formation for {number} of its units",
        CLOSED_BORDER: "a neutral's border in the way",
        PACT: "a pact with the nation in its way",
        UNWELCOME: "an ally's closed border in the way",
        GIVEN_BACK: "{unit} freed {hex}, which went back to {nation}",
        SURRENDERED: "its nation out of the war",
        DISBANDED: "{unit} will never take the field, since {nation} is out of the war",
        FORFEITED: "{formation} lost its treasury of {points} in the surrender",
    }
    public_events = (JOINED, CONQUERED)
    visible_events = (SURRENDERED,)

    def enlist(self, table: Table, unit: str, nation: Nation) -> None:
        """Note whose a new unit is, in case it serves in another nation's formation."""
        if self.by_formation.get(table.units[unit].formation) is not nation:
            state = table.state(Standings)
            table.keep(replace(state, units={**state.units, unit: nation.id}))

    def join(self, table: Table, nation: Nation, side: Side) -> None:
        """NA6, at the end of a turn. A major nation takes no side but its government's."""
        before, state = self.side_of(table, nation), table.state(Standings)
        is_bound = nation.government or nation.formations
        fixed = table.formations[nation.government].side if nation.government else before
        if before is side or self.is_conquered(table, nation) or (is_bound and fixed is not side):
            return
        table.keep(replace(state, joined={**state.joined, nation.id: side}))
        table.events.append(Event(What.OPTIONAL, "NA6", side, cause=JOINED, nation=nation.id))
        if before:
            self._disband(table, nation, "NA6")
        _hand_over(table, nation, side)
        if not before:
            self._raise_army(table, nation, side)

    def conquer(self, table: Table, nation: Nation) -> None:
        """NA7."""
        state, side = table.state(Standings), self.side_of(table, nation)
        if not side or nation.id in state.conquered:
            return
        table.keep(replace(state, conquered=(*state.conquered, nation.id)))
        table.events.append(
            Event(What.OPTIONAL, "NA7", side.enemy, cause=CONQUERED, nation=nation.id)
        )
        self._disband(table, nation, "NA7")
        _hand_over(table, nation, side.enemy)
        # The computer's playouts have only the formations that fight.
        if government := table.formations.get(nation.government or ""):
            if lost := government.logistics:
                table.note(What.OPTIONAL, "NA7", government, cause=FORFEITED, points=-lost)
            table.formations[government.id] = government._replace(logistics=0, income=0)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        yield from nation_faults(self.nations, position)
        yield from levy_faults(self.armies, self.by_id, rules, position)
        state = position.state(Standings)
        takers = (id for each in state.conquests.values() for id in each.values())
        for id in sorted({*state.joined, *state.conquered, *state.units.values(), *takers}):
            if id not in self.by_id:
                yield f"its state names {id!r}, which is no nation's id"
        for nation in self.nations:
            if self.governments & {nation.joins_red, nation.joins_blue}:
                yield f"the army of {nation.name} would join a government, which has no units"
        for unit, place, home in self._trespassers(position):
            yield f"{unit.id} stands in {place}, in neutral {home.name} (NA2)"

    def after_edit(self, table: Table) -> None:
        if any(unit.formation in self.governments for unit in table.units.values()):
            raise BadEdit("a government has no units; choose another formation (NA3)")
        for _, place, home in self._trespassers(table):
            raise BadEdit(f"{place} is in neutral {home.name}, whose border is closed (NA2)")

    def _trespassers(self, now: Position | Table) -> Iterator[tuple[Unit, Place, Nation]]:
        for unit in now.units.values():
            place = unit.hex or (unit.arrival and unit.arrival.hex)
            if place and self.is_closed(now, place):
                home = self.by_place[place]
                if self.nation_of(now, unit) is not home:
                    yield unit, place, home

    def counters(self) -> Iterable[tuple[str, str]]:
        return ((levy.arm, levy.size) for levy in self.armies)

    def stopper(self, table: Table, unit: Unit) -> Stopper | None:
        return barrier_for(self, table, unit)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_what_a_kind_cannot_do, partial(keep_out, self))
        if self.takers_keep:
            steps.after(battles.declare_attacks, lambda turn: share_out_conquests(self, turn.table))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        if self.takers_keep:
            steps.before(logistics.check_replacements, lambda t: share_out_conquests(self, t.table))
        steps.after(results.mark_the_repulsed, self._test_for_surrender)
        steps.after(reinforcements.bring_on_reinforcements, self._enter_by_the_calendar)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Place) and (home := self.by_place.get(about)):
            if self.is_closed(position, about):
                yield Fact("Nation", f"{home.name}, a neutral: its border is closed", "NA2")
            else:
                text = home.name + ", conquered" * self.is_conquered(position, home)
                yield Fact("Nation", text + ": its capital" * (about == home.capital), "NA1")
            holder = position.control.get(about)
            is_known = self.takers_keep and holder and not position.is_fogged(holder)
            if is_known and (owner := self.owner(position, about)) and owner is not home:
                yield Fact("Belongs to", owner.name, "NA3")
        elif isinstance(about, Unit) and (nation := self.nation_of(position, about)):
            neutral = not self.side_of(position, nation)
            yield Fact("Nation", nation.name + ", still neutral" * neutral, "NA1")

    def _test_for_surrender(self, turn: Finishing) -> None:
        """All are tested before any surrenders, so two can fall to each other."""
        table = turn.table
        fallen = [
            nation
            for nation in self.nations
            if nation.capital
            and (side := self.side_of(table, nation))
            and all(
                table.control.get(p) is side.enemy for p in (nation.capital, *nation.strongholds)
            )
        ]
        for nation in fallen:
            self.conquer(table, nation)

    def _enter_by_the_calendar(self, turn: Finishing) -> None:
        table = turn.table
        for id, nation in self.governing(table).items():
            if nation.enters and nation.enters <= table.start.turn + 1:
                self.join(table, nation, table.formations[id].side)

    def _disband(self, table: Table, nation: Nation, rule: str) -> None:
        """An ally's troops aboard its ships are lost with them."""
        own = {unit.id for unit in table.units.values() if self.nation_of(table, unit) is nation}
        for unit in list(table.units.values()):
            if own.isdisjoint((unit.id, unit.aboard)):
                continue
            lost = {item: -count for item, count in table.units[unit.id].equipment.items()}
            if unit.hex or table.units[unit.id].aboard:
                destroy(table, unit.id, rule, SURRENDERED)
            elif lost:
                details = {"cause": DISBANDED, "equipment": lost, "nation": nation.id}
                table.note(What.OPTIONAL, rule, unit, **details)
            table.change(unit.id, equipment={}, returns=None, arrival=None)

    def _raise_army(self, table: Table, nation: Nation, side: Side) -> None:
        hosts = (f.id for f in table.formations.values() if f.side is side and f.id in table.hqs)
        host = nation.joins(side) or next(chain(nation.formations, hosts), None)
        army, left_out = (levy for levy in self.armies if levy.nation == nation.id), 0
        # A nation's id is any text, and a unit's is not.
        stem = "-".join(re.findall("[a-z0-9]+", nation.id.lower()))[:40] or "levy"
        dated = stem_for_new_ids(table, stem)
        ids = (id for n in count(1) if (id := f"{dated}-{n}") not in table.units)
        for levy in army:
            insignia = Insignia(levy.name, levy.label or stem[:3].upper(), levy.arm, levy.size)
            held = levy.equipment
            unit = Unit(next(ids), host or "", side, levy.kind, None, held, held, insignia=insignia)
            ground = sorted(nation.ground, key=partial(table.board.distance, levy.hex))
            free = (p for p in ground if table.control.get(p) is side and table.has_room(p, unit))
            if not (host and (place := next(free, None))):
                left_out += 1
                continue
            table.create(unit := unit.at(place))
            self.enlist(table, unit.id, nation)
            table.note(What.OPTIONAL, "NA6", unit, cause=RAISED, equipment=held, nation=nation.id)
        if left_out:
            table.events.append(
                Event(
                    What.OPTIONAL, "NA6", side, cause=NOT_RAISED, number=left_out, nation=nation.id
                )
            )


def nations_in(rules: Rules) -> Nations:
    nations = rules.option(Nations)
    assert nations, "whoever asks must need the option"
    return nations


def _hand_over(table: Table, nation: Nation, side: Side) -> None:
    """All its land, except where the other side's units stand."""
    for place in filter(table.board.is_land, nation.ground):
        held = any(unit.side is not side for unit in table.units_in(place))
        if not held and table.control.get(place) is not side:
            table.control[place] = side
            if table.works.pop(place, 0):
                table.events.append(Event(What.WORKS_LOST, "G6", hex=place, cause=Why.CAPTURED))
