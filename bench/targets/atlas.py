"""Generating maps from the atlas, beside a bare view."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site
from wargame.atlas.generation import generate
from wargame.atlas.request import MapRequest, Shape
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
        small = thousand("Fulda", shape=shape)
        one, eight = (
            _cpu_seconds(partial(generate, request))
            for request in (small, replace(small, columns=100, rows=80))
        )
        measured, most = f"{eight / one:.1f}× the time", 8 * MOST_GROWTH
        yield Figure(f"{what}: 8 times the ground", measured, f"{most:.0f}×", eight / one <= most)


def _cpu_seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    def once() -> float:
        began = process_time()
        work()
        return process_time() - began

    return median(once() for _ in range(runs))
