"""Part O under action points: each order is followed for as far as it can be paid for."""

from collections import Counter

from wargame.rulebook.forces.orders import Action, Order, Refusal
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import Movement, bars, step_cost, stopper_for
from wargame.rulebook.rules.nationhood import CLOSED_BORDER
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.steps.checking import cut_short, hexes_entered, standing

TOO_FAR = "action_points.too_far"
DOUBLES_BACK = "action_points.doubles_back"
ENEMY_FIRST = "action_points.enemy_first"
NO_ADVANCE = "action_points.no_advance"


def measure_orders(movement: Movement, turn: Moving) -> None:
    turn.enemy_paths = {side: set() for side in Side}
    for unit, order in standing(turn):
        if order.path:
            _measure(movement, turn, unit, order)


def set_assets_aside(turn: Moving) -> None:
    """Attacks from where units stand have been paid for. Those after a move have what is left."""
    table, promised = turn.table, Counter[str]()
    for id in list(turn.overruns):
        unit = table.units[id]
        cost = table.rules.attack_cost(unit)
        if promised[unit.formation] + cost <= table.formations[unit.formation].assets:
            promised[unit.formation] += cost
        else:
            del turn.overruns[id]
            cut_short(turn, unit, len(turn.paths[id]), "AP3", Refusal.NO_ASSET)


def _measure(movement: Movement, turn: Moving, unit: Unit, order: Order) -> None:
    table = turn.table
    points, ahead = movement.allowance(table, unit), hexes_entered(table, unit, order)
    way, spent = [table.hex_of(unit.id)], [0]
    stopper = stopper_for(table, unit)
    for steps, hex in enumerate(ahead):
        held = bars(table, unit, hex)
        if fault := _fault(turn, unit, way, hex, held=held):
            cut_short(turn, unit, steps, "AP2", fault)
        elif stopper and (stop := stopper(way[-1], hex)):
            cut_short(turn, unit, steps, *stop)
        elif held:
            spent.append(spent[-1] + _attack(movement, turn, unit, way, hex, points - spent[-1]))
        elif order.action is Action.SUPPORT and steps == len(ahead) - 1:
            cut_short(turn, unit, steps, "O6", Refusal.NO_TARGET)
        elif (total := spent[-1] + step_cost(table, unit, way[-1], hex)) > points:
            cut_short(turn, unit, steps, "AP2", TOO_FAR)
        else:
            way.append(hex)
            spent.append(total)
            continue
        break
    turn.spent[unit.id] = tuple(spent[1:])
    if way[1:]:
        turn.paths[unit.id] = tuple(way[1:])
        turn.enemy_paths[unit.side.enemy].update(way[1:])


def _fault(turn: Moving, unit: Unit, way: list[Place], hex: Place, *, held: bool) -> str | None:
    if not turn.table.board.is_land(hex):
        return Refusal.IMPASSABLE
    if turn.table.board.closed_between(way[-1], hex):
        return CLOSED_BORDER
    if hex in way:
        return DOUBLES_BACK
    return Refusal.HQ_CANNOT_ATTACK if held and not unit.fights else None


def _attack(
    movement: Movement, turn: Moving, unit: Unit, way: list[Place], target: Place, points: int
) -> int:
    """End an order with an attack, if the points left allow. Returns its cost."""
    table, order = turn.table, turn.orders[unit.id]
    if points < movement.needed_to_attack:
        cut_short(turn, unit, len(way) - 1, "AP3", TOO_FAR)
        return 0
    if order.path[len(way) :]:
        table.note(What.MARCH_CUT, "AP3", unit, to=target, cause=ENEMY_FIRST)
    action, advance = order.action, step_cost(table, unit, way[-1], target)
    if action is Action.MOVE and not table.rules.kinds[unit.kind].assaults:
        table.note(What.MARCH_CUT, "O8", unit, to=way[-1], cause=Refusal.CANNOT_ASSAULT)
        action = Action.SUPPORT
    if action is Action.MOVE and points < movement.attack + advance:
        table.note(What.MARCH_CUT, "AP3", unit, to=way[-1], cause=NO_ADVANCE)
        action = Action.SUPPORT
    turn.orders[unit.id] = order.cut_to(len(way), action)
    attacks = turn.overruns if way[1:] else turn.attacks
    attacks[unit.id] = Thrust(way[-1], (target,), supporting=action is Action.SUPPORT)
    return movement.attack + advance * (action is Action.MOVE)
