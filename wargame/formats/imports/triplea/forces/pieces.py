"""What each type of unit is to Fulda: a piece of some kind of stack, a plant, or neither."""

from collections.abc import Iterable
from typing import NamedTuple

from wargame.formats.imports.triplea.files.attachments import UNIT, Options
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import whole

ARMY, FORT, AIR, FLEET = "army", "fort", "air", "fleet"
PLANT, FIXTURE = "plant", "fixture"
"""A fixture neither fights nor builds, as a flag or an oil field."""
FREE = {"stacking": 0, "pays_to_attack": False, "digs": False}
KINDS = {
    ARMY: FREE,
    FORT: FREE | {"moves": False, "assaults": False},
    AIR: FREE | {"domain": "air"},
    FLEET: FREE | {"domain": "sea"},
}


class Piece(NamedTuple):
    name: str
    kind: str
    options: Options

    def value(self, option: str) -> int:
        """An option's number, or 0, without marking the option as taken."""
        return whole(self.options.peek(option)) or 0

    @property
    def is_a_gun(self) -> bool:
        return self.options.says("isAA") or self.options.says("isAAforCombatOnly")

    @property
    def is_a_submarine(self) -> bool:
        return self.options.says("isSub") or self.options.says("canMoveThroughEnemies")

    @property
    def arm(self) -> str:
        says, attack = self.options.says, self.value("attack")
        if self.kind == FLEET:
            if self.value("carrierCapacity") > 0:
                return "carrier"
            hauls = self.value("transportCapacity") > 0 and not attack
            return "submarine" if self.is_a_submarine else "transport" if hauls else "warship"
        arms = {
            "aircraft": self.kind == AIR,
            "air_defense": self.is_a_gun and not attack and not self.value("defense"),
            "engineer": self.kind == FORT,
            "armor": says("canBlitz"),
            "artillery": says("artillery") or says("isFirstStrike"),
            "motorized": self.value("movement") > 1,
        }
        return next((arm for arm, fits in arms.items() if fits), "infantry")


class Pieces(dict[str, Piece]):
    def of(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.values() if piece.kind in kinds]

    def those(self, names: Iterable[str], *kinds: str) -> list[str]:
        """By default, those that go in stacks."""
        return [name for name in names if self[name].kind in (kinds or KINDS)]


def pieces_of(game: Game) -> Pieces:
    typed = (Piece(name, "", game.options(UNIT, name)) for name in game.pieces)
    return Pieces({piece.name: piece._replace(kind=_kind(piece)) for piece in typed})


def _kind(piece: Piece) -> str:
    options, moves = piece.options, piece.value("movement") > 0
    sea, air = options.flag("isSea"), options.flag("isAir")
    if not (moves or sea or air) and any(map(options.says, ("isFactory", "canProduceUnits"))):
        options.take("isFactory", "canProduceUnits", "isInfrastructure", "movement")
        return PLANT
    fights = piece.is_a_gun or piece.value("attack") > 0 or piece.value("defense") > 0
    if not fights and (options.flag("isInfrastructure") or not options.options):
        return FIXTURE
    return FLEET if sea else AIR if air else ARMY if moves else FORT
