"""The games that stored keys stand for."""

from collections.abc import Iterable

from wargame.rulebook.scenario.definition import Scenario
from wargame.tactical.games import games_for
from wargame.tactical.games.game import TacticalGame


def games_named(scenario: Scenario, keys: Iterable[str]) -> list[TacticalGame]:
    """Those that are known, or else the scenario's own game."""
    games = games_for(scenario)
    return [games[key] for key in keys if key in games] or [next(iter(games.values()))]
