from dataclasses import replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.cartography.sketches import sketch
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.victory.scoring import Scoring
from wargame.rulebook.scenario.victory import Progress, Score, Victory
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.visibility.secrets import known_to

OBJECTIVES = ["D4", "H1"]
VICTORY = Victory(10, tuple(map(hex_named, ["D4", "C4", "B4"])), red_needs=2)


def scored(options, **keys):
    units = {"r1": unit("division", "E4"), "b1": unit("brigade", "A7")}
    rules = {"options": {"scoring": {}} | options}
    return play(turn_file(units=units, objectives=OBJECTIVES, rules=rules, **keys))


def test_red_scores_a_point_for_each_objective_that_it_holds_as_the_turn_ends():
    assert scored({}).after.state(Score).known == 1
    turn = scored({}, orders={"r1": go("W")}, states={"scoring": {"points": 5}})
    assert turn.after.state(Score).known == 7
    assert [event.number for event in turn.events if event.rule == "SC1"] == [7]


@pytest.mark.parametrize(("allowance", "needed"), [(None, 10), (0, 20), (7, 13), (99, 1)])
def test_it_needs_its_objectives_on_every_turn_less_the_allowance(allowance, needed):
    victory = Scoring().victory(replace(VICTORY, allowance=allowance), sketch().opening)
    assert victory.points_needed == needed


def test_an_early_gain_wins_where_a_late_one_does_not():
    victory, holders = replace(VICTORY, points_needed=10), {hex_named("D4"): Side.RED}
    assert victory.leader(Progress(turn=2, holders=holders, points=1)) is Side.RED
    assert victory.leader(Progress(turn=3, holders=holders, points=1)) is Side.BLUE
    everything = dict.fromkeys(VICTORY.objectives, Side.RED)
    assert victory.leader(Progress(turn=11, holders=everything, points=9)) is Side.BLUE


def test_under_fog_a_reader_counts_only_what_they_saw():
    turn = scored({"fog": {}}, orders={"r1": go("W")})

    def seen_by(reader):
        moved = Moved(turn.after)
        return known_to(turn.rules, reader, moved, turn.finish_events, turn_is_over=True)

    counts = [seen_by(reader).position.state(Score).known for reader in (Side.RED, Side.BLUE, None)]
    assert (counts, turn.after.state(Score).known) == ([2, 1, 1], 2)
    assert all(event.rule != "SC1" for event in seen_by(Side.BLUE).events)
