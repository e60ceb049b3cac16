"""Longer moves: what they cost, and how they come out when everyone moves at once."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.boards import go, land_with, play, turn_file, unit
from tests.wargame.cartography.sketches import sketch
from tests.wargame.random_turns import random_position
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.random_orders import random_orders
from wargame.rulebook.forces.orders import Action, Order, Orders, combined
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.movement.action_points.option import ActionPoints
from wargame.rulebook.options.movement.count_stacking import CountStacking
from wargame.rulebook.options.movement.mud import Mud
from wargame.rulebook.options.movement.terrain_costs import TerrainCosts
from wargame.rulebook.options.movement.zones_of_control import ZonesOfControl
from wargame.rulebook.planning.legal_orders import Maneuver, options_for
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Engagement, Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import breaches
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known

DICE = Dice("seed")
SHORTENED = {What.ORDER_REFUSED, What.MARCH_CUT, What.ROAD_MOVE_CUT}
ALL = (ActionPoints(), TerrainCosts(), ZonesOfControl(), Mud(first_turn=5))


def march(units, orders, options=(), **keys):
    """Orders are directions, such as "W W NW"."""
    given = {id: go(*way.split()) if isinstance(way, str) else way for id, way in orders.items()}
    rules = {"options": {"action_points": {}} | dict(options)}
    return play(turn_file(units=units, orders=given, rules=rules, **keys))


def where(played, *ids):
    return [str(played.moved.position.units[id].hex) for id in ids]


def causes(played, what):
    return [(e.unit, e.cause.rpartition(".")[2]) for e in played.move_events if e.what is what]


def costs(scenario, id):
    position = scenario.opening
    options = options_for(scenario.rules, position, [position.units[id]])[id]
    return {str(o.path[-1]): o.cost for o in options if o.maneuver is Maneuver.MOVE}


def test_a_unit_goes_as_far_as_its_points_and_takes_every_hex_on_the_way():
    played = march({"r1": unit("division", "E4")}, {"r1": "W W W W"})
    assert where(played, "r1") == ["B4"]
    assert causes(played, What.MARCH_CUT) == [("r1", "too_far")]
    taken = [str(e.hex) for e in played.events if e.what is What.HEX_TAKEN]
    assert taken == ["D4", "C4", "B4"]


@pytest.mark.parametrize(
    ("way", "end", "cause"), [("E E E", "I4", "impassable"), ("W NE SE", "G3", "doubles_back")]
)
def test_a_path_is_cut_at_the_edge_and_where_it_crosses_itself(way, end, cause):
    played = march({"r1": unit("brigade", "G4")}, {"r1": way})
    assert (where(played, "r1"), causes(played, What.MARCH_CUT)) == ([end], [("r1", cause)])


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        ("city", 1),
        ("open", 1),
        ("mountains", 2),
        ("marsh", 2),
        ("forest", 1),
        ("hills", 1),
        ("forested_hills", 1),
    ],
)
def test_each_terrain_costs_what_the_table_says_and_a_road_eases_it(terrain, cost):
    scenario = sketch(
        {"r1": unit("division", "H2"), "b1": unit("brigade", "A7")},
        geography={"terrain": {terrain: ["I2", "G2"]}},
        rules={"options": {"action_points": {}, "terrain_costs": {}}},
    )
    assert (costs(scenario, "r1")["I2"], costs(scenario, "r1")["G2"]) == (cost, 1)


def test_a_river_costs_nothing_unless_the_scenario_says_so():
    here, there = hex_named("C4"), hex_named("D4")
    board = replace(sketch().opening.board, geography=land_with([(here, there)]))
    assert TerrainCosts().step_cost(board, here, there) == 1
    assert TerrainCosts(river=2).step_cost(board, here, there) == 3


def test_only_a_step_from_one_enemy_zone_into_another_costs_more():
    rules = {"options": {"action_points": {}, "zones_of_control": {}}}
    units = {"r1": unit("division", "E4"), "r2": unit("division", "F4"), "b1": unit("acr", "D4")}
    scenario = sketch(units | {"bhq": unit("hq", "G5")}, rules=rules)
    assert [costs(scenario, "r1")[hex] for hex in ("E3", "F4")] == [2, 1]
    assert [costs(scenario, "r2")[hex] for hex in ("E4", "F5", "G4")] == [1, 1, 1]


@pytest.mark.parametrize(("turn", "ends"), [(3, ["B2", "F6"]), (4, ["G2", "H6"])])
def test_mud_leaves_a_unit_two_points_and_an_hq_one(turn, ends):
    units = {"r1": unit("recon", "I2"), "rhq": unit("hq", "I6")}
    played = march(units, {"r1": "W " * 8, "rhq": "W " * 8}, {"mud": {}}, turn=turn)
    assert where(played, "r1", "rhq") == ends
    assert any(event.cause == "mud.fell" for event in played.events) == (turn == 3)


def test_mud_keeps_to_its_calendar_and_is_forecast():
    assert [turn for turn in range(1, 22) if Mud().lies_on(turn)] == [4, 5, 12, 13, 20, 21]
    assert [turn for turn in range(1, 22) if Mud(every=0).lies_on(turn)] == [4, 5]
    positions = [replace(sketch().opening, turn=turn) for turn in (5, 6)]
    assert [fact.text for each in positions for fact in Mud().facts(STANDARD, each, None)] == [
        "mud, until the end of turn 5",
        "clear; mud comes on turns 12 to 13",
    ]


@pytest.mark.parametrize(("turn", "end"), [(3, "F4"), (4, "G4")])
def test_without_action_points_mud_forbids_road_moves(turn, end):
    document = turn_file(
        units={"r1": unit("division", "H4")},
        orders={"r1": go("W", "W")},
        map={"roads": {"A4": ["H4", "G4", "F4"]}},
        rules={"options": {"mud": {}}},
        turn=turn,
    )
    assert where(play(document), "r1") == [end]


@pytest.mark.parametrize(("start", "advances"), [("F4", True), ("G4", False)])
def test_an_attack_after_a_move_costs_a_point_and_advances_only_with_one_to_spare(start, advances):
    units = {"r1": unit("division", start), "b1": unit("brigade", "D4")}
    played = march(units, {"r1": "W W W"})
    (battle,) = played.moved.battles
    assert where(played, "r1") == ["E4"]
    assert battle.thrusts["r1"].supporting is not advances
    assert played.moved.position.formations["red"].assets == 4


def test_those_that_attack_from_where_they_stand_have_the_assets_first():
    units = {"r1": unit("division", "F4"), "r2": unit("division", "E3"), "b1": unit("acr", "D4")}
    played = march(units, {"r1": "W W", "r2": "SW"}, formations={"red": {"assets": 1}})
    assert list(played.moved.battles[0].thrusts) == ["r2"]
    assert (where(played, "r1"), causes(played, What.MARCH_CUT)) == (["E4"], [("r1", "no_asset")])


def test_a_unit_halts_before_an_enemy_that_got_there_first_and_pays_no_asset():
    units = {"r1": unit("brigade", "G4"), "b1": unit("brigade", "D4"), "b2": unit("acr", "E3")}
    played = march(units, {"r1": "W W W", "b2": "SE"})
    assert (where(played, "r1", "b2"), played.moved.battles) == (["F4", "E4"], ())
    assert played.moved.position.formations["red"].assets == 5


@pytest.mark.parametrize(
    ("start", "engagement", "ends"),
    [("G4", Engagement.MEETING, ["F4", "D4"]), ("F4", Engagement.MUTUAL_ATTACK, ["E4", "D4"])],
)
def test_enemies_on_one_road_fight_whether_the_gap_is_odd_or_even(start, engagement, ends):
    units = {"r1": unit("brigade", start), "b1": unit("brigade", "C4")}
    played = march(units, {"r1": "W W", "b1": "E E"})
    assert [battle.engagement for battle in played.moved.battles] == [engagement]
    assert where(played, "r1", "b1") == ends
    assert not any(event.assets for event in played.move_events)


def test_a_later_comer_joins_a_meeting():
    units = {"r1": unit("brigade", "F4"), "r2": unit("brigade", "H4"), "b1": unit("acr", "D4")}
    played = march(units, {"r1": "W", "r2": "W W W", "b1": "E"})
    assert list(played.moved.battles[0].thrusts) == ["r1", "r2", "b1"]


def test_paths_cross_in_peace_when_the_first_has_gone_and_the_last_owns_the_hex():
    units = {"r1": unit("brigade", "H4"), "b1": unit("brigade", "E3")}
    played = march(units, {"r1": "W W W W", "b1": "SE SE"})
    assert (where(played, "r1", "b1"), played.moved.battles) == (["D4", "F5"], ())
    assert played.after.control[hex_named("E4")] is Side.RED


def test_a_full_hex_stops_a_march_but_two_full_stacks_pass():
    units = {f"r{n}": unit("division", hex) for n, hex in enumerate(["H4", "H4", "G4", "G4"])}
    assert where(march(units, {"r0": "W W"}), "r0") == ["H4"]
    played = march(units, {"r0": "W W", "r1": "W W", "r2": "E", "r3": "E"})
    assert where(played, *units) == ["F4", "F4", "H4", "H4"]


def test_a_unit_stops_to_drive_out_an_hq():
    played = march({"r1": unit("brigade", "E4"), "bhq": unit("hq", "C4")}, {"r1": "W W W"})
    assert where(played, "r1", "bhq") == ["C4", "B4"]


def boards(count):
    """Crowded random boards with rough ground, half of them under stacking by count."""
    for seed in range(count):
        random = Random(seed)
        position = random_position(random)
        rough = {hex: "marsh" for hex in position.board.graph if random.random() < 0.3}
        position = replace(
            position, board=replace(position.board, geography=Geography(terrain=rough))
        )
        most = max(sum(u.fights for u in stack) for stack in position.stacks().values())
        options = ALL + (CountStacking(most=most),) * (seed % 2)
        yield random, replace(STANDARD, options=options), position


def test_any_orders_leave_a_legal_position_in_whatever_order_they_came():
    seen = Counter()
    for random, rules, position in boards(300):
        given = {
            id: Order(
                random.choice([Action.MOVE] * 4 + [Action.SUPPORT]),
                tuple(random.choices(position.board.graph.directions, k=random.randint(1, 5))),
            )
            for id in position.units
        }
        moved, events = move(rules, position, Orders(given), DICE)
        assert move(rules, position, Orders(dict(reversed(given.items()))), DICE) == (moved, events)
        for each in (moved.position, finish(rules, moved, {}, DICE)[0]):
            assert list(breaches(rules, each)) == []
            assert all(each.control[u.hex] is u.side for u in each.units.values() if u.hex)
            assert all(formation.assets >= 0 for formation in each.formations.values())
        hexes = [hex for battle in moved.battles for hex in battle.hexes]
        assert len(hexes) == len(set(hexes))
        for id, thrust in (pair for battle in moved.battles for pair in battle.thrusts.items()):
            assert moved.position.units[id].hex == thrust.start
        seen.update((event.what, event.rule) for event in events)
    assert {(What.MET, "AP5"), (What.STOPPED_SHORT, "AP5"), (What.ATTACKED, "AP3")} <= set(seen)


def test_every_order_offered_is_carried_out_as_given():
    tried = 0
    for random, rules, position in boards(25):
        chosen = random.sample(list(position.units.values()), 3)
        for id, options in options_for(rules, position, chosen).items():
            for option in (option for option in options if option.path):
                _, events = move(rules, position, Orders({id: option.order}), DICE)
                assert not SHORTENED & {event.what for event in events}
                # The last hex is offered even if it is full, since those in it may be sent away.
                assert option.path[-1] in {event.to for event in events if event.unit == id}
                tried += 1
    assert tried > 300


@pytest.mark.parametrize("commander", [joint_orders, random_orders])
def test_the_computers_orders_all_stand(commander):
    base, longest = sketch(), 0
    for random, rules, position in boards(40):
        objectives = tuple(random.sample(sorted(position.control), 2))
        scenario = replace(base, rules=rules, opening=position, victory=Victory(8, objectives, 1))
        given, known = Orders(), Known(Moved(position), ())
        for id in (id for id, each in position.formations.items() if each.side is Side.RED):
            given = combined([given, commander(scenario, known, [id], given, "seed")])
        wrong = SHORTENED | ({What.TURNED_BACK} if commander is joint_orders else set())
        events = move(rules, position, given, DICE)[1]
        assert [e for e in events if e.what in wrong and e.rule != "AP5"] == []
        longest = max([longest, *(len(order.path) for order in given.units.values())])
    assert longest >= 3
