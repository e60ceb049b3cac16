"""Turns the names in a recipe into hexes."""

import math

from border import divide
from gazetteer import Gazetteer
from grid import Grid, Hex, Point, nearest
from recipe import Recipe, RecipeError, Side
from survey import Survey
from terrain import flood

# The border or a larger neighbor may push a town out of its own hex, but only this far.
FARTHEST_SHIFT_IN_HEXES = 0.95


class Atlas:
    def __init__(self, recipe: Recipe) -> None:
        self.grid = Grid(recipe.frame)
        self.gazetteer = Gazetteer(recipe, self.grid)
        self.survey = Survey()
        self.water = flood(self.grid, self.survey, recipe.coast)
        self.land = [hex_ for hex_ in self.grid.hexes if hex_ not in self.water]
        self.country_of = divide(self.grid, self.land, self.gazetteer.places, recipe.countries)
        self.control = {
            hex_: side
            for hex_, country in self.country_of.items()
            if (side := recipe.countries[country].side)
        }
        self.towns: dict[str, Hex] = {}
        for names in recipe.towns.values():
            for name in names:
                self._settle(name)

    def _settle(self, name: str) -> None:
        place = self.gazetteer.find(name)
        taken = set(self.towns.values())
        near = [
            hex_
            for hex_ in self._ground(place.country)
            if hex_ not in taken and math.dist(place.point, hex_.center) <= FARTHEST_SHIFT_IN_HEXES
        ]
        if not near:
            raise RecipeError(f"{name} has no free hex nearby in {place.country}")
        self.towns[name] = nearest(place.point, near)

    def territory(self, side: Side) -> list[Hex]:
        return [hex_ for hex_ in self.land if self.control.get(hex_) == side]

    def _ground(self, country: str) -> list[Hex]:
        return [hex_ for hex_ in self.land if self.country_of[hex_] == country]

    def locate(self, name: str) -> Hex:
        """The hex of a hex name or a town; for any other place, the nearest in its country."""
        if Hex.parse(name):
            if self.grid.named(name) in self.water:
                raise RecipeError(f"{name} is water")
            return self.grid.named(name)
        if name in self.towns:
            return self.towns[name]
        place = self.gazetteer.find(name)
        if not (ground := self._ground(place.country)):
            raise RecipeError(f"{name} is in {place.country}, which has no hex on the map")
        return nearest(place.point, ground)

    def point(self, name: str) -> Point:
        return self.gazetteer.find(name).point

    def label_hex(self, latitude: float, longitude: float) -> Hex:
        """The nearest hex where a label covers no town."""
        free = set(self.grid.hexes) - set(self.towns.values())
        return nearest(self.grid.project(latitude, longitude), free)
