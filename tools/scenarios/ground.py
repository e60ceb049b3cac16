"""The map that a recipe's forces stand on, which comes from a scenario file."""

from recipe import RecipeError

from wargame.formats.json_text import Json
from wargame.formats.place_sets import PlaceSet
from wargame.formats.sections.board import MapSection

KEYS = ("credits", "globe", "map", "geography", "control")


class Ground:
    def __init__(self, document: Json) -> None:
        if missing := [key for key in KEYS if key not in document]:
            raise RecipeError(f"the file with the map has no {missing[0]}")
        self.parts = {key: document[key] for key in KEYS}
        board = MapSection.model_validate(document["map"]).board()
        self._graph, self._water = board.graph, board.water
        self._towns = {town["name"]: town["hex"] for town in document["geography"]["towns"]}
        self._holders = {
            str(place): side
            for side, ranges in document["control"].items()
            for place in PlaceSet.listed(self._graph, ranges)
        }

    def locate(self, name: str) -> str:
        """The hex or area that has a name, or has a town of that name."""
        if not (place := self._towns.get(name) or self._graph.find(name)):
            raise RecipeError(f"the map has no town or place called {name}")
        return str(place)

    def holder(self, place: str) -> str | None:
        return self._holders.get(place)

    def unheld(self, ranges: list[str]) -> list[str]:
        """The land in them that neither side holds."""
        land = (each for each in PlaceSet.listed(self._graph, ranges) if each not in self._water)
        return [name for name in map(str, land) if name not in self._holders]
