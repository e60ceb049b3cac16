"""Validate the stored situations in an imported archive."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.fields import LARGEST_NUMBER, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import OrdersSection
from wargame.formats.sections.outcome import BattleSection, EventSection, HalfSection
from wargame.formats.sections.position import unknown_equipment
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.combat.fitting import held_in
from wargame.rulebook.combat.postures import grounds_for
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.forces.stacks import is_spent
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish

KNOWN_EVENTS = frozenset(What)


class RecordSection(HalfSection):
    format: Literal[1]
    battles: list[BattleSection]
    pending: OrdersSection


class Record(NamedTuple):
    """An archive's are all held at once, so each has only its text and what later checks need."""

    packed: bytes
    turn: int
    roster: Position
    """Only who is in which formation counts, so records share it until that changes."""
    battles: tuple[Battle, ...]
    held: dict[tuple[Place, Side], tuple[str, ...]]
    """The types of equipment that each side has in each battle."""

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed).decode()


def checked_record(scenario: Scenario, document: Json, before: Record | None) -> Record:
    """Raises `BadFile` unless all that it names exists, and the rules can play on from it."""
    section, rules = validated(RecordSection, document), scenario.rules
    attackers = {id for battle in section.battles for id, _, _ in battle.thrusts}
    position = section.position.checked_position(rules, scenario.opening.board, attackers)
    reject(_strangers(scenario, position))
    reject(section.pending.order_faults(rules, position))
    for place, battle in enumerate(section.battles):
        reject(Fault(f"battles[{place}]", cause) for cause in _battle_causes(position, battle))
    fought_in = [hex for battle in section.battles for hex in battle.hexes]
    if len(set(fought_in)) < len(fought_in):
        raise BadFile(Fault("battles", "two battles share a hex"))
    for place, event in enumerate(section.events):
        reject(_event_faults(scenario, position, event, f"events[{place}]"))
    # `read_record` trusts these two, so it gets them as checked: no nulls, and 2 for 2.0.
    checked = section.model_dump(include={"battles", "events"}, exclude_defaults=True)
    moved, events = read_record(position.board, document | checked, rules)
    _rehearse(scenario, moved)
    text = json.dumps(write_record(moved, events), separators=(",", ":"))
    same = before and _members(before.roster) == _members(position)
    return Record(
        zlib.compress(text.encode(), 1),
        position.turn,
        before.roster if before and same else replace(position, control={}, states={}),
        moved.battles,
        {(b.hex, side): tuple(held_in(position, b, side)) for b in moved.battles for side in Side},
    )


def follows(before: Record, after: Record) -> bool:
    """Whether the later can be told as a sequel: no unit leaves the roster, or its formation.

    Only a stack that has merged away, or a part that is off the map, may be struck off (SK6).
    """
    later = after.roster.units
    return all(
        later[id].formation == formation if id in later else spent
        for id, formation, spent in _members(before.roster)
    )


def _members(position: Position) -> set[tuple[str, str, bool]]:
    return {(id, unit.formation, is_spent(unit)) for id, unit in position.units.items()}


def _strangers(scenario: Scenario, position: Position) -> Iterator[Fault]:
    sides = {id: formation.side for id, formation in scenario.opening.formations.items()}
    if {id: formation.side for id, formation in position.formations.items()} != sides:
        yield Fault("position.formations", "these are not the scenario's formations")
    if unknown := [id for id in position.units if id not in scenario.insignia]:
        yield Fault("position.units", f"the scenario has no unit {min(unknown)!r}")


def _battle_causes(position: Position, battle: BattleSection) -> Iterator[str]:
    board, engaged = position.board, {id for f in battle.forces.values() for id in f.units}
    if not (battle.hexes and all(map(board.is_land, battle.hexes))):
        yield "it is not fought on this map's land"
    if battle.forces.keys() != set(Side):
        yield "it needs a force for each side"
    for side, force in battle.forces.items():
        units = [position.units.get(id) for id in force.units]
        if not (units and all(u and u.hex and u.fights and u.side is side for u in units)):
            yield f"{side}'s force should be its own combat units on the map"
        if len(set(force.units)) < len(force.units) or not set(force.in_column) <= set(force.units):
            yield f"{side}'s force should list each unit once, and have no others in column"
        joined = [position.units.get(id) for id in force.joined]
        if not all(u and u.hex and not u.on_land and u.side is side for u in joined):
            yield f"{side}'s force should be joined only by its own wings and ships on the map"
        if len(set(force.joined)) < len(force.joined):
            yield f"{side}'s force should be joined by each unit once"
        if not (0 < force.strength <= LARGEST_NUMBER and min(force.odds) >= 1):
            yield f"{side}'s strength and odds should be above zero"
    for id, path, _ in battle.thrusts:
        lands = id in position.units and position.units[id].is_landing
        on_land = len(path) > 1 and all(map(board.is_land, path[lands:])) and board.has(path[0])
        if not (
            id in engaged
            and on_land
            and all(b in board.graph.adjacent(a) for a, b in pairwise(path))
        ):
            yield f"the thrust of {id!r} should be by one of its units, from hex to next hex"


def _event_faults(
    scenario: Scenario, position: Position, event: EventSection, field: str
) -> Iterator[Fault]:
    if event.what not in KNOWN_EVENTS:
        yield Fault(field, f"this version of Fulda knows no event {event.what!r}; upgrade it")
    unit = position.units.get(event.unit or "")
    if event.unit and not (unit and event.formation in (None, unit.formation)):
        yield Fault(field, f"its formation has no unit {event.unit!r}")
    if event.other and event.other not in position.units:
        yield Fault(field, f"there is no unit {event.other!r}")
    if event.formation and event.formation not in position.formations:
        yield Fault(field, f"there is no formation {event.formation!r}")
    elif event.formation and event.side is not position.formations[event.formation].side:
        yield Fault(field, "its side should be its formation's")
    if not all(position.board.has(hex) for hex in (event.hex, event.to) if hex):
        yield Fault(field, "it happens off the map")
    yield from unknown_equipment(scenario.rules, field, [*event.tally, *event.equipment])
    counts = [*event.tally.values(), *event.equipment.values()]
    if max(map(abs, [event.number, event.assets, event.points, *counts])) > LARGEST_NUMBER:
        yield Fault(field, f"it has a number past the limit of {LARGEST_NUMBER:,}")


def _rehearse(scenario: Scenario, moved: Moved) -> None:
    """The rules assume much of a battle that they declared themselves, so let them try these."""
    rules = scenario.rules
    try:
        for battle in moved.battles:
            tactical_forces(rules, moved.position, battle)
            for side in Side:
                grounds_for(rules, moved, battle, side)
        for winner in (None, *Side) if moved.battles else ():
            finish(rules, moved, {battle.hex: Result(winner) for battle in moved.battles}, NO_DICE)
    except Exception as error:
        raise BadFile(Fault("battles", "the rules cannot have declared these")) from error
