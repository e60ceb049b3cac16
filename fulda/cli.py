"""The `fulda` command. Each subcommand imports what it needs, so `adjudicate` starts no Django."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

BAD_INPUT = 2
MOST_FAULTS_SHOWN = 20


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    return int(arguments.run(arguments))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fulda", description="A wargame campaign server.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    adjudicate = commands.add_parser("adjudicate", help="resolve turn files, and print the answers")
    adjudicate.add_argument("files", nargs="+", type=Path, metavar="TURN.json")
    adjudicate.set_defaults(run=_adjudicate)
    return parser


def _adjudicate(arguments: argparse.Namespace) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.json_text import load
    from wargame.formats.turn_file import adjudicate

    for path in arguments.files:
        try:
            print(json.dumps(adjudicate(load(path))))
        except BadFile as error:
            for fault in error.faults[:MOST_FAULTS_SHOWN]:
                print(f"{path}: {fault}", file=sys.stderr)
            if more := len(error.faults[MOST_FAULTS_SHOWN:]):
                print(f"{path}: and {more} more", file=sys.stderr)
            return BAD_INPUT
    return 0
