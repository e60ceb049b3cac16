"""`fulda adjudicate`."""

import argparse
import json
import sys
from pathlib import Path

from fulda.commands.console import BAD_INPUT, Commands, show


def add_to(commands: Commands) -> None:
    adjudicate = commands.add_parser("adjudicate", help="resolve turn files, and print the answers")
    adjudicate.add_argument("files", nargs="+", type=Path, metavar="TURN.json")
    adjudicate.set_defaults(run=_adjudicate)


def _adjudicate(arguments: argparse.Namespace) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.json_text import load
    from wargame.formats.turn.turn_file import adjudicate

    for path in arguments.files:
        try:
            print(json.dumps(adjudicate(load(path))))
        except BadFile as error:
            show(f"{path}: ", error.faults, sys.stderr)
            return BAD_INPUT
    return 0
