"""The scenarios that ship with Fulda."""

from functools import cache
from pathlib import Path

from wargame.formats.json_text import Json, load
from wargame.formats.scenario_file import read_scenario
from wargame.rulebook.scenario import Scenario

SHIPPED = Path(__file__).with_name("shipped")


def shipped_ids() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.json"))


def shipped_file(id: str) -> Json:
    return load(SHIPPED / f"{id}.json")


@cache
def shipped_scenario(id: str) -> Scenario:
    return read_scenario(shipped_file(id))
