"""Prints a map of the whole world in areas, from a survey and the atlas, for `build.py --map`."""

import argparse
import json
import tomllib
from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from projection import Lens, Projection
from recipe import Part, RecipeError, Side

from wargame.atlas import world
from wargame.atlas.mapping import terrain
from wargame.atlas.mapping.cells import Mesh
from wargame.atlas.mapping.growth import Growth
from wargame.atlas.mapping.rasters import NONE, beside, patches, sizes, spread, widened
from wargame.atlas.world import Array
from wargame.formats.areas.tracing import trace
from wargame.formats.json_text import Json

PIXEL = 7
"""In the map's units."""
SMALLEST_ISLAND, SMALLEST_EXCLAVE, SHORTEST_BORDER = 22, 60, 3
"""In pixels. Areas that touch along a shorter border are not linked."""
STEEP, STEEP_SHARE = 420, 0.42
"""Meters of relief, and how much of an area must have them for it to be mountains."""


class Area(Part):
    at: str
    today: str = ""
    size: tuple[int, int] | None = None


class Nation(Part):
    name: str
    side: Side | None = None
    areas: dict[str, Area]


class Survey(Part):
    meridians: list[tuple[float, float]]
    parallels: list[tuple[float, float]]
    lenses: list[Lens] = []
    channels: list[str] = []
    linked: list[str] = []
    swollen: list[str] = []
    impassable: list[str] = []
    cities: list[str] = []
    terrain: dict[str, list[str]] = {}
    held: dict[Side, list[str]] = {}
    seas: dict[str, Area]
    nations: dict[str, Nation]

    @cached_property
    def lands(self) -> dict[str, Area]:
        return {name: area for each in self.nations.values() for name, area in each.areas.items()}


class Raster:
    """The world in pixels, each with the number of its area: the land first, and then the seas."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.names = survey, [*survey.lands, *survey.seas]
        self.projection = Projection(survey.meridians, survey.parallels, survey.lenses)
        size = (int(self.projection.height // PIXEL), int(self.projection.width // PIXEL))
        rows, columns = np.indices(size)
        self.points = PIXEL * (columns + 0.5 + 1j * (rows + 0.5))
        self.latitude, self.longitude = self.projection.degrees(self.points)
        self.labels = self._with_seas(self._tidied(self._land()))

    def sample(self, layer: str) -> Array:
        return world.sample(layer, self.latitude, self.longitude)

    def _land(self) -> Array:
        """Each province goes whole to the nearest area that lists its country."""
        countries, claims = (
            self.sample("countries"),
            defaultdict[str, list[tuple[complex, int]]](list),
        )
        for number, area in enumerate(self.survey.lands.values()):
            for code in area.today.split():
                claims[code] += [(point, number) for point in self.projection.points(area.at)]
        provinces = self.sample("provinces")
        provinces = spread(np.where(provinces > 0, provinces, NONE), countries, 20)
        # The two ends of a province that the seam cuts are taken apart.
        halves = self.points.real > self.projection.width / 2
        keys = (countries * (provinces.max() + 2) + provinces + 1) * 2 + halves
        _, first, parts = np.unique(keys, return_index=True, return_inverse=True)
        east, south = (
            np.bincount(parts.ravel(), axis.ravel()) / np.bincount(parts.ravel())
            for axis in (self.points.real, self.points.imag)
        )
        owners = []
        for country, middle in zip(countries.ravel()[first], east + 1j * south, strict=True):
            rivals = claims[world.index()["countries"][country][0]]
            owners.append(min(((abs(at - middle), n) for at, n in rivals), default=(0, NONE))[1])
        return spread(np.array(owners)[parts].reshape(keys.shape), countries != world.SEA, 2)

    def _tidied(self, labels: Array) -> Array:
        """With smooth coasts and open channels, and no lake, islet or scrap of an area."""
        for number, (name, area) in enumerate(self.survey.lands.items()):
            if area.size:
                labels = np.where(self._blob(area), number, labels)
            if name in self.survey.swollen:
                own = labels == number
                shore = widened(widened(own & (sizes(patches(own)) >= SMALLEST_ISLAND / 3)))
                labels = np.where(shore & (labels == NONE), number, labels)
        dry = labels != NONE
        for _ in range(2):
            dry = np.sum([dry, *beside(dry)], axis=0) >= 3
        for channel in self.survey.channels:
            for start, end in pairwise(self.projection.points(channel)):
                along = np.clip(((self.points - start) / (end - start)).real, 0, 1)
                dry &= abs(self.points - start - along * (end - start)) > 1.3 * PIXEL
        dry &= sizes(patches(dry)) >= SMALLEST_ISLAND
        for sea in self.survey.seas.values():
            dry &= ~self._blob(sea) if sea.size else True
        waters = patches(dry)
        seeded = [waters[at] for at in self._sea_seeds(dry)]
        dry |= ~np.isin(waters, seeded)
        labels = spread(np.where(dry, labels, NONE), dry, 40)
        own = sizes(patches(labels))
        scraps = (own < SMALLEST_EXCLAVE) & (own < sizes(patches(dry))) & (2 * own < sizes(labels))
        kept = spread(np.where(scraps, NONE, labels), dry, 40)
        return np.where(kept == NONE, labels, kept)

    def _blob(self, area: Area) -> Array:
        """An uneven oval of the area's size."""
        assert area.size
        way = self.points - self.projection.points(area.at)[0]
        way = 2 * (way.real / area.size[0] + 1j * way.imag / area.size[1])
        phases = enumerate(crc32(area.at.encode()).to_bytes(4), 2)
        return np.asarray(
            abs(way) < 1 + sum(0.07 * np.sin(n * np.angle(way) + phase) for n, phase in phases)
        )

    def _sea_seeds(self, dry: Array) -> dict[tuple[int, int], int]:
        """The pixel of water that is nearest to each of the seas' points, and its sea."""
        pixels, points = np.argwhere(~dry).tolist(), self.points[~dry]
        return {
            tuple(pixels[abs(points - at).argmin()]): number
            for number, sea in enumerate(self.survey.seas.values(), len(self.survey.lands))
            for at in self.projection.points(sea.at)
        }

    def _with_seas(self, labels: Array) -> Array:
        seeds = self._sea_seeds(labels != NONE)
        for number, sea in enumerate(self.survey.seas.values(), len(self.survey.lands)):
            labels = np.where(self._blob(sea), number, labels) if sea.size else labels
        growth = Growth(np.where(labels == NONE, 0, NONE), np.ones(labels.shape))
        growth.sow(seeds)
        while (widened(growth.labels != NONE) & (growth.labels == NONE) & (labels == NONE)).any():
            growth.sow(())
        growth.sow(())
        grown = np.array([*seeds.values(), NONE])[growth.labels]
        return spread(np.where(labels == NONE, grown, labels), np.zeros_like(labels), 40)


def world_map(survey: Survey) -> Json:
    raster = Raster(survey)
    areas, links = trace(raster.labels, raster.names, PIXEL), _links(raster)
    if lost := set(raster.names) - {area["name"] for area in areas}:
        raise RecipeError(f"{min(lost)} has no ground")
    for area in areas:
        area["links"] = sorted(other for one, other in links if one == area["name"])
    holders = {name: each.side for each in survey.nations.values() for name in each.areas}
    holders |= {name: side for side, names in survey.held.items() for name in names}
    kinds = _terrain(raster)
    nations = [
        {"id": id, "name": each.name, "ground": list(each.areas)}
        for id, each in survey.nations.items()
    ]
    return {
        "credits": world.index()["credits"][1:],
        "map": {
            "wraps_at": PIXEL * raster.labels.shape[1],
            "areas": areas,
            "water": list(survey.seas),
        },
        "geography": {
            "terrain_types": {k: own for k, own in terrain.OWN_TYPES.items() if k in kinds},
            "terrain": kinds,
            "towns": [{"name": name, "hex": name, "size": "city"} for name in survey.cities],
        },
        "control": {side: [n for n in holders if holders[n] == side] for side in ("red", "blue")},
        "rules": {"options": {"nations": {"nations": nations}}},
    }


def _links(raster: Raster) -> set[tuple[str, ...]]:
    """Each once, with its ends in the order of the alphabet."""
    labels, survey, lengths = raster.labels, raster.survey, Counter[tuple[str, ...]]()
    for one, other in ((labels, np.roll(labels, 1, axis=1)), (labels[1:], labels[:-1])):
        pairs = zip(one[one != other], other[one != other], strict=True)
        lengths.update(tuple(sorted(raster.names[n] for n in pair)) for pair in pairs)
    linked = {tuple(sorted(pair.split("/"))) for pair in survey.linked}
    touching = {pair for pair, length in lengths.items() if length >= SHORTEST_BORDER}
    return {pair for pair in touching | linked if not set(pair) & set(survey.impassable)}


def _terrain(raster: Raster) -> dict[str, list[str]]:
    mesh, cover = Mesh(raster.labels), raster.sample("cover")

    def share(classes: dict[int, float]) -> Array:
        return mesh.mean(np.array([classes.get(n, 0) for n in range(256)], float)[cover])

    relief = (raster.sample("relief") * world.RELIEF_STEP / 100) ** 2
    latitude = abs(mesh.mean(raster.latitude))
    first_that_fits = {
        "tundra": (share(terrain.TREELESS) + share(terrain.FROZEN) >= 0.35)
        & (latitude > terrain.TREE_LINE),
        "mountains": mesh.mean(relief >= STEEP) >= STEEP_SHARE,
        "desert": share(terrain.BARREN) >= 0.45,
        "forest": share(terrain.WOODED) >= 0.42,
    }
    found = np.select(list(first_that_fits.values()), list(first_that_fits), "open").tolist()
    kinds = dict(zip(raster.survey.lands, found, strict=False))
    kinds |= {name: kind for kind, names in raster.survey.terrain.items() for name in names}
    return {
        kind: [name for name in kinds if kinds[name] == kind]
        for kind in sorted(set(kinds.values()) - {"open"})
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("survey", type=Path)
    path = parser.parse_args().survey
    try:
        survey = Survey.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
        print(json.dumps(world_map(survey)))
    except (OSError, ValueError, RecipeError) as error:
        parser.exit(2, f"{path}: {error}\n")


if __name__ == "__main__":
    main()
