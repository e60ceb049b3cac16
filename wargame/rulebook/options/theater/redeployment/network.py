"""The ground over which a side can redeploy."""

from functools import cached_property, reduce
from operator import or_
from weakref import WeakKeyDictionary

from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import SupplyLines, Traced
from wargame.rulebook.state.table import Table


class Network:
    """Of one position. Answers are kept, since an order sheet asks about hundreds of places."""

    def __init__(self, position: Position, earlier: list[Traced] | None = None) -> None:
        self._position, self._board, self._control = position, position.board, position.control
        self._lines = SupplyLines(position.board, position.control, earlier=earlier)
        self._within: dict[tuple[Place, int], PlaceSet] = {}

    def within(self, start: Place, steps: int) -> PlaceSet:
        """What a chain of so many places, all held by the start's side, can reach."""
        if (start, steps) not in self._within:
            region = self._lines.region(start)
            found = first = self._board.nowhere.plus([start])
            for _ in range(steps):
                found = found.grown() & region
            self._within[start, steps] = found - first
        return self._within[start, steps]

    def is_railhead(self, start: Place, place: Place) -> bool:
        """Whether a place is a city or a supply source with a line to the start, overland."""
        sources = self._board.sources.get(self._control[start], ())
        is_city = place in sources or self._board.geography.like(place) == CITY
        return is_city and place in self._lines.region(start)

    def railheads(self, start: Place) -> list[Place]:
        places = {*self._cities, *self._board.sources.get(self._control[start], ())}
        return sorted(filter(self._lines.region(start).__contains__, places - {start}))

    def sidings(self, side: Side, city: Place) -> list[Place]:
        """Where a unit from the reserve may be put down: the city, and then the land around it."""
        zone = self._position.surroundings[side.enemy]
        places = (city, *self._board.neighbors(city))
        return [p for p in places if self._control.get(p) is side and p not in zone]

    def is_of_note(self, place: Place) -> bool:
        """Whether a place is near the front, or has a town, an objective or a unit."""
        return place in self._of_note

    @cached_property
    def _of_note(self) -> PlaceSet:
        board, held = self._board, self._lines.traced.held.values()
        land = ~board.nowhere.plus(board.water)
        front = reduce(or_, (own & board.beside(land - own) for own in held))
        known = *self._cities, *board.geography.town_in, *board.objectives, *self._position.stacks()
        return (front | board.beside(front)).plus(known)

    @cached_property
    def _cities(self) -> list[Place]:
        land = self._board.geography
        return [place for place in land.terrain if land.like(place) == CITY]


_AT_THE_START: WeakKeyDictionary[Table, Network] = WeakKeyDictionary()


def network_on(table: Table) -> Network:
    """As the table was set out. It is kept for as long as the table is."""
    if table not in _AT_THE_START:
        _AT_THE_START[table] = Network(table.start, table.traced)
    return _AT_THE_START[table]
