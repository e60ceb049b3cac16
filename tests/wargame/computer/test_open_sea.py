"""The computer in a game of loose pieces, with no ports, HQs or supply."""

from tests.wargame.computer.test_sea import orders_of
from tests.wargame.open_sea import DICE, LAND, army, fleet, open_sea, wing
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import combined
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.air.missions import Rebase, Strike
from wargame.rulebook.options.theater.sea.tasks import Bombard, Land, Sail
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move

FAR_OFF = {"r9": army("L1", Rifles=1)}


def tasks(units, **keys):
    scenario = read_scenario(open_sea(FAR_OFF | units, **keys))
    orders = orders_of(scenario, scenario.opening, Side.BLUE).units
    return {id: order.task for id, order in orders.items() if order.task}


def laden(zone, **pieces):
    return {"bt": fleet(zone, Convoy=3), "b1": army(aboard="bt", **pieces)}


def test_a_transport_sails_at_its_full_speed_and_lands_on_the_turn_that_it_arrives():
    assert str(tasks(laden("D4", Rifles=2))["bt"].target)[0] == "F"
    assert tasks(laden("G4", Rifles=2))["bt"] == Land(at("J4"))


def test_it_takes_a_canal_only_if_its_side_holds_it():
    def with_a_canal_held_from(place):
        canal = {"name": "The Cut", "between": ["D4", "I4"], "held": [place]}
        return type(tasks(laden("D4", Rifles=2), sea={"straits": [canal]})["bt"])

    assert (with_a_canal_held_from("C1"), with_a_canal_held_from("J1")) == (Land, Sail)


def test_a_landing_under_fire_has_ships_and_carrier_aircraft_in_support():
    escort = {"bb": fleet("H4", Battleship=1, Carrier=1), "bw": wing("H4", Fighter=2)}
    units = laden("H4", Tank=3, Rifles=3) | escort | {"r1": army("J4", Rifles=1)}
    units |= {f"r{row}0": army(f"J{row}", Rifles=1) for row in (1, 2, 3, 5, 6, 7)}
    given = tasks(units, objectives=("B4", "J4"))
    assert given == {"bt": Land(at("J4")), "bb": Bombard(at("J4")), "bw": Strike(at("J4"))}


def test_idle_fighters_fill_a_carrier_and_bombers_strike_a_weak_fleet_in_range():
    units = {"bcv": fleet("D4", Carrier=1), "bw": wing("C4", Fighter=2)}
    assert tasks(units) == {"bw": Rebase(at("D4"))}
    units = {"bw": wing("C4", Bomber=3), "r1": fleet("H4", Cruiser=1), "r2": fleet("G4", Cruiser=1)}
    assert tasks(units) == {"bw": Strike(at("G4"))}


def test_it_splits_off_loads_and_ferries_an_army_over_to_win_with_no_order_refused():
    units = {"b1": army("B4", Rifles=12, Tank=6), "bt": fleet("E4", Convoy=3)}
    units |= {"bf": fleet("D2", Destroyer=2), "r1": army("K4", Rifles=2)}
    victory = {"last_turn": 20, "objectives": ["B4", "K4"], "red_needs": 1}
    options = {"stacks": {}, "dice_battle": DICE}
    scenario = read_scenario(open_sea(units, options=options, victory=victory, map=LAND["map"]))
    position, events = scenario.opening, []
    while position.control[at("K4")] is Side.RED and position.turn < 15:
        orders = combined(orders_of(scenario, position, side) for side in Side)
        moved, moves = move(scenario.rules, position, orders, Dice("1"))
        position, endings = finish(scenario.rules, moved, {}, Dice("1"))
        events += moves + endings
    assert position.control[at("K4")] is Side.BLUE
    assert {"stacks.split", "sea.embarked", "sea.landed"} <= {event.cause for event in events}
    assert not [e for e in events if e.what in (What.ORDER_REFUSED, What.TASK_CUT)]
    assert sum(position.units["b1"].equipment.values()) >= 5
