"""The pieces that have no errand yet, and the splits and orders that the errands come to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.tasks import Embark


@dataclass(eq=False)
class Lot:
    """So many like shares of a stack. A share is one piece, or several that cannot be parted."""

    share: Unit
    """The stack, as it would be with one share alone."""
    place: Place
    left: int
    price: int
    laden: bool = False


@dataclass(eq=False)
class Errand:
    stack: str
    order: Order
    aboard: "Errand | None" = None
    """That of the ships which its pieces are to board."""
    pieces: Counter[str] = field(default_factory=Counter)
    laden: bool = False
    """Cargo stays with the stack's own id, so its ships must too."""


class Room:
    """What the side will have in each place, against the stacking limits."""

    def __init__(self, muster: Muster) -> None:
        self._limits = {Domain.LAND: muster.table.limits}
        self._craft = muster.table.rules.craft_limits
        self._used: dict[Place, Counter[tuple[bool, int]]] = defaultdict(Counter)
        self._sizes: dict[object, list[tuple[tuple[bool, int], int, int]]] = {}

    def add(self, place: Place, unit: Unit, times: int = 1) -> None:
        for limit, size, _ in self._counts(unit):
            self._used[place][limit] += size * times

    def for_more(self, place: Place, unit: Unit) -> int:
        """How many more like a unit would fit."""
        used = self._used[place]
        fits = ((most - used[limit]) // size for limit, size, most in self._counts(unit))
        return max(min(fits, default=10**6), 0)

    def _counts(self, unit: Unit) -> list[tuple[tuple[bool, int], int, int]]:
        if (key := (unit.kind, *unit.equipment.items())) not in self._sizes:
            limits = enumerate(self._limits.get(unit.domain, self._craft))
            self._sizes[key] = [
                ((unit.on_land, n), size, limit.most)
                for n, limit in limits
                if (size := limit.size(unit))
            ]
        return self._sizes[key]


class Pool:
    def __init__(self, muster: Muster) -> None:
        self.muster, self.room = muster, Room(muster)
        self._lots: dict[Domain, dict[Place, list[Lot]]] = {each: {} for each in Domain}
        self._errands: dict[tuple[str, Order, Errand | None], Errand] = {}

    def add(
        self, stack: Unit, place: Place, together: Callable[[str], object], *, laden: bool = False
    ) -> None:
        """Types stay together that `together` gives the same key, if that is not None."""
        groups: dict[object, dict[str, int]] = defaultdict(dict)
        lots, worth = self._lots[stack.domain].setdefault(place, []), self.muster.table.rules.worth
        splits = self.muster.may_split(stack)
        for item, count in sorted(stack.equipment.items()):
            if count and (key := together(item) if splits else True) is None:
                lots.append(
                    Lot(stack._replace(equipment={item: 1}), place, count, worth({item: 1}))
                )
            elif count:
                groups[key][item] = count
        for key, pieces in groups.items():
            share = stack._replace(equipment=pieces)
            lots.append(Lot(share, place, 1, worth(pieces), laden and key is True))

    def at(self, domain: Domain, place: Place) -> list[Lot]:
        return [lot for lot in self._lots[domain].get(place, ()) if lot.left]

    def places(self, domain: Domain) -> list[Place]:
        return [place for place in self._lots[domain] if self.at(domain, place)]

    def lots(self, domain: Domain) -> Iterator[Lot]:
        return (lot for lots in self._lots[domain].values() for lot in lots if lot.left)

    def send(self, lot: Lot, count: int, order: Order, aboard: Errand | None = None) -> Errand:
        key = lot.share.id, order, aboard
        errand = self._errands.setdefault(key, Errand(*key))
        errand.pieces.update({item: n * count for item, n in lot.share.equipment.items()})
        errand.laden |= lot.laden
        lot.left -= count
        return errand

    def orders(self) -> dict[str, Order]:
        """It splits the stacks. A part that the rules refuse stays with its stack."""
        for domain in Domain:
            for lot in list(self.lots(domain)):
                self.send(lot, lot.left, HOLD)
        by_stack: dict[str, list[Errand]] = defaultdict(list)
        for errand in self._errands.values():
            by_stack[errand.stack].append(errand)
        ids: dict[Errand, str] = {}
        for id, errands in by_stack.items():
            main = max(errands, key=lambda each: (each.laden, each.pieces.total()))
            ids[main] = id
            for errand in errands:
                if errand is not main and (part := self._split(id, errand.pieces)):
                    ids[errand] = part.id
        orders = {}
        for errand, id in ids.items():
            if errand.aboard in ids:
                orders[id] = Order(Action.TASK, task=Embark(ids[errand.aboard]))
            elif errand.order != HOLD:
                orders[id] = errand.order
        return orders

    def _split(self, id: str, pieces: Holdings) -> Unit | None:
        return self.muster.split(self.muster.table.units[id], dict(pieces))
