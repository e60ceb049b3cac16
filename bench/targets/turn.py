"""A full turn in the rulebook on Central Front, beside PyPI's `diplomacy`."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bench.figures import Figure
from bench.rig.yardstick import Unavailable, diplomacy
from bench.worlds.turns import Turn, played
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import Commander
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.library import shipped_scenario
from wargame.rulebook.sides import Side

SEEDS, MOST = 12, 0.25
THEATER = 3
WHAT, TARGET = "a turn with random legal orders, CPU per unit", f"{MOST} of `diplomacy`"


def measure() -> Iterator[Figure]:
    turns: list[Turn] = []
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


def campaign(commander: Commander, seed: str, id: str = "central-front") -> list[Turn]:
    """The first turn is left out, since surprise leaves one side no orders."""
    commanders = dict.fromkeys(Side, commander)
    return list(islice(played(shipped_scenario(id), commanders, seed), 1, None))


def per_unit(turns: Sequence[Turn]) -> float:
    """In microseconds, for each unit on the map."""
    units = sum(bool(unit.hex) for turn in turns for unit in turn.position.units.values())
    return 1e6 * sum(turn.seconds for turn in turns) / units


def extent(turns: Sequence[Turn]) -> str:
    return f"over {len(turns)} turns and {sum(len(turn.results) for turn in turns)} battles"
