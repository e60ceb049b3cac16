"""Each number under the `rules` key changes the game as it says."""

import json

import pytest

from tests.wargame.boards import go, play, shown, turn_file, unit
from tests.wargame.formats.samples import changed, fields_of
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.combat.auto_resolver import fight
from wargame.rulebook.combat.tactical import is_walkover, tactical_forces
from wargame.rulebook.combat.waves import waves
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.events import What

RED, BLUE = Side.RED, Side.BLUE
DIG = {"do": "dig"}

# 18,000 in level 1 works against 10,000 in level 1 works.
ASSAULT = turn_file(
    units={"b1": unit("brigade", "D4"), "r1": unit("division", "E4")},
    works={"D4": 1, "E4": 1},
    orders={"r1": go("W")},
)
# With no luck, Red's power is 18,000 times 1.2 against 10,000 times 1.25.
LUCKLESS = ASSAULT | {"rules": {"auto_resolver": {"luck": 0, "friction": 0}}}
# Blue's power is now 18,750, and with no attrition Red's 21,600 stays short of the winning margin.
RED_ABSENT = changed(LUCKLESS, "rules.auto_resolver.attrition", 0) | {
    "no_shows": [{"hex": "D4", "side": "red"}]
}
CROWD = turn_file(
    units={id: unit("division", "G4" if id == "r3" else "H4") for id in ("r1", "r2", "r3")},
    orders={"r3": go("E")},
)
REAR = turn_file(
    formations={"blue": {"logistics": 3000}},
    units={"bhq": unit("hq", "A4"), "b1": unit("brigade", "B4"), "b2": unit("recon", "B2")},
    works={"B4": 2},
    orders={"b1": DIG, "b2": DIG},
    buy_assets={"blue": 10},
)
COLUMN = turn_file(
    map={"roads": {"A": ["B4", "C4", "D4"]}},
    units={"b1": unit("brigade", "B4"), "r1": unit("division", "E4")},
    orders={"b1": go("E", "E"), "r1": go("W")},
)
CORNER = {"map": {"water": ["A2"]}, "orders": {"r1": go("W")}}
HQ_CAUGHT = turn_file(units={"bhq": unit("hq", "A1"), "r1": unit("division", "B1")}, **CORNER)
STAND = turn_file(
    units={"b1": unit("brigade", "A1"), "r1": unit("division", "B1")},
    results=[{"hex": "A1", "winner": "red", "losses": {"blue": {"M1A1": 2}}}],
    **CORNER,
)
SWARM = turn_file(
    units={"b1": unit("brigade", "D4"), "r1": unit("division", "E4", {"BMP1": 700})},
    orders={"r1": go("W")},
)


def battle(turn):
    return turn.moved.battles[0]


def force(side, key):
    return lambda turn: getattr(battle(turn).forces[side], key)


def of_unit(id, key):
    return lambda turn: getattr(turn.after.units[id], key)


def assets(id):
    return lambda turn: turn.after.formations[id].assets


def works(name):
    return lambda turn: turn.after.works.get(hex_named(name), 0)


def scale(turn):
    return tactical_forces(turn.rules, turn.moved.position, battle(turn))[BLUE].scale


def fitted(turn):
    return tactical_forces(turn.rules, turn.moved.position, battle(turn), players=5)


def wave_count(turn):
    return len(waves(turn.rules, battle(turn), fitted(turn), 5, 90)[RED])


def walkover(turn):
    return is_walkover(turn.rules, battle(turn))


def simulation(turn):
    return fight(turn.rules, turn.moved.position, battle(turn), turn.dice)


def winner(turn):
    return next(event.side for event in turn.events if event.what is What.BATTLE_DECIDED)


# The field, its new value, a turn, what to look at, and that under the standard and the new value.
CHANGES = [
    ("equipment.T80.price", 100, ASSAULT, force(RED, "strength"), 18000, 30000),
    ("kinds.division.stacking", 2, CROWD, of_unit("r3", "hex"), (7, 4), (8, 4)),
    ("kinds.division.pays_to_attack", False, ASSAULT, assets("red"), 4, 5),
    ("kinds.recon.digs", True, REAR, works("B2"), 0, 1),
    ("stacking_limit", 9, CROWD, of_unit("r3", "hex"), (7, 4), (8, 4)),
    ("most_works", 3, REAR, works("B4"), 2, 3),
    (
        "works_to_attack_deliberately",
        2,
        ASSAULT,
        force(RED, "posture"),
        "deliberate_attack",
        "hasty_attack",
    ),
    (
        "works_to_defend_deliberately",
        1,
        ASSAULT,
        force(BLUE, "posture"),
        "hasty_defense",
        "deliberate_defense",
    ),
    ("column_strength", 0.25, COLUMN, force(BLUE, "strength"), 5000, 2500),
    ("calculator.contact.contact", [9, 8, 7, 6, 5, 4, 3], COLUMN, force(BLUE, "multiplier"), 6, 8),
    ("highest_multiplier", 3, STAND, of_unit("b1", "equipment"), {"M1A1": 92}, {"M1A1": 94}),
    ("asset_price", 500, REAR, assets("blue"), 5 + 3 + 1, 5 + 6 + 1),
    ("assets_per_turn", 3, REAR, assets("blue"), 5 + 3 + 1, 5 + 3 + 3),
    ("hq_return_turns", 5, HQ_CAUGHT, of_unit("bhq", "returns"), 4, 7),
    ("tactical.scale", 10, ASSAULT, scale, 8, 10),
    ("tactical.most_vehicles", 20, ASSAULT, scale, 8, 15),
    ("tactical.fewest_vehicles", 20, ASSAULT, scale, 8, 5),
    ("tactical.walkover_ratio", 3, COLUMN, walkover, False, True),
    ("tactical.per_player", 2, ASSAULT, lambda turn: fitted(turn)[BLUE].scale, 5, 10),
    ("tactical.fewest_per_player", 2, SWARM, lambda turn: fitted(turn)[BLUE].scale, 7, 10),
    ("tactical.most_per_player", 6, ASSAULT, wave_count, 1, 2),
    ("tactical.wave_ratio", 1, ASSAULT, wave_count, 1, 2),
    ("tactical.most_waves", 1, COLUMN, wave_count, 2, 1),
    ("auto_resolver.rounds", 3, ASSAULT, lambda turn: len(simulation(turn).rounds), 8, 3),
    ("auto_resolver.winning_margin", 10, LUCKLESS, winner, RED, None),
    ("auto_resolver.postures.hasty_defense", 5, LUCKLESS, winner, RED, BLUE),
    ("auto_resolver.no_show_advantage", 10, RED_ABSENT, winner, None, BLUE),
]


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change[0])
def test_a_number_changes_the_turn(change):
    field, value, document, look, standard, new = change
    with shown(play(document)) as turn:
        assert look(turn) == standard
    with shown(play(changed(document, f"rules.{field}", value))) as turn:
        assert look(turn) == new


def test_without_attrition_no_one_loses_anything():
    assert simulation(play(LUCKLESS)).result.losses[BLUE]
    bloodless = changed(LUCKLESS, "rules.auto_resolver.attrition", 0)
    assert simulation(play(bloodless)).result == Result(RED, {RED: {}, BLUE: {}})


@pytest.mark.parametrize("chance", ["luck", "friction"])
def test_only_luck_and_friction_make_the_winner_uncertain(chance):
    even = changed(LUCKLESS, "rules.auto_resolver.postures.hasty_defense", 2.16)
    even = changed(even, "rules.auto_resolver.attrition", 0.3)
    risky = changed(even, f"rules.auto_resolver.{chance}", 1)
    assert {winner(play(even | {"seed": str(seed)})) for seed in range(30)} == {None}
    assert {winner(play(risky | {"seed": str(seed)})) for seed in range(30)} >= {RED, BLUE}


def test_every_number_of_the_rules_is_tried_here():
    tried = {change[0] for change in CHANGES}
    tried |= {f"auto_resolver.{key}" for key in ("attrition", "luck", "friction")}
    numbers = {field for field in fields_of(write_rules(STANDARD)) if field.count(".") == 0}
    numbers |= {
        f"{key}.{n}" for key in ("tactical", "auto_resolver") for n in write_rules(STANDARD)[key]
    }
    assert {each for each in numbers if not any(f.startswith(each) for f in tried)} == set()


def test_a_wider_calculator_reaches_longer_odds():
    row = [9, 8, 7, 6, 5, 4, 3, 2, 1]
    wider = {own: dict.fromkeys(rows, row) for own, rows in STANDARD.calculator.items()}
    lopsided = changed(ASSAULT, "units[0].equipment.M1A1", 10) | {"rules": {"calculator": wider}}
    (found,) = adjudicate(lopsided)["battles"]
    assert [(found[s]["odds"], found[s]["multiplier"]) for s in (RED, BLUE)] == [
        ("5:1", 1),
        ("1:5", 9),
    ]


def test_a_scenario_may_add_a_type_of_equipment():
    added = ASSAULT | {"rules": {"equipment": {"T64": {"price": 50}}}}
    turn = play(changed(added, "units[1].equipment", {"T64": 10, "T80": 1}))
    assert battle(turn).forces[RED].strength == 560


def test_assets_cheaper_than_an_unpaid_line_are_dropped_with_it():
    document = changed(REAR, "units[1].authorized", {"M1A1": 200})
    document = changed(document, "orders.b1", {"do": "replace", "buy": [["M1A1", 31]]})
    document = changed(document, "formations[0].logistics", 3050) | {"rules": {"asset_price": 10}}
    blue = play(document).after.formations["blue"]
    assert (blue.assets, blue.logistics) == (5 + 1, 50)


def test_the_standard_numbers_written_out_read_back_as_standard():
    assert read_rules(json.loads(json.dumps(write_rules(STANDARD), sort_keys=True))) == STANDARD


def test_changed_numbers_are_carried_into_next_and_into_a_written_turn():
    document = CROWD | {"rules": {"stacking_limit": 9}}
    turn = play(document)
    assert play(adjudicate(document)["next"]).rules.stacking_limit == 9
    assert play(write_turn_file(turn.rules, turn.after)).rules == turn.rules != STANDARD
