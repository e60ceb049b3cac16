"""Reads the shipped atlas, which `tools/atlas` writes: a ZIP of zstd-compressed arrays and text."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

FILE = Path(__file__).parent / "data" / "world.zip"
TILE_DEGREES = 10
TILES_ACROSS = 360 // TILE_DEGREES
STEPS_PER_DEGREE = {"towns": 1000, "roads": 200, "rivers": 200}
SEA, LAKE, FIRST_COUNTRY = 0, 1, 2
"""In the `countries` raster."""
RELIEF_STEP = 25
"""The `relief` raster holds the square root of the meters, in steps of this many hundredths."""
MINOR_RANK = 13
"""Of the rivers that only GSHHG has. The others rank from 0, for the Amazon, to 12."""

Array = NDArray[Any]


@dataclass(frozen=True)
class Lines:
    """Roads or rivers. Line `n` has the points from `starts[n]` up to `starts[n + 1]`."""

    latitude: Array
    longitude: Array
    starts: Array
    ranks: Array
    """The most important are the lowest."""
    names: list[str]


@cache
def index() -> dict[str, list[Any]]:
    """The names that the rasters and the towns refer to by number, and the credits."""
    loaded: dict[str, list[Any]] = json.loads(read("index"))
    return loaded


def read(entry: str) -> bytes:
    return zstandard.decompress(_archive().read(entry))


def array(entry: str) -> Array:
    loaded: Array = np.load(io.BytesIO(read(entry)))
    return loaded


def numbers(entry: str) -> Array:
    """A column of whole numbers. Like bytes are stored together, since that packs tighter."""
    return np.ascontiguousarray(array(entry).T).view("<i4").ravel()


def positions(layer: str) -> tuple[Array, Array]:
    """Latitudes and longitudes. Each is stored as the step from the one before."""
    latitude, longitude = (
        (np.cumsum(numbers(f"{layer}/{axis}")) / STEPS_PER_DEGREE[layer]).astype(np.float32)
        for axis in ("latitude", "longitude")
    )
    return latitude, longitude


@cache
def lines(layer: str) -> Lines:
    starts = np.concatenate([[0], np.cumsum(numbers(f"{layer}/lengths"))])
    names = read(f"{layer}/names").decode().split("\n")
    return Lines(*positions(layer), starts, numbers(f"{layer}/ranks"), names)


def sample(layer: str, latitude: Array, longitude: Array) -> Array:
    """A raster's values at some points. A tile that would be all zeros is not stored."""
    south, east = (90 - latitude) / TILE_DEGREES, (longitude + 180) % 360 / TILE_DEGREES
    tiles = south.astype(int) * TILES_ACROSS + east.astype(int) % TILES_ACROSS
    values = np.zeros(tiles.shape, np.int32)
    for number in np.flatnonzero(np.bincount(tiles.ravel())):
        if (entry := f"{layer}/{number}") in _entries():
            tile, inside = array(entry), tiles == number
            row, column = ((way[inside] % 1 * len(tile)).astype(int) for way in (south, east))
            values[inside] = tile[row, column]
    return values


@cache
def _archive() -> zipfile.ZipFile:
    # In memory, since forked workers would share an open file's position.
    return zipfile.ZipFile(io.BytesIO(FILE.read_bytes()))


@cache
def _entries() -> frozenset[str]:
    return frozenset(_archive().namelist())
