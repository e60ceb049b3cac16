"""Part M: everyone moves at once."""

from heapq import heappop, heappush

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table


def find_meetings(turn: Moving) -> None:
    """A hex that both sides enter is always open: a step onto a combat unit is an attack."""
    table = turn.table
    paths = {id: path for id, path in turn.paths.items() if table.units[id].fights}
    first_steps: dict[Side, set[Place]] = {side: set() for side in Side}
    for id, path in paths.items():
        first_steps[table.units[id].side].add(path[0])

    contested = first_steps[Side.RED] & first_steps[Side.BLUE]
    contested |= {
        path[1]
        for id, path in paths.items()
        if id in turn.in_column
        and path[0] not in contested
        and path[1] in first_steps[table.units[id].side.enemy]
    }
    for id, path in paths.items():
        if not contested.isdisjoint(path):
            way = path[:1] if path[0] in contested else path
            turn.meetings[id] = Thrust(table.hex_of(id), way)
            del turn.paths[id]
            table.note(What.MET, "M1", table.units[id], to=way[-1])


def stop_hqs_short(turn: Moving) -> None:
    """A hex on both an HQ's path and an enemy's is always open, by O5 and O6."""
    for id, path in turn.paths.items():
        hq = turn.table.units[id]
        if hq.fights:
            continue
        for steps, hex in enumerate(path):
            if hex in turn.enemy_paths[hq.side]:
                turn.paths[id] = path[:steps]
                turn.table.note(What.STOPPED_SHORT, "M2", hq, to=hex)
                break


def keep_hqs_out_of_objectives(turn: Moving) -> None:
    table = turn.table
    for id in filter(turn.paths.get, table.hqs.values()):
        way = (table.hex_of(id), *turn.paths[id])
        for steps, hex in enumerate(way[1:]):
            if table.may_not_take(hex, table.units[id]):
                turn.paths[id], turn.kept_out[id] = way[1 : steps + 1], (way[steps], hex)
                break


def tell_of_hqs_kept_out(turn: Moving) -> None:
    """One that did not get so far learns nothing of who holds the objective."""
    for id, (end, objective) in turn.kept_out.items():
        if (hq := turn.table.units[id]).hex == end:
            turn.table.note(What.STOPPED_SHORT, "V2", hq, to=objective, cause=Why.OBJECTIVE)


def move_within_stacking(turn: Moving) -> None:
    table = turn.table
    turn_back_the_surplus(table, turn.paths)
    for id, path in turn.paths.items():
        if path:
            cause = Why.BY_ROAD if id in turn.in_column else None
            table.note(What.MOVED, "M3", table.units[id], to=path[-1], cause=cause)
            table.march(id, path)


def walk_in(turn: Moving) -> None:
    table = turn.table
    while unopposed := [
        id
        for id, attack in turn.attacks.items()
        if not table.combat_units_in(attack.target, table.units[id].side.enemy)
    ]:
        for id in unopposed:
            unit, attack = table.units[id], turn.attacks.pop(id)
            if attack.supporting or not table.has_room(attack.target, unit):
                cause = Why.SUPPORTING if attack.supporting else Why.NO_ROOM
                table.note(What.STAYED_OUT, "M4", unit, to=attack.target, cause=cause)
            else:
                table.note(What.WALKED_IN, "M4", unit, to=attack.target)
                table.march(id, attack.path)


def turn_back_the_surplus(table: Table, paths: dict[str, tuple[Place, ...]]) -> None:
    """Shorten paths, last in the roster first, until no hex would be over a limit."""
    stacks: dict[Place, list[Unit]] = {}
    suspects: list[tuple[int, str]] = []

    def stack_in(hex: Place) -> list[Unit]:
        if hex not in stacks:
            stacks[hex] = [unit for unit in table.units_in(hex) if not paths.get(unit.id)]
        return stacks[hex]

    def put(id: str) -> None:
        stack = stack_in(paths[id][-1] if paths[id] else table.hex_of(id))
        if table.units[id] not in stack:
            stack.append(table.units[id])
        if broken(table.limits, stack):
            for arrival in stack:
                heappush(suspects, (-table.roster[arrival.id], arrival.id))

    for id in filter(paths.get, paths):
        put(id)
    while suspects:
        unit = table.units[heappop(suspects)[1]]
        if not (path := paths.get(unit.id)):
            continue
        stack = stacks[path[-1]]
        if broken((limit for limit in table.limits if limit.size(unit)), stack):
            table.note(What.TURNED_BACK, "M3", unit, to=path[-1])
            stack.remove(unit)
            paths[unit.id] = path[:-1]
            put(unit.id)
