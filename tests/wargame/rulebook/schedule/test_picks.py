from datetime import UTC, datetime, timedelta

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.schedule.picks import Picks, picks_so_far
from wargame.rulebook.sides import Side

OPENED, HOUR = datetime(2027, 1, 6, tzinfo=UTC), timedelta(hours=1)
SMALL, MIDDLE, LARGE = map(hex_named, ("D2", "D4", "D6"))


def picks(cap, *, turn=1, chosen=(), hours_in=0, days=5):
    units = {f"b{row}": unit("brigade", f"D{row}", {"M1A1": 20 * row}) for row in (2, 4, 6)}
    units |= {f"r{row}": unit("division", f"E{row}") for row in (2, 4, 6)}
    orders = {f"r{row}": go("W") for row in (2, 4, 6)}
    battles = play(turn_file(units=units, orders=orders)).moved.battles
    made = {hex: OPENED + hour * HOUR for hex, hour in dict(chosen).items()}
    span = (OPENED, OPENED + timedelta(days=days))
    return picks_so_far(battles, cap, turn, made, span, OPENED + hours_in * HOUR)


def test_red_picks_first_on_odd_turns_and_blue_on_even_ones():
    assert [picks(1, turn=turn).side for turn in (1, 2, 3)] == [Side.RED, Side.BLUE, Side.RED]


def test_a_side_has_twelve_hours_from_the_pick_before_it():
    assert picks(2, chosen={SMALL: 5}, hours_in=6) == Picks((SMALL,), Side.BLUE, OPENED + 17 * HOUR)
    assert picks(2, chosen={SMALL: 5}, hours_in=17) == Picks((SMALL, LARGE))


def test_a_later_pick_belongs_to_the_side_whose_turn_it_then_was():
    assert picks(2, chosen={SMALL: 13}, hours_in=13) == Picks((LARGE, SMALL))


def test_in_a_short_stage_all_the_picks_take_a_third_of_it():
    assert picks(2, days=1).due == OPENED + 4 * HOUR
    assert picks(2, days=1, hours_in=8) == Picks((LARGE, MIDDLE))


def test_a_cap_of_none_plays_all_and_a_cap_of_zero_plays_none():
    assert (picks(None), picks(0)) == (Picks((SMALL, MIDDLE, LARGE)), Picks(()))
