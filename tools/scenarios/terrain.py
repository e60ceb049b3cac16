"""Classes each hex by its height and land cover."""

from collections.abc import Iterable
from statistics import fmean

from grid import Grid, Hex
from recipe import Coast, Thresholds
from survey import Survey

# IGBP classes: 1 to 5 are closed forest; 8 is broken woodland, and counts half.
WOODED = {1: 1.0, 2: 1.0, 3: 1.0, 4: 1.0, 5: 1.0, 8: 0.5}
BUILT_UP = 13
WATER = 0


def flood(grid: Grid, survey: Survey, coast: Coast) -> set[Hex]:
    """The water hexes."""
    water = {
        hex_
        for hex_ in grid.hexes
        if fmean(survey.cover(*grid.unproject(sample)) == WATER for sample in hex_.samples())
        >= coast.share
    }
    return water.union(map(grid.named, coast.water)).difference(map(grid.named, coast.land))


def classify(
    grid: Grid, survey: Survey, land: Iterable[Hex], limits: Thresholds, cities: set[Hex]
) -> dict[str, list[Hex]]:
    """The hexes of each terrain but open ground."""
    terrain: dict[str, list[Hex]] = {}
    for hex_ in land:
        spots = [grid.unproject(sample) for sample in hex_.samples()]
        cover = [survey.cover(*spot) for spot in spots]
        height = fmean(survey.meters(*spot) for spot in spots)
        wooded = fmean(WOODED.get(kind, 0) for kind in cover) >= limits.forest
        if hex_ in cities or cover.count(BUILT_UP) / len(cover) >= limits.city:
            kind = "city"
        elif height >= limits.mountains:
            kind = "mountains"
        elif height >= limits.hills:
            kind = "forested_hills" if wooded else "hills"
        elif wooded:
            kind = "forest"
        else:
            continue
        terrain.setdefault(kind, []).append(hex_)
    return dict(sorted(terrain.items()))
