"""A full turn in the rulebook on Central Front, beside PyPI's `diplomacy`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bench.figures import Figure
from bench.rig.yardstick import Unavailable, diplomacy
from bench.worlds.turns import played
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import Commander
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.library import shipped_scenario
from wargame.rulebook.sides import Side

SEEDS, MOST = 12, 0.25
THEATER = 3
WHAT, TARGET = "a turn with random legal orders, CPU per unit", f"{MOST} of `diplomacy`"


class Timed(NamedTuple):
    """A turn's positions are let go, or the collector would go over them in later turns' time."""

    seconds: float
    units: int
    battles: int


def measure() -> Iterator[Figure]:
    turns: list[Timed] = []
    games = []
    try:
        with diplomacy() as play:
            # By turns, so that a busy spell on the machine falls on both.
            for seed in map(str, range(SEEDS)):
                games.append(play(seed))
                turns += campaign(random_orders, seed)
    except Unavailable as error:
        yield Figure(WHAT, f"not compared: {error}", TARGET)
        return
    orders = sum(count for _, count in games)
    theirs, ours = 1e6 * sum(seconds for seconds, _ in games) / orders, per_unit(turns)
    yield Figure("`diplomacy`, CPU per order", f"{theirs:.0f} µs, over {orders:,} orders")
    measured = f"{ours:.1f} µs, or {ours / theirs:.2f} of it, {extent(turns)}"
    yield Figure(WHAT, measured, f"{TARGET}: {theirs * MOST:.1f} µs", ours <= theirs * MOST)

    fought = campaign(joint_orders, "0")
    measured = f"{per_unit(fought):.1f} µs, {extent(fought)}"
    yield Figure("a turn with the computer's orders, CPU per unit", measured)

    theater = campaign(joint_orders, "0", "europe-1941")
    ratio = per_unit(theater) / per_unit(fought)
    measured = f"{per_unit(theater):.1f} µs, or {ratio:.1f} times that, {extent(theater)}"
    yield Figure("the same on Europe 1941", measured, f"{THEATER} times", ratio <= THEATER)


def campaign(commander: Commander, seed: str, id: str = "central-front") -> list[Timed]:
    """The first turn is left out, since surprise leaves one side no orders."""
    turns = islice(played(shipped_scenario(id), dict.fromkeys(Side, commander), seed), 1, None)
    return [
        Timed(each.seconds, sum(map(len, each.position.stacks().values())), len(each.results))
        for each in turns
    ]


def per_unit(turns: Sequence[Timed]) -> float:
    """In microseconds, for each unit on the map."""
    return 1e6 * sum(turn.seconds for turn in turns) / sum(turn.units for turn in turns)


def extent(turns: Sequence[Timed]) -> str:
    return f"over {len(turns)} turns and {sum(turn.battles for turn in turns)} battles"
