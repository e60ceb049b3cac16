"""The place that a cell names: a hex, an area or a town."""

import re
import unicodedata
from collections import defaultdict

from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.map.places import Place, hex_named

LOOSE_HEX = re.compile(r"([A-Z]{1,3})[ -]?0*([1-9][0-9]{0,3})")
NEAR = re.compile(r"^(?:near|at|in|vic\.?) ", re.IGNORECASE)


class Locations:
    def __init__(self, known: Known) -> None:
        self.graph = graph = known.board.graph if known.board else None
        self.on_areas = known.words.on_areas
        towns = {
            name: {place for each in places if graph and (place := graph.find(each))}
            for name, places in known.towns.items()
        }
        areas: dict[str, set[Place]] = defaultdict(set)
        for area in graph if graph and self.on_areas else ():
            areas[folded(str(area))].add(area)
        self.named = towns | areas
        self.unaccented: dict[str, set[Place]] = defaultdict(set)
        for name, places in self.named.items():
            self.unaccented[_unaccented(name)] |= places

    def find(self, text: str) -> set[Place]:
        """More than one, if towns share the name."""
        if self.on_areas and self.graph and (area := self.graph.find(text)):
            return {area}
        if not self.on_areas and (loose := LOOSE_HEX.fullmatch(text.upper())):
            return self.named.get(folded(text)) or {hex_named(loose[1] + loose[2])}
        for key in (folded(text), folded(NEAR.sub("", text))):
            if found := self.named.get(key) or self.unaccented.get(_unaccented(key)):
                return found
        return set()


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.replace("ł", "l").replace("ø", "o"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
