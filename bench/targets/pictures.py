"""The map as a PNG: Central Front's against the released version's, and the largest maps'."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.figures import Figure
from bench.rig.processes import ROOT
from bench.rig.released import unpack_released
from bench.worlds import large_maps

ROUNDS, MOST_OF_RELEASED, MOST_OF_CENTRAL_FRONT = 5, 0.5, 4
DRAW = """
import json, os, sys, time
from wargame.cartography.maps import draw_png
from wargame.formats.{} import read_scenario
from wargame.rulebook.{} import Moved

scenario = read_scenario(json.load(sys.stdin))
began, used = time.perf_counter(), sum(os.times()[:4])
draw_png(scenario, Moved(scenario.opening), caption="Turn 1")
print(time.perf_counter() - began, sum(os.times()[:4]) - used)
"""
NOW, RELEASED = (
    DRAW.format("scenario.scenario_file", "state.battle"),
    DRAW.format("scenario_file", "battle"),
)


class Cost(NamedTuple):
    seconds: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, with {self.cpu:.2f} s of CPU"


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        released = unpack_released(Path(folder))
        # The released file, which both versions can read.
        front = (released / "wargame/formats/shipped/central-front.json").read_text()
        rounds = [
            (_cost(RELEASED, released, front), _cost(NOW, ROOT, front)) for _ in range(ROUNDS)
        ]
    before, now = map(_median, zip(*rounds, strict=True))
    yield Figure("Central Front, released", str(before))
    yield _compared("Central Front", now, before, MOST_OF_RELEASED, "the released")
    for name, document in large_maps.each():
        cost = _median(tuple(_cost(NOW, ROOT, json.dumps(document)) for _ in range(3)))
        yield _compared(name, cost, now, MOST_OF_CENTRAL_FRONT, "Central Front’s")


def _cost(script: str, package: Path, scenario: str) -> Cost:
    """Of a new process's first picture, once it has read the scenario."""
    env = os.environ | {"PYTHONPATH": str(package)}
    output = subprocess.check_output(
        [sys.executable, "-P", "-c", script], input=scenario, text=True, env=env
    )
    return Cost(*map(float, output.split()))


def _median(costs: tuple[Cost, ...]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def _compared(what: str, cost: Cost, other: Cost, most: float, whose: str) -> Figure:
    ratio = cost.seconds / other.seconds
    measured = f"{ratio:.2f}× the time and {cost.cpu / other.cpu:.2f}× the CPU ({cost})"
    return Figure(what, measured, f"{most}× {whose} time", ratio <= most)
