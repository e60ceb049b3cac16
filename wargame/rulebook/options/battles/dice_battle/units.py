"""The dice battle's types of piece, and what they do for and to one another."""

from dataclasses import dataclass, field

from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side

ANTI_AIR_DIE = 12


@dataclass(frozen=True)
class Values:
    """A row of the table of types. A piece's domain is that of its unit."""

    attack: int = setting(
        2, "It hits on this or less. With 0, a land piece joins no attack.", most=20
    )
    defense: int = setting(2, "It hits on this or less when it defends.", most=20)
    hits: int = setting(1, "The hits that destroy it.", least=1, most=10)
    first_strike: bool = setting(False, "Whether it fires before the rest in each round.")
    takes_cover: bool = setting(False, "Whether it defends better in rough terrain and works.")
    marine: bool = setting(False, "Whether it attacks better across a river.")
    attack_dice: int = setting(1, "The dice that it rolls when it attacks.", least=1, most=20)
    defense_dice: int = setting(1, "The dice that it rolls when it defends.", least=1, most=20)
    landing: int = setting(0, "The change in its attack value from the sea.", least=-20, most=20)
    bombard: int = setting(0, "It hits on this or less when it fires on a coast.", most=20)

    hits_aircraft: bool = setting(True, "Whether its attack and defense can hit aircraft.")
    cannot_hit: tuple[str, ...] = setting((), "The types that its attack and defense cannot hit.")
    cannot_be_hit_by: tuple[str, ...] = setting(
        (), "The types that cannot hit it unless an anti-submarine piece is with them."
    )
    evades: bool = setting(False, "Whether it can slip away from a battle, as a submarine does.")
    anti_submarine: bool = setting(False, "Whether it cancels enemy first strikes and evading.")
    suicide: bool = setting(False, "Whether it is used up by one round of attack, or one raid.")
    falls_last: bool = setting(False, "Whether it is a casualty only after all the rest.")
    never_falls: bool = setting(
        False, "Whether it is never a casualty, as an anti-aircraft gun. It is lost with the rest."
    )

    anti_air: int = setting(0, "In twelfths, its chance to hit an aircraft in defense.", most=12)
    anti_air_attack: int = setting(0, "The same, when its own side attacks.", most=12)
    anti_air_shots: int = setting(
        1, "Such shots in a round. With 0, its side has one at each aircraft.", most=20
    )
    anti_air_rounds: int = setting(1, "The rounds in which it fires them, or 0 for all.", most=100)

    air_attack: int = setting(0, "It hits on this or less in a dogfight on a raid.", most=20)
    air_defense: int = setting(0, "It hits on this or less when it intercepts.", most=20)
    intercepts: bool = setting(False, "Whether it rises against a raid on its base.")
    escorts: bool = setting(False, "Whether it can fly with a bombing raid that it cannot bomb in.")
    scramble: int = setting(0, "How far from its base it flies to a fight, unordered.", most=20)
    outruns: bool = setting(False, "Whether it is left out of dogfights, as a rocket is.")
    bombing_die: int = setting(0, "The sides of its die against industry, or 0 for none.", most=100)
    bombing_bonus: int = setting(0, "What is added to that die.", least=-100, most=100)


@dataclass(frozen=True)
class Effect:
    """Support for friends, or suppression of enemies."""

    givers: tuple[str, ...] = setting((), "The types that give it.")
    receivers: tuple[str, ...] = setting((), "The types that it works on.")
    reach: int = setting(1, "How many pieces each giver works on.", most=100)
    attack: int = setting(0, "The change in their attack value.", most=20)
    defense: int = setting(0, "The change in their defense value.", most=20)
    sides: tuple[Side, ...] = setting(tuple(Side), "The sides that can give it.")
    nations: tuple[NationId, ...] = setting((), "The nations that can give it. With none, all.")
    dogfight: bool = setting(False, "Whether it works in dogfights, and so in no other battle.")
    group: str | None = setting(None, "A piece has only one of the effects that share this name.")


@dataclass(frozen=True)
class TerrainEffect:
    terrain: Terrain = field(metadata={"meaning": "The terrain that is fought for."})
    types: tuple[str, ...] = setting((), "The types that it works on.")
    attack: int = setting(0, "The change in their attack value.", least=-20, most=20)
    defense: int = setting(0, "The change in their defense value.", least=-20, most=20)


LAND_UNITS = {
    "HQ-Army": Values(4, 4),
    "Inf-Conscript": Values(1, 1, takes_cover=True),
    "Inf-Trained": Values(1, 2, takes_cover=True),
    "Inf-Elite": Values(1, 2, takes_cover=True, marine=True),
    "Inf-Motorized": Values(1, 2, takes_cover=True),
    "Armor-Lgt": Values(2, 2),
    "Armor-Med": Values(3, 3),
    "Armor-Hvy": Values(4, 4, hits=2),
    "Armor-Inf": Values(3, 3, hits=2),
    "Artillery": Values(2, 2, first_strike=True),
    "Anti-Tank": Values(1, 2, takes_cover=True),
    "Bunker": Values(0, 2, hits=2),
}

ARMOR = ("Armor-Lgt", "Armor-Med", "Armor-Hvy", "Armor-Inf")
REGULARS = ("Inf-Trained", "Inf-Elite", "Inf-Motorized", "Anti-Tank")
COMMANDED = ("Inf-Conscript", *REGULARS, *ARMOR, "Artillery")

SUPPORT = (
    Effect(("HQ-Army",), COMMANDED, reach=5, attack=1, defense=1),
    Effect(("Artillery",), REGULARS, attack=1),
    Effect(ARMOR, ("Inf-Motorized",), attack=1),
)
SUPPRESSION = (
    Effect(("Artillery",), ("Bunker",), defense=1),
    Effect(("Anti-Tank",), (*ARMOR, "Inf-Motorized"), attack=1),
)
