"""Divides the sheet into areas, grown from towns, and from bare seeds where there are none."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping import rivers, towns
from wargame.atlas.mapping.cells import Cells, Mesh
from wargame.atlas.mapping.growth import Growth
from wargame.atlas.mapping.rasters import NONE, beside, commonest, patches, sizes, spread, widened
from wargame.atlas.mapping.sheet import PIXELS, ROW, Sheet
from wargame.atlas.mapping.towns import Spots, Town
from wargame.atlas.world import Array
from wargame.formats.areas.tracing import centers, trace
from wargame.rulebook.map.area_map import UNITS
from wargame.rulebook.map.places import as_area_name

SPACING = 1.55
"""The least distance between seeds, in hexes. It gives an area to about 3.5 hexes of ground."""
CRAMPED_SPACING, CRAMPED = 0.9, 24
"""For a map whose largest piece of land has so few square hexes."""
SEA_EFFORT = 0.5
"""Against 1 on land, so an area of sea is about twice as wide."""
SMALLEST, SMALLEST_WITH_TOWN = 0.5, 0.25
"""As shares of the square of the spacing. Anything smaller joins its neighbors."""
SMALLEST_ISLAND, SMALLEST_WATER = 0.6 * PIXELS**2, 1.2 * PIXELS**2
ISLET_PEOPLE_PER_KM = 1000
COMPASS = ("East", "SE", "South", "SW", "West", "NW", "North", "NE")
SHORT_NAME = 14

Pixel = tuple[int, int]


def lay_areas(sheet: Sheet) -> Cells:
    found = towns.candidates(sheet)
    zones = _zones(sheet, found)
    dry = zones != world.SEA
    mainland = sizes(patches(dry))[dry].max(initial=0)
    spacing = SPACING if mainland > CRAMPED * PIXELS**2 else CRAMPED_SPACING
    banks = zones.copy()
    banks[sheet.pixel(rivers.on_sheet(sheet, longest=0.5 / PIXELS).starts)] = NONE
    banks[[0, -1]], banks[:, [0, -1]] = banks[[1, -2]], banks[:, [1, -2]]
    banks[sheet.countries == world.SEA] = NONE
    banks = np.where(dry, banks, world.SEA)

    growth = Growth(banks, np.where(dry, 1, SEA_EFFORT) * _unevenness(zones.shape))
    founders = _founders(sheet, found, banks, spacing)
    growth.sow(founders)
    for wanted, gap in ((dry, spacing), (~dry, spacing / SEA_EFFORT)):
        room = wanted & (banks != NONE) & (growth.distances > 0.85 * spacing)
        growth.sow(pixel for pixel in _lattice(sheet, 1.2 * gap) if room[pixel])
    for _ in range(2):
        remote = (banks != NONE) & (growth.distances > 1.15 * spacing)
        gaps = centers(np.where(remote, patches(np.where(remote, banks, NONE)), NONE))
        growth.sow((row, column) for column, row in gaps.values())
    labels, seeds = _tidied(growth, zones, len(founders), (spacing * PIXELS) ** 2)

    mesh = Mesh(labels)
    countries = np.array(
        [zone for _, zone in sorted(commonest(labels, zones, labels >= 0).items())]
    )
    largest = {cell: founders[seed] for cell, seed in seeds.items() if seed in founders}
    homes = labels[sheet.pixel(np.array([town.point for town in found], complex))].tolist()
    named = set(largest.values())
    for cell, town in zip(homes, found, strict=True):
        if town.is_center and town not in named and countries[cell] != world.SEA:
            largest[cell] = town
        elif town not in named and countries[cell] == town.country:
            largest.setdefault(cell, town)
    middles = np.array([sheet.points[row, column] for column, row in centers(labels).values()])
    names = _names(sheet, mesh, middles, countries, largest)
    sites = middles.copy()
    for cell, seed in seeds.items():
        sites[cell] = sheet.points[seed]
    # `Globe` takes north to be straight up from its place, which is so only on the middle meridian.
    aside = middles - sheet.origin
    return Cells(
        sheet,
        mesh,
        names=names,
        centers=middles,
        sites=sites,
        land=countries != world.SEA,
        countries=countries,
        towns=towns.chosen(sheet, largest),
        anchor=int(np.argmin(abs(aside.real) + abs(aside.imag) / 20)),
        graph={"areas": trace(labels, names, UNITS / PIXELS)},
    )


def _zones(sheet: Sheet, found: list[Town]) -> Array:
    """Each pixel's country, or the sea, without the islets and ponds that are too small to use."""
    zones = np.where(sheet.land, sheet.countries, world.SEA)
    ports = [t for t in found if t.is_center or t.population >= ISLET_PEOPLE_PER_KM * sheet.km]
    pixels = sheet.pixel(np.array([town.point for town in ports], complex))
    zones[pixels] = np.where(sheet.land[pixels], zones[pixels], [town.country for town in ports])
    islands = patches(zones != world.SEA)
    small = (zones != world.SEA) & (sizes(islands) < SMALLEST_ISLAND)
    settled = small & np.isin(islands, islands[pixels])
    zones[small & ~settled] = world.SEA
    dry = (zones != world.SEA) | widened(widened(widened(settled)))
    # A narrow strait can be crossed, as it can between hexes, and so can a lake like a river.
    shores = spread(np.where(sheet.land, sheet.landmasses, NONE), np.zeros_like(zones), steps=3)
    between = np.logical_or.reduce([(each != shores) & (each != NONE) for each in beside(shores)])
    dry |= widened(widened(between & (shores != NONE))) & ~widened(widened(~widened(widened(dry))))
    dry |= (sheet.countries == world.LAKE) & ~widened(~widened(dry))
    dry |= sizes(patches(dry)) < SMALLEST_WATER
    return np.maximum(spread(np.where(zones == world.SEA, NONE, zones), dry, 8 * PIXELS), world.SEA)


def _noise(shape: tuple[int, ...]) -> Array:
    """From 0 to 1. numpy promises that this generator's stream will never change."""
    return np.random.RandomState(0).random_sample(shape)


def _unevenness(shape: tuple[int, ...]) -> Array:
    """Makes the going a little harder here and there, so that no border is ruled straight."""
    noise = _noise(shape)
    for _ in range(PIXELS):
        noise = np.mean([noise, *beside(noise)], axis=0)
    return np.asarray(np.exp(0.3 * (noise - noise.mean()) / noise.std()))


def _founders(sheet: Sheet, found: list[Town], banks: Array, spacing: float) -> dict[Pixel, Town]:
    """The towns that areas grow from. One that stands on a river starts from the nearer bank."""
    taken, founders = Spots(spacing), {}
    for town in found:
        if taken.gap(town.point) < spacing:
            continue
        row, column = int(town.point.imag * PIXELS), int(town.point.real * PIXELS)
        top, left = max(row - 2, 0), max(column - 2, 0)
        window = np.s_[top : row + 3, left : column + 3]
        gaps = np.where(
            banks[window] == town.country, abs(sheet.points[window] - town.point), np.inf
        )
        if np.isfinite(gaps.min()):
            south, east = divmod(int(gaps.argmin()), gaps.shape[1])
            founders[top + south, left + east] = town
            taken.add(town.point)
    return founders


def _lattice(sheet: Sheet, gap: float) -> Iterator[Pixel]:
    row, column = np.indices((int(sheet.height / gap / ROW) + 1, int(sheet.width / gap) + 1))
    east, south = 0.5 * (_noise((2, *row.shape)) - 0.5)
    points = gap * (column + 0.3 + row % 2 / 2 + east + 1j * (ROW * (row + 0.5) + south))
    rows, columns = sheet.pixel(points[sheet.holds(points)])
    return zip(rows.tolist(), columns.tolist(), strict=True)


def _tidied(
    growth: Growth, zones: Array, founded: int, square: float
) -> tuple[Array, dict[int, Pixel]]:
    """Gives scraps and rivers to their neighbors, and renumbers the areas and their seeds."""
    pieces = patches(growth.labels)
    rooted = np.isin(pieces, [pieces[seed] for seed in growth.seeds])
    least = square * np.where(growth.labels < founded, SMALLEST_WITH_TOWN, SMALLEST)
    labels = np.where(rooted & (sizes(pieces) >= least), growth.labels, NONE)
    dry = zones != world.SEA
    for within in (zones, dry):
        labels = spread(labels, within, 8 * PIXELS)
    # What is still left is cut off, and becomes an area of its own.
    labels = np.where(
        labels == NONE, len(growth.seeds) + patches((labels == NONE) * (dry + 1)), labels
    )
    numbers, flat = np.unique(labels, return_inverse=True)
    seeds = {
        cell: growth.seeds[n] for cell, n in enumerate(numbers.tolist()) if n < len(growth.seeds)
    }
    return flat.reshape(labels.shape), seeds


def _names(
    sheet: Sheet, mesh: Mesh, middles: Array, countries: Array, largest: dict[int, Town]
) -> list[str]:
    """For its town, for a town beside it, or else for its sea, region or province, numbered."""
    index, labels = world.index(), mesh.labels
    waters = commonest(labels, sheet.waters, sheet.waters > 0)
    regions = commonest(labels, sheet.regions, labels >= 0)
    provinces = commonest(labels, sheet.raster("provinces"), labels >= 0)
    lakes = mesh.mean(sheet.countries == world.LAKE) > 0.5
    wanted = {cell: town.name for cell, town in largest.items()}
    for cell in sorted(set(range(mesh.count)) - set(largest), key=lambda c: middles[c].imag):
        near = [n for n in mesh.neighbors[cell] if n in largest and countries[n] == countries[cell]]
        if countries[cell] == world.SEA:
            wanted[cell] = index["waters"][waters.get(cell, 0)] or (
                "Lake" if lakes[cell] else "Sea"
            )
        elif near:
            town = max(near, key=lambda n: (len(wanted[n]) <= SHORT_NAME, largest[n].population))
            eighth = round(np.angle(middles[cell] - middles[town]) / (np.pi / 4))
            wanted[cell] = f"{wanted[town][:38]} {COMPASS[eighth % 8]}"
        else:
            known = (index["regions"][regions[cell]], index["provinces"][provinces[cell]][0])
            country = index["countries"][countries[cell]][1]
            wanted[cell] = min(
                filter(None, known), key=lambda name: len(name) > SHORT_NAME, default=country
            )
    names, used = {}, set()
    numbers = {stem: count(2) for stem in wanted.values()}
    for cell, stem in wanted.items():
        name = as_area_name(stem)
        while name.casefold() in used:
            name = as_area_name(f"{stem[:44]} {next(numbers[stem])}")
        names[cell] = str(name)
        used.add(name.casefold())
    return [names[cell] for cell in range(mesh.count)]
