"""What a report's form shows of the losses on the map."""

from wargame.formats.library import shipped_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Area
from wargame.rulebook.planning.forecast import events_if, losses_if
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move


def test_the_cost_of_a_result_leaves_out_an_army_that_the_turns_end_raises():
    world = shipped_scenario("world-1941")
    orders = Orders({"western-front": Order(Action.MOVE, (Area("Smolensk"),))})
    moved, _ = move(world.rules, world.opening, orders, NO_DICE)
    drawn = world.rules, moved.position, moved.battles[0], Result(None)
    assert any(event.equipment for event in events_if(*drawn))
    assert losses_if(*drawn) == {side: {} for side in Side}
