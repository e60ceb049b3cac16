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
            side, choices=("computer", "random"), default="computer", help="(default: computer)"
        )
    simulate.set_defaults(run=_simulate)


def _games(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of games, from 1 up")
    return int(text)


def _simulate(arguments: argparse.Namespace) -> int:
    from fulda.commands.simulating import scenario_named, simulate
    from wargame.formats.faults import BadFile

    try:
        scenario = scenario_named(arguments.scenario)
    except BadFile as error:
        show(f"{arguments.scenario}: ", error.faults, sys.stderr)
        return BAD_INPUT
    try:
        simulate(scenario, arguments.red, arguments.blue, arguments.games, arguments.seed)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    return 0
