"""Where a unit falls back to (R3), and the HQs that must (M5)."""

from collections.abc import Callable, Container
from typing import NamedTuple

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.graph import swing
from wargame.rulebook.map.places import Place
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.table import Table

PRIORITIES = (Why.SAFE_REAR, Why.TO_FRIENDS, Why.REAR, Why.ONLY_WAY)


class Refuge(NamedTuple):
    hex: Place
    why: Why


def find_refuge(
    table: Table,
    unit: Unit,
    line: int,
    enemy_in: Callable[[Place], bool],
    banned: Container[Place] = (),
) -> Refuge | None:
    """The best place to fall back to from an attack that comes along the bearing `line`.

    `enemy_in` says where enemy combat units count as standing.
    """
    board, here = table.board, table.hex_of(unit.id)
    hq = table.hq_hex(unit.formation) if unit.fights else None
    choices = []
    for hex in board.neighbors(here):
        sides = {other.side for other in table.units_in(hex)}
        if hex in banned or enemy_in(hex) or not table.has_room(hex, unit):
            continue
        if not unit.fights and (unit.side.enemy in sides or table.may_not_take(hex, unit)):
            continue
        turned = swing(line, board.graph.bearing(here, hex))
        rear = abs(turned) < 90
        if rear and not any(map(enemy_in, board.neighbors(hex))):
            why = Why.SAFE_REAR
        elif unit.side in sides:
            why = Why.TO_FRIENDS
        else:
            why = Why.REAR if rear else Why.ONLY_WAY
        from_hq = board.distance(hex, hq) if hq else 0
        choices.append(((PRIORITIES.index(why), abs(turned), from_hq, -turned), Refuge(hex, why)))
    return min(choices)[1] if choices else None


def displace_hqs(turn: Moving | Finishing) -> None:
    table = turn.table
    for id in table.hqs.values():
        hq = table.units[id]
        if hq.hex and (intruders := table.combat_units_in(hq.hex, hq.side.enemy)):
            _displace(table, hq, table.in_roster_order(intruders))


def _displace(table: Table, hq: Unit, intruders: list[str]) -> None:
    here = table.hex_of(hq.id)
    origins = {
        table.came_from[id]
        for id in intruders
        if not any(unit.side is hq.side for unit in table.units_in(table.came_from[id]))
    }

    def enemy_in(hex: Place) -> bool:
        return hex in origins or (hex != here and bool(table.combat_units_in(hex, hq.side.enemy)))

    line = table.board.graph.bearing(table.came_from[intruders[0]], here)
    if refuge := find_refuge(table, hq, line, enemy_in):
        table.note(What.DISPLACED, "M5", hq, to=refuge.hex, cause=refuge.why)
        table.march(hq.id, (refuge.hex,))
    else:
        due = table.start.turn + table.rules.hq_return_turns
        table.note(What.ELIMINATED, "M5", hq, number=due)
        table.change(hq.id, hex=None, returns=due)
