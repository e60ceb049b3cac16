"""Which missions a unit is offered, and which of them part O refuses."""

from collections.abc import Iterator

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.missions import (
    MISSIONS,
    AirAssault,
    Drop,
    Prepare,
    Rebase,
    Skies,
    Strike,
)
from wargame.rulebook.options.theater.air.numbers import AirNumbers, is_clear
from wargame.rulebook.options.theater.air.words import (
    BAD_WEATHER,
    NO_BASE,
    NO_GROUND,
    NO_SUPPLY,
    NOT_A_WING,
    NOT_PARATROOPS,
    OUT_OF_RANGE,
    READY,
    UNPREPARED,
)
from wargame.rulebook.sides import Side
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import refuse, standing


def candidates(air: AirNumbers, table: Table, unit: Unit) -> Iterator[object]:
    here, within = table.hex_of(unit.id), table.board.graph.within
    if unit.domain is Domain.AIR:
        enemies = (other for other in table.units.values() if is_target(other, unit.side))
        places = sorted({other.hex for other in enemies if other.hex})
        yield from (
            Strike(at) for at in places if table.board.distance(here, at) <= air.strike_range
        )
        bases = within(here, air.rebase_range)
        yield from (Rebase(at) for at in bases if table.control.get(at) is unit.side)
    elif unit.fights and unit.kind in air.paratroops:
        yield Prepare()
        if unit.id in table.state(Skies).prepared:
            for at in within(here, max(air.drop_range, air.assault_range)):
                if table.combat_units_in(at, unit.side.enemy):
                    yield AirAssault(at)
                elif all(other.side is unit.side for other in table.units_in(at)):
                    yield Drop(at)


def is_target(unit: Unit, of: Side) -> bool:
    """Land combat units, and aircraft on the ground."""
    return unit.side is not of and (unit.fights or unit.domain is Domain.AIR)


def check_missions(air: AirNumbers, turn: Moving) -> None:
    for unit, order in standing(turn):
        if isinstance(order.task, MISSIONS) and (
            fault := _fault(air, turn.table, unit, order.task)
        ):
            refuse(turn, unit, *fault)


def _fault(air: AirNumbers, table: Table, unit: Unit, task: object) -> tuple[str, str] | None:
    if isinstance(task, Strike | Rebase):
        rule = "AR2" if isinstance(task, Strike) else "AR4"
        cause = _of_flight(air, table, unit, task) if unit.domain is Domain.AIR else NOT_A_WING
    else:
        rule, cause = "AR6", _of_drop(air, table, unit, task)
    return (rule, cause) if cause else None


def _of_flight(air: AirNumbers, table: Table, wing: Unit, task: Strike | Rebase) -> str | None:
    base, target = table.hex_of(wing.id), task.target
    if isinstance(task, Strike):
        return _of_target(table, base, target, air.strike_range)
    if table.control.get(target) is not wing.side:
        return NO_BASE
    if not is_clear(table, base, target):
        return BAD_WEATHER
    return _of_target(table, base, target, air.rebase_range)


def _of_drop(air: AirNumbers, table: Table, unit: Unit, task: object) -> str | None:
    here, prepared = table.hex_of(unit.id), unit.id in table.state(Skies).prepared
    if not (unit.fights and unit.kind in air.paratroops):
        return NOT_PARATROOPS
    if not isinstance(task, Drop | AirAssault):
        return READY if prepared else None if lines_on(table).supplies(here) else NO_SUPPLY
    if not prepared:
        return UNPREPARED
    reach = air.drop_range if isinstance(task, Drop) else air.assault_range
    clear = is_clear(table, here, task.target)
    return _of_target(table, here, task.target, reach) or (None if clear else BAD_WEATHER)


def _of_target(table: Table, start: Place, target: Place, reach: int) -> str | None:
    board = table.board
    if not board.is_land(target) or board.closed_between(start, target):
        return NO_GROUND
    return None if 0 < board.distance(start, target) <= reach else OUT_OF_RANGE
