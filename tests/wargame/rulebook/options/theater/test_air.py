"""Strikes, interception, bases and paratroops (AR)."""

from dataclasses import dataclass, replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.rulebook.options.theater.air_forces import with_wings
from tests.wargame.rulebook.options.theater.test_politics import PACT, document_with
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Hex
from wargame.rulebook.options.theater.air.missions import Rebase, Skies, Strike
from wargame.rulebook.options.theater.air.option import strikes_for
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import known_to

KINDS = {"wing": {"domain": "air"}, "para": {}}
FRONT = {"b1": unit("brigade", "D4", {"M1A1": 100}), "r1": unit("division", "E4", {"T80": 300})}
"""Worth 10,000 and 18,000."""


def wing(hex, jets=40):
    return unit("wing", hex, {"Jet": jets})


def task(key, target=None):
    return {"do": "task", "task": {key: {"target": target} if target else {}}}


def document(units, *, air=None, options=None, **keys):
    numbers = {"luck_percent": 0, "paratroops": ["para"]} | (air or {})
    rules = {"kinds": KINDS, "equipment": {"Jet": {"price": 100}}}
    rules["options"] = {"air": numbers} | (options or {})
    file = turn_file(units={}, rules=rules, **{"seed": "a"} | keys)
    for id, given in units.items():
        file["units"].append({"id": id, "formation": {"b": "blue", "r": "red"}[id[0]]} | given)
    return file


def causes(turn, id):
    return [event.cause for event in turn.events if event.unit == id and event.cause]


def raid(more=None, **keys):
    orders = {"r1": go("W"), "r9": task("strike", "D4")} | keys.pop("orders", {})
    return document(FRONT | {"r9": wing("H4")} | (more or {}), orders=orders, **keys)


def disruption(file):
    return play(file).moved.position.state(Skies).disrupted.get("b1", 0)


def test_a_strike_weakens_its_target_in_that_turns_battle_and_no_longer():
    turn = play(raid(air={"damage_percent": 5, "flak_percent": 5}))
    units, (battle,) = turn.moved.position.units, turn.moved.battles
    assert (units["b1"].equipment, units["r9"].equipment) == ({"M1A1": 98}, {"Jet": 38})
    assert battle.forces[Side.BLUE].strength == 9800 * 0.8
    assert [strikes_for(turn.moved.position, battle, side) for side in (Side.RED, Side.BLUE)] == [
        2,
        0,
    ]
    assert turn.after.state(Skies) == Skies()


def test_the_greatest_strike_leaves_most_of_its_target():
    turn = play(raid({"r9": wing("H4", 9000)}))
    assert turn.moved.position.units["b1"].equipment == {"M1A1": 90}
    assert turn.moved.position.state(Skies).disrupted == {"b1": 40}


@pytest.mark.parametrize(
    ("target", "cause"), [("B4", "air.nothing_found"), ("A4", "air.out_of_range")]
)
def test_a_wing_strikes_seven_hexes_and_no_farther(target, cause):
    turn = play(document({"r9": wing("I4")}, orders={"r9": task("strike", target)}))
    assert causes(turn, "r9") == [cause]


@pytest.mark.parametrize(
    ("terrain", "points"),
    [("city", 1), ("mountains", 1), ("forest", 1), ("marsh", 0), ("hills", 0)],
)
def test_terrain_takes_the_sources_points_from_a_strike(terrain, points):
    assert disruption(raid(geography={"terrain": {terrain: ["D4"]}})) == 20 - 4 * points


def test_a_fort_takes_two_points():
    forts = {
        "options": {"terrain_defense": {}, "forts": {}},
        "states": {"forts": {"hexes": ["D4"]}},
    }
    assert disruption(raid(**forts)) == 12


def test_an_equal_interceptor_stops_half_and_both_lose_a_tenth():
    turn = play(raid({"b9": wing("A4")}, air={"flak_percent": 0}))
    assert turn.moved.position.state(Skies).disrupted == {"b1": 10}
    assert [turn.after.units[id].equipment for id in ("b9", "r9")] == [{"Jet": 36}] * 2


@pytest.mark.parametrize(("base", "meets"), [("A4", True), ("I4", False)])
def test_a_wing_intercepts_within_seven_hexes_of_the_target(base, meets):
    target = "H4" if meets else "A4"
    units = {"b9": wing(base), "r9": wing("E4")}
    control = {"blue": ["A1:A7", "I1:I7"], "red": ["B1:H7"]}
    turn = play(document(units, control=control, orders={"r9": task("strike", target)}))
    assert ("air.intercepted" in causes(turn, "b9")) is meets


def test_a_wing_that_ignores_raids_is_busy_or_is_surprised_does_not_intercept():
    guard = {"b9": wing("A4")}
    down = raid(guard, dispositions={"b9": {"if_raided": "ignore"}})
    assert play(down).after.state(Skies).grounded == ("b9",)
    busy = raid(guard, orders={"b9": task("rebase", "B4")})
    assert list(map(disruption, (down, busy, raid(guard, turn=1, surprised="blue")))) == [20] * 3


def test_a_wing_with_no_supply_has_half_its_strength():
    assert disruption(raid(control={"blue": ["A1:D7", "I1:I7"], "red": ["E1:H7"]})) == 10


def test_another_option_can_raise_a_wings_efficiency():
    @dataclass(frozen=True)
    class Jets(OptionHooks):
        def air_efficiency(self, value, table, unit):
            return value + 10

    turn = play(raid())
    rules = replace(turn.rules, options=(*turn.rules.options, Jets()))
    moved, _ = move(rules, turn.before, turn.orders, turn.dice)
    assert moved.position.state(Skies).disrupted == {"b1": 22}


@pytest.mark.parametrize(
    ("to", "cause"), [("E4", "air.rebased"), ("E1", "air.out_of_range"), ("D4", "air.no_base")]
)
def test_a_wing_rebases_four_hexes_to_friendly_ground(to, cause):
    turn = play(document({"r9": wing("I4")}, orders={"r9": task("rebase", to)}))
    assert causes(turn, "r9") == [cause]
    assert str(turn.after.units["r9"].hex) == (to if cause == "air.rebased" else "I4")


@pytest.mark.parametrize("ground", ["mud", "snow"])
def test_bad_weather_halves_a_strike_and_stops_a_rebasing(ground):
    weather = {"options": {"weather": {}}, "states": {"weather": {"now": {"temperate": ground}}}}
    assert disruption(raid(**weather)) == 10
    assert causes(play(raid(orders={"r9": task("rebase", "G4")}, **weather)), "r9") == [
        "air.bad_weather"
    ]


def test_a_wing_flees_a_base_that_is_taken_or_is_lost_with_it():
    units = {"b9": wing("D4"), "r1": FRONT["r1"]}
    fled = play(document(units, orders={"r1": go("W")})).moved.position.units["b9"]
    assert (fled.equipment, fled.hex.column < 4) == ({"Jet": 30}, True)
    trapped = play(document(units, orders={"r1": go("W")}, control={"blue": ["D4"], "red": ["E4"]}))
    assert causes(trapped, "b9") == ["air.base_taken"]
    assert trapped.after.units["b9"].hex is None


def test_a_land_unit_flies_nothing():
    assert causes(play(raid(orders={"r1": task("strike", "D4")})), "r1") == ["air.not_a_wing"]


def jump(order, more=None, orders=None, **keys):
    units = FRONT | {"r5": unit("para", "F4", {"Troops": 100})} | (more or {})
    states = keys.pop("states", {"air": {"prepared": ["r5"]}})
    return document(units, orders={"r5": order} | (orders or {}), states=states, **keys)


def test_paratroops_prepare_for_a_turn_and_stay_so_until_they_move():
    assert causes(play(jump(task("drop", "C4"), states={})), "r5") == ["air.unprepared"]
    assert play(jump(task("prepare_drop"), states={})).after.state(Skies).prepared == ("r5",)
    assert play(jump({"do": "hold"})).after.state(Skies).prepared == ("r5",)
    assert play(jump(go("E"))).after.state(Skies).prepared == ()


def test_paratroops_take_empty_ground_three_hexes_off():
    after = play(jump(task("drop", "C4"))).after
    landed = after.units["r5"]
    assert (str(landed.hex), landed.equipment) == ("C4", {"Troops": 95})
    assert (after.control[landed.hex], after.state(Skies).prepared) == (Side.RED, ())
    assert causes(play(jump(task("drop", "B4"))), "r5") == ["air.out_of_range"]


def test_a_drop_is_called_off_for_interceptors_or_an_enemy_that_gets_there_first():
    assert causes(play(jump(task("drop", "C4"), {"b9": wing("A4")})), "r5") == ["air.outfought"]
    assert causes(play(jump(task("drop", "C4"), orders={"b1": go("W")})), "r5") == ["air.contested"]
    escort = {"b9": wing("A4"), "r9": wing("H4")}, {"r9": task("strike", "C4")}
    assert "air.dropped" in causes(play(jump(task("drop", "C4"), *escort)), "r5")


def assault(start="H4", **keys):
    land = {"terrain": {"city": ["D4"]}, "rivers": [{"name": "Aa", "course": ["D4/E4"]}]}
    para = {"r5": unit("para", start, {"Troops": 100})}
    more = {"geography": land, "options": {"terrain_defense": {}}}
    return jump(task("air_assault", "D4"), para, {"r1": go("W")}, **more | keys)


def strengths(file):
    (battle,) = play(file).moved.battles
    return battle.forces[Side.RED].strength, battle.forces[Side.BLUE].strength


def test_an_assault_from_four_hexes_cancels_a_river_and_may_cancel_terrain_or_disrupt():
    never = {"terrain_chance": 0, "disruption_chance": 0}
    assert strengths(assault("I4", air=never)) == (9000, 15000)
    assert strengths(assault(air=never)) == (18000, 15000)
    assert strengths(assault(air=never | {"terrain_chance": 100})) == (18000, 10000)
    assert strengths(assault(air=never | {"disruption_chance": 100})) == (18000, 11250)


def test_an_assault_cancels_terrain_one_time_in_four_and_disrupts_one_in_five():
    turn = play(assault())
    moves = (move(turn.rules, turn.before, turn.orders, Dice(str(n))) for n in range(1000))
    skies = [moved.position.state(Skies) for moved, _ in moves]
    assert sum(bool(each.uncovered) for each in skies) == pytest.approx(250, abs=35)
    assert sum(bool(each.disrupted) for each in skies) == pytest.approx(200, abs=35)


def test_a_wing_is_offered_the_enemies_in_range_and_the_bases():
    turn = play(raid({"b2": unit("acr", "A1", {"M1A1": 5})}))
    offered = options_for(turn.rules, turn.before, [turn.before.units["r9"]])["r9"]
    tasks = [each.order.task for each in offered if each.order.task]
    assert [str(each.target) for each in tasks if isinstance(each, Strike)] == ["D4"]
    assert Rebase(Hex(5, 4)) in tasks
    assert Rebase(Hex(8, 4)) not in tasks


def test_fog_tells_the_struck_of_the_strike_and_not_of_the_wing():
    turn = play(raid(options={"fog": {}}))
    known = known_to(turn.rules, Side.BLUE, turn.moved, turn.move_events, turn_is_over=False)
    assert "r9" not in {*known.position.units, *(event.unit for event in known.events)}
    assert "air.disrupted" in {event.cause for event in known.events}
    assert known.position.state(Skies).disrupted == {"b1": 20}


def test_a_pact_forbids_a_strike():
    file = with_wings(document_with(pacts=PACT))
    scenario = read_scenario(file)
    wings = [u for u in scenario.opening.units.values() if u.side is Side.RED and not u.on_land]
    orders = Orders({each.id: Order(Action.TASK, task=Strike(Hex(15, 8))) for each in wings})
    _, events = move(scenario.rules, scenario.opening, orders, NO_DICE)
    causes = {event.cause for event in events}
    assert "nations.pact" in causes
    assert "air.struck" not in causes


def three_powers(more):
    """Red has a pact with the nation of `b9`, and none with that of `b1`."""
    nations = [
        {"id": "west", "side": "blue", "government": "b-gov", "formations": ["b-air"]},
        {"id": "east", "side": "red", "government": "r-gov", "formations": ["red"]},
    ]
    options = {
        "nations": {"nations": [each | {"name": each["id"]} for each in nations]},
        "politics": {"pacts": [{"first": "west", "second": "east"}]},
    }
    file = raid(more, options=options, orders={"r1": {"do": "hold"}})
    sides = {"b-gov": "blue", "b-air": "blue", "r-gov": "red", "r-air": "red"}
    file["formations"] += [{"id": id, "side": side} for id, side in sides.items()]
    return file


@pytest.mark.parametrize("base", ["C4", "D4"])
def test_a_wing_neither_meets_nor_suffers_the_raid_of_a_pact_partner(base):
    turn = play(three_powers({"b9": wing(base) | {"formation": "b-air"}}))
    assert "air.struck" in causes(turn, "r9")
    assert causes(turn, "b9") == []


def test_a_wing_meets_a_raid_in_which_a_third_nation_flies_with_its_partner():
    others = {"b9": wing("C4") | {"formation": "b-air"}, "r8": wing("H4") | {"formation": "r-air"}}
    file = three_powers(others)
    file["orders"]["r8"] = task("strike", "D4")
    assert "air.intercepted" in causes(play(file), "b9")
