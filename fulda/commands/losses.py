"""`fulda losses`."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fulda.commands.console import BAD_INPUT, Commands, show

if TYPE_CHECKING:
    from wargame.tactical.losses.debriefing import Debriefing, Named
    from wargame.tactical.losses.questions import Inquiry

OPTIONS = {
    "column": ("HEADING=ROLE", "what a table's column holds, such as Verlust=lost"),
    "side": ("NAME=SIDE", "red or blue, for a side that the file calls something else"),
    "status": ("WORD=yes|no", "whether a vehicle with this status is lost"),
    "table": ("HEADINGS=yes|no", "whether to count a table, where two give the same losses"),
}


def add_to(commands: Commands) -> None:
    losses = commands.add_parser(
        "losses",
        help="count the losses in a Tacview XML debriefing, a DCS debrief.log or a table",
        epilog=f"exit status: 0 read, {BAD_INPUT} bad file",
    )
    losses.add_argument("file", type=Path, metavar="FILE")
    for name, (metavar, help) in OPTIONS.items():
        losses.add_argument(
            f"--{name}", action="append", default=[], type=_answer, metavar=metavar, help=help
        )
    losses.set_defaults(run=_losses)


def _answer(text: str) -> tuple[str, str]:
    name, mark, meaning = text.rpartition("=")
    if not mark:
        raise argparse.ArgumentTypeError(f"{text!r} has no = between the name and its meaning")
    return name, meaning.strip().casefold()


def _losses(arguments: argparse.Namespace) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.json_text import content_of
    from wargame.tactical.games import READERS
    from wargame.tactical.losses.files import debriefing_of, parse
    from wargame.tactical.losses.questions import Inquiry, Topic, key_of

    given = vars(arguments)
    inquiry = Inquiry({key_of(Topic(t), name): a for t in OPTIONS for name, a in given[t]})
    try:
        found = debriefing_of(parse(content_of(arguments.file), READERS), inquiry, {})
        _refuse_if_open(inquiry)
        summary = _summary(found, inquiry)
    except BadFile as error:
        show(f"{arguments.file}: ", error.faults, sys.stderr)
        return BAD_INPUT
    unplaced = [f"the losses of {word!r} are in other_sides" for word in summary["other_sides"]]
    show(f"{arguments.file}: note: ", unplaced, sys.stderr)
    print(json.dumps(summary, indent=2))
    return 0


def _refuse_if_open(inquiry: "Inquiry") -> None:
    """An answer that is none of the choices leaves its question open too."""
    from wargame.formats.faults import Fault, reject

    reject(
        Fault(
            f"{each.topic} {each.label!r}",
            f'its meaning is not known; give --{each.topic} "{each.key.partition(":")[2]}=X", '
            f"where X is one of {', '.join(each.choices)}",
        )
        for each in inquiry.questions.values()
        if each.answer is None or inquiry.given.get(each.key, each.answer) != each.answer
    )


def _summary(found: "Debriefing", inquiry: "Inquiry") -> dict[str, Any]:
    from wargame.formats.faults import BadFile, Fault
    from wargame.rulebook.sides import Side
    from wargame.tactical.losses.debriefing import NEUTRAL
    from wargame.tactical.losses.questions import Topic
    from wargame.tactical.losses.sides import side_named

    choices = {side.value: side.value for side in Side}
    sides = {
        word: inquiry.ask(Topic.SIDE, word, word, choices, default=side_named(word, {}))
        for word in found.sides
    }
    if sides == {"": None}:
        advice = 'give --column "HEADING=side", or --side "=red" or "=blue" for them all'
        raise BadFile(Fault("", f"does not say whose the losses are; {advice}"))
    if not any(sides.values()) and {word.casefold() for word in sides} - {NEUTRAL}:
        _refuse_if_open(inquiry)

    def by_side(counts: Counter["Named"], side: str) -> dict[str, int]:
        merged = Counter[str]()
        for (word, name), count in sorted(counts.items()):
            if (sides[word] or word) == side:
                merged[name] += count
        return dict(merged)

    others = [word for word, side in sides.items() if not side]
    return {
        "source": found.source,
        "mission": found.mission,
        "destroyed": {side: by_side(found.destroyed, side) for side in choices},
        "crashed": {side: by_side(found.crashed, side) for side in choices},
        "other_sides": {word: by_side(found.destroyed + found.crashed, word) for word in others},
        "left_out": dict(sorted(found.left_out.items())),
        "players": [
            {
                "name": each.name,
                "side": sides.get(each.side) or side_named(each.side, {}) or each.side,
                "kills": found.kills[each],
                "losses": found.deaths[each],
            }
            for each in found.players
        ],
        "notes": found.notes,
    }
