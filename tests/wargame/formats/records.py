"""A finished turn's record, with a reported battle (D2), a simulated one (D4) and a no-show (D6).

`python -m tests.wargame.formats.records` stores it for a new version of the rules. Never
rewrite those of earlier versions.
"""

import json
from pathlib import Path

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.sections.outcome import write_outcome
from wargame.rulebook.rules.numbers import VERSION

ROWS = (2, 4, 6)
TURN = turn_file(
    units={f"b{row}": unit("brigade", f"D{row}") for row in ROWS}
    | {f"r{row}": unit("division", f"E{row}") for row in ROWS},
    orders={f"r{row}": go("W") for row in ROWS} | {"b4": {"do": "dig"}},
    results=[{"hex": "D2", "winner": "red", "losses": {"blue": {"M1A1": 4}, "red": {"T80": 2}}}],
    no_shows=[{"hex": "D6", "side": "blue"}],
)


def stored_record(version):
    return Path(__file__).with_name(f"record-{version}.json")


def record_of(document):
    turn = play(document)
    outcome = write_outcome(turn.moved, turn.move_events, turn.after, turn.finish_events)
    seal = {"seed": turn.dice.seed, "seed_hash": turn.dice.hash}
    return json.loads(
        json.dumps(document | seal | {"rules_version": turn.rules.version, "outcome": outcome})
    )


def fresh_record(seed="fair"):
    return record_of(TURN | {"seed": seed})


if __name__ == "__main__":
    stored_record(VERSION).write_text(json.dumps(fresh_record()) + "\n", encoding="utf-8")
