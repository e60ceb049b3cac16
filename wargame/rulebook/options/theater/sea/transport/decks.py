"""Wings on carriers (NV15). A wing stands in the water, on the decks that its side has there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from wargame.rulebook.forces.units import Domain, Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.holds import Holds, bulk, fits, stowed
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table


class Decks:
    """The carriers on a table, as they stood when it was made."""

    def __init__(self, table: Table) -> None:
        sea = table.rules.option(SeaNumbers)
        self.navies = Navies(sea, table) if sea else None
        self.costs = sea.cargo if sea else {}
        self.carriers: dict[tuple[Side, Place], list[Unit]] = defaultdict(list)
        self._types = (
            {item: ship.deck for item, ship in sea.ships.items() if ship.deck} if sea else {}
        )
        for ship in table.afield(Domain.SEA) if self._types else ():
            if not self._types.keys().isdisjoint(ship.equipment):
                self.carriers[ship.side, table.hex_of(ship.id)].append(ship)

    def of(self, ships: Iterable[Unit]) -> list[Holds]:
        afloat = pooled(ship.equipment for ship in ships)
        return [Holds(n, self._types[item]) for item, n in afloat.items() if item in self._types]

    def at(self, side: Side, place: Place) -> list[Holds]:
        return self.of(self.carriers.get((side, place), ()))

    def have_room(self, place: Place, others: Iterable[Unit], wing: Unit) -> bool:
        """For a wing, beside the others that are there."""
        aircraft = pooled(each.equipment for each in (*others, wing))
        return fits(self.at(wing.side, place), self.costs, aircraft)

    def part_with_room(self, place: Place, others: Iterable[Unit], wing: Unit) -> Holdings:
        """Those of its aircraft that fit there after the others'."""
        first = pooled(each.equipment for each in others)
        kept = stowed(self.at(wing.side, place), self.costs, pooled([first, wing.equipment]))
        left = {item: kept.get(item, 0) - first.get(item, 0) for item in wing.equipment}
        return {item: count for item, count in left.items() if count > 0}

    def in_reach(self, wing: Unit) -> set[Place]:
        """The water where a carrier that could take this wing can be once the ships have sailed."""
        places = set[Place]()
        if self.navies and self.costs.keys() >= wing.equipment.keys():
            for (side, place), ships in self.carriers.items():
                for ship in filter(self.navies.is_afloat, ships) if side is wing.side else ():
                    places.update((place,), self.navies.reach(ship))
        return places


@contextmanager
def wings_following(navies: Navies, before: Table | None = None) -> Iterator[None]:
    """Wings go with the carriers that move meanwhile, or that have moved since `before`."""
    was = Decks(before or navies.table)
    yield
    table, wings = navies.table, defaultdict(list)
    for wing in table.afield(Domain.AIR) if was.carriers else ():
        wings[wing.side, table.hex_of(wing.id)].append(wing)
    for start, ships in was.carriers.items():
        groups = defaultdict(list)
        for ship in (table.units[each.id] for each in ships):
            if ship.hex:
                groups[ship.hex].append(ship)
        if groups.keys() - {start[1]}:
            _share_out(navies, was, wings[start], groups)


def _share_out(
    navies: Navies, decks: Decks, wings: list[Unit], groups: Mapping[Place, list[Unit]]
) -> None:
    """Each goes where there is room: with its own formation if it can, and else with the most."""
    taken: dict[Place, Holdings] = {place: {} for place in groups}
    for wing in sorted(wings, key=lambda each: -bulk(decks.costs, each.equipment)):
        choices = {}
        for place, ships in groups.items():
            holds, aircraft = decks.of(ships), pooled([taken[place], wing.equipment])
            choices[place] = (
                fits(holds, decks.costs, aircraft),
                any(ship.formation == wing.formation for ship in ships),
                sum(each.number * each.capacity for each in holds) - bulk(decks.costs, aircraft),
            )
        place = max(choices, key=choices.__getitem__)
        taken[place] = pooled([taken[place], wing.equipment])
        if place != wing.hex:
            navies.tell("NV15", wing, "flew_along", to=place)
            navies.table.change(wing.id, hex=place)
