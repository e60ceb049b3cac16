"""Lays hexes over the sheet, and settles which of them are land."""

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping import towns
from wargame.atlas.mapping.cells import Cells, Mesh
from wargame.atlas.mapping.rasters import NONE, Groups, commonest
from wargame.atlas.mapping.sheet import RADIUS, ROW, Sheet
from wargame.atlas.mapping.towns import Town
from wargame.atlas.world import Array
from wargame.rulebook.map.places import Hex

LAND, LAND_WITH_ROAD, LAND_WITH_VILLAGE = 0.5, 0.3, 0.15
"""The share of a hex that must be dry for it to be land."""
ROAD_SCALES = (15, 50)
"""In km. On a coarser map a road counts for less, since nearly every shore has one."""
FARTHEST_SHIFT = 0.7
"""In hexes. A port moves to a dry hex that is so near, and leaves its own to the water."""
PORT_PEOPLE_PER_KM = 1000
"""A town with so many, for each km of the scale, keeps its hex dry however small its island."""


def lay_hexes(sheet: Sheet) -> Cells:
    request = sheet.request
    mesh = Mesh(_labels(sheet))
    rows, columns = np.divmod(np.arange(mesh.count), request.columns)
    centers, dry = sheet.hex_center(columns, rows), mesh.mean(sheet.land)
    shown = towns.chosen(sheet, _largest_towns(sheet, mesh, centers, dry))
    land = dry >= LAND
    roads = mesh.labels[sheet.pixel(sheet.segments("roads", 1, longest=0.3).starts)]
    roads = roads[roads != NONE]
    land[roads] |= dry[roads] >= np.interp(sheet.km, ROAD_SCALES, (LAND_WITH_ROAD, LAND))
    land[list(shown)] = True
    _keep_isthmuses(mesh, land, dry, commonest(mesh.labels, sheet.landmasses, sheet.land))

    sites, countries = centers.copy(), sheet.countries[sheet.pixel(centers)]
    for cell, country in commonest(mesh.labels, sheet.countries, sheet.land).items():
        if countries[cell] < world.FIRST_COUNTRY:
            countries[cell] = country
    for cell, town in shown.items():
        sites[cell], countries[cell] = town.point, town.country
    return Cells(
        sheet,
        mesh,
        names=[
            str(Hex(c + 1, r + 1)) for c, r in zip(columns.tolist(), rows.tolist(), strict=True)
        ],
        centers=centers,
        sites=sites,
        land=land,
        countries=np.where(land, countries, world.SEA),
        towns=shown,
        anchor=int(np.argmin(abs(centers - sheet.origin))),
        graph={"columns": request.columns, "rows": request.rows}
        | ({"hexes": "flat"} if sheet.is_flat else {}),
    )


def _labels(sheet: Sheet) -> Array:
    """Each pixel's hex is the nearer of those in the two lines that it lies between."""
    x, y = sheet.points.real, sheet.points.imag
    along, across = (y, x) if sheet.is_flat else (x, y)
    line = np.floor((across - RADIUS) / ROW).astype(int) + np.array([0, 1])[:, None, None]
    at = np.floor(along - line % 2 / 2).astype(int)
    column, row = (line, at) if sheet.is_flat else (at, line)
    first, second = abs(sheet.hex_center(column, row) - sheet.points)
    column, row = (np.where(first <= second, *each) for each in (column, row))
    columns, rows = sheet.request.columns, sheet.request.rows
    inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
    return np.where(inside, row * columns + column, NONE)


def _largest_towns(sheet: Sheet, mesh: Mesh, centers: Array, dry: Array) -> dict[int, Town]:
    found = towns.candidates(sheet)
    cells = mesh.labels[sheet.pixel(np.array([town.point for town in found], complex))].tolist()
    largest: dict[int, Town] = {}
    for cell, town in zip(cells, found, strict=True):
        if cell != NONE and dry[cell] < LAND:
            shore = (n for n in mesh.neighbors[cell] if dry[n] >= LAND and n not in largest)
            cell = next((n for n in shore if abs(centers[n] - town.point) < FARTHEST_SHIFT), cell)
        notable = town.is_center or town.population >= PORT_PEOPLE_PER_KM * sheet.km
        if cell != NONE and (notable or dry[cell] >= LAND_WITH_VILLAGE):
            largest.setdefault(cell, town)
    return largest


def _keep_isthmuses(mesh: Mesh, land: Array, dry: Array, landmass: dict[int, int]) -> None:
    """Makes land of the driest hexes that join up what is really one piece of land."""
    joined = Groups(mesh.count)
    for first, second in mesh.links:
        if land[first] and land[second]:
            joined.join(first, second)
    for cell in sorted((cell for cell in landmass if not land[cell]), key=lambda cell: -dry[cell]):
        shores = [n for n in mesh.neighbors[cell] if land[n] and landmass.get(n) == landmass[cell]]
        if len({joined.of(shore) for shore in shores}) > 1:
            land[cell] = True
            for shore in shores:
                joined.join(cell, shore)
