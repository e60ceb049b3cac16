"""Reinforcements enter the map at the very end of a turn (L7)."""

from dataclasses import replace

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.table import Table


def bring_on_reinforcements(turn: Finishing) -> None:
    table, next_turn = turn.table, turn.table.start.turn + 1
    for unit in list(table.units.values()):
        if not unit.arrival or unit.arrival.turn > next_turn:
            continue
        entry = unit.arrival.hex
        obstacle = _obstacle(table, unit, entry)
        if hex := _another_way_in(table, unit, entry) if obstacle else entry:
            table.note(What.ARRIVED, "L7", unit, hex=entry, to=hex, cause=obstacle)
            table.change(unit.id, hex=hex, arrival=None)
            table.take(hex, table.units[unit.id])
        else:
            table.note(What.ARRIVAL_DELAYED, "L7", unit, hex=entry, cause=obstacle)
            table.change(unit.id, arrival=replace(unit.arrival, turn=next_turn + 1))


def _obstacle(table: Table, unit: Unit, entry: Place) -> Why | None:
    if unit.domain is Domain.SEA:
        return None
    if table.control.get(entry) is unit.side.enemy:
        return Why.ENTRY_TAKEN
    if table.may_not_take(entry, unit):
        return Why.OBJECTIVE
    return None if table.has_room(entry, unit) else Why.ENTRY_FULL


def _another_way_in(table: Table, unit: Unit, entry: Place) -> Place | None:
    """A friendly hex with room: next to the entry hex, or else the nearest supply source."""
    board = table.board
    sources = sorted(board.sources.get(unit.side, ()), key=lambda hex: board.distance(entry, hex))
    for hex in (*board.neighbors(entry), *sources):
        if table.control.get(hex) is unit.side and table.has_room(hex, unit):
            return hex
    return None
