from dataclasses import replace

from tests.wargame.rulebook.options.stacks.loose import loose
from wargame.computer.commander import joint_orders
from wargame.rulebook.forces.orders import HOLD, Orders
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import Known

SCENARIO = loose()
OPENING = SCENARIO.opening
STACK = OPENING.units["coast-1"]
ENEMY = next(u for u in OPENING.units.values() if u.fights and u.side is not STACK.side)
PRIZE = next(h for h in SCENARIO.victory.objectives if OPENING.control[h] is ENEMY.side)
BESIDE = next(filter(OPENING.board.is_land, OPENING.board.neighbors(PRIZE)))


def planned(*units, friends=None):
    control = {**OPENING.control, **{unit.hex: unit.side for unit in units}}
    position = replace(OPENING, units={unit.id: unit for unit in units}, control=control)
    orders = joint_orders(SCENARIO, Known(Moved(position), ()), ["coast"], friends or Orders(), "s")
    return orders, move(SCENARIO.rules, position, orders, Dice("s"))[0].position


def test_one_piece_is_sent_to_take_an_empty_objective():
    orders, after = planned(STACK.at(BESIDE))
    parts = [after.units[split.id] for split in orders.regroupings["coast"].splits]
    assert [sum(part.equipment.values()) for part in parts if part.hex == PRIZE] == [1]


def test_one_piece_is_left_in_an_objective_that_the_enemy_is_near():
    orders, _ = planned(STACK.at(PRIZE), ENEMY.at(BESIDE))
    assert HOLD in [orders.units[split.id] for split in orders.regroupings["coast"].splits]


def test_a_stack_that_its_commander_has_ordered_is_left_whole():
    orders, _ = planned(STACK.at(BESIDE), friends=Orders({STACK.id: HOLD}))
    assert not orders.regroupings
