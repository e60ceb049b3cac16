"""Turns the names in a recipe into hexes."""

import math

from border import divide
from gazetteer import Gazetteer
from grid import Grid, Hex, Point, nearest
from recipe import Recipe, RecipeError, Side

# The border or a larger neighbor may push a town out of its own hex, but only this far.
FARTHEST_SHIFT_IN_HEXES = 0.95


class Atlas:
    def __init__(self, recipe: Recipe) -> None:
        self.grid = Grid(recipe.frame)
        self.gazetteer = Gazetteer(recipe, self.grid)
        self.control = divide(self.grid, self.gazetteer.places)
        self.towns: dict[str, Hex] = {}
        for names in recipe.towns.values():
            for name in names:
                self._settle(name)

    def _settle(self, name: str) -> None:
        place = self.gazetteer.find(name)
        taken = set(self.towns.values())
        near = [
            hex_
            for hex_ in self.territory(place.side)
            if hex_ not in taken and math.dist(place.point, hex_.center) <= FARTHEST_SHIFT_IN_HEXES
        ]
        if not near:
            raise RecipeError(f"{name} has no free hex nearby on its side of the border")
        self.towns[name] = nearest(place.point, near)

    def territory(self, side: Side) -> list[Hex]:
        return [hex_ for hex_ in self.grid.hexes if self.control[hex_] == side]

    def locate(self, name: str) -> Hex:
        """The hex of a hex name or a town; for any other place, the nearest on its side."""
        if hex_ := Hex.parse(name):
            if hex_ not in self.grid:
                raise RecipeError(f"{name} is off the map")
            return hex_
        if name in self.towns:
            return self.towns[name]
        place = self.gazetteer.find(name)
        return nearest(place.point, self.territory(place.side))

    def point(self, name: str) -> Point:
        return self.gazetteer.find(name).point

    def label_hex(self, latitude: float, longitude: float) -> Hex:
        """The nearest hex where a label covers no town."""
        free = set(self.grid.hexes) - set(self.towns.values())
        return nearest(self.grid.project(latitude, longitude), free)
