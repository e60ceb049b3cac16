import json

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.turn.record import write_record
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import finish
from wargame.rulebook.visibility.secrets import known_to

UNITS = {
    "b1": unit("brigade", "D4"),
    "b2": unit("brigade", "B2"),
    "b3": unit("brigade", "D1"),
    "r1": unit("division", "E4"),
    "r2": unit("division", "G4", authorized={"T80": 320}),
    "r3": unit("division", "H4"),
    "r4": unit("division", "H4"),
    "r5": unit("recon", "G6"),
    "r6": unit("recon", "G2"),
    "rhq": unit("hq", "F1"),
}
IN_PLAIN_SIGHT = {"b2": {"do": "dig"}, "b3": go("E"), "r1": go("W"), "r6": go("E")}
RED_SECRETS = {
    "digging": ({"r2": {"do": "dig"}}, {}),
    "replacements": ({"r2": {"do": "replace", "buy": [["T80", 20]]}}, {}),
    "assets": ({}, {"red": 2}),
    "a refused order": ({"r5": {"do": "dig"}}, {}),
    "a move turned back": ({"r2": go("E")}, {}),
    "an HQ stopped short": ({"rhq": go("W")}, {}),
    "a road move cut short": ({"r6": go("E", "E")}, {}),
}


def turn_with(orders, buy_assets):
    orders, buy_assets = IN_PLAIN_SIGHT | orders, {"blue": 1} | buy_assets
    return play(turn_file(units=UNITS, orders=orders, buy_assets=buy_assets))


def known(side, turn, turn_is_over=False):
    return known_to(turn.rules, side, turn.moved, turn.move_events, turn_is_over=turn_is_over)


def as_text(knowledge):
    return json.dumps(write_record(knowledge.moved, knowledge.events))


@pytest.mark.parametrize("secret", RED_SECRETS)
def test_reds_secrets_change_no_byte_for_blue_or_a_spectator(secret):
    plain, scheming = turn_with({}, {}), turn_with(*RED_SECRETS[secret])
    assert as_text(known(Side.RED, scheming)) != as_text(known(Side.RED, plain))
    assert as_text(known(Side.BLUE, scheming)) == as_text(known(Side.BLUE, plain))
    assert as_text(known(None, scheming)) == as_text(known(None, plain))


@pytest.mark.parametrize(
    ("side", "units", "buyers"),
    [(Side.BLUE, ["b2"], ["blue"]), (Side.RED, ["r2"], ["red"]), (None, [], [])],
)
def test_a_side_knows_only_its_own_pending_orders(side, units, buyers):
    pending = known(side, turn_with({"r2": {"do": "dig"}}, {"red": 2})).moved.pending
    assert (list(pending.units), list(pending.buy_assets)) == (units, buyers)


@pytest.mark.parametrize("side", [*Side, None])
def test_everyone_sees_the_map_the_moves_and_the_battles(side):
    turn = turn_with({}, {})
    knowledge = known(side, turn)
    assert (knowledge.position, knowledge.moved.battles) == (
        turn.moved.position,
        turn.moved.battles,
    )
    assert {e.what for e in knowledge.events} == {
        What.ATTACKED,
        What.MOVED,
        What.HEX_TAKEN,
        What.BATTLE_DECLARED,
    }


def test_a_finished_turn_has_no_secrets():
    knowledge = known(None, turn_with({"r5": {"do": "dig"}}, {}), turn_is_over=True)
    assert [event.unit for event in knowledge.events if event.what is What.ORDER_REFUSED] == ["r5"]


def test_the_rulebook_runs_on_what_a_side_knows_as_if_the_enemy_held():
    scheming = turn_with({"r2": {"do": "dig"}}, {})
    after, _ = finish(scheming.rules, known(Side.BLUE, scheming).moved, {}, scheming.dice)
    assert after == turn_with({}, {}).after != scheming.after
