"""The `fulda` command. Each subcommand imports what it needs, so only a site starts Django."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

BAD_INPUT = 2
# Not 1, which a crash or a broken pipe gives, and which must never be read as tampering.
DOES_NOT_MATCH = 3
OTHER_VERSION = 4
INTERRUPTED = 130
MOST_LINES_SHOWN = 20

STATUSES = f"""exit status: 0 verified, {BAD_INPUT} bad file, {DOES_NOT_MATCH} does not match,
{OTHER_VERSION} played under another version of the rules"""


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

    verify = commands.add_parser(
        "verify", help="check finished turns' dice, and recompute the turns", epilog=STATUSES
    )
    verify.add_argument("files", nargs="+", type=Path, metavar="RECORD.json")
    verify.add_argument(
        "--hash",
        action="append",
        type=_hash,
        help="the hash that you noted while the turn was open; give one for each file, in order",
    )
    verify.set_defaults(run=_verify)

    simulate = commands.add_parser("simulate", help="let the computer play whole campaigns")
    simulate.add_argument("scenario", metavar="SCENARIO", help="a shipped scenario's id, or a file")
    simulate.add_argument("--games", type=_games, default=10, metavar="N", help="(default: 10)")
    simulate.add_argument("--seed", default="1", metavar="S", help="any text (default: 1)")
    for side in ("--red", "--blue"):
        simulate.add_argument(
            side, choices=("computer", "random"), default="computer", help="(default: computer)"
        )
    simulate.set_defaults(run=_simulate)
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


def _games(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of games, from 1 up")
    return int(text)


def _hash(text: str) -> str:
    """A hash copied from the log may bring the sentence's period along."""
    digits = text.strip().removesuffix(".").lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError(f"{text!r} is not a SHA-256 hash, of 64 hex digits")
    return digits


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
            _show(f"{path}: ", error.faults, sys.stderr)
            return BAD_INPUT
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    hashes = arguments.hash or [None] * len(arguments.files)
    if len(hashes) != len(arguments.files):
        print("fulda: give one --hash for each file, in the same order, or none", file=sys.stderr)
        return BAD_INPUT
    statuses = set(map(_verify_one, arguments.files, hashes))
    return next((s for s in (DOES_NOT_MATCH, BAD_INPUT, OTHER_VERSION) if s in statuses), 0)


def _verify_one(path: Path, noted_hash: str | None) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.json_text import load
    from wargame.formats.verification import Verdict, verify

    try:
        finding = verify(load(path), noted_hash)
    except BadFile as error:
        _show(f"{path}: ", error.faults, sys.stderr)
        return BAD_INPUT
    print(f"{path}: turn {finding.turn} {finding.verdict.value}.")
    _show("  ", finding.lines, sys.stdout)
    return {
        Verdict.VERIFIED: 0,
        Verdict.DOES_NOT_MATCH: DOES_NOT_MATCH,
        Verdict.OTHER_VERSION: OTHER_VERSION,
    }[finding.verdict]


def _simulate(arguments: argparse.Namespace) -> int:
    from fulda.simulating import scenario_named, simulate
    from wargame.formats.faults import BadFile

    try:
        scenario = scenario_named(arguments.scenario)
    except BadFile as error:
        _show(f"{arguments.scenario}: ", error.faults, sys.stderr)
        return BAD_INPUT
    try:
        simulate(scenario, arguments.red, arguments.blue, arguments.games, arguments.seed)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    return 0


def _show(prefix: str, lines: Sequence[object], stream: TextIO) -> None:
    """Names come from the file, and a control code in one could redraw the verdict on screen."""
    for line in lines[:MOST_LINES_SHOWN]:
        print(prefix + "".join(c if c.isprintable() else "?" for c in str(line)), file=stream)
    if more := len(lines[MOST_LINES_SHOWN:]):
        print(f"{prefix}and {more} more", file=stream)
