import json

import pytest

from tests.wargame.boards import play, shown
from tests.wargame.formats.samples import TURN
from tests.wargame.random_turns import played_turn
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.turn import finish

TURNS = range(150)


def stored(record):
    """A database may hand the keys back in any order."""
    return json.loads(json.dumps(record, sort_keys=True))


def ordered(moved):
    return (
        list(moved.position.units),
        list(moved.position.formations),
        [list(b.thrusts) for b in moved.battles],
    )


@pytest.mark.parametrize("store", [dict, stored], ids=["as written", "through JSON"])
def test_a_record_reads_back_exactly_and_in_roster_order(store):
    for turn in map(played_turn, TURNS):
        for moved, events in (turn.moved, turn.move_events), (Moved(turn.after), turn.events):
            with shown(turn):
                read = read_record(turn.before.board, store(write_record(moved, events)))
                assert read == (moved, events)
                assert ordered(read[0]) == ordered(moved)


def test_a_turn_finished_from_its_record_ends_the_same_way():
    for turn in map(played_turn, TURNS):
        with shown(turn):
            moved, _ = read_record(turn.before.board, stored(write_record(turn.moved, ())))
            ending = finish(turn.rules, moved, turn.results, turn.dice)
            assert ending == (turn.after, turn.finish_events)


def test_battles_and_events_keep_the_shape_that_running_campaigns_have_stored():
    turn = play(TURN)
    record = stored(write_record(turn.moved, turn.move_events))
    assert record["events"] == [
        {"what": "attacked", "rule": "O7", "side": "red", "formation": "8ga", "unit": "r1"}
        | {"hex": "E4", "to": "D4", "assets": -1},
        {"what": "battle_declared", "rule": "B3", "hex": "D4", "cause": "assault"},
    ]
    (battle,) = record["battles"]
    assert battle["thrusts"] == [["r1", ["E4", "D4"], False]]
    assert battle["forces"]["red"] == {
        "units": ["r1"],
        "in_column": [],
        "strength": 18000,
        "posture": "hasty_attack",
        "odds": [2, 1],
        "multiplier": 4,
    }


def test_a_record_from_a_later_version_is_refused():
    turn = play(TURN)
    with pytest.raises(
        ValueError, match=r"a later version of Fulda wrote this record \(format 2\)"
    ):
        read_record(turn.before.board, write_record(turn.moved, ()) | {"format": 2})
