import json
from copy import deepcopy

import pytest

from tests.wargame.boards import go, play, shown, turn_file, unit
from tests.wargame.formats.samples import LEFT_OUT, TURN, changed, complaints
from tests.wargame.random_turns import played_turn, random_turn_file
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.results import write_results
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.state.events import What

MUTUAL_ATTACK = turn_file(
    units={"b1": unit("brigade", "D4"), "r1": unit("brigade", "E4")},
    orders={"b1": go("E"), "r1": go("W")},
)


def as_saved(document):
    return json.loads(json.dumps(document, sort_keys=True))


def test_the_answer_has_the_refusals_the_places_and_the_battles():
    answer = as_saved(adjudicate(TURN))
    assert answer["refused"] == {"b2": "no_line_to_hq"}
    assert answer["after_movement"] == {"3ad-hq": None, "b1": "D4", "b2": "B4", "r1": "E4"}
    assert answer["battles"] == [
        {
            "hexes": ["D4"],
            "red": {"units": ["r1"], "posture": "hasty_attack", "odds": "2:1", "multiplier": 4},
            "blue": {"units": ["b1"], "posture": "hasty_defense", "odds": "1:2", "multiplier": 4},
        }
    ]


def test_next_is_the_new_position_with_no_orders_or_results():
    following = as_saved(adjudicate(TURN))["next"]
    assert (following["format"], following["turn"], following["map"]) == (1, 3, TURN["map"])
    assert following.keys().isdisjoint({"orders", "buy_assets", "results", "no_shows"})
    assert [
        (u["id"], u["hex"], u.get("equipment"), u.get("authorized")) for u in following["units"]
    ] == [
        ("3ad-hq", "A4", None, None),
        ("b1", "C4", {"M1A1": 64}, {"M1A1": 116, "M2A2 Bradley": 54}),
        ("b2", "B4", {"M1A1": 90}, {"M1A1": 116}),
        ("r1", "D4", {"T80": 264}, {"T80": 300}),
    ]


def test_a_destroyed_unit_stays_in_the_roster_with_its_authorized_strength():
    answer = adjudicate(changed(TURN, "results[0].losses.red.T80", 75))
    r1 = answer["next"]["units"][3]
    assert (r1["id"], r1["hex"], r1["equipment"], r1["authorized"]) == (
        "r1",
        None,
        {},
        {"T80": 300},
    )


def test_a_turn_file_needs_only_a_grid_formations_and_units():
    least = {
        "format": 1,
        "turn": 1,
        "map": {"columns": 1, "rows": 1},
        "formations": [],
        "units": [],
    }
    answer = adjudicate(least)
    assert (answer["refused"], answer["battles"], answer["next"]["turn"]) == ({}, [], 2)


def test_adjudicating_leaves_the_document_as_it_was():
    document = deepcopy(TURN)
    adjudicate(document)
    assert document == TURN


def test_next_is_a_valid_turn_file_that_holds_exactly_the_new_position():
    for seed in range(150):
        with shown(played_turn(seed)) as turn:
            following = play(as_saved(adjudicate(random_turn_file(seed))["next"])).before
            assert following == turn.after
            assert list(following.units) == list(turn.after.units)


def test_a_written_turn_replays_to_the_same_position_and_events():
    for seed in range(150):
        with shown(played_turn(seed)) as turn:
            written = write_turn_file(turn.rules, turn.before) | {"seed": turn.dice.seed}
            written |= write_orders(turn.orders) | write_results(turn.results)
            assert play(as_saved(written)) == turn


def test_a_result_may_name_any_hex_of_its_battle():
    for hex in ("D4", "E4"):
        after = play(MUTUAL_ATTACK | {"results": [{"hex": hex, "winner": "blue"}]}).after
        assert [str(each.hex) for each in after.units.values()] == ["E4", "F4"]


def test_a_second_result_for_a_battle_is_an_error_even_under_its_other_hex():
    results = [{"hex": "D4", "winner": "blue"}, {"hex": "E4", "winner": "blue"}]
    found = complaints(adjudicate, MUTUAL_ATTACK | {"results": results})
    assert found == ["results[1].hex: a second result for the battle in E4"]


def test_a_battle_with_no_result_is_auto_resolved_from_the_seed():
    unplayed = changed(TURN, "results", LEFT_OUT)
    assert adjudicate(unplayed) == adjudicate(unplayed)
    outcomes = {json.dumps(adjudicate(unplayed | {"seed": s})["next"]["units"]) for s in "abcdefgh"}
    assert len(outcomes) > 1


@pytest.mark.parametrize(("absent", "present"), [("red", "blue"), ("blue", "red")])
def test_a_no_show_is_auto_resolved_in_favor_of_the_side_that_came(absent, present):
    # With no luck, even sides draw, and half as much strength again is past the winning margin.
    even = MUTUAL_ATTACK | {"rules": {"auto_resolver": {"luck": 0, "friction": 0}}}

    def told(document):
        kinds = (What.BATTLE_SIMULATED, What.BATTLE_DECIDED)
        return [(e.rule, e.side) for e in play(document).events if e.what in kinds]

    assert told(even) == [("W4", None), ("R1", None)]
    no_shows = [{"hex": "E4", "side": absent}]
    assert told(even | {"no_shows": no_shows}) == [("W5", absent), ("R1", present)]
