"""Paratroops (AR6) and airlifts (AR9).

They jump once the land moves are made, and before battles are declared.
"""

from collections.abc import Iterable
from dataclasses import replace

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.airlift import Airlift
from wargame.rulebook.options.theater.air.losses import disrupt, lose_share, roll
from wargame.rulebook.options.theater.air.missions import AirAssault, Drop, Prepare, Skies
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import (
    AIRLIFTED,
    ASSAULTED,
    CONTESTED,
    CROWDED,
    DROP_LOSSES,
    DROPPED,
    NO_TRANSPORT,
    PINNED,
    PREPARED,
    UNAIDED,
    UNCOVERED,
)
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import pay_for, standing


def drop_paratroops(air: AirNumbers, turn: Moving) -> None:
    table, thrusts = turn.table, [*turn.attacks.values(), *turn.meetings.values()]
    attacked = {each.target for each in thrusts}
    contested = {place for each in thrusts for place in each.path}
    ready, airlift = set(table.state(Skies).prepared), Airlift(air, table, turn.orders)
    for unit, order in standing(turn):
        if isinstance(task := order.task, Prepare) and unit.hex:
            table.note(What.OPTIONAL, "AR6", unit, cause=PREPARED)
            ready.add(unit.id)
        elif isinstance(task, Drop | AirAssault) and unit.hex:
            pinned = PINNED if unit.hex in attacked else None
            if not air.are_paratroops(unit):
                hindrance = pinned or _fly(airlift, turn, unit, task, contested)
            elif not (hindrance := pinned or _hindrance(turn, unit, task, contested)):
                ready.discard(unit.id)
                _jump(air, table, unit, task)
            if hindrance:
                del turn.orders[unit.id]
                table.note(What.TASK_NOT_DONE, "AR6", unit, cause=hindrance)
    turn.attacks = {id: turn.attacks[id] for id in table.in_roster_order(turn.attacks)}
    _keep_prepared(table, ready)


def stand_down_the_moved(table: Table) -> None:
    """Paratroops stay prepared only where they are."""
    _keep_prepared(table, table.state(Skies).prepared)


def _keep_prepared(table: Table, ids: Iterable[str]) -> None:
    before, skies = table.start.units, table.state(Skies)
    still = (id for id in ids if id in before and table.units[id].hex == before[id].hex)
    if (prepared := tuple(table.in_roster_order(still))) != skies.prepared:
        table.keep(replace(skies, prepared=prepared))


def _hindrance(
    turn: Moving, unit: Unit, task: Drop | AirAssault, contested: set[Place]
) -> str | None:
    table, target = turn.table, task.target
    if isinstance(task, AirAssault):
        attackers = (table.units[id] for id, each in turn.attacks.items() if each.target == target)
        return None if any(each.side is unit.side for each in attackers) else UNAIDED
    if target in contested or any(each.side is not unit.side for each in table.units_in(target)):
        return CONTESTED
    return None if table.has_room(target, unit) else CROWDED


def _fly(
    airlift: Airlift, turn: Moving, unit: Unit, task: Drop | AirAssault, contested: set[Place]
) -> str | None:
    """On defenders it is an attack from its base. The answer is why it did not fly."""
    table, target = turn.table, task.target
    attacks = isinstance(task, AirAssault) and table.combat_units_in(target, unit.side.enemy)
    if not airlift.can_fly(unit, target):
        return NO_TRANSPORT
    if not attacks:
        if hindrance := _hindrance(turn, unit, Drop(target), contested):
            return hindrance
    elif not table.rules.kinds[unit.kind].assaults:
        return Refusal.CANNOT_ASSAULT
    elif table.formations[unit.formation].assets < table.rules.attack_cost(unit):
        return Refusal.NO_ASSET
    airlift.fly(unit, target)
    table.note(What.OPTIONAL, "AR9", unit, to=target, cause=AIRLIFTED)
    if attacks:
        turn.attacks[unit.id] = thrust = Thrust(table.hex_of(unit.id), (target,))
        pay_for(table, unit, thrust, "AR9")
    else:
        table.march(unit.id, (target,))
    return None


def _jump(air: AirNumbers, table: Table, unit: Unit, task: Drop | AirAssault) -> None:
    target, empty = task.target, isinstance(task, Drop)
    table.note(What.OPTIONAL, "AR6", unit, to=target, cause=DROPPED if empty else ASSAULTED)
    lose_share(table, unit.id, air.drop_loss_percent / 100, "AR6", DROP_LOSSES, target)
    if empty:
        table.march(unit.id, (target,))
        return
    skies = table.state(Skies)
    skies = replace(skies, bridged=tuple(sorted({*skies.bridged, target})))
    if _comes_up(table, air.terrain_chance, "terrain", unit):
        table.note(What.OPTIONAL, "AR6", unit, to=target, cause=UNCOVERED)
        skies = replace(skies, uncovered=tuple(sorted({*skies.uncovered, target})))
    table.keep(skies)
    if _comes_up(table, air.disruption_chance, "disruption", unit):
        defenders = table.combat_units_in(target, unit.side.enemy)
        disrupt(air, table, table.in_roster_order(defenders), air.assault_disruption, "AR6")


def _comes_up(table: Table, chance: int, what: str, unit: Unit) -> bool:
    return roll(table, "AR6", what, unit.id) * 100 < chance
