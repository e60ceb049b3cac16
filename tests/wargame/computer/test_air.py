"""How the computer flies."""

from tests.air_war import air_war
from wargame.computer.commander import joint_orders
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.theater.air.missions import AirAssault, Prepare, Rebase, Strike
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import known_to


def red_orders(states=None, **changes):
    document = air_war() | {"states": states or {}}
    document["rules"]["kinds"]["paratroops"] = {"moves": False}
    document["units"] = [unit | changes.get(unit["id"], {}) for unit in document["units"]]
    scenario = read_scenario(document)
    known = known_to(scenario.rules, Side.RED, Moved(scenario.opening), (), turn_is_over=True)
    return scenario, joint_orders(scenario, known, ["guards", "tanks"], Orders(), "seed")


def test_it_strikes_where_it_attacks():
    scenario, orders = red_orders()
    moved, _ = move(scenario.rules, scenario.opening, orders, NO_DICE)
    assert orders.units["gw"].task in [Strike(battle.hex) for battle in moved.battles]


def test_it_takes_a_wing_out_of_the_front_line():
    task = red_orders(gw={"hex": "E4"})[1].units["gw"].task
    assert isinstance(task, Rebase)
    assert task.target.column >= 7


def test_it_refits_a_worn_wing():
    order = red_orders(gw={"equipment": {"Jet": 5}, "authorized": {"Jet": 60}})[1].units["gw"]
    assert dict(order.buy)["Jet"] > 0


def test_it_prepares_idle_paratroops_and_then_drops_them_on_the_enemy_that_it_attacks():
    assert red_orders()[1].units["gp"].task == Prepare()
    assert isinstance(red_orders({"air": {"prepared": ["gp"]}})[1].units["gp"].task, AirAssault)
