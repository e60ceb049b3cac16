"""Reading the destination that someone typed for a march."""

from contextlib import suppress
from unicodedata import combining, normalize

from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.map.hexes import Hex, hex_named
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.planning.long_routes import FARTHEST
from wargame.rulebook.scenario.definition import Scenario


def destination_named(scenario: Scenario, text: str) -> Hex:
    """A hex's name or a town's. Raises ValueError, with words for the user."""
    if not (wanted := _plain(text)):
        raise ValueError("Say where it is to march: a hex or a town.")
    with suppress(ValueError):
        if scenario.opening.board.has(hex := hex_named(wanted.upper())):
            return hex
    hexes = [town.hex for town in scenario.geography.towns if _plain(town.name) == wanted]
    if not hexes:
        raise ValueError(f"The map has no hex or town called “{text}”.")
    if hexes[1:]:
        names = joined([str(hex) for hex in hexes[:5]])
        raise ValueError(f"There is a town of that name in {names}. Give its hex.")
    return hexes[0]


def check_destination(scenario: Scenario, start: Hex, goal: Hex) -> None:
    """Raises ValueError, with words for the user, for one that needs no search to refuse."""
    board = scenario.opening.board
    if goal == start:
        raise ValueError(f"It is in {goal} already.")
    if not board.is_land(goal):
        raise ValueError(f"{goal} is water, which no unit enters.")
    if board.distance(start, goal) > FARTHEST:
        raise ValueError(f"{goal} is too far. Choose a hex within {FARTHEST} of the unit.")


def _plain(name: str) -> str:
    """So that "hunfeld" finds Hünfeld."""
    return "".join(letter for letter in normalize("NFKD", folded(name)) if not combining(letter))
