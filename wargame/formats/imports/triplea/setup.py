"""What all the converters of one game share."""

from collections.abc import Iterable
from functools import cached_property

from wargame.formats.areas.properties import legal_names
from wargame.formats.imports.triplea.files.attachments import TERRITORY
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import whole
from wargame.formats.imports.triplea.forces.pieces import pieces_of
from wargame.formats.imports.triplea.forces.prices import Market
from wargame.formats.imports.triplea.forces.sides import Sides
from wargame.formats.imports.triplea.ground.terrain import impassable_land, terrains_of
from wargame.formats.spreadsheets.naming import hashed, slug

LONGEST_STEM = 24


class Setup:
    """`areas` has Fulda's name for each territory, and `ids` its id for each player."""

    def __init__(self, game: Game, sides: Sides) -> None:
        self.game, self.sides = game, sides
        changes: list[str] = []
        names = list(game.territories)
        self.areas = dict(zip(names, legal_names(names, changes), strict=True))
        game.notes += [f"{note[0].upper()}{note[1:]}." for note in changes]
        self.pieces = pieces_of(game)
        self.market = Market(game, self.pieces)
        for player in sides.of:
            for offer in self.market.at_first(player).values():
                self.market.sell(player, offer)
        self.impassable = dict.fromkeys(impassable_land(game))
        self.terrains = terrains_of(game, self.pieces, self.impassable)
        self._ids: set[str] = set()
        self.ids = {player: self.new_id(player) for player in sides.of}
        self.owners = {
            territory: owner
            for territory, owner in game.owners.items()
            if territory not in game.water and territory not in self.impassable
        }
        self.holders = dict(self.owners)
        """The owners, once the triggers that open the game have fired."""

    def new_id(self, name: str, longest: int = LONGEST_STEM) -> str:
        """Unlike that of any other nation, formation or unit."""
        id = slug(name)[:longest].strip("-")
        if not id or id in self._ids:
            id = hashed(id, str(len(self._ids)), name)
        self._ids.add(id)
        return id

    def named(self, territories: Iterable[str]) -> list[str]:
        return [self.areas[each] for each in territories]

    def worth(self, territory: str) -> int:
        """For telling which is the chief of several."""
        options = self.game.options(TERRITORY, territory)
        is_a_city = options.peek("victoryCity").casefold() not in ("", "0", "false")
        return (whole(options.peek("production")) or 0) + 100 * is_a_city

    @cached_property
    def multiplier(self) -> int:
        """Of all that is earned, but not of prices."""
        return self.game.properties.number("Multiply PUs", 1, 1, 1_000)

    @cached_property
    def die(self) -> int:
        for tag in self.game.root.seek("diceSides"):
            if 2 <= (sides := whole(tag.peek("value")) or 6) <= 20:
                tag.take("value")
            return max(sides, 2)
        return 6


def title_of(player: str) -> str:
    return " ".join(player.replace("_", " ").split())[:80] or "Nation"
