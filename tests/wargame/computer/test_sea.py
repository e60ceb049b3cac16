from tests.wargame.narrow_sea import invasion, scenario_at_sea, ships, troops
from wargame.computer.commander import joint_orders
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.sea.tasks import Bombard, Land, PlaceHarbor, Sail
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to


def orders_of(scenario, position, side):
    known = known_to(scenario.rules, side, Moved(position), (), turn_is_over=True)
    return joint_orders(scenario, known, [str(side)], Orders(), "seed")


def tasks(units, **keys):
    scenario = read_scenario(scenario_at_sea(units, **keys))
    orders = orders_of(scenario, scenario.opening, Side.BLUE).units
    return {id: order.task for id, order in orders.items() if order.task}


def test_a_fleet_goes_for_a_weaker_one_and_stays_clear_of_a_stronger():
    weak, strong = ships("H4", Cruiser=1), ships("H4", Battleship=6)
    assert tasks({"b1": ships("E4", Battleship=2), "r1": weak}) == {"b1": Sail(at("H4"))}
    assert tasks({"b1": ships("E4", Battleship=2), "r1": strong}) == {}
    assert tasks({"b1": ships("H4", Battleship=2), "r1": strong}) == {"b1": Sail(at("E4"))}


def test_a_crippled_ship_goes_home_and_submarines_go_to_the_enemys_convoys():
    units = {"b1": ships("E4", Battleship=1), "b2": ships("E4", Submarine=2)}
    sea, states = {"convoys": [{"formation": "red", "port": "J4"}]}, {"sea": {"damage": {"b1": 2}}}
    assert tasks(units, sea=sea, states=states) == {"b1": Sail(at("C4")), "b2": Sail(at("H4"))}


def test_it_puts_a_ship_in_each_zone_on_the_way_to_its_troops_overseas():
    units = {"b1": troops("J4"), "bx": ships("E4", Cruiser=1), "by": ships("E4", Cruiser=1)}
    assert list(tasks(units).values()) == [Sail(at("H4"))]


def test_it_lands_beside_a_port_that_is_strongly_held_and_brings_a_harbor():
    afloat = {"bt": ships("H4", Transport=1), "b1": troops(aboard="bt")}
    held = {"r1": troops("J4", 100), "r2": troops("J7", 100)}
    given = tasks(afloat | held | {"bm": ships("H4", Artificial_harbor=1)})
    assert given["bt"].target not in (at("J4"), at("J7"))
    assert given == {"bt": Land(given["bt"].target), "bm": PlaceHarbor(given["bt"].target)}


def test_it_storms_a_port_that_is_weakly_held_with_the_fleet_firing():
    units = {"bt": ships("H4", Transport=1), "b1": troops(aboard="bt"), "r1": troops("J4", 10)}
    given = tasks(units | {"bf": ships("H4", Battleship=2)})
    assert given == {"bt": Land(at("J4")), "bf": Bombard(at("J4"))}


def test_it_keeps_a_laden_transport_out_of_a_zone_that_the_enemy_commands():
    units = {"bt": ships("E4", Transport=1), "b1": troops(aboard="bt")}
    assert tasks(units | {"r1": ships("H4", Battleship=1)}) == {}


def test_with_the_stronger_fleet_it_crosses_the_sea_and_wins_with_no_order_refused():
    scenario = read_scenario(invasion())
    position, events = scenario.opening, []
    while not scenario.victory.winner(position):
        orders = combined(orders_of(scenario, position, side) for side in Side)
        moved, moves = move(scenario.rules, position, orders, Dice("1"))
        position, endings = finish(scenario.rules, moved, {}, Dice("1"))
        events += moves + endings
    assert scenario.victory.winner(position) is Side.RED
    assert {e.unit for e in events if e.cause == "sea.embarked"} >= {"r1", "r2"}
    assert [e for e in events if e.what is What.ORDER_REFUSED] == []
