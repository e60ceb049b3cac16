"""Steel Beasts. Its missions are built by hand from the sheet, and its losses read from a table."""

from wargame.tactical.games.game import TacticalGame

GAME = TacticalGame("steel-beasts", "Steel Beasts", ".sce")
