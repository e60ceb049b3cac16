"""DCS World, with the Combined Arms module."""

from wargame.tactical.games.dcs.vehicles import ARTILLERY, UNIT_TYPES
from wargame.tactical.games.game import TacticalGame

GAME = TacticalGame(
    "dcs",
    "DCS World",
    ".miz",
    unit_types=UNIT_TYPES,
    support_types=tuple(ARTILLERY.values()),
)
