"""`fulda simulate`."""

import argparse
import sys

from fulda.commands.console import BAD_INPUT, INTERRUPTED, Commands, show


def add_to(commands: Commands) -> None:
    simulate = commands.add_parser("simulate", help="let the computer play whole campaigns")
    simulate.add_argument("scenario", metavar="SCENARIO", help="a shipped scenario's id, or a file")
    simulate.add_argument("--games", type=_games, default=10, metavar="N", help="(default: 10)")
    simulate.add_argument("--seed", default="1", metavar="S", help="any text (default: 1)")
    for side in ("--red", "--blue"):
        simulate.add_argument(
            side,
            choices=("computer", "easy", "normal", "hard", "random"),
            default="computer",
            help="a level of the computer, or random orders (default: computer, which is normal)",
        )
    simulate.add_argument(
        "--rules",
        choices=("original", "recommended"),
        default="original",
        help="the scenario's own rules, or those with the recommended options (default: original)",
    )
    simulate.add_argument("--json", action="store_true", help="print the figures as JSON")
    simulate.set_defaults(run=_simulate)


def _games(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of games, from 1 up")
    return int(text)


def _simulate(arguments: argparse.Namespace) -> int:
    from fulda.commands.simulating import match_for, simulate
    from wargame.formats.faults import BadFile

    try:
        match = match_for(arguments.scenario, arguments.rules, arguments.red, arguments.blue)
    except BadFile as error:
        show(f"{arguments.scenario}: ", error.faults, sys.stderr)
        return BAD_INPUT
    try:
        simulate(match, arguments.games, arguments.seed, as_json=arguments.json)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    return 0
