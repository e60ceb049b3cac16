"""Rules R2 to R6: losers fall back or stand, and winners advance."""

from collections.abc import Container

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Thrust
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.losses import destroy, lose
from wargame.rulebook.steps.retreat import Refuge, find_refuge


def find_lost_hexes(turn: Finishing) -> None:
    for battle in turn.moved.battles:
        if winner := turn.winners[battle.hex]:
            stood_in = {turn.table.start.units[id].hex for id in battle.forces[winner.enemy].units}
            turn.lost_hexes.update({hex: battle for hex in battle.hexes if hex in stood_in})
        elif battle.hex in turn.delayed:
            turn.lost_hexes[battle.hex] = battle


def retreat_or_stand(turn: Finishing) -> None:
    table = turn.table
    banned = {side: closed_to_retreat(turn, side) for side in Side}
    for unit in beaten(turn):
        battle = turn.lost_hexes[table.hex_of(unit.id)]
        if not fall_back(table, unit, battle, banned[unit.side]):
            stand_or_fall(turn, unit, battle)


def beaten(turn: Finishing) -> list[Unit]:
    """The combat units in the lost hexes, in roster order."""
    table = turn.table
    ids = (unit.id for hex in turn.lost_hexes for unit in table.units_in(hex) if unit.fights)
    return [table.units[id] for id in table.in_roster_order(ids)]


def fall_back(table: Table, unit: Unit, battle: Battle, banned: Container[Place]) -> bool:
    """R3. False if it has nowhere to go."""
    if not (refuge := refuge_for(table, unit, battle, banned)):
        return False
    table.note(What.RETREATED, "R3", unit, to=refuge.hex, cause=refuge.why)
    table.march(unit.id, (refuge.hex,))
    return True


def refuge_for(table: Table, unit: Unit, battle: Battle, banned: Container[Place]) -> Refuge | None:
    def enemy_in(hex: Place) -> bool:
        return bool(table.combat_units_in(hex, unit.side.enemy))

    line = _line_of_attack(table, battle, table.hex_of(unit.id))
    return find_refuge(table, unit, line, enemy_in, banned)


def stand_or_fall(turn: Finishing, unit: Unit, battle: Battle) -> None:
    """R4, for a unit that must leave and cannot."""
    table = turn.table
    if unit.hex in turn.delayed:
        table.note(What.STOOD, "DL2", unit)
    elif table.formations[unit.formation].assets:
        _stand(turn, unit, battle)
    else:
        destroy(table, unit.id, "R4", Why.SURROUNDED)


def advance(turn: Finishing) -> None:
    table = turn.table
    thrusts = {
        id: thrust
        for battle in turn.moved.battles
        for id, thrust in battle.thrusts.items()
        if table.units[id].hex and _prevailed(turn, battle, id)
    }
    for id in table.in_roster_order(thrusts):
        unit, thrust = table.units[id], thrusts[id]
        if hindrance := _hindrance(turn, unit, thrust):
            table.note(What.STAYED_OUT, "R5", unit, to=thrust.target, cause=hindrance)
        else:
            table.note(What.ADVANCED, "R5", unit, to=thrust.target)
            table.march(id, thrust.path)


def mark_the_repulsed(turn: Finishing) -> None:
    table = turn.table
    failed = {
        id
        for battle in turn.moved.battles
        for id in battle.thrusts
        if table.units[id].hex and not _prevailed(turn, battle, id)
    }
    for unit in list(table.units.values()):
        if unit.id in failed or unit.repulsed:
            table.note(What.REPULSED if unit.id in failed else What.RECOVERED, "R6", unit)
            table.change(unit.id, repulsed=unit.id in failed)


def _prevailed(turn: Finishing, battle: Battle, id: str) -> bool:
    """Whether a unit's attack drove the enemy back, if only after a delay."""
    return turn.table.units[id].side is turn.winners[battle.hex] or battle.hex in turn.delayed


def closed_to_retreat(turn: Finishing, side: Side) -> set[Place]:
    return {*turn.lost_hexes, *turn.no_retreat.get(side, ())} | {
        battle.hex
        for battle in turn.moved.battles
        if battle.engagement is Engagement.MEETING and turn.winners[battle.hex] is not side
    }


def _line_of_attack(table: Table, battle: Battle, hex: Place) -> int:
    attacks = [thrust for thrust in battle.thrusts.values() if thrust.target == hex]
    first = min(attacks, key=lambda attack: attack.supporting)
    return table.board.graph.bearing(first.start, hex)


def _stand(turn: Finishing, unit: Unit, battle: Battle) -> None:
    table = turn.table
    table.book(unit.formation, assets=-1)
    table.note(What.STOOD, "R4", unit, assets=-1)
    if battle.forces[unit.side].multiplier < table.rules.highest_multiplier:
        lose(turn, unit.id, 1, "R4", battle.hex)


def _hindrance(turn: Finishing, unit: Unit, thrust: Thrust) -> Why | None:
    """Why a winner does not advance, if it does not."""
    table, enemy = turn.table, unit.side.enemy
    if thrust.supporting:
        return Why.SUPPORTING
    if thrust.start in turn.lost_hexes:
        return Why.DRIVEN_BACK
    if thrust.target in turn.delayed:
        return Why.DELAYED
    if table.combat_units_in(thrust.target, enemy):
        return Why.ENEMY_THERE
    if any(table.combat_units_in(middle, enemy) for middle in thrust.path[:-1]):
        return Why.ROAD_CUT
    if not table.has_room(thrust.target, unit):
        return Why.NO_ROOM
    return None
