"""`fulda simulate`: whole campaigns with no database, and a summary of how they went."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from wargame.computer.commander import joint_orders
from wargame.computer.random_orders import random_orders
from wargame.computer.simulation import Commander, SimulatedGame, play
from wargame.formats.library import file_named
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

COMMANDERS: dict[str, Commander] = {"computer": joint_orders, "random": random_orders}
PROGRESS_LINES = 10


def scenario_named(name: str) -> Scenario:
    """Raises `BadFile`."""
    return read_scenario(file_named(name))


def simulate(scenario: Scenario, red: str, blue: str, games: int, seed: str) -> None:
    """Progress goes to standard error, so that the summary can be piped."""
    names = {Side.RED: red, Side.BLUE: blue}
    commanders = {side: COMMANDERS[name] for side, name in names.items()}
    outcomes = []
    for game in range(1, games + 1):
        outcomes.append(play(scenario, commanders, f"{seed}/{game}"))
        _show_progress(game, games)
    print(*_summary(scenario, names, outcomes), sep="\n")


def _show_progress(game: int, games: int) -> None:
    line = f"Played {game} of {games}"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if game == games else "", file=sys.stderr, flush=True)
    elif game * PROGRESS_LINES // games > (game - 1) * PROGRESS_LINES // games:
        print(line, file=sys.stderr)


def _summary(
    scenario: Scenario, names: dict[Side, str], outcomes: Sequence[SimulatedGame]
) -> Iterator[str]:
    victory, games = scenario.victory, len(outcomes)
    called = scenario.side_names
    yield f"{scenario.id}, games played: {games}"
    for side, name in names.items():
        wins = sum(each.winner is side for each in outcomes)
        lost = fmean(each.share_lost[side] for each in outcomes)
        destroyed = fmean(each.destroyed[side] for each in outcomes)
        yield (
            f"{called[side]} ({side}, {name}): won {wins} ({wins / games:.0%}); lost on average "
            f"{lost:.0%} of its opening strength and {destroyed:.1f} units"
        )
    decided = fmean(each.decided for each in outcomes)
    length = f"up to {victory.last_turn}" if victory.outright else victory.last_turn
    yield f"Length: {length} turns; the winner led from turn {decided:.1f} on average"
    held = sorted(Counter(each.red_holds for each in outcomes).items())
    counts = ", ".join(f"{number} in {times / games:.0%}" for number, times in held)
    needs = f"{victory.red_needs} of {len(victory.objectives)} objectives"
    yield f"{called[Side.RED]} needs {needs}; it held {counts}"
    for side, needed in victory.outright.items():
        yield f"{called[side]} wins at once with {needed}"
