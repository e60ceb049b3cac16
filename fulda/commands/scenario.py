"""`fulda scenario`: list, check and schema."""

from fulda.commands import scenario_read
from fulda.commands.console import Commands


def add_to(commands: Commands) -> None:
    scenario = commands.add_parser("scenario", help="list, check and read scenarios")
    own = scenario.add_subparsers(title="commands", required=True, metavar="COMMAND")
    scenario_read.add_to(own)
