"""The dice battle's land units, and what they do for and to one another."""

from dataclasses import dataclass

from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Values:
    """A row of the table of land units."""

    attack: int = setting(2, "It hits on this or less. With 0, it joins no attack.", most=20)
    defense: int = setting(2, "It hits on this or less when it defends.", most=20)
    hits: int = setting(1, "The hits that destroy it.", least=1, most=3)
    first_strike: bool = setting(False, "Whether it fires before the rest in each round.")
    takes_cover: bool = setting(False, "Whether it defends better in rough terrain and works.")
    marine: bool = setting(False, "Whether it attacks better across a river.")


@dataclass(frozen=True)
class Effect:
    """Support for friends, or suppression of enemies."""

    givers: tuple[str, ...] = setting((), "The types that give it.")
    receivers: tuple[str, ...] = setting((), "The types that it works on.")
    reach: int = setting(1, "How many pieces each giver works on.", most=100)
    attack: int = setting(0, "The change in their attack value.", most=20)
    defense: int = setting(0, "The change in their defense value.", most=20)
    sides: tuple[Side, ...] = setting(tuple(Side), "The sides that can give it.")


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
