"""Every route, by the access table. A test keeps that whole, so a new route is timed unasked."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import time_machine
from django.conf import settings

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site, empty_caches

SIZES: dict[str, dict[str, int]] = {
    "small": {},
    "turns": {"turns": 50},
    "hexes and units": {"fronts": 10},
    "campaigns": {"more_campaigns": 63},
}
"""Each has ten times as much of one thing as the first."""
MOST_WARM, MOST_COLD, MOST_GROWTH, MOST_FOR_A_PNG_AGAIN, MOST_SECONDS = 100, 400, 12, 25, 2
WARM_VISITS, WORST_SHOWN, NEAR = 3, 5, 0.75
FILES = ("image/", "text/csv", "application/zip", "application/vnd.")


@dataclass(frozen=True)
class Timing:
    """`warm` and `cold` are multiples of the bare view, and `seconds` is the cold time."""

    route: str
    kind: str
    warm: float
    cold: float
    seconds: float


def measure() -> Iterator[Figure]:
    timed = {"small": _in_a_process("small", [])}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        larger = {n: pool.submit(_in_a_process, n, timed["small"]) for n in list(SIZES)[1:]}
    timed |= {name: run.result() for name, run in larger.items()}
    yield from figures_of(timed)


def figures_of(timed: dict[str, list[Timing]]) -> Iterator[Figure]:
    long = timed["turns"]
    pages = [each for each in long if each.kind == "page"]
    yield Figure("requests timed, and pages among them", f"{len(long)}, {len(pages)}")
    for route in sorted(
        {e.route for every in timed.values() for e in every if e.kind == "refused"}
    ):
        yield Figure(f"`{route}`", "refused, and so not timed", "timed", False)
    yield from _worst("warm", [(each.warm, each.route) for each in pages], MOST_WARM, "×")
    yield from _worst("cold", [(each.cold, each.route) for each in pages], MOST_COLD, "×")
    pictures = [(each.warm, each.route) for each in long if each.kind == "png"]
    yield from _worst("the same PNG again", pictures, MOST_FOR_A_PNG_AGAIN, "×")
    others = [(each.seconds, each.route) for each in long if each.kind != "page"]
    yield from _worst("a post or a file, cold", others, MOST_SECONDS, " s")
    for name in list(SIZES)[1:]:
        growth = [
            (max(large.warm / small.warm, large.cold / small.cold), small.route)
            for small, large in zip(timed["small"], timed[name], strict=True)
        ]
        yield from _worst(f"ten times the {name}", growth, MOST_GROWTH, "×")


def _worst(what: str, values: list[tuple[float, str]], most: int, unit: str) -> Iterator[Figure]:
    """The worst few, and every one that misses."""
    for rank, (value, route) in enumerate(sorted(values, reverse=True)):
        if rank < WORST_SHOWN or value > most:
            yield Figure(f"{what}: `{route}`", f"{value:.1f}{unit}", f"{most}{unit}", value <= most)


def _in_a_process(size: str, small: list[Timing]) -> list[Timing]:
    """Going cold takes most of the time, so only a request near a limit does it again."""
    most = MOST_COLD if size == "turns" else inf
    limits = {each.route: NEAR * min(MOST_GROWTH * each.cold, most) for each in small}
    command = [sys.executable, "-m", "bench.targets.routes", json.dumps(SIZES[size])]
    given = json.dumps(limits).encode()
    lines = subprocess.run(command, check=True, input=given, stdout=subprocess.PIPE).stdout
    return [Timing(**json.loads(line)) for line in lines.splitlines()]


def timings(size: dict[str, int], only: str, limits: dict[str, float]) -> Iterator[Timing]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.access_table import Size, calls_in, furnished

        settings.ALLOWED_HOSTS.append("testserver")
        with time_machine.travel(site.wars().MONDAY, tick=False) as clock:
            world = furnished(Size(**size), clock.move_to)
            world.client.defaults["HTTP_ACCEPT_ENCODING"] = "gzip"
            bare = Browser(bare_site(), f"sessionid={world.cookies_of('co')['sessionid']}")
            for name, call in calls_in(world, Size(**size)):
                if only in name:
                    yield _timed(world, name, call, bare, limits.get(name, MOST_WARM))


def _timed(world: Any, name: str, call: Any, bare: Browser, again_above: float) -> Timing:
    def once() -> tuple[float, float]:
        began = process_time()
        world.send(call)
        seconds = process_time() - began
        return seconds / bare.usual(), seconds

    def cold() -> tuple[float, float]:
        """The process knows the campaign's scenario and first stage, and nothing since."""
        empty_caches()
        if stage := world.values(call.row, call.who).get("first_stage"):
            url = f"/c/{call.row.campaign}/stages/{stage}/"
            world.send(call.but(method="GET", url=url, data={}))
        return once()

    response = world.send(call)
    if response.status_code >= 400:
        return Timing(name, "refused", 1, 1, 0)
    warm = median(once()[0] for _ in range(WARM_VISITS))
    cold_ratio, seconds = cold()
    if cold_ratio > again_above:
        cold_ratio, seconds = sorted([(cold_ratio, seconds), cold(), cold()])[1]
    return Timing(name, _kind(call, response["Content-Type"]), warm, cold_ratio, seconds)


def _kind(call: Any, content_type: str) -> str:
    """Fragments and all API calls count as pages."""
    if call.url.endswith(".png"):
        return "png"
    if content_type.startswith(FILES):
        return "file"
    return "page" if call.method == "GET" or call.is_to_the_api else "post"


if __name__ == "__main__":
    # `python -m bench.targets.routes '{"turns": 50}' ledger` times the routes with that word.
    word = "".join(sys.argv[2:])
    for timing in timings(json.loads(sys.argv[1]), word, {} if word else json.load(sys.stdin)):
        print(json.dumps(asdict(timing)), flush=True)
