"""What the computer's plans cost: beside the released one, a bare view, and ten times the size."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import process_time

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site
from bench.rig.released_computer import released_computer
from bench.worlds.tiling import tiled
from wargame.computer.commander import joint_orders
from wargame.computer.levels import Level
from wargame.computer.simulation.games import Commander, turns
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.secrets import Known

MOST_OF_RELEASED, MOST_OF_BARE, MOST_FOR_TEN = 5, 3000, 13


def measure() -> Iterator[Figure]:
    for id in ("fulda-gap", "central-front"):
        scenario = shipped_scenario(id)
        positions = _positions(scenario, games=2)
        with released_computer(shipped_file(id)) as released:
            _costs(scenario, positions, released)
        before, now = fmean(released.seconds), fmean(_costs(scenario, positions, joint_orders))
        measured = f"{1000 * now:.0f} ms, or {now / before:.1f} times the released computer's"
        holds = now <= MOST_OF_RELEASED * before
        yield Figure(f"a side's plan on {id}, normal", measured, f"{MOST_OF_RELEASED} times", holds)

    slowest = max(_costs(scenario, positions, partial(joint_orders, level=Level.HARD)))
    ratio = slowest / _bare_view()
    measured = f"{slowest:.2f} s, or {ratio:,.0f} × bare"
    yield Figure("the slowest, hard", measured, f"{MOST_OF_BARE:,} ×", ratio <= MOST_OF_BARE)
    yield from _ten_fronts()


def _ten_fronts() -> Iterator[Figure]:
    """Each size plays its own first turns, and is then read afresh so that nothing is cached."""
    one = shipped_file("central-front")
    ten = tiled(one, [(one["map"]["columns"] * n, 0) for n in range(10)])
    ten["map"]["columns"] *= 10
    sizes = [(each, _positions(read_scenario(each), games=1, most=6)) for each in (one, ten)]
    for level in (Level.NORMAL, Level.HARD):
        planner = partial(joint_orders, level=level)
        small, large = (sum(_costs(read_scenario(file), at, planner)) for file, at in sizes)
        measured, holds = f"{large / small:.1f} times one", large <= MOST_FOR_TEN * small
        yield Figure(f"ten Central Fronts, {level}", measured, f"{MOST_FOR_TEN} times", holds)
    scenario = read_scenario(ten)
    tracemalloc.start()
    _costs(scenario, sizes[1][1][-1:], joint_orders)
    yield Figure("their plans' memory", f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()


def _positions(scenario: Scenario, games: int, most: int = 99) -> list[Position]:
    played = (turns(scenario, dict.fromkeys(Side, joint_orders), str(n)) for n in range(games))
    return [turn.position for game in played for turn in islice(game, most) if not turn.winner]


def _costs(scenario: Scenario, positions: list[Position], commander: Commander) -> list[float]:
    return [
        _cpu_seconds(
            partial(commander, scenario, Known(Moved(position), ()), own, Orders(), "seed")
        )
        for position in positions
        for side in Side
        if (own := [id for id, each in position.formations.items() if each.side is side])
    ]


def _bare_view() -> float:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.central_front import CentralFront

        bare = Browser(bare_site(), CentralFront().cookies("umpire"))
        return median(_cpu_seconds(lambda: bare.open("/")) for _ in range(101))


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began
