"""Generating maps from the atlas, beside a bare view."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site
from wargame.atlas.generation import generate
from wargame.atlas.request import Location, MapRequest, Shape
from wargame.atlas.search import find_place

MOST, MOST_GROWTH, BARE_VISITS, RUNS = 1000, 1.25, 201, 3
PLACES = (("Fulda", 10), ("Cairo", 5), ("Chicago", 25), ("Warsaw", 100))


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.central_front import CentralFront

        bare = Browser(bare_site(), CentralFront().cookies("umpire"))
        view = _cpu_seconds(partial(bare.open, "/"), BARE_VISITS)

    def figure(what: str, seconds: float) -> Figure:
        measured = f"{seconds / view:,.0f}× a bare view, or {seconds:.2f} s of CPU"
        return Figure(what, measured, f"{MOST:,}×", seconds / view <= MOST)

    def thousand(place: str, km: int = 10, shape: Shape = Shape.POINTY) -> MapRequest:
        return MapRequest(find_place(place), km, 40, 25, shape)

    first = _cpu_seconds(lambda: generate(thousand("Kursk")), runs=1)
    yield figure("1,000 hexes: a process's first, which loads numpy and the atlas", first)
    for shape, what in ((Shape.POINTY, "1,000 hexes"), (Shape.AREAS, "that ground as areas")):
        maps = (partial(generate, thousand(place, km, shape)) for place, km in PLACES)
        yield figure(f"{what}: the slowest of {len(PLACES)} places", max(map(_cpu_seconds, maps)))
        growth = median(_growth(shape) for _ in range(RUNS))
        yield Figure(
            f"{what}: a map of 8,000, against its eight parts",
            f"{growth:.2f}× the time",
            f"{MOST_GROWTH}×",
            growth <= MOST_GROWTH,
        )


def _growth(shape: Shape) -> float:
    """Over the same ground, since a hex costs more where there are more towns and roads."""
    # Not at the top, or the first map would find them loaded.
    import numpy as np

    from wargame.atlas.mapping.sheet import Sheet

    whole = MapRequest(find_place("Fulda"), 10, 80, 100, shape)
    sheet, parts = Sheet(whole), 0.0
    for east, south in product(range(2), range(4)):
        middle = complex(sheet.width * (east + 0.5) / 2, sheet.height * (south + 0.5) / 4)
        latitude, longitude = sheet.degrees(np.array(middle))
        center = Location(float(latitude), float(longitude))
        parts += _cpu_seconds(
            partial(generate, replace(whole, center=center, columns=40, rows=25)), 1
        )
    return _cpu_seconds(partial(generate, whole), runs=1) / parts


def _cpu_seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    def once() -> float:
        began = process_time()
        work()
        return process_time() - began

    return median(once() for _ in range(runs))
