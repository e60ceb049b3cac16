from collections import Counter

import pytest

from wargame.rulebook.state.dice import Dice


# Each is the first 12 digits that sha256sum prints for the seed, rule and subject, a line each.
@pytest.mark.parametrize(
    ("seed", "subject", "digits"),
    [
        ("", [], 0xC9905FAD86C2),
        ("fulda", [2, "D4", "luck"], 0xA00FE002354D),
        ("Hünfeld", [10, "AB12", "hit", 1, "T80"], 0x588CC845AC42),
    ],
)
def test_a_roll_is_the_same_in_every_release(seed, subject, digits):
    assert Dice(seed).roll("T1", *subject) == (digits + 0.5) / 2**48


def test_a_roll_does_not_depend_on_earlier_rolls():
    dice = Dice("seed")
    assert [dice.roll("T1", n) for n in (1, 2, 1)] == [
        Dice("seed").roll("T1", n) for n in (1, 2, 1)
    ]


def test_the_seed_the_rule_and_each_part_of_the_subject_change_the_roll():
    rolls = [
        Dice("a").roll("T1", 1, 23),
        Dice("b").roll("T1", 1, 23),
        Dice("a").roll("T2", 1, 23),
        Dice("a").roll("T1", 12, 3),
        Dice("a").roll("T1", 23, 1),
    ]
    assert len(set(rolls)) == 5


def test_rolls_spread_evenly_between_zero_and_one():
    tenths = Counter(int(10 * Dice("seed").roll("T1", n)) for n in range(100_000))
    assert sorted(tenths) == list(range(10))
    assert all(9700 < count < 10_300 for count in tenths.values())


def test_a_seed_may_be_any_text_that_json_can_hold():
    assert 0 < Dice("half a surrogate: \ud800").roll("T1") < 1
