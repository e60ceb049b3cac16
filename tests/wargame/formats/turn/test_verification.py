import json
import re
from copy import deepcopy

import pytest

from tests.wargame.boards import go, turn_file, unit
from tests.wargame.formats.records import TURN, fresh_record, record_of, stored_record
from tests.wargame.random_turns import played_turn
from wargame.formats.faults import BadFile
from wargame.formats.json_text import load
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.outcome import EventSection, write_outcome
from wargame.formats.sections.results import write_results
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.rules.numbers import VERSION
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event

HONEST = fresh_record()


def altered(path, value):
    """The record with one value replaced. In a path, `battle_losses@D4` is the first such event."""
    record = part = deepcopy(HONEST)
    steps = path.split(".")
    for left, step in zip(range(len(steps), 0, -1), steps, strict=True):
        key = step
        if "@" in step:
            key = [f"{event['what']}@{event.get('hex')}" for event in part].index(step)
        elif isinstance(part, list):
            key = int(step)
        if left == 1:
            part[key] = value
        part = part[key]
    return record


def leaves(value, path):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, f"{path}.{key}")
    else:
        yield path, value


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("seed", "loaded", "The seed does not fit the record's hash"),
        ("seed_hash", "0" * 64, "The seed does not fit the record's hash"),
        ("orders.r4", {"do": "hold"}, "the battle in D4: the record says assault, but the rules"),
        ("orders.r2.path", ["E"], "the hex of r2: the record says E2, but the rules give F2"),
        ("orders.r2.path", ["E"], "A result does not fit: D2 has no battle"),
        ("orders.b2", {"do": "move", "path": ["W"]}, "After the moves, the hex of b2"),
        ("results.0.winner", "blue", "D2: the record says red, but the rules give blue"),
        ("results.0.losses.red.T80", 3, "red's reported losses in the battle in D2: the record"),
        ("results", [], "the auto-resolving of the battle in D2: the record says none"),
        ("no_shows.0.side", "red", "the no-show advantage in the battle in D6"),
        ("units.1.equipment.M1A1", 99, "M1A1 in b4: the record says 100, but the rules give 99"),
        ("rules", {"auto_resolver": {"luck": 0}}, "the luck in the battle in D4"),
        ("outcome.end.events.battle_decided@D4.side", None, "D4: the record says a draw"),
        ("outcome.end.events.battle_losses@D4.tally", {}, "red's simulated losses in the battle"),
        ("outcome.end.events.round_ended@D4.side", None, "the upper hand after round 1"),
        ("outcome.end.events.round_losses@D4.tally", {"T80": 99}, "the record says 99 T80"),
        ("outcome.end.events.retreated@D2.to", "A1", "an event that the rules do not give"),
        ("outcome.end.position.units.0.hex", "A1", "At the end, the hex of b2: the record says A1"),
        ("outcome.end.position.formations.0.assets", 9, "the assets of blue: the record says 9"),
        ("outcome.end.position.works", {"A1": 1}, "the level of the works in A1"),
        ("outcome.end.position.control.red", ["A1:I7"], "control of A1"),
        ("outcome.moves.battles.0.forces.red.multiplier", 1, "red's multiplier in D2"),
    ],
)
def test_tampering_is_caught_and_named(path, value, said):
    finding = verify(altered(path, value))
    assert finding.verdict is Verdict.DOES_NOT_MATCH
    assert said in "\n".join(finding.lines)


def test_no_kind_of_number_in_the_outcome_can_change_unnoticed():
    numbers = [each for each in leaves(HONEST["outcome"], "outcome") if type(each[1]) is not str]
    kinds = {re.sub(r"\.\d+", "", path): (path, value) for path, value in numbers}
    for path, value in kinds.values():
        other = not value if isinstance(value, bool) else value + 1
        assert verify(altered(path, other)).verdict is Verdict.DOES_NOT_MATCH, path


def test_a_new_seed_with_its_own_hash_does_not_give_the_recorded_battles():
    finding = verify(HONEST | {"seed": "loaded", "seed_hash": Dice("loaded").hash})
    assert finding.verdict is Verdict.DOES_NOT_MATCH


def test_a_false_entry_cannot_hide_behind_a_true_one():
    units = HONEST["outcome"]["end"]["position"]["units"]
    record = altered("outcome.end.position.units", [units[0] | {"hex": "A1"}, *units])
    assert "the hex of b2: the record says A1 and also" in "\n".join(verify(record).lines)


def test_a_record_of_another_version_is_reported_as_that_whatever_else_it_holds():
    later = HONEST | {"rules_version": VERSION + 1, "format": 2, "weather": "fog", "outcome": 0}
    finding = verify(later)
    assert finding.verdict is Verdict.OTHER_VERSION
    assert f"It ran under rules version {VERSION + 1}" in finding.lines[1]
    assert verify(later | {"seed": "loaded"}).verdict is Verdict.DOES_NOT_MATCH


@pytest.mark.parametrize(
    ("document", "fault"),
    [
        (TURN, "is not a finished turn's record"),
        (altered("seed_hash", "abc"), "seed_hash: should be 64 hexadecimal digits"),
        (altered("rules_version", "one"), "rules_version: should be a number"),
        (altered("outcome", None), "outcome: is required"),
        (altered("outcome.end.events", 3), "outcome.end.events: should be a list"),
        (altered("outcome.end.position.control.red", ["A1:Z99"]), "position.control.red"),
        (altered("orders.nobody", {"do": "dig"}), "orders.nobody: unknown unit"),
        (altered("results.0.losses.red", {"Zeppelin": 1}), "unknown equipment"),
    ],
)
def test_a_bad_file_is_refused_with_the_field_and_the_cause(document, fault):
    with pytest.raises(BadFile, match=fault):
        verify(document)


def test_a_record_is_still_a_turn_file():
    answer = adjudicate(HONEST)
    assert answer["next"]["units"] == HONEST["outcome"]["end"]["position"]["units"]
    assert not answer["next"].keys() & {"seed_hash", "outcome"}


def test_random_turns_are_verified_even_with_their_keys_sorted():
    for turn in map(played_turn, range(30)):
        outcome = write_outcome(turn.moved, turn.move_events, turn.after, turn.finish_events)
        given = write_orders(turn.orders) | write_results(turn.results)
        seal = {"seed": turn.dice.seed, "seed_hash": turn.dice.hash, "outcome": outcome}
        text = json.dumps(write_turn_file(turn.rules, turn.before) | given | seal, sort_keys=True)
        finding = verify(json.loads(text))
        assert finding.verdict is Verdict.VERIFIED, finding.lines


def test_a_record_can_hold_every_particular_of_an_event():
    assert list(EventSection.model_fields) == list(Event._fields)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_record_stored_under_any_version_is_still_verified(version):
    finding = verify(load(stored_record(version)))
    advice = "raise VERSION, and run `python -m tests.wargame.formats.records`"
    assert finding.verdict is Verdict.VERIFIED, (advice, finding.lines)


def test_a_turn_whose_moves_ran_before_an_upgrade_is_verified_half_by_each_version():
    idle = TURN | {"seed": "fair", "turn": 1, "surprised": "blue", "buy_assets": {"blue": 1}}
    old, new = (record_of(idle | {"rules_version": version}) for version in (1, 2))
    assert old["outcome"]["moves"] != new["outcome"]["moves"]
    mixed = new | {"outcome": new["outcome"] | {"moves": old["outcome"]["moves"]}}
    assert verify(mixed | {"moves_rules_version": 1}).verdict is Verdict.VERIFIED
    assert verify(mixed).verdict is Verdict.DOES_NOT_MATCH


def test_version_1_still_rounds_a_small_simulated_loss_to_nothing():
    units = {"b1": unit("brigade", "D4", {"M1A1": 4}), "r1": unit("brigade", "E4", {"M1A1": 4})}

    def unscathed(version):
        battle = turn_file(units=units, orders={"r1": go("W")}, rules_version=version)
        after = (adjudicate(battle | {"seed": str(seed)})["next"] for seed in range(20))
        return sum(each["units"][0].get("equipment") == {"M1A1": 4} for each in after)

    assert unscathed(1) > 2 * unscathed(2)
