"""What a scenario says of each nation, and what play changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wargame.rulebook.forces.units import DIVISION, Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.nationhood import FormationId, NationId, OpensBorders
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Nation:
    id: NationId = field(metadata={"meaning": "Its id, which no other nation has."})
    name: str = field(metadata={"meaning": "What it is called."})
    ground: tuple[Place, ...] = setting((), "Its home ground.")
    capital: Place | None = setting(None, "Its capital. With none, it cannot be conquered.")
    strongholds: tuple[Place, ...] = setting(
        (), "The places that must fall as well as its capital before it surrenders."
    )
    side: Side | None = setting(None, "The side on which it begins the war. With none, a neutral.")
    government: FormationId | None = setting(
        None, "For a major nation, the id of the formation with no units that is its government."
    )
    formations: tuple[FormationId, ...] = setting((), "The ids of the formations of its forces.")
    enters: int | None = setting(
        None, "The turn by which a neutral major nation has entered the war.", least=2, most=1000
    )
    joins_red: FormationId | None = setting(
        None, "The formation that a minor nation's army joins if it sides with red."
    )
    joins_blue: FormationId | None = setting(None, "The same, if it sides with blue.")
    color: str | None = setting(None, "The tint of its ground and counters, such as #7a8a4a.")

    def joins(self, side: Side) -> str | None:
        return self.joins_red if side is Side.RED else self.joins_blue


@dataclass(frozen=True)
class Levy:
    """A unit that a neutral raises when it enters the war (NA6)."""

    nation: NationId = field(metadata={"meaning": "The id of the neutral that raises it."})
    name: str = field(metadata={"meaning": "The unit's name."})
    hex: Place = field(metadata={"meaning": "Where it stands, on its nation's ground."})
    equipment: Mapping[str, int] = setting({}, "What it holds, by type.", least=1)
    kind: Kind = setting(DIVISION, "Its kind.")
    label: str | None = setting(None, "What its counter says. By default, its nation's id.")
    arm: str = setting("infantry", "The arm on its counter.")
    size: str = setting("division", "The size on its counter.")


@dataclass(frozen=True)
class Standings(OpensBorders):
    joined: Mapping[NationId, Side] = setting(
        {}, "The side that each nation has joined since the start.", Visible.TO_ALL
    )
    conquered: tuple[NationId, ...] = setting((), "Those that have surrendered.", Visible.TO_ALL)
    units: Mapping[str, NationId] = setting(
        {},
        "The nation of each unit that is not of its formation's nation.",
        Visible.BY_UNIT,
        of_units=True,
    )
    conquests: Mapping[Side, Mapping[Place, NationId]] = setting(
        {},
        "With takers_keep: by side, the nation that has each place of others' ground.",
        Visible.BY_SIDE,
        Visible.TO_ALL,
    )

    @property
    def opened(self) -> frozenset[str]:
        return frozenset(self.joined)
