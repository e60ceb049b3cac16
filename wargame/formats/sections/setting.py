"""The keys that set the scene: `game`, `names` and `sides`. None changes how a turn resolves."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictStr

from wargame.formats.fields import (
    Color,
    KindName,
    Name,
    Positive,
    Section,
    TerrainName,
    Text,
    described,
    validated,
)
from wargame.formats.json_text import load
from wargame.formats.sections.missions import MissionsSection
from wargame.rulebook.forces.units import ACR, HQ, RECON, Kind
from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.scenario.definition import Honorific, Names
from wargame.rulebook.scenario.game import Game
from wargame.rulebook.scenario.missions import MissionNumbers
from wargame.rulebook.sides import Side

PLAIN_KINDS = {ACR: "cavalry unit", RECON: "recon unit", HQ: "HQ"}
Word = Annotated[Name, Field(max_length=40)]


class GameSection(Section):
    name: Name
    mission_extension: Annotated[
        StrictStr,
        Field(pattern=r"^(\.[a-z0-9]{1,12})?$"),
        described("a dot and up to 12 lower-case letters or digits, such as .sce"),
    ] = ""
    group: Word = "platoon"
    group_size: Annotated[Positive, Field(le=100)] = 4
    support: dict[Literal["deliberate_attack", "deliberate_defense", "in_column"], Text] = {}
    hosting: Text = ""
    notice: Text = ""


class NamesSection(Section):
    kinds: dict[KindName, Word] = {}
    terrain: dict[TerrainName, Word] = {}
    highway: Word | None = None


class HonorificSection(Section):
    title: Name | None = None
    victories: Positive = 3


class SideSection(Section):
    name: Name
    color: Color | None = None
    honorific: HonorificSection | None = None


class Setting(Section):
    """What a scenario's own keys are laid over."""

    game: GameSection
    names: NamesSection = Field(default_factory=NamesSection)
    honorifics: dict[Side, HonorificSection] = {}
    missions: MissionsSection = Field(default_factory=MissionsSection)

    def the_game(self) -> Game:
        return Game(**dict(self.game))

    def missions_with(self, own: MissionsSection) -> MissionNumbers:
        return own.numbers(self.missions, self.game.group_size)

    def names_with(
        self, own: NamesSection, kinds: Iterable[Kind], terrains: Iterable[Terrain]
    ) -> Names:
        plain = {kind: kind.replace("_", " ") for kind in kinds} | PLAIN_KINDS
        return Names(
            plain | self.names.kinds | own.kinds,
            {each: each.replace("_", " ") for each in terrains} | self.names.terrain | own.terrain,
            own.highway or self.names.highway or "main road",
        )

    def honorifics_with(self, sides: dict[Side, SideSection]) -> dict[Side, Honorific]:
        """A null takes away the setting's honorific, and one with no title borrows its title."""
        usual = next((each.title for each in self.honorifics.values()), None) or "Veteran"
        own = {
            s: each.honorific for s, each in sides.items() if "honorific" in each.model_fields_set
        }
        return {
            side: Honorific(each.title or usual, each.victories)
            for side, each in (self.honorifics | own).items()
            if each
        }


def setting_for(game: GameSection | None) -> Setting:
    """A scenario that names its own game inherits nothing."""
    return Setting(game=game) if game else _standard_setting()


@cache
def _standard_setting() -> Setting:
    return validated(Setting, load(Path(__file__).with_name("standard_setting.json")))
