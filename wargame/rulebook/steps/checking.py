"""Part O: orders are checked against the board as the turn began."""

from wargame.rulebook.forces.orders import Action, Order, Orders, Refusal
from wargame.rulebook.forces.stacks import Regrouping
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Direction, Place
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table


def take_orders(turn: Moving) -> None:
    """Put the orders in roster order, so that the order of submission cannot matter."""
    for id in turn.table.in_roster_order(turn.given.units):
        if turn.given.units[id].action is not Action.HOLD:
            turn.orders[id] = turn.given.units[id]
    if asked := turn.given.buy_assets:
        turn.buy_assets = {id: asked[id] for id in turn.table.formations if asked.get(id)}


def refuse_units_off_the_map(turn: Moving) -> None:
    for unit, _ in standing(turn):
        if unit.hex is None:
            refuse(turn, unit, "O1", Refusal.NOT_ON_MAP)


def refuse_the_surprised(turn: Moving) -> None:
    table = turn.table
    if not any(map(table.start.is_surprised, Side)):
        return
    for unit, _ in standing(turn):
        if table.start.is_surprised(unit.side):
            refuse(turn, unit, "O2", Refusal.SURPRISED)
    for id, formation in table.formations.items():
        if table.start.is_surprised(formation.side) and turn.buy_assets.pop(id, 0):
            table.note(What.ASSETS_REFUSED, "O2", formation, cause=Refusal.SURPRISED)


def refuse_land_orders_to_others(turn: Moving) -> None:
    """Aircraft and ships move by their options' tasks, and no supply line reaches the sea."""
    for unit, order in standing(turn):
        refits = order.action is Action.REPLACE and unit.domain is Domain.AIR
        if not (unit.on_land or refits or order.action is Action.TASK):
            refuse(turn, unit, "G2", Refusal.NOT_A_LAND_UNIT)


def refuse_those_that_cannot_dig(turn: Moving) -> None:
    for unit, order in standing(turn):
        if order.action is Action.DIG and not turn.table.rules.kinds[unit.kind].digs:
            refuse(turn, unit, "O3", Refusal.CANNOT_DIG)


def refuse_paths_that_the_map_lacks(turn: Moving) -> None:
    for unit, order in standing(turn):
        if order.path and (astray := order.path[len(hexes_entered(turn.table, unit, order)) :]):
            by_compass = isinstance(astray[0], Direction)
            refuse(
                turn, unit, "G1", Refusal.NO_SUCH_DIRECTION if by_compass else Refusal.NOT_ADJACENT
            )


def refuse_what_a_kind_cannot_do(turn: Moving) -> None:
    """One that does not move, or does not assault, can still support from where it stands."""
    table = turn.table
    for unit, order in standing(turn):
        kind = table.rules.kinds[unit.kind]
        if not order.path or (kind.moves and kind.assaults):
            continue
        if not kind.moves and (order.action is Action.MOVE or order.path[1:]):
            refuse(turn, unit, "O8", Refusal.IMMOBILE)
        elif order.action is Action.MOVE and any(
            table.combat_units_in(hex, unit.side.enemy)
            for hex in hexes_entered(table, unit, order)[:1]
        ):
            refuse(turn, unit, "O8", Refusal.CANNOT_ASSAULT)


def check_road_moves(turn: Moving) -> None:
    for unit, order in standing(turn):
        if len(order.path) > 1:
            middle, end = hexes_entered(turn.table, unit, order)
            if fault := _road_fault(turn.table, unit, middle, end):
                turn.orders[unit.id] = order.cut_to(1)
                turn.table.note(What.ROAD_MOVE_CUT, "O4", unit, cause=fault)
            else:
                turn.in_column.add(unit.id)


def refuse_impossible_steps(turn: Moving) -> None:
    table = turn.table
    for unit, order in standing(turn):
        if not order.path:
            continue
        first = hexes_entered(table, unit, order)[0]
        if not table.board.is_land(first):
            refuse(turn, unit, "O5", Refusal.IMPASSABLE)
        elif table.board.closed_between(table.hex_of(unit.id), first):
            refuse(turn, unit, "NA2", CLOSED_BORDER)
        elif unit.is_hq and (
            order.action is Action.SUPPORT
            or any(other.side is not unit.side for other in table.units_in(first))
        ):
            refuse(turn, unit, "O5", Refusal.HQ_CANNOT_ATTACK)


def tell_attacks_from_moves(turn: Moving) -> None:
    table = turn.table
    turn.enemy_paths = {side: set() for side in Side}
    for unit, order in standing(turn):
        if not order.path:
            continue
        path = hexes_entered(table, unit, order)
        supporting = order.action is Action.SUPPORT
        if table.combat_units_in(path[0], unit.side.enemy):
            turn.attacks[unit.id] = Thrust(table.hex_of(unit.id), path, supporting)
        elif supporting:
            refuse(turn, unit, "O6", Refusal.NO_TARGET)
        else:
            turn.paths[unit.id] = path
            turn.enemy_paths[unit.side.enemy].update(path)


def pay_for_attacks(turn: Moving) -> None:
    table = turn.table
    for id, attack in list(turn.attacks.items()):
        unit = table.units[id]
        if table.formations[unit.formation].assets < table.rules.attack_cost(unit):
            del turn.attacks[id]
            refuse(turn, unit, "O7", Refusal.NO_ASSET)
        else:
            pay_for(table, unit, attack, "O7")


def pay_for(table: Table, unit: Unit, attack: Thrust, rule: str) -> None:
    cost = table.rules.attack_cost(unit)
    table.book(unit.formation, assets=-cost)
    what = What.SUPPORTED if attack.supporting else What.ATTACKED
    table.note(what, rule, unit, to=attack.target, assets=-cost)


def still_to_do(turn: Moving) -> Orders:
    """The orders that wait for the end of the turn."""
    waiting = {id: order for id, order in turn.orders.items() if not order.path}
    sheets = turn.given.directives
    directives = {id: sheets[id] for id in turn.table.formations if id in sheets} if sheets else {}
    asked = sorted(turn.given.regroupings.items())
    passing = {id: Regrouping(passing=each.passing) for id, each in asked if each.passing}
    return Orders(waiting, turn.buy_assets, directives=directives, regroupings=passing)


def standing(turn: Moving) -> list[tuple[Unit, Order]]:
    units = turn.table.units
    return [(units[id], order) for id, order in turn.orders.items()]


def refuse(turn: Moving, unit: Unit, rule: str, code: str) -> None:
    del turn.orders[unit.id]
    turn.table.note(What.ORDER_REFUSED, rule, unit, cause=code)


def cut_short(turn: Moving, unit: Unit, steps: int, rule: str, cause: str) -> None:
    """Leave a unit a plain move of so many steps. With none, its order is refused."""
    if not steps:
        refuse(turn, unit, rule, cause)
        return
    turn.orders[unit.id] = turn.orders[unit.id].cut_to(steps, Action.MOVE)
    end = hexes_entered(turn.table, unit, turn.orders[unit.id])[-1]
    turn.table.note(What.MARCH_CUT, rule, unit, to=end, cause=cause)


def hexes_entered(table: Table, unit: Unit, order: Order) -> tuple[Place, ...]:
    return table.board.entered(table.hex_of(unit.id), order.path)


def _road_fault(table: Table, unit: Unit, middle: Place, end: Place) -> str | None:
    start = table.hex_of(unit.id)
    if table.board.closed_between(middle, end):
        return CLOSED_BORDER
    if not (table.board.joined_by_road(start, middle) and table.board.joined_by_road(middle, end)):
        return Why.OFF_ROAD
    if table.control.get(middle) is not unit.side or table.control.get(end) is not unit.side:
        return Why.NOT_CONTROLLED
    if table.limits[0].room_in(table.units_in(middle)) <= 0:
        return Why.MIDDLE_FULL
    if end == start:
        return Why.OUT_AND_BACK
    return None
