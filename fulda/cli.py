"""The `fulda` command. Each subcommand imports what it needs, so `adjudicate` starts no Django."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

BAD_INPUT = 2
MOST_FAULTS_SHOWN = 20


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        status = int(arguments.run(arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fulda", description="A wargame campaign server.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    demo = commands.add_parser("demo", help="try a ready-made campaign on this machine")
    _add_site_options(demo, "data/demo")
    demo.set_defaults(run=_start, demo=True)

    serve = commands.add_parser("serve", help="run a real site")
    _add_site_options(serve, "data/site")
    serve.add_argument("--host", default="127.0.0.1", help="listen here (default: %(default)s)")
    serve.add_argument("--url", help="the address that players use, if a proxy is in front")
    serve.set_defaults(run=_start, demo=False)

    adjudicate = commands.add_parser("adjudicate", help="resolve turn files, and print the answers")
    adjudicate.add_argument("files", nargs="+", type=Path, metavar="TURN.json")
    adjudicate.set_defaults(run=_adjudicate)
    return parser


def _add_site_options(command: argparse.ArgumentParser, folder: str) -> None:
    command.add_argument("--port", type=_port, default=8000, help="0 for any (default: 8000)")
    command.add_argument(
        "--data", type=Path, metavar="DIR", help=f"keep the data here (default: {folder})"
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def _start(arguments: argparse.Namespace) -> int:
    from fulda.starting import CannotStart, demo, serve

    try:
        if arguments.demo:
            demo(arguments.data, arguments.port)
        else:
            serve(arguments.data, arguments.host, arguments.port, arguments.url)
    except CannotStart as error:
        print(f"fulda: {error}", file=sys.stderr)
        return BAD_INPUT
    return 0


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
