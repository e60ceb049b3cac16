"""`fulda verify`."""

import argparse
import re
import sys
from pathlib import Path

from fulda.commands.console import BAD_INPUT, Commands, show

# Not 1, which a crash or a broken pipe gives, and which must never be read as tampering.
DOES_NOT_MATCH = 3
OTHER_VERSION = 4

STATUSES = f"""exit status: 0 verified, {BAD_INPUT} bad file, {DOES_NOT_MATCH} does not match,
{OTHER_VERSION} played under another version of the rules"""


def add_to(commands: Commands) -> None:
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


def _hash(text: str) -> str:
    """A hash copied from the log may bring the sentence's period along."""
    digits = text.strip().removesuffix(".").lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError(f"{text!r} is not a SHA-256 hash, of 64 hex digits")
    return digits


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
    from wargame.formats.turn.verification import Verdict, verify

    try:
        finding = verify(load(path), noted_hash)
    except BadFile as error:
        show(f"{path}: ", error.faults, sys.stderr)
        return BAD_INPUT
    print(f"{path}: turn {finding.turn} {finding.verdict.value}.")
    show("  ", finding.lines, sys.stdout)
    return {
        Verdict.VERIFIED: 0,
        Verdict.DOES_NOT_MATCH: DOES_NOT_MATCH,
        Verdict.OTHER_VERSION: OTHER_VERSION,
    }[finding.verdict]
