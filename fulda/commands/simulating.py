"""`fulda simulate`: whole campaigns with no database, on every core, and how they went."""

import json
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property, partial

from wargame.computer.commander import joint_orders
from wargame.computer.levels import Level
from wargame.computer.simulation.figures import OFTEN, Figures, figures_of
from wargame.computer.simulation.games import LOPSIDED, Commander, GameRecord, play
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.json_text import Json
from wargame.formats.library import file_named
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

COMMANDERS: dict[str, Commander] = {
    "computer": joint_orders,
    **{level: partial(joint_orders, level=level) for level in Level},
    "random": random_orders,
}
PROGRESS_LINES = 10


@dataclass(frozen=True)
class Match:
    """A scenario's file, and the name of each side's commander."""

    document: Json
    names: Mapping[Side, str]

    @cached_property
    def scenario(self) -> Scenario:
        return read_scenario(self.document)

    def play(self, seed: str) -> GameRecord:
        commanders = {side: COMMANDERS[name] for side, name in self.names.items()}
        return play(self.scenario, commanders, seed)


_workers_match: list[Match] = []


def match_for(name: str, preset: str, red: str, blue: str) -> Match:
    """Raises `BadFile`."""
    read_scenario(document := file_named(name))
    return Match(with_preset(document, Preset(preset)), {Side.RED: red, Side.BLUE: blue})


def simulate(match: Match, games: int, seed: str, *, as_json: bool) -> None:
    """Progress goes to standard error, so that the summary can be piped."""
    records = []
    for record in _played(match, [f"{seed}/{game}" for game in range(1, games + 1)]):
        records.append(record)
        _show_progress(len(records), games)
    figures = figures_of(match.scenario, records)
    if as_json:
        print(json.dumps({"scenario": match.scenario.id} | asdict(figures), indent=2))
    else:
        print(*_summary(match, figures), sep="\n")


def _played(match: Match, seeds: list[str]) -> Iterator[GameRecord]:
    """In order, so that the number of cores changes nothing."""
    if (cores := min(os.cpu_count() or 1, len(seeds), 61)) == 1:  # Windows takes no more.
        yield from map(match.play, seeds)
        return
    pool = ProcessPoolExecutor(cores, initializer=_begin, initargs=(match.document, match.names))
    try:
        yield from pool.map(_play, seeds)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _begin(document: Json, names: Mapping[Side, str]) -> None:
    """Ctrl-C reaches every process, and ends a worker without a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _workers_match.append(Match(document, names))


def _play(seed: str) -> GameRecord:
    return _workers_match[0].play(seed)


def _show_progress(game: int, games: int) -> None:
    line = f"Played {game} of {games}"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if game == games else "", file=sys.stderr, flush=True)
    elif game * PROGRESS_LINES // games > (game - 1) * PROGRESS_LINES // games:
        print(line, file=sys.stderr)


def _summary(match: Match, figures: Figures) -> Iterator[str]:
    scenario, games = match.scenario, figures.games
    victory, called = scenario.victory, scenario.side_names
    yield f"{scenario.id}, games played: {games}"
    for side, name in match.names.items():
        wins, lost = figures.wins[side], figures.lost[side]
        yield (
            f"{called[side]} ({side}, {name}): won {wins} ({wins / games:.0%}); lost on average "
            f"{lost:.0%} of its opening strength and {figures.destroyed_by_side[side]:.1f} units"
        )
    may_end_early = victory.outright or victory.earliest_end
    length = f"up to {victory.last_turn}" if may_end_early else victory.last_turn
    yield f"Length: {length} turns; the winner led from turn {figures.decided:.1f} on average"
    counts = ", ".join(
        f"{held} in {times / games:.0%}" for held, times in figures.red_holds.items()
    )
    needs = f"{victory.red_needs} of {len(victory.objectives)} objectives"
    if victory.points_needed:
        needs = f"{victory.points_needed} victory points from {len(victory.objectives)} objectives"
    yield f"{called[Side.RED]} needs {needs}; it held {counts}"
    for side, needed in victory.outright.items():
        yield f"{called[side]} wins at once with {needed}"
    yield (
        f"Battles: {figures.battles:.1f} a game, {figures.lopsided:.0%} of them at {LOPSIDED}:1 "
        f"or worse; logistics points never spent: {figures.unspent:.0%}"
    )
    yield (
        f"Objectives whose last holder is all but certain: {figures.certain:.0%}; games in which "
        f"the last turn reversed the leader: {figures.reversed:.0%}"
    )
    if idle := [f"{id} {share:.0%}" for id, share in figures.engaged.items() if share < OFTEN]:
        yield f"Had a playable battle in under {OFTEN:.0%} of games: {', '.join(idle)}"
