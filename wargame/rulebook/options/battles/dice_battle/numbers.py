"""The numbers of the dice battle. `sea` and `air` hand their fights to a resolver that has them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.combat.resolver import Resolver
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, FOREST, FORESTED_HILLS, MOUNTAINS, Terrain
from wargame.rulebook.options.battles.dice_battle.units import (
    LAND_UNITS,
    SUPPORT,
    SUPPRESSION,
    Effect,
    TerrainEffect,
    Values,
)
from wargame.rulebook.rules.rule_option import setting


@dataclass(frozen=True)
class DiceNumbers(Resolver):
    rounds: int = setting(7, "The most rounds of a land battle, or 0 for no limit.", most=100)
    sea_rounds: int = setting(5, "The most rounds of a sea battle, or 0 for no limit.", most=100)
    air_rounds: int = setting(3, "The most rounds of a dogfight, or 0 for no limit.", most=100)
    die: int = setting(6, "The sides of a die.", least=2, most=20)
    units: Mapping[str, Values] = setting(LAND_UNITS, "The values of each type of equipment.")
    plants: Mapping[str, int] = setting(
        {}, "The defense value of each type of plant that fights beside its garrison.", most=20
    )
    support: tuple[Effect, ...] = setting(SUPPORT, "What raises the values of friends.")
    suppression: tuple[Effect, ...] = setting(SUPPRESSION, "What lowers the enemy's values.")
    terrain: tuple[TerrainEffect, ...] = setting((), "What terrain does to types, besides `rough`.")
    rough: tuple[Terrain, ...] = setting(
        (FOREST, FORESTED_HILLS, MOUNTAINS, CITY),
        "The terrain that hinders attackers and gives cover.",
    )
    hindered_from: int = setting(2, "The least attack value that the ground hinders.", most=20)
    rough_penalty: int = setting(1, "What rough terrain takes from such a value.", most=20)
    river_penalty: int = setting(1, "What a river takes from such a value.", most=20)
    marine_bonus: int = setting(1, "What marines add to an attack across a river.", most=20)
    cover_bonus: int = setting(1, "What cover adds to the defense of those who take it.", most=20)
    other: Values = setting(Values(), "The values of unlisted equipment.")
    other_worth: int = setting(1000, "The list price that makes one such piece.", least=1)
    keep_a_land_piece: bool = setting(
        False, "Whether an attack loses its aircraft before its last land piece."
    )
    intercept_strikes: bool = setting(True, "Whether a dogfight comes before a strike or a battle.")
    intercept_bombing: bool = setting(True, "Whether a dogfight comes before a bombing raid.")
    scramble_to_land: bool = setting(True, "Whether aircraft scramble to land as well as to sea.")

    def values_of(self, item: str) -> Values:
        return self.units.get(item, self.other)

    def types_in(self, unit: Unit) -> Iterator[Values]:
        return (self.values_of(item) for item, count in unit.equipment.items() if count)

    def scramble_of(self, wing: Unit) -> int:
        """How far any of it scrambles."""
        return max((each.scramble for each in self.types_in(wing)), default=0)

    def scramblers(self, wing: Unit, distance: int) -> Holdings:
        held = wing.equipment.items()
        return {item: n for item, n in held if self.values_of(item).scramble >= distance}

    def rounds_in(self, domain: Domain) -> int:
        by_domain = {Domain.SEA: self.sea_rounds, Domain.AIR: self.air_rounds}
        return by_domain.get(domain, self.rounds)

    def effects_of(self, land: Geography, place: Place) -> list[TerrainEffect]:
        """DB5. A terrain with no rows has those of the one that it is like."""
        own = [row for row in self.terrain if row.terrain == land.terrain_of(place)]
        return own or [row for row in self.terrain if row.terrain == land.like(place)]
