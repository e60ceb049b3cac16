"""The atlas's rasters. Each covers the globe, from 90 N and 180 W."""

import gzip
from collections.abc import Iterable
from typing import Any

import h5py
import numpy as np
import rasterio
from numpy.lib.stride_tricks import sliding_window_view
from rasterio.features import rasterize
from rasterio.transform import Affine
from sources import NAMES, Record, Sources
from towns import Towns

from wargame.atlas.world import LAKE, RELIEF_STEP, SEA, Array

MASK_PER_DEGREE, NAMES_PER_DEGREE = 48, 12
MASK_LAND, MASK_LAKE = 1, 2
NO_ELEVATION = 255
SHORE_PIXELS = 12
"""How far a country spreads over land that Natural Earth's coarser coast leaves out."""
ISO_CODES = {"Somaliland": "SO", "N. Cyprus": "CY", "Dhekelia": "CY", "Akrotiri": "CY"}
"""Of land that Natural Earth gives no code. These and Crimea follow ISO 3166, as the towns do."""
CRIMEA = ("UA-43", "UA-40")
UNLETTERED = {"Continent", "Island group", "Coast", "Lake", "Dragons-be-here"}


def country_list(sources: Sources) -> list[list[str]]:
    """Each country's code, name and three-letter code, after blanks for the sea and lakes."""
    listed = sources.json("countries.json").values()
    known = sorted([each["iso"], each["name"].strip(), each["iso3"]] for each in listed)
    return [
        ["", ""],
        ["", ""],
        *([code, name.removeprefix("The "), long] for code, name, long in known),
    ]


def countries(sources: Sources, codes: dict[str, int], towns: Towns) -> Array:
    """Sea, lake, or the number of a country."""
    packed = gzip.decompress(sources.paths["lsmask_1.25min_f.bin"].read_bytes())
    mask = np.frombuffer(packed, np.uint8).reshape(180 * MASK_PER_DEGREE, -1)[::-1]
    shapes = [
        (outline, codes[code])
        for record, outline in sources.features("admin_0_countries")
        if (code := ISO_CODES.get(record["name"], record["iso_a2_eh"])) in codes
    ] + [
        (outline, codes["UA"])
        for record, outline in sources.features("admin_1_states_provinces_lakes")
        if record["iso_3166_2"] in CRIMEA
    ]
    owners = _drawn(shapes, MASK_PER_DEGREE, np.uint8)
    # A town's own country is surer than a generalized border, and claims its islet.
    columns, rows = ((towns.points * (1, -1) + (180, 90)) * MASK_PER_DEGREE).astype(int).T
    unclaimed = owners[rows, columns] == 0
    owners[rows[unclaimed], columns[unclaimed]] = towns.columns["country"][unclaimed]
    rows, columns = np.nonzero((mask == MASK_LAND) & (owners == 0))
    found = np.zeros(len(rows), np.uint8)
    for reach in (*range(1, SHORE_PIXELS), *range(SHORE_PIXELS, 10 * SHORE_PIXELS, 3)):
        for south, east in np.ndindex(3, 3):
            row = np.clip(rows + (south - 1) * reach, 0, len(owners) - 1)
            near = owners[row, (columns + (east - 1) * reach) % owners.shape[1]]
            found = np.where(found == 0, near, found)
    owners[rows, columns] = found
    owners[mask != MASK_LAND] = SEA
    owners[mask == MASK_LAKE] = LAKE
    return owners


def cover(sources: Sources) -> Array:
    """The IGBP classes."""
    with rasterio.open(sources.paths["MCD12C1.A2019001.006.2020220162300.tif"]) as file:
        return np.asarray(file.read(1), np.uint8)


def relief(sources: Sources) -> Array:
    """Mostly the height above the low ground nearby, so that valleys and plateaus are flat."""
    with h5py.File(sources.paths["Altitude.h5"]) as file:
        steps = file["Altitude"][:].astype(np.int16)
    meters = np.where(steps == NO_ELEVATION, 0, 28 * steps - 450)

    def nearby(reach: int) -> Array:
        return sliding_window_view(np.pad(meters, reach, "wrap"), (2 * reach + 1,) * 2)

    spread = nearby(1).max(axis=(2, 3)) - nearby(1).min(axis=(2, 3))
    rise = meters - nearby(2).min(axis=(2, 3))
    rough = np.where(steps == NO_ELEVATION, 0, 0.35 * spread + 0.65 * rise)
    return np.asarray(np.round(np.sqrt(rough) * 100 / RELIEF_STEP), np.uint8)


def waters(sources: Sources) -> tuple[Array, list[str]]:
    seas = sources.features("geography_marine_polys")
    return _named(
        [*(sea for sea in seas if sea[0]["featurecla"] != "reef"), *sources.features("lakes")]
    )


def regions(sources: Sources) -> tuple[Array, list[str]]:
    found = sources.features("geography_regions_polys")
    return _named(each for each in found if each[0]["featurecla"] not in UNLETTERED)


def _named(features: Iterable[tuple[Record, Any]]) -> tuple[Array, list[str]]:
    """Numbers into a list of names. The smaller of two features is drawn over the larger."""
    named = [(_name(record), outline) for record, outline in features if record["name"]]
    names = sorted({"", *(name for name, _ in named)})
    named.sort(key=lambda each: -each[1].area)
    shapes = [(outline, names.index(name)) for name, outline in named if name]
    return _drawn(shapes, NAMES_PER_DEGREE, np.uint16, all_touched=True), names


def _name(record: Record) -> str:
    # The English names of lakes leave out the word.
    is_lake = record["featurecla"] in ("Lake", "Alkaline Lake", "Reservoir")
    name = record["name"] if is_lake else record["name_en"] or record["name"]
    if name in NAMES["renamed"]:
        return str(NAMES["renamed"][name])
    return " ".join((name.title() if name.isupper() else name[0].upper() + name[1:]).split())


def _drawn(shapes: list[tuple[Any, int]], per_degree: int, dtype: type, **options: bool) -> Array:
    size = (180 * per_degree, 360 * per_degree)
    transform = Affine(1 / per_degree, 0, -180, 0, -1 / per_degree, 90)
    return np.asarray(rasterize(shapes, size, transform=transform, dtype=dtype, **options))


def provinces(sources: Sources) -> Array:
    """Numbered as the towns number them."""
    found = enumerate(sources.features("admin_1_states_provinces_lakes"), 1)
    return _drawn([(outline, n) for n, (_, outline) in found], NAMES_PER_DEGREE, np.uint16)
