"""The balance test: the computer plays both sides, a little in each request."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from math import sqrt
from time import monotonic

from campaign.cache import memoized
from campaign.refusal import Refused
from scenarios.library import playable
from scenarios.models import Draft, Trial
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.figures import Figures, figures_of
from wargame.computer.simulation.games import GameRecord, PlayedTurn, turns
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved

GAMES = (10, 30, 100)
SLICE_SECONDS = 0.5
"""A request starts no new turn after this long."""
MOST_HEXES, MOST_UNITS, MOST_TURNS = 5_000, 400, 60
"""Past the first two, a single turn would hold a request for too long."""
Z = 1.96


@dataclass
class ScoredGame(GameRecord):
    points: int | None = None
    """What Red would have under scoring by turn. Early releases did not count them."""

    def note(self, scenario: Scenario, turn: PlayedTurn) -> None:
        super().note(scenario, turn)
        if self.points is not None:
            turns_left = scenario.victory.last_turn - turn.position.turn + 1 if turn.winner else 0
            self.points += len(self.red_holds) * (1 + turns_left)


@dataclass(frozen=True)
class BalanceResult:
    """How a test stands. `low` and `high` bound Red's share of wins, with 95% confidence."""

    trial: Trial
    stale: bool

    @cached_property
    def scenario(self) -> Scenario | None:
        """None once it has changed."""
        return None if self.stale else scenario_tested(self.trial.draft, self.trial)

    @cached_property
    def games(self) -> list[ScoredGame]:
        """Those that are finished."""
        return [ScoredGame(**each) for each in self.trial.records if each["winner"]]

    @cached_property
    def figures(self) -> Figures | None:
        return figures_of(self.scenario, self.games) if self.scenario and self.games else None

    @property
    def played(self) -> int:
        return len(self.trial.red_held)

    @property
    def running(self) -> bool:
        return self.played < self.trial.games and not self.stale

    @property
    def blue_wins(self) -> int:
        return self.played - self.trial.red_wins

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays honest when one side wins every game."""
        games, wins = self.played, self.trial.red_wins
        middle = (wins + Z**2 / 2) / (games + Z**2)
        reach = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
        return max(middle - reach, 0), min(middle + reach, 1)

    @property
    def favored(self) -> Side | None:
        low, high = self.interval
        return Side.RED if low > 0.5 else Side.BLUE if high < 0.5 else None

    @property
    def holdings(self) -> list[tuple[int, int]]:
        """Each number of objectives that Red ended with, and in how many games."""
        return sorted(Counter(self.trial.red_held).items())


def verdict_on(draft: Draft) -> BalanceResult | None:
    if not (trial := Trial.objects.filter(draft=draft).first()):
        return None
    trial.draft = draft
    return BalanceResult(trial, trial.digest != _digest(draft))


def begin(draft: Draft, games: int, preset: Preset = Preset.ORIGINAL) -> None:
    _require_testable(draft)
    fresh = {
        "preset": preset,
        "records": [],
        "red_held": [],
        "red_wins": 0,
        "position": "",
        "turns": 0,
    }
    Trial.objects.update_or_create(
        draft=draft, defaults={"digest": _digest(draft), "games": games} | fresh
    )


def stop(draft: Draft) -> None:
    """Keep the games that are finished."""
    if verdict := verdict_on(draft):
        Trial.objects.filter(draft=draft).update(games=verdict.played)


def play_on(draft: Draft) -> None:
    """One slice, under no lock. If two requests play the same turns, only one is counted."""
    verdict = verdict_on(draft)
    if not verdict or not verdict.running:
        return
    _require_testable(draft)
    trial, until = verdict.trial, monotonic() + SLICE_SECONDS
    unchanged = Trial.objects.filter(
        pk=trial.pk, digest=trial.digest, preset=trial.preset, turns=trial.turns
    )
    scenario, position = scenario_tested(draft, trial), None
    records = [ScoredGame(**each) for each in trial.records]
    if trial.position and records:
        stored = json.loads(trial.position)
        position = read_record(scenario.opening.board, stored, scenario.rules)[0].position
    while verdict.running:
        if not position:
            records.append(ScoredGame(points=0))
        commanders = dict.fromkeys(Side, joint_orders)
        turn = next(turns(scenario, commanders, f"balance/{verdict.played + 1}", position))
        records[-1].note(scenario, turn)
        trial.turns, position = trial.turns + 1, None if turn.winner else turn.position
        if turn.winner:
            trial.red_held.append(len(records[-1].red_holds))
            trial.red_wins += turn.winner is Side.RED
        if monotonic() >= until:
            break
    unchanged.update(
        turns=trial.turns,
        red_held=trial.red_held,
        red_wins=trial.red_wins,
        records=[asdict(each) for each in records],
        position=json.dumps(write_record(Moved(position), ())) if position else "",
    )


def scenario_tested(draft: Draft, trial: Trial) -> Scenario:
    """Of a test that is not stale."""
    return _with_preset(draft.current.text, Preset(trial.preset))


@memoized(lambda scenario: 200_000 + 2000 * len(scenario.opening.units))
def _with_preset(text: str, preset: Preset) -> Scenario:
    return read_scenario(with_preset(json.loads(text), preset))


def _require_testable(draft: Draft) -> None:
    scenario = playable(draft)
    if not scenario:
        raise Refused("The computer cannot play a scenario with problems. Put them right first.")
    board = scenario.opening.board
    for size, most, things in (
        (len(board.graph), MOST_HEXES, scenario.terms.many),
        (len(scenario.opening.units), MOST_UNITS, "units"),
        (scenario.victory.last_turn, MOST_TURNS, "turns"),
    ):
        if size > most:
            raise Refused(
                f"The quick test takes at most {most:,} {things}, and this has {size:,}. "
                "Download the file and run “fulda simulate” on it instead."
            )


def _digest(draft: Draft) -> str:
    return sha256(draft.current.text.encode()).hexdigest()
