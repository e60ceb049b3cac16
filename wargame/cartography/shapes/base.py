"""`Shapes`: all that a drawing asks about where a map's places lie."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from typing import Generic, TypeVar

from wargame.cartography.geometry import Box, Point
from wargame.rulebook.map.places import Place

P = TypeVar("P", bound=Place)


class Shapes(ABC, Generic[P]):
    """Its paths are SVG path data, in the sheet's units."""

    @property
    @abstractmethod
    def box(self) -> Box:
        """The whole sheet."""

    @property
    def is_large(self) -> bool:
        """Whether it has too many places to be drawn whole in detail."""
        return False

    @property
    def lap(self) -> int:
        """The width of a sheet whose east edge meets its west edge. Otherwise 0."""
        return 0

    @abstractmethod
    def center(self, place: P) -> tuple[int, int]: ...

    def center_beside(self, place: P, point: Point) -> tuple[int, int]:
        """The center as reached from a point by the short way, which may lead off the sheet."""
        x, y = self.center(place)
        return (x + self.lap * round((point[0] - x) / self.lap) if self.lap else x), y

    def course(self, places: Iterable[P]) -> list[Point]:
        """From center to center without a break, and so off the sheet if it crosses the seam."""
        points: list[Point] = []
        for place in places:
            points.append(self.center_beside(place, points[-1]) if points else self.center(place))
        return points

    def repeated(self, line: Sequence[Point]) -> list[list[Point]]:
        """A line, and for one that leaves the sheet at the seam, the same entering it again."""
        laps = sorted({x // self.lap for x, _ in line}) if self.lap else [0]
        return [[(x - lap * self.lap, y) for x, y in line] for lap in laps]

    @abstractmethod
    def in_window(self, window: Box, margin: int) -> list[P]:
        """The places that a window or its margin shows."""

    @abstractmethod
    def nearest(self, point: Point) -> P:
        """The place under a point of the sheet, or else the nearest."""

    @abstractmethod
    def outline(self, place: P, inset: int) -> str:
        """The path around a place, so far inside its edge."""

    @abstractmethod
    def fill(self, places: Iterable[P]) -> str:
        """A path that fills some places."""

    @abstractmethod
    def fill_outside(self, places: Iterable[P]) -> str:
        """A path that fills the rest of the map."""

    @abstractmethod
    def far_fill(self, places: Iterable[P], *, outside: bool = False) -> tuple[str, str]:
        """Either of those, as coarsely as a distant view allows; and its transform."""

    @abstractmethod
    def patches(self, places: Collection[P], roughness: int) -> str:
        """A path that fills some places, with an edge that looks natural."""

    @abstractmethod
    def spots(self, places: Collection[P], pattern: Sequence[Point]) -> Iterator[list[Point]]:
        """Where a terrain's signs go, a few places at a time. `pattern` is for one hex."""

    @abstractmethod
    def rules(self, places: Set[P], *, faint: bool) -> str:
        """The lines between places and around them, as SVG. They may be left out if `faint`."""

    @abstractmethod
    def along(self, links: Iterable[tuple[P, P]]) -> list[list[Point]]:
        """The corners that a river or a border passes, as one list for each unbroken stretch."""

    @abstractmethod
    def front(self, own: Set[P], enemy: Set[P], *, toothed: bool) -> tuple[str, str]:
        """A side's edge of the front, in single strokes with its own ground on the right; and
        its teeth."""

    @abstractmethod
    def for_scripts(self) -> tuple[str, str]:
        """What `static/map/grid.js` needs: attributes for the map's root, and elements in it."""
