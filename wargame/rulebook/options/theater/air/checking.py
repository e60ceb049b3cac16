"""Which missions a unit is offered, and which of them part O refuses."""

from collections import defaultdict
from collections.abc import Iterator

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.air.airlift import Airlift
from wargame.rulebook.options.theater.air.missions import (
    MISSIONS,
    AirAssault,
    Bomb,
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
    NO_BOMBS,
    NO_GROUND,
    NO_PLANT,
    NO_SUPPLY,
    NO_TRANSPORT,
    NOT_A_WING,
    NOT_PARATROOPS,
    OUT_OF_RANGE,
    READY,
    UNPREPARED,
)
from wargame.rulebook.options.theater.sea.transport.decks import Decks
from wargame.rulebook.rules.stacking import barring
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.industry import plants_on
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import refuse, standing


def candidates(air: AirNumbers, table: Table, unit: Unit) -> Iterator[object]:
    here, within = table.hex_of(unit.id), table.board.graph.within
    if unit.domain is Domain.AIR:
        near = set(within(here, air.radius_of(unit)))
        enemies = (
            u for u in table.units.values() if u.hex in near and is_target(air, u, unit.side)
        )
        yield from map(Strike, sorted({each.hex for each in enemies if each.hex}))
        if can_raid(table, unit):
            plants = sorted(near.intersection(plants_on(table)))
            yield from (Bomb(at) for at in plants if table.control.get(at) is unit.side.enemy)
        bases, decks = within(here, air.move_of(unit)), Decks(table).in_reach(unit)
        yield from (Rebase(at) for at in bases if table.control.get(at) is unit.side or at in decks)
        return
    reach = max(map(air.radius_of, Airlift(air, table, {}).wings_with(unit)), default=0)
    if air.are_paratroops(unit):
        yield Prepare()
        is_ready = unit.id in table.state(Skies).prepared
        reach = max(air.drop_range, air.assault_range) * is_ready
    for at in within(here, reach) if reach else ():
        if table.combat_units_in(at, unit.side.enemy):
            yield AirAssault(at)
        elif all(other.side is unit.side for other in table.units_in(at)):
            yield Drop(at)


def is_target(air: AirNumbers, unit: Unit, of: Side) -> bool:
    """Land combat units, aircraft at their bases, and ships where wings strike at sea."""
    is_in_play = air.strikes_at_sea if unit.domain is Domain.SEA else not unit.is_hq
    return unit.side is not of and is_in_play


def can_raid(table: Table, wing: Unit) -> bool:
    """DB14."""
    numbers = table.rules.option(DiceNumbers)
    return bool(numbers and any(v.bombing_die or v.escorts for v in numbers.types_in(wing)))


def limit_raids(turn: Moving) -> None:
    """CS4: no more aircraft of a type strike a place than could be based there."""
    table, limits = turn.table, turn.table.rules.craft_limits
    raids: dict[tuple[Side, Place], list[Unit]] = defaultdict(list)
    for wing, order in standing(turn) if limits else ():
        if isinstance(order.task, Strike | Bomb):
            raid = raids[wing.side, order.task.target]
            if limit := barring(limits, raid, wing):
                del turn.orders[wing.id]
                table.note(What.TURNED_BACK, limit.rule, wing, to=order.task.target)
            else:
                raid.append(wing)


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
    elif isinstance(task, Bomb):
        rule = "DB14" if table.rules.option(DiceNumbers) else "AR2"
        cause = _of_raid(air, table, unit, task.target)
    else:
        rule, cause = "AR6", _of_drop(air, table, unit, task)
    return (rule, cause) if cause else None


def _of_flight(air: AirNumbers, table: Table, wing: Unit, task: Strike | Rebase) -> str | None:
    base, target = table.hex_of(wing.id), task.target
    is_water = target in table.board.water
    if isinstance(task, Strike):
        return _of_target(table, base, target, air.radius_of(wing), at_sea=air.strikes_at_sea)
    has_base = (
        target in Decks(table).in_reach(wing)
        if is_water
        else table.control.get(target) is wing.side
    )
    if not has_base:
        return NO_BASE
    if not is_clear(table, base, target):
        return BAD_WEATHER
    return _of_target(table, base, target, air.move_of(wing), at_sea=True)


def _of_raid(air: AirNumbers, table: Table, wing: Unit, target: Place) -> str | None:
    if wing.domain is not Domain.AIR:
        return NOT_A_WING
    if not can_raid(table, wing):
        return NO_BOMBS
    if target not in plants_on(table) or table.control.get(target) is not wing.side.enemy:
        return NO_PLANT
    return _of_target(table, table.hex_of(wing.id), target, air.radius_of(wing))


def _of_drop(air: AirNumbers, table: Table, unit: Unit, task: object) -> str | None:
    here, prepared = table.hex_of(unit.id), unit.id in table.state(Skies).prepared
    if not air.are_paratroops(unit):
        if air.cargo and isinstance(task, Drop | AirAssault):
            return _of_airlift(air, table, unit, task.target)
        return NOT_PARATROOPS
    if not isinstance(task, Drop | AirAssault):
        return READY if prepared else None if lines_on(table).supplies(here) else NO_SUPPLY
    if not prepared:
        return UNPREPARED
    reach = air.drop_range if isinstance(task, Drop) else air.assault_range
    clear = is_clear(table, here, task.target)
    return _of_target(table, here, task.target, reach) or (None if clear else BAD_WEATHER)


def _of_airlift(air: AirNumbers, table: Table, unit: Unit, target: Place) -> str | None:
    here, airlift = table.hex_of(unit.id), Airlift(air, table, {})
    if not (table.rules.kinds[unit.kind].moves and (wings := airlift.wings_with(unit))):
        return NO_TRANSPORT
    if fault := _of_target(table, here, target, max(map(air.radius_of, wings))):
        return fault
    if not airlift.can_fly(unit, target):
        return NO_TRANSPORT
    return None if is_clear(table, here, target) else BAD_WEATHER


def _of_target(
    table: Table, start: Place, target: Place, reach: int, *, at_sea: bool = False
) -> str | None:
    """A wing on a carrier can strike the water that it stands in."""
    board = table.board
    if not (board.has if at_sea else board.is_land)(target) or board.closed_between(start, target):
        return NO_GROUND
    nearest = 0 if start in board.water else 1
    return None if nearest <= board.distance(start, target) <= reach else OUT_OF_RANGE
