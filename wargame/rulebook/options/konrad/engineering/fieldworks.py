"""What engineers build, what it costs and does, and the order to build it (EN)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar

from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.state.groundworks import ChangesTheGround, Groundworks

MOST = 999


class Work(StrEnum):
    """The dearest first, which is the order in which a list is paid for."""

    PILLBOX = "pillbox"
    BRIDGE = "bridge"
    BUNKER = "bunker"
    TRENCH = "trench"
    MINEFIELD = "minefield"
    BLOCK = "block"


COVER = (Work.PILLBOX, Work.BUNKER, Work.TRENCH)
OBSTACLES = (Work.MINEFIELD, Work.BLOCK)
NOUNS = {
    Work.PILLBOX: ("pillbox", "pillboxes"),
    Work.BRIDGE: ("bridge level", "bridge levels"),
    Work.BUNKER: ("bunker", "bunkers"),
    Work.TRENCH: ("trench", "trenches"),
    Work.MINEFIELD: ("minefield level", "minefield levels"),
    Work.BLOCK: ("block", "blocks"),
}
LETTERS = dict(zip(Work, ("P", "Br", "B", "T", "M", "X"), strict=True))


class ByWork:
    """A number for each kind of work, in a field of its name."""

    def __getitem__(self, work: str) -> int:
        return self.by_work[work]

    @property
    def by_work(self) -> Mapping[str, int]:
        return vars(self)


@dataclass(frozen=True)
class Prices(ByWork):
    trench: int = setting(1, "Points for a trench.", least=1)
    bunker: int = setting(3, "Points for a bunker.", least=1)
    pillbox: int = setting(6, "Points for a pillbox.", least=1)
    minefield: int = setting(1, "Points for a level of a minefield.", least=1)
    block: int = setting(1, "Points for a block.", least=1)
    bridge: int = setting(6, "Points for a level of a bridge over one hex of water.", least=1)


@dataclass(frozen=True)
class Effects(ByWork):
    trench: int = setting(2, "The percent that a trench adds to defenders.", most=100)
    bunker: int = setting(7, "The percent that a bunker adds to defenders.", most=100)
    pillbox: int = setting(15, "The percent that a pillbox adds to defenders.", most=100)
    minefield: int = setting(2, "The percent that a level of mines takes from attackers.", most=100)
    block: int = setting(2, "The percent that a block takes from attackers.", most=100)
    bridge: int = setting(10, "The percent that a level adds to an attack over a river.", most=100)


@dataclass(frozen=True)
class Fieldworks(ByWork):
    trench: int = setting(0, "Trenches.", Visible.TO_ALL, most=MOST)
    bunker: int = setting(0, "Bunkers.", Visible.TO_ALL, most=MOST)
    pillbox: int = setting(0, "Pillboxes.", Visible.TO_ALL, most=MOST)
    minefield: int = setting(0, "Levels of minefield.", Visible.TO_ALL, most=MOST)
    block: int = setting(0, "Blocks.", Visible.TO_ALL, most=MOST)
    bridge: int = setting(0, "Levels of bridge.", Visible.TO_ALL, most=MOST)

    def __bool__(self) -> bool:
        return any(self.counts())

    def __str__(self) -> str:
        return ", ".join(f"{count} {NOUNS[work][count > 1]}" for work, count in self.counts())

    def counts(self) -> Iterator[tuple[Work, int]]:
        return ((work, self[work]) for work in Work if self[work])

    def plus(self, work: Work, count: int) -> "Fieldworks":
        return replace(self, **{work.value: self[work] + count})


@dataclass(frozen=True)
class Labor:
    """A unit with this order defends its hex, and spends its engineer points there."""

    verb: ClassVar[str] = "Engineer work"

    build: Fieldworks = setting(Fieldworks(), "What to build.")
    remove: Fieldworks = setting(Fieldworks(), "What to remove, first.")
    if_attacked: bool = setting(False, "Do it only if the unit is attacked this turn.")
    road: bool = setting(False, "Build a road.")
    clear: bool = setting(False, "Clear the woods.")

    def __str__(self) -> str:
        lists = (("remove", self.remove), ("build", self.build))
        parts = [f"{verb} {works}" for verb, works in lists if works]
        parts += ["build a road"] * self.road + ["clear the woods"] * self.clear
        asked = "; ".join(parts) or "nothing"
        return f"if attacked, {asked}" if self.if_attacked else asked


@dataclass(frozen=True)
class Engineered(ChangesTheGround):
    points: Mapping[str, int] = setting(
        {}, "The engineer points that each unit has saved.", Visible.BY_UNIT, adds_up=True
    )
    built: Mapping[Place, Fieldworks] = setting({}, "The fieldworks in each hex.", Visible.BY_HEX)
    improved: tuple[str, ...] = setting(
        (), "The units in improved positions for this battle.", Visible.BY_UNIT
    )

    resting: tuple[str, ...] = setting(
        (), "The units that are to rest, and not defend.", Visible.BY_UNIT, of_units=True
    )
    rested: tuple[str, ...] = setting(
        (), "Those of them that have stayed in place this turn.", Visible.BY_UNIT, of_units=True
    )
    bridged: tuple[Place, ...] = setting((), "The hexes whose bridges are open.", Visible.TO_ALL)
    roads: tuple[Place, ...] = setting((), "The hexes with engineers' roads.", Visible.TO_ALL)
    cleared: tuple[Place, ...] = setting((), "The hexes cleared of woods.", Visible.TO_ALL)

    @property
    def groundworks(self) -> Groundworks:
        return Groundworks(*map(frozenset, (self.bridged, self.roads, self.cleared)))

    def at(self, hex: Place | None) -> Fieldworks:
        return self.built.get(hex, Fieldworks()) if hex else Fieldworks()
