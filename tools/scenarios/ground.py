"""The map that a recipe's forces stand on, which comes from a scenario file."""

from typing import Any

from recipe import RecipeError

from wargame.formats.json_text import Json
from wargame.formats.place_ranges import places_listed
from wargame.formats.sections.board import MapSection

KEYS = ("credits", "globe", "map", "geography", "control")


class Ground:
    def __init__(self, document: Json) -> None:
        if missing := [key for key in KEYS if key not in document and key != "globe"]:
            raise RecipeError(f"the file with the map has no {missing[0]}")
        self.parts = {key: document[key] for key in KEYS if key in document}
        board = MapSection.model_validate(document["map"]).board()
        self._graph, self._water = board.graph, board.water
        self._towns = {town["name"]: town["hex"] for town in document["geography"]["towns"]}
        nations = document.get("rules", {}).get("options", {}).get("nations", {})
        self.homelands = {nation["id"]: nation["ground"] for nation in nations.get("nations", [])}
        self._holders = {
            str(place): side
            for side, ranges in document["control"].items()
            for place in places_listed(self._graph, ranges)
        }

    def locate(self, name: str) -> str:
        """The hex or area that has a name, or has a town of that name."""
        if not (place := self._towns.get(name) or self._graph.find(name)):
            raise RecipeError(f"the map has no town or place called {name}")
        return str(place)

    def located(self, value: Any) -> Any:
        """The same, with a place for "@Berlin", and a list of the land in it for "@A1:D7"."""
        if isinstance(value, dict):
            return {self.located(key): self.located(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.located, value))
        if not (isinstance(value, str) and value.startswith("@")):
            return value
        return self._land([value[1:]]) if ":" in value else self.locate(value[1:])

    def is_water(self, place: str) -> bool:
        return self._graph.find(place) in self._water

    def holder(self, place: str) -> str | None:
        return self._holders.get(place)

    def unheld(self, ranges: list[str]) -> list[str]:
        """The land in them that neither side holds."""
        return [name for name in self._land(ranges) if name not in self._holders]

    def _land(self, ranges: list[str]) -> list[str]:
        return [str(p) for p in places_listed(self._graph, ranges) if p not in self._water]
