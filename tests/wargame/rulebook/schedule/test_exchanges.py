"""The move clock, and the hours for a move."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from wargame.rulebook.schedule.exchanges import MoveClock, first_to_move, hours_for_a_move
from wargame.rulebook.sides import Side

HOUR = timedelta(hours=1)


def at(hours):
    return datetime(2027, 1, 1, tzinfo=UTC) + hours * HOUR


def test_the_clock_agrees_with_counting_the_hours_one_by_one():
    random = Random(1)
    for _ in range(300):
        stops = [sorted(random.choices(range(40), k=2)) for _ in range(random.randrange(4))]
        clock = MoveClock([(at(start), at(end)) for start, end in stops])
        since, until, hours = random.randrange(40), random.randrange(40), random.randrange(1, 20)
        running = [h for h in range(since, 99) if not any(a <= h < b for a, b in stops)]
        assert clock.elapsed(at(since), at(until)) == sum(h < until for h in running) * HOUR
        assert clock.after(at(since), hours) == at(running[hours - 1] + 1)


@pytest.mark.parametrize(("days", "hours"), [(-1, 16), (5, 16), (26, 22), (100, 48)])
def test_a_move_has_its_share_of_the_time_within_the_limits(days, hours):
    assert hours_for_a_move(timedelta(days=days), 28, least=16, most=48) == hours


def test_the_attacker_moves_first_and_in_a_meeting_the_sides_take_it_by_turns():
    assert first_to_move(Side.RED, turn=1) is Side.BLUE
    assert [first_to_move(None, turn) for turn in (1, 2)] == [Side.RED, Side.BLUE]
