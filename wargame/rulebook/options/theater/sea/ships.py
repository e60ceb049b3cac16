"""What each type of ship can do, and a unit's ships taken together (NV2)."""

from dataclasses import dataclass

from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.options.theater.holds import Holds
from wargame.rulebook.rules.rule_option import setting


@dataclass(frozen=True)
class Ship:
    guns: int = setting(1, "The dice that it rolls in each round of a sea battle.", most=20)
    hull: int = setting(2, "The hits that sink it.", least=1, most=20)
    raid: int = setting(0, "The dice that it rolls against convoys.", most=20)
    bombard: int = setting(0, "The points that it adds to a shore bombardment.", most=20)
    lift: int = setting(0, "The land units that it carries.", most=20)
    speed: int = setting(1, "The zones that it sails in a turn.", least=1, most=20)
    capacity: int = setting(0, "Its room for land pieces, at their cost as cargo.", most=100)
    takes: tuple[str, ...] = setting((), "The land pieces that it may carry. With none, any.")
    deck: int = setting(0, "Its room for aircraft, at their cost as cargo.", most=100)
    submarine: bool = setting(False, "It always raids, is hard to spot, and slips past fleets.")
    hunter: bool = setting(False, "It stops submarines that would slip past.")
    harbor: bool = setting(False, "It is an artificial harbor, under tow.")


STANDARD_SHIPS = {
    "Carrier": Ship(guns=5, hull=3, raid=2, bombard=1),
    "Battleship": Ship(guns=4, hull=4, raid=2, bombard=1),
    "Cruiser": Ship(guns=2, hull=2, raid=1),
    "Destroyer": Ship(guns=1, hull=1, raid=1),
    "Submarine": Ship(guns=1, hull=1, raid=2, submarine=True),
    "Transport": Ship(guns=0, hull=2, lift=1),
    "Artificial harbor": Ship(guns=0, hull=2, harbor=True),
}
OTHER_SHIP = Ship()


@dataclass(frozen=True)
class Squadron:
    """A sea unit. Its `types` are in the order in which they sink, with how many it has."""

    unit: Unit
    types: tuple[tuple[str, Ship, int], ...]
    damage: int
    """The hits that it has taken and that have sunk nothing yet."""

    @property
    def hull(self) -> int:
        return sum(ship.hull * count for _, ship, count in self.types)

    @property
    def afloat(self) -> int:
        """The hits that would sink the rest of it."""
        return self.hull - self.damage

    @property
    def is_armed(self) -> bool:
        return any(ship.guns for _, ship, _ in self.types)

    @property
    def guns(self) -> int:
        """The damaged ship fires in proportion to the hull that it has left, rounded up."""
        if not self.types:
            return 0
        first = self.types[0][1]
        silenced = first.guns * self.damage // first.hull
        return sum(ship.guns * count for _, ship, count in self.types) - silenced

    @property
    def raid(self) -> int:
        return sum(ship.raid * count for _, ship, count in self.types)

    @property
    def bombard(self) -> int:
        return sum(ship.bombard * count for _, ship, count in self.types)

    @property
    def lift(self) -> int:
        return sum(ship.lift * count for _, ship, count in self.types)

    @property
    def speed(self) -> int:
        return min((ship.speed for _, ship, _ in self.types), default=0)

    @property
    def holds(self) -> list[Holds]:
        return [Holds(n, ship.capacity, ship.takes) for _, ship, n in self.types if ship.capacity]

    @property
    def deck(self) -> int:
        return sum(ship.deck * count for _, ship, count in self.types)

    @property
    def is_transport(self) -> bool:
        return any(ship.lift or ship.capacity for _, ship, _ in self.types)

    @property
    def hunts(self) -> bool:
        return any(ship.hunter for _, ship, _ in self.types)

    @property
    def is_submerged(self) -> bool:
        return all(ship.submarine for _, ship, _ in self.types)

    @property
    def can_seek_battle(self) -> bool:
        return self.is_armed and not self.is_submerged

    @property
    def harbor(self) -> str | None:
        """The type of the artificial harbor that it tows."""
        return next((item for item, ship, _ in self.types if ship.harbor), None)

    @property
    def holdings(self) -> Holdings:
        return {item: count for item, _, count in self.types}

    def hit(self) -> "Squadron":
        (item, ship, count), *rest = self.types
        if self.damage + 1 < ship.hull:
            return Squadron(self.unit, self.types, self.damage + 1)
        left = [(item, ship, count - 1)] * (count > 1)
        return Squadron(self.unit, (*left, *rest), 0)
