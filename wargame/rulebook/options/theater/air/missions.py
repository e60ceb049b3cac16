"""What wings and paratroops can be ordered to do, and what the air war leaves in a position."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import Visible, setting


@dataclass(frozen=True)
class Strike:
    verb: ClassVar[str] = "Strike"
    hostile: ClassVar[bool] = True

    target: Place


@dataclass(frozen=True)
class Bomb:
    """The industry in a place (DB14)."""

    verb: ClassVar[str] = "Bomb industry"
    hostile: ClassVar[bool] = True

    target: Place


@dataclass(frozen=True)
class Rebase:
    verb: ClassVar[str] = "Rebase"

    target: Place


@dataclass(frozen=True)
class Prepare:
    verb: ClassVar[str] = "Prepare to drop"


@dataclass(frozen=True)
class Drop:
    """On empty ground, where the unit then stays."""

    verb: ClassVar[str] = "Drop"

    target: Place


@dataclass(frozen=True)
class AirAssault:
    """On the enemy, to open the way for an attack by land."""

    verb: ClassVar[str] = "Airborne assault"
    hostile: ClassVar[bool] = True

    target: Place


MISSIONS = (Strike, Bomb, Rebase, Prepare, Drop, AirAssault)


@dataclass(frozen=True)
class Skies:
    """The last three fields last only from the orders deadline to the end of the turn."""

    grounded: tuple[str, ...] = setting((), "The wings that do not intercept.", Visible.BY_UNIT)
    prepared: tuple[str, ...] = setting((), "The paratroops that can drop.", Visible.BY_UNIT)
    disrupted: Mapping[str, int] = setting(
        {}, "The percentage of its strength that each unit has lost.", Visible.BY_UNIT, most=99
    )
    bridged: tuple[Place, ...] = setting(
        (), "The hexes whose rivers paratroops have crossed.", Visible.BY_HEX
    )
    uncovered: tuple[Place, ...] = setting(
        (), "The hexes whose terrain paratroops have made useless.", Visible.BY_HEX
    )
