"""The types of terrain: the standard ones, and those that a scenario adds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NewType

Terrain = NewType("Terrain", str)
"""A row of `Geography.terrain_types`."""
OPEN, FOREST, HILLS, FORESTED_HILLS = map(Terrain, ("open", "forest", "hills", "forested_hills"))
MOUNTAINS, MARSH, CITY = map(Terrain, ("mountains", "marsh", "city"))


class Sign(StrEnum):
    """The small drawings that a terrain can be strewn with."""

    NONE = "none"
    HILLS = "hills"
    PEAKS = "peaks"
    TREES = "trees"
    PALMS = "palms"
    REEDS = "reeds"
    BLOCKS = "blocks"
    DUNES = "dunes"
    DOTS = "dots"
    ICE = "ice"


@dataclass(frozen=True, slots=True)
class TerrainType:
    """A rule that has no number for it uses that of the standard terrain that it is `like`.

    It is drawn in its own `color` and `sign`, if it has a color, over the terrains `under` it.
    """

    like: Terrain
    color: str | None = None
    sign: Sign = Sign.NONE
    under: tuple[Terrain, ...] = ()


STANDARD_TERRAIN = {
    OPEN: TerrainType(OPEN),
    FOREST: TerrainType(FOREST, "#6fab5c", Sign.TREES),
    HILLS: TerrainType(HILLS, "#d2ae6a", Sign.HILLS),
    FORESTED_HILLS: TerrainType(FORESTED_HILLS, under=(HILLS, FOREST)),
    MOUNTAINS: TerrainType(MOUNTAINS, "#a07f52", Sign.PEAKS, under=(HILLS,)),
    MARSH: TerrainType(MARSH, "#62aaa0", Sign.REEDS),
    CITY: TerrainType(CITY, "#8f8a88", Sign.BLOCKS),
}
