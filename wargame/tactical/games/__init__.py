"""The tactical games. Each is a module with a `GAME`, which writes missions or reads losses."""

from collections import defaultdict

from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.tactical.games import dcs, steel_beasts
from wargame.tactical.games.game import TacticalGame
from wargame.tactical.games.unit_types import match_types

GAMES = {game.key: game for game in (steel_beasts.GAME, dcs.GAME)}
READERS = tuple(reader for game in GAMES.values() for reader in game.readers)
WITH_FILES = {key: game for key, game in GAMES.items() if game.writer or game.readers}
"""Those with files that Fulda writes or reads. They are offered with every scenario."""
OWN = "own"
"""The key of a scenario's game that has no module."""


def games_for(scenario: Scenario) -> dict[str, TacticalGame]:
    """The games in which a scenario's battles can be played, by key, with its own first."""
    named = scenario.game
    known = (game for game in GAMES.values() if game.name.casefold() == named.name.casefold())
    own = next(known, TacticalGame(OWN, named.name, named.mission_extension))
    return {own.key: own} | WITH_FILES


def names_in_logs(game: TacticalGame, rules: Rules, force: TacticalForce) -> dict[str, str | None]:
    """What a log of a generated mission may call a side's units, and their names in its report.

    None is for what does not count, such as the artillery.
    """
    meanings: dict[str, set[str | None]] = defaultdict(set)
    for reported, match in match_types(game.unit_types, rules, force).items():
        for name in match.type.names:
            meanings[name].add(reported)
    for support in game.support_types:
        for name in support.names:
            meanings[name].add(None)
    return {name: meant.pop() for name, meant in meanings.items() if len(meant) == 1}
