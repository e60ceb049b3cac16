"""`fulda scenario`: list, check and schema."""

import argparse
import sys

from fulda.commands import scenario_generate, scenario_read
from fulda.commands.console import BAD_INPUT, Commands, printable


def add_to(commands: Commands) -> None:
    scenario = commands.add_parser("scenario", help="list, check, convert and generate scenarios")
    own = scenario.add_subparsers(title="commands", required=True, metavar="COMMAND")
    own.add_parser("list", help="print a line for each shipped scenario").set_defaults(run=_list)
    check = own.add_parser(
        "check",
        help="list a scenario's problems, and what is merely odd",
        epilog=f"exit status: 0 with no problem, whatever the warnings; otherwise {BAD_INPUT}",
    )
    check.add_argument("file", metavar="FILE", help="a scenario file, or a shipped scenario's id")
    check.set_defaults(run=_check)
    scenario_read.add_to(own)
    scenario_generate.add_to(own)
    own.add_parser("schema", help="print the file's JSON Schema").set_defaults(run=_schema)


def _list(arguments: argparse.Namespace) -> int:
    from wargame.formats.library import shipped_ids, shipped_scenario

    width = max(map(len, shipped_ids()))
    for id in shipped_ids():
        scenario = shipped_scenario(id)
        opening, board = scenario.opening, scenario.opening.board
        print(
            f"{id:{width}}  {scenario.title}: {str(board.graph).replace('×', 'by')},"
            f" {len(opening.formations)} formations, {len(opening.units)} units,"
            f" {scenario.victory.last_turn} turns"
        )
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.library import file_named
    from wargame.formats.scenario.checking import check, problem_from
    from wargame.rulebook.narration.sentences import counted

    try:
        found = check(file_named(arguments.file))
    except BadFile as error:
        found = [problem_from(fault) for fault in error.faults]
    warnings = sum(problem.warning for problem in found)
    problems = len(found) - warnings
    for each in found:
        kind = "warning" if each.warning else "problem"
        about = f" (unit {each.unit})" if each.unit else ""
        named = each._replace(place=each.place + about)
        print(printable(f"{arguments.file}: {kind}: {named}"))
    sys.stdout.flush()
    tally = f"{counted(problems, 'problem')}, {counted(warnings, 'warning')}"
    print(printable(f"{arguments.file}: {tally}."), file=sys.stderr if problems else sys.stdout)
    return BAD_INPUT if problems else 0


def _schema(arguments: argparse.Namespace) -> int:
    from wargame.formats.scenario.schema import scenario_schema
    from wargame.formats.scenario.writing import render

    print(render(scenario_schema()))
    return 0
