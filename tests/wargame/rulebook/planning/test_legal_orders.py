from itertools import product

from tests.wargame.random_turns import played_turn
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Direction
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import move

EVERY_ORDER = [
    Order(Action.DIG),
    *(Order(action, (way,)) for action in (Action.MOVE, Action.SUPPORT) for way in Direction),
    *(Order(Action.MOVE, path) for path in product(Direction, repeat=2)),
]


def stands(position, id, order):
    _, events = move(STANDARD, position, Orders({id: order}), Dice(""))
    return not any(event.what in (What.ORDER_REFUSED, What.ROAD_MOVE_CUT) for event in events)


def test_a_unit_is_offered_exactly_the_orders_that_a_turn_accepts_as_given():
    for seed in range(6):
        position = played_turn(seed).before
        for id, options in options_for(STANDARD, position, position.units.values()).items():
            offered = {option.order for option in options}.intersection(EVERY_ORDER)
            assert offered == {order for order in EVERY_ORDER if stands(position, id, order)}
