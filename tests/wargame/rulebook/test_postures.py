"""The explanation of a posture, held against the posture that was declared."""

import re

from tests.wargame.random_turns import played_turn
from wargame.rulebook.postures import grounds_for
from wargame.rulebook.rules import Posture


def test_the_grounds_say_half_or_more_exactly_when_the_posture_is_deliberate():
    postures, shortcomings = set(), set()
    for turn in map(played_turn, range(250)):
        for battle in turn.moved.battles:
            for side, force in battle.forces.items():
                grounds = grounds_for(turn.rules, turn.moved, battle, side)
                share = re.search(r"(\d+)%", grounds.sentence)
                enough = bool(share) and int(share[1]) >= 50
                assert enough == force.posture.startswith("deliberate"), f"{grounds}\n{turn}"
                postures.add(force.posture)
                shortcomings.update(grounds.shortcomings.values())
    assert postures == set(Posture)
    assert {"was repulsed last turn", "fights in another battle too"} <= shortcomings
