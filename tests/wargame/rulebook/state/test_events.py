"""Events give the cause and the rule of each change, since reports are made from them."""

import pytest

from tests.wargame.boards import go, play, shown, turn_file, unit
from wargame.rulebook.state.events import What

FRONT = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
RED_WINS = {"orders": {"r1": go("W")}, "results": [{"hex": "D4", "winner": "red"}]}
SUPPORT = {"do": "support", "path": ["W"]}


def story(turn, *only):
    """A line for each event, or for some kinds only. Formations with no HQ are left out."""
    events = [e for e in turn.events if (e.what in only if only else e.what is not What.NO_INCOME)]
    parts = (
        (e.rule, e.unit or e.formation or e.side, e.what, e.hex, e.to, e.cause) for e in events
    )
    return [" ".join(str(part) for part in line if part) for line in parts]


def test_an_assault_is_told_from_the_order_to_the_advance():
    results = [{"hex": "D4", "winner": "red", "losses": {"blue": {"M1A1": 4}}}]
    units, orders = FRONT | {"r2": unit("recon", "E4")}, {"r1": go("W"), "r2": SUPPORT}
    turn = play(turn_file(units=units, works={"D4": 1}, orders=orders, results=results))
    with shown(turn):
        assert story(turn) == [
            "O7 r1 attacked E4 D4",
            "O7 r2 supported E4 D4",
            "B3 battle_declared D4 assault",
            "R1 red battle_losses D4",
            "R1 blue battle_losses D4",
            "R1 b1 lost_equipment D4",
            "R1 red battle_decided D4",
            "R3 b1 retreated D4 C4 safe_rear",
            "R5 r1 advanced E4 D4",
            "G5 r1 hex_taken D4",
            "G6 works_lost D4 captured",
            "R5 r2 stayed_out E4 D4 supporting",
        ]


@pytest.mark.parametrize(
    ("water", "others", "told"),
    [
        (["D3", "D5"], {"r2": unit("recon", "B4"), "b2": unit("recon", "E3")}, "E3 to_friends"),
        (["D3", "D5"], {"r2": unit("recon", "B4")}, "C4 rear"),
        (["D3", "D5", "C4"], {}, "E3 only_way"),
    ],
)
def test_a_retreat_names_the_rank_that_chose_its_hex(water, others, told):
    turn = play(turn_file(units=FRONT | others, map={"water": water}, **RED_WINS))
    with shown(turn):
        assert story(turn, What.RETREATED) == [f"R3 b1 retreated D4 {told}"]


@pytest.mark.parametrize(
    ("path", "told"),
    [
        (["W", "W"], ["M3 b1 moved C4 A4 by_road"]),
        (["W", "NE"], ["O4 b1 road_move_cut C4 off_road", "M3 b1 moved C4 B4"]),
        (["W", "E"], ["O4 b1 road_move_cut C4 out_and_back", "M3 b1 moved C4 B4"]),
        (["E", "E"], ["O4 b1 road_move_cut C4 not_controlled", "M3 b1 moved C4 D4"]),
    ],
)
def test_a_road_move_says_that_it_stood_or_why_it_was_cut(path, told):
    roads = {"roads": {"A": ["A4", "B4", "C4", "D4", "E4"]}}
    turn = play(turn_file(units={"b1": unit("brigade", "C4")}, map=roads, orders={"b1": go(*path)}))
    with shown(turn):
        assert story(turn) == told


def test_a_battle_names_only_the_units_whose_road_move_stood_as_in_column():
    units = FRONT | {"b2": unit("brigade", "B4"), "b3": unit("brigade", "C4")}
    orders = {"b2": go("E", "E"), "b3": go("E", "E"), "r1": go("W")}
    roads = {"roads": {"A": ["B4", "C4", "D4"]}}
    with shown(play(turn_file(units=units, map=roads, orders=orders))) as turn:
        blue = turn.moved.battles[0].forces["blue"]
        assert (blue.units, blue.in_column) == (("b1", "b2", "b3"), ("b2",))


def test_attackers_that_do_not_walk_in_say_why():
    units = FRONT | {
        "r2": unit("division", "E4"),
        "r3": unit("acr", "E3"),
        "r4": unit("recon", "E4"),
    }
    orders = {"b1": go("W"), "r1": go("W"), "r2": go("W"), "r3": go("SW"), "r4": SUPPORT}
    with shown(play(turn_file(units=units, orders=orders))) as turn:
        told = story(turn, What.STAYED_OUT)
        assert told == ["M4 r3 stayed_out E3 D4 no_room", "M4 r4 stayed_out E4 D4 supporting"]


def test_a_battle_in_which_both_sides_are_wiped_out_is_told_as_a_draw():
    losses = {"blue": {"M1A1": 100}, "red": {"T80": 300}}
    results = [{"hex": "D4", "winner": "red", "losses": losses}]
    with shown(play(turn_file(units=FRONT, orders={"r1": go("W")}, results=results))) as turn:
        assert story(turn, What.BATTLE_DECIDED) == ["R1 battle_decided D4 wiped_out"]


@pytest.mark.parametrize(
    ("hq", "asked", "told"),
    [
        ("A4", 0, ["L5 blue income"]),
        ("A4", 2, ["L4 blue assets_bought", "L5 blue income"]),
        ("A4", 3, ["L4 blue assets_bought", "L4 blue assets_cut no_points", "L5 blue income"]),
        ("G4", 1, ["L4 blue assets_cut hq_unsupplied"]),
        ("", 1, ["L4 blue assets_cut no_hq"]),
    ],
)
def test_a_formation_is_told_why_it_got_fewer_assets_than_it_asked_for(hq, asked, told):
    keys = {"formations": {"blue": {"logistics": 2500}}, "buy_assets": {"blue": asked}}
    with shown(play(turn_file(units={"bhq": unit("hq", hq)}, **keys))) as turn:
        assert story(turn) == told
