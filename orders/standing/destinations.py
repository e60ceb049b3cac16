"""Reading the destination that someone typed for a march."""

from unicodedata import combining, normalize

from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.planning.long_routes import FARTHEST
from wargame.rulebook.scenario.definition import Scenario


def destination_named(scenario: Scenario, text: str) -> Place:
    """A place's name or a town's. Raises ValueError, with words for the user."""
    graph, terms = scenario.opening.board.graph, scenario.terms
    if not (wanted := _plain(text)):
        raise ValueError(f"Say where it is to march: {terms.a} or a town.")
    if place := graph.find(text) or graph.find(wanted):
        return place
    hexes = [town.hex for town in scenario.geography.towns if _plain(town.name) == wanted]
    if not hexes and isinstance(graph, AreaMap):
        hexes = [area for area in graph if _plain(str(area)) == wanted]
    if not hexes:
        raise ValueError(f"The map has no {terms.one} or town called “{text}”.")
    if hexes[1:]:
        names = joined([str(hex) for hex in hexes[:5]])
        raise ValueError(f"There is a town of that name in {names}. Give its {terms.one}.")
    return hexes[0]


def check_destination(scenario: Scenario, start: Place, goal: Place) -> None:
    """Raises ValueError, with words for the user, for one that needs no search to refuse."""
    board = scenario.opening.board
    if goal == start:
        raise ValueError(f"It is in {goal} already.")
    if not board.is_land(goal):
        raise ValueError(f"{goal} is water, which no unit enters.")
    if board.distance(start, goal) > FARTHEST:
        raise ValueError(
            f"{goal} is too far. Choose {scenario.terms.a} within {FARTHEST} of the unit."
        )


def _plain(name: str) -> str:
    """So that "hunfeld" finds Hünfeld."""
    return "".join(letter for letter in normalize("NFKD", folded(name)) if not combining(letter))
