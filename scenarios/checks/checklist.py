"""The editor's checklist of the steps in making a scenario, and which are done."""

from typing import NamedTuple

from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side


class Task(NamedTuple):
    words: str
    done: bool
    route: str
    tool: str = ""


def checklist(scenario: Scenario) -> list[Task]:
    position, land, both = scenario.opening, scenario.geography, set(Side)
    board, units = position.board, position.units.values()
    stocked = {f.side for f in position.formations.values() if f.income or f.logistics or f.assets}
    return [
        Task("Paint the terrain", bool(land.terrain or board.water), "map", "terrain"),
        Task("Draw the roads", bool(board.roads), "map", "road"),
        Task("Name some towns", bool(land.towns), "map", "town"),
        Task("Give each side its ground", set(position.control.values()) == both, "map", "control"),
        Task(
            "Give each side a source of supply", all(map(board.sources.get, both)), "map", "source"
        ),
        Task("Choose the objectives", bool(scenario.victory.objectives), "map", "objective"),
        Task("Import or add both sides' forces", {u.side for u in units} == both, "forces"),
        Task("Place every unit", bool(units) and all(u.hex for u in units), "map", "unit"),
        Task("Give the formations assets and income", stocked == both, "forces"),
    ]
