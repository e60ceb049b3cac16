"""The fields of research, a head's part in it, and what each side has found."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side


class Weapon(StrEnum):
    """A field of research."""

    ROCKET_LAUNCHERS = auto()
    BAZOOKAS = auto()
    RADAR = auto()
    SONAR = auto()
    ROCKETS = auto()
    JETS = auto()
    ANTI_TANK_GUNS = auto()
    HEAVY_TANKS = auto()

    @property
    def words(self) -> str:
        return self.replace("anti_", "anti-").replace("_", " ")


HIGHEST_LEVELS = {
    Weapon.ROCKET_LAUNCHERS: 3,
    Weapon.BAZOOKAS: 3,
    Weapon.RADAR: 2,
    Weapon.SONAR: 3,
    Weapon.ROCKETS: 7,
    Weapon.JETS: 5,
    Weapon.ANTI_TANK_GUNS: 5,
    Weapon.HEAVY_TANKS: 5,
}
MOST_LEVELS = 20


@dataclass(frozen=True)
class Effort:
    """A row of the table of chances."""

    points: int = setting(1, "The least points that a side has on a field.", least=1, most=100)
    percent: int = setting(0, "Its chance of a new level.", most=100)


EFFORTS = (Effort(1, 7), Effort(3, 14), Effort(6, 20), Effort(10, 27))


@dataclass(frozen=True)
class Program:
    """A national sheet's part. It stands until another takes its place."""

    points: Mapping[Weapon, int] = setting({}, "The research points on each field.", most=100)


@dataclass(frozen=True)
class Discoveries:
    programs: Mapping[FormationId, Program] = setting(
        {}, "Each government's research points.", Visible.NATIONAL
    )
    levels: Mapping[Side, Mapping[Weapon, int]] = setting(
        {}, "The levels that each side has reached in play.", Visible.NATIONAL, most=MOST_LEVELS
    )
    estimates: Mapping[Side, Mapping[Weapon, int]] = setting(
        {},
        "The same as everyone knows them, rounded down.",
        Visible.TO_ALL,
        Visible.TO_ALL,
        most=MOST_LEVELS,
    )
    in_battle: Mapping[str, int] = setting(
        {}, "The efficiency that research gives each unit now in a battle.", Visible.BY_UNIT
    )
    disrupted: tuple[Place, ...] = setting(
        (), "The places whose defenders rocket launchers have just disrupted.", Visible.BY_HEX
    )
