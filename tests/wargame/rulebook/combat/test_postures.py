"""The explanation of a posture, held against the posture that was declared."""

import re

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.random_turns import played_turn, played_with_options
from wargame.rulebook.combat.postures import grounds_for
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side


def test_the_grounds_say_half_or_more_exactly_when_the_posture_is_deliberate():
    postures, shortcomings = set(), set()
    for turn in [*map(played_turn, range(250)), *map(played_with_options, range(150))]:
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


def test_the_share_that_is_ready_is_not_thinned_by_what_terrain_adds():
    units = {
        "b1": unit("brigade", "D4", {"M1A1": 60}),
        "b2": unit("brigade", "D4", {"M1A1": 40}, repulsed=True),
        "r1": unit("division", "E4"),
    }
    ground = {"geography": {"terrain": {"city": ["D4"]}}, "works": {"D4": 2}}
    rules = {"options": {"terrain_defense": {}}}
    turn = play(turn_file(units=units, orders={"r1": go("W")}, rules=rules, **ground))
    (battle,) = turn.moved.battles
    assert battle.forces[Side.BLUE].posture is Posture.DELIBERATE_DEFENSE
    grounds = grounds_for(turn.rules, turn.moved, battle, Side.BLUE)
    assert "60% of its strength is ready" in grounds.sentence
