"""The `fulda` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence

from fulda.commands import adjudicate, backups, losses, reset_link, scenario, simulate, site, verify


def main(argv: Sequence[str] | None = None) -> int:
    # A leading space keeps argparse from taking the coordinates -33.9,151.2 for an option.
    words = [
        re.sub(r"^(?=-[\d.]+°?,)", " ", each) for each in (sys.argv[1:] if argv is None else argv)
    ]
    arguments = _parser().parse_args(words)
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
    for module in (site, backups, reset_link, scenario, adjudicate, verify, simulate, losses):
        module.add_to(commands)
    return parser
