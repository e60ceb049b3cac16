"""The scenarios that ship with Fulda."""

from functools import cache
from pathlib import Path

from wargame.formats.faults import BadFile, Fault
from wargame.formats.json_text import Json, load
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.scenario.definition import Scenario

SHIPPED = Path(__file__).with_name("shipped")
DEFAULT = "fulda-gap"
"""The one to offer first."""


def shipped_ids() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.json"))


def shipped_file(id: str) -> Json:
    return load(SHIPPED / f"{id}.json")


def file_named(name: str) -> Json:
    """A shipped scenario's file, or else the one at that path. Raises `BadFile`."""
    if name in shipped_ids():
        return shipped_file(name)
    try:
        return load(Path(name))
    except BadFile as error:
        if isinstance(error.__cause__, FileNotFoundError):
            cause = f"is neither a file nor a shipped scenario ({', '.join(shipped_ids())})"
            raise BadFile(Fault("", cause)) from error
        raise


@cache
def shipped_scenario(id: str) -> Scenario:
    return read_scenario(shipped_file(id))
