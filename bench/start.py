"""How soon the embedded server answers."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figures import Figure
from bench.rig.processes import embedded
from bench.rig.visitor import Visitor

SECONDS, STARTS = 3, 5


def measure() -> Iterator[Figure]:
    with TemporaryDirectory(prefix="fulda-start-") as scratch:
        yield from _starts(Path(scratch))


def _starts(folder: Path) -> Iterator[Figure]:
    bare = _time_to_a_page(folder, "serve", "uncompiled")
    for what in ("a first start, with a new database", "a later start"):
        times = [_time_to_a_page(folder, "serve", f"site-{each}") for each in range(STARTS)]
        measured = f"{median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"
        yield Figure(what, measured, f"{SECONDS} s", median(times) <= SECONDS)
    yield Figure("a first start with no bytecode, not even Python's own", f"{bare:.1f} s")
    for what in ("the demo's first start, which plays four turns", "the demo's later start"):
        yield Figure(what, f"{_time_to_a_page(folder, 'demo', 'demo'):.1f} s")


def _time_to_a_page(folder: Path, command: str, data: str) -> float:
    began = time.perf_counter()
    with embedded(folder, command, data) as server:
        visitor = Visitor(server.address)
        visitor.get("/")
        assert visitor.status == 200, server.output
        return time.perf_counter() - began
