"""How soon the embedded server answers, once it is installed."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figures import Figure
from bench.rig.installing import Installed
from bench.rig.visitor import Visitor

SECONDS, STARTS = 3, 5


def measure() -> Iterator[Figure]:
    with TemporaryDirectory(prefix="fulda-start-") as scratch:
        yield from _starts(Installed(Path(scratch)))


def _starts(fulda: Installed) -> Iterator[Figure]:
    for what in ("a first start, with a new database", "a later start"):
        times = [_time_to_a_page(fulda, "serve", f"site-{each}") for each in range(STARTS)]
        measured = f"{median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"
        yield Figure(what, measured, f"{SECONDS} s", median(times) <= SECONDS)
    bare = _time_to_a_page(fulda, "serve", "bare", PYTHONPYCACHEPREFIX=str(fulda.folder / "none"))
    yield Figure("a first start with no bytecode, not even Python's own", f"{bare:.1f} s")
    for what in ("the demo's first start, which plays four turns", "the demo's later start"):
        yield Figure(what, f"{_time_to_a_page(fulda, 'demo', 'demo'):.1f} s")


def _time_to_a_page(fulda: Installed, command: str, data: str, **env: str) -> float:
    began = time.perf_counter()
    with fulda.start(command, data, **env) as server:
        visitor = Visitor(server.address)
        visitor.get("/")
        assert visitor.status == 200, server.output
        return time.perf_counter() - began
