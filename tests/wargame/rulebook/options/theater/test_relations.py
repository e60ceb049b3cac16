"""Scripted politics: pacts, closed borders, nations that join, and whose ground is whose."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish, move

FORMATIONS = {id: {} for id in ("b-west", "b-ally", "b-army", "r-east")}
NATIONS = [
    {"id": "west", "side": "blue", "government": "b-west", "formations": ["blue"]}
    | {"ground": ["C4", "D4", "F1"]},
    {"id": "ally", "side": "blue", "government": "b-ally", "formations": ["b-army"]},
    {"id": "east", "side": "red", "government": "r-east", "formations": ["red"]}
    | {"ground": ["E4", "F4"]},
    {"id": "isle", "ground": ["A1"], "joins_blue": "b-army"},
]
PACT = {"does": "pact", "nation": "west", "other": "east"}
CLOSED = {"does": "close_border", "nation": "west"}


def played(units, orders, effects=(), events=({},), also=None, **keys):
    options = {
        "nations": {"nations": [n | {"name": n["id"]} for n in NATIONS], "takers_keep": True},
        "events": {
            "events": [{"name": "E"} | each for each in events],
            "effects": [{"event": "E"} | each for each in effects],
        },
    }
    file = turn_file(
        units={"r1": unit("brigade", "I7")} | units,
        orders={id: go(*way.split()) for id, way in orders.items()},
        formations=FORMATIONS,
        rules={"options": options | (also or {})},
        **{"turn": 1} | keys,
    )
    return play(file)


def allied(at):
    return {"b1": unit("brigade", at, formation="b-army")}


def refusals(events):
    stopped = (e for e in events if e.what in (What.ORDER_REFUSED, What.MARCH_CUT))
    return [(event.rule, event.cause) for event in stopped]


def payee(turn, place):
    return nations_in(turn.rules).payee(turn.after, hex_named(place))


def test_a_pact_holds_from_the_first_turn_until_another_event_ends_it():
    events = [{"until": "War"}, {"name": "War", "from_turn": 3}]
    turn = played({"b1": unit("brigade", "D4")}, {"b1": "E"}, [PACT], events)
    position, held_back = turn.before, []
    for _ in range(3):
        moved, told = move(turn.rules, position, turn.orders, turn.dice)
        held_back.append(refusals(told))
        position, _ = finish(turn.rules, moved, {}, turn.dice)
    assert held_back == [[("NA8", "nations.pact")]] * 2 + [[]]
    assert position.control[hex_named("E4")] is Side.BLUE


def test_a_pact_does_not_bind_an_ally():
    assert not refusals(played(allied("D4"), {"b1": "E"}, [PACT]).move_events)


def test_a_pact_covers_the_ground_that_a_partner_has_conquered():
    states = {"nations": {"conquests": {"red": {"E3": "east"}}}}
    turn = played({"b1": unit("brigade", "D3")}, {"b1": "E"}, [PACT], states=states)
    assert refusals(turn.move_events) == [("NA8", "nations.pact")]


def test_a_closed_border_keeps_out_an_ally_but_not_its_own_nation():
    turn = played(allied("B4") | {"b2": unit("brigade", "B4")}, {"b1": "E", "b2": "E"}, [CLOSED])
    assert refusals(turn.move_events) == [("NA9", "nations.unwelcome")]
    assert [str(turn.after.units[id].hex) for id in ("b1", "b2")] == ["B4", "C4"]


def test_a_long_move_is_cut_at_a_closed_border_and_the_sheet_finds_a_way_around():
    turn = played(allied("A4"), {"b1": "E E E"}, [CLOSED], also={"action_points": {}})
    assert refusals(turn.move_events) == [("NA9", "nations.unwelcome")]
    assert str(turn.after.units["b1"].hex) == "B4"
    offered = options_for(turn.rules, turn.before, [turn.before.units["b1"]])["b1"]
    assert "E3" in {str(option.aim) for option in offered}
    assert {"C4", "D4"}.isdisjoint(str(place) for option in offered for place in option.path)


def test_an_ally_can_free_closed_ground_which_goes_back_to_its_first_owner():
    turn = played(allied("E1"), {"b1": "E"}, [CLOSED])
    assert payee(turn, "F1") == "b-west"
    assert [e.nation for e in turn.events if e.cause == "nations.given_back"] == ["west"]


def test_conquered_ground_pays_the_nation_that_took_it_until_it_is_lost():
    turn = played(allied("D4") | {"r2": unit("division", "F4")}, {"b1": "E"})
    assert payee(turn, "E4") == "b-ally"
    back = played({"r2": unit("division", "F4")}, {"r2": "W W"}, also={"action_points": {}})
    assert [payee(back, place) for place in ("E4", "D4")] == ["r-east", "r-east"]
    won = played(allied("D4") | {"r2": unit("recon", "E4", {"BRDM2": 1})}, {"b1": "E"})
    assert won.moved.battles
    assert payee(won, "E4") == "b-ally"


def test_an_event_brings_a_neutral_in_and_its_ground_pays_its_patron():
    joins = {"does": "join", "nation": "isle", "side": "blue"}
    turn = played({}, {}, [joins], [{"from_turn": 3}])
    assert hex_named("A1") in turn.after.board.closed
    moved, _ = move(turn.rules, turn.after, Orders(), turn.dice)
    after, events = finish(turn.rules, moved, {}, turn.dice)
    assert not after.board.closed
    assert nations_in(turn.rules).payee(after, hex_named("A1")) == "b-ally"
    assert [e.nation for e in events if e.cause == "nations.joined"] == ["isle"]


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        (PACT | {"other": "ally"}, "two major nations of opposite sides"),
        (PACT | {"other": "atlantis"}, "'atlantis', which is no nation's id"),
        ({"does": "close_border"}, "needs a nation"),
        (CLOSED | {"chance": 50}, "no chance of its own"),
        ({"does": "join", "nation": "isle"}, "needs a side that the nation can join"),
        ({"does": "join", "nation": "east", "side": "blue"}, "needs a side that the nation can"),
        ({"does": "offer", "design": "Jet"}, "the name of a design"),
    ],
)
def test_an_effect_on_nations_that_cannot_work_is_a_fault(effect, fault):
    with pytest.raises(BadFile, match=fault):
        played({}, {}, [effect])
