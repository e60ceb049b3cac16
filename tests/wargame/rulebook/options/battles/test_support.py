import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.options.battles.support import Allotted, support_in
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.visibility.secrets import known_to

UNITS = {
    "r0": unit("hq", "H4"),
    "r1": unit("division", "E4"),
    "r2": unit("division", "E3"),
    "b0": unit("hq", "A4"),
    "b1": unit("brigade", "D4"),
}


def assault(allotments, *, points=5000, options=None, **keys):
    keys = {"units": UNITS, "orders": {"r1": go("W")}} | keys
    purses = {side: {"logistics": points} for side in Side}
    rules = {"options": {"support": {}} | (options or {})}
    return play(turn_file(allotments=allotments, formations=purses, rules=rules, **keys))


def cuts(turn):
    return [(e.unit, e.number, e.cause) for e in turn.events if e.what is What.SUPPORT_CUT]


def test_each_type_adds_its_percentage_for_attack_or_for_defense():
    everything = {"artillery": 2, "mines": 1, "helicopters": 1, "air_strikes": 1}
    turn = assault({"r1": everything, "b1": everything})
    (battle,) = turn.moved.battles
    assert battle.forces[Side.RED].strength == pytest.approx(18_000 * (1 + 0.16 + 0.12 + 0.16))
    assert battle.forces[Side.BLUE].strength == pytest.approx(10_000 * (1 + 0.16 + 0.10 + 0.12))
    assert turn.moved.position.formations["red"].logistics == 5000 - 800 - 300 - 700 - 700
    assert "mines" not in support_in(turn.rules, turn.moved.position, battle, Side.RED)
    assert Allotted not in turn.after.states


def test_it_betters_the_auto_resolvers_chances_and_leaves_what_players_field_alone():
    def battle_of(turn):
        return turn.rules, turn.moved.position, turn.moved.battles[0]

    plain, helped = map(battle_of, (assault({}), assault({"r1": {"air_strikes": 2}})))
    chances = resolver_of(plain[0]).chances
    assert chances(*helped, Side.RED).win > chances(*plain, Side.RED).win + 0.1
    assert tactical_forces(*helped) == tactical_forces(*plain)


def test_it_is_cut_to_what_a_unit_takes_the_pool_has_and_the_points_buy():
    assert cuts(assault({"r1": {"artillery": 3}})) == [("r1", 1, "support.unit_full")]
    both = {"r2": {"helicopters": 2}, "r1": {"helicopters": 1}}
    assert cuts(assault(both)) == [("r2", 1, "support.pool_empty")]
    poor = assault({"r1": {"artillery": 2, "mines": 1}}, points=700)
    assert cuts(poor) == [("r1", 1, "no_points")]
    assert poor.moved.position.formations["red"].logistics == 0


@pytest.mark.parametrize(
    ("id", "keys", "cause"),
    [
        ("r0", {}, "support.not_combat"),
        ("b1", {"turn": 1, "surprised": "blue"}, "surprised"),
        ("b1", {"control": {"blue": ["A1:B7"], "red": ["C1:I7"]}}, "no_line_to_hq"),
    ],
)
def test_an_hq_a_surprised_unit_and_one_that_is_cut_off_get_none_and_pay_nothing(id, keys, cause):
    turn = assault({id: {"artillery": 1}}, **keys)
    assert cuts(turn) == [(id, 1, cause)]
    assert {each.logistics for each in turn.moved.position.formations.values()} == {5000}


def test_support_with_no_battle_is_paid_for_and_under_fog_the_enemy_never_learns_of_it():
    def blues_view(turn):
        return known_to(turn.rules, Side.BLUE, turn.moved, turn.move_events, turn_is_over=False)

    idle = assault({"r2": {"artillery": 1}}, options={"fog": {}})
    assert idle.moved.position.formations["red"].logistics == 4600
    assert "support.unused" in [event.cause for event in idle.events]
    assert blues_view(idle) == blues_view(assault({}, options={"fog": {}}))


def test_a_turn_file_that_allots_support_without_the_option_says_so():
    with pytest.raises(BadFile, match=r"allotments\.r1: the option support is off"):
        adjudicate(turn_file(units=UNITS, allotments={"r1": {"mines": 1}}))
