"""Governments buy whole units, and place them when they are ready.

An option subclasses `UnitPurchasing`, says where they may be placed, and keeps the `Delivery`s.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from wargame.rulebook.forces.units import (
    Domain,
    Formation,
    Unit,
)
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.purchases import (
    BOUGHT,
    FIRST_NUMBER,
    NO_FORMATION,
    NO_SITE,
    NUMBERS,
    PLACED,
    WAITS,
    Purchasing,
    Ware,
    government_of,
    new_unit,
)
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class Design(Ware):
    """A unit that can be built."""

    equipment: Mapping[str, int] = setting({}, "What it holds, by type.", least=1)
    delay: int = setting(0, "For how many more turns it is in production.", most=100)
    most: int = setting(10, "How many each nation may ever build.", most=NUMBERS)
    first_number: int = setting(
        FIRST_NUMBER,
        "New units are numbered at random, from this up to 98 more.",
        least=1,
        most=9000,
    )


@dataclass(frozen=True)
class Purchase:
    design: str = field(metadata={"meaning": "What to build."})
    formation: FormationId | None = field(
        default=None,
        metadata={"meaning": "The formation that it joins.", "blank": "The first with such units"},
    )
    at: Place | None = field(
        default=None, metadata={"meaning": "Where it is placed.", "blank": "Nearest its formation"}
    )


@dataclass(frozen=True)
class Delivery:
    """Paid for, and nowhere but here until it is placed."""

    due: int = field(metadata={"meaning": "The turn on which it is due."})
    at: Place = field(metadata={"meaning": "Where it is to be placed."})
    formation: FormationId
    design: str
    unit: str | None = setting(
        None, "The id of the unit, if it is a lost one being rebuilt.", of_units=True
    )


@dataclass(frozen=True)
class UnitPurchasing(Purchasing[Design]):
    designs: tuple[Design, ...] = setting((), "The units that nations can build.")

    def sites(self, table: Table, nation: Nation, domain: Domain) -> list[Place]:
        """Where a nation can have a new unit placed."""
        raise NotImplementedError

    def places_at(self, table: Table, site: Place, unit: Unit) -> Iterable[Place]:
        """Where a unit that is placed at a site may stand, the best first."""
        raise NotImplementedError

    def settle(self, table: Table, unit: Unit, site: Place) -> None:
        """Whatever else a unit needs once it has been placed at a site."""

    def order(
        self, table: Table, nation: Nation, purchase: Purchase, price: int, unit: Unit | None = None
    ) -> Delivery | None:
        """Pay for a design on the nation's list, or for a lost `unit` to be rebuilt as one."""
        design = self.by_name[purchase.design]
        domain = table.rules.kinds[design.kind].domain
        hosts, sites = self.hosts(table, nation, domain), self.sites(table, nation, domain)
        host = purchase.formation or next(iter(hosts), "")
        at, due = purchase.at or _nearest(table, sites, host), table.start.turn + design.delay
        item = design.name + ", rebuilt" * bool(unit)
        details = {"cause": BOUGHT, "hex": at, "number": due}
        if host not in hosts:
            self.refuse(table, nation, item, NO_FORMATION)
        elif not at or at not in sites:
            self.refuse(table, nation, item, NO_SITE)
        elif self.pay(table, nation, item, price, self.purchase_rule, **details):
            return Delivery(due, at, FormationId(host), design.name, unit.id if unit else None)
        return None

    def deliver(self, table: Table, nation: Nation, delivery: Delivery) -> Unit | None:
        """At its site, or else at the nearest that can take it. None if it has to wait."""
        design, government = self.by_name[delivery.design], government_of(table, nation)
        if delivery.unit:
            lost = table.units[delivery.unit]
            unit = lost._replace(equipment=lost.authorized)
        else:
            name, held = design.name, design.equipment
            host, at, first = delivery.formation, delivery.at, design.first_number
            unit = new_unit(table, nation, design, name, held, host, at, first)
        away = partial(table.board.distance, delivery.at)
        sites = sorted(self.sites(table, nation, unit.domain), key=away)
        spots = ((site, place) for site in sites for place in self.places_at(table, site, unit))
        if not (spot := next((each for each in spots if table.has_room(each[1], unit)), None)):
            rule = self.placement_rule
            table.note(What.OPTIONAL, rule, government, cause=WAITS, item=design.name)
            return None
        site, place = spot
        if delivery.unit:
            table.change(unit.id, hex=place, equipment=unit.equipment)
        else:
            table.create(unit.at(place))
            nations_in(table.rules).enlist(table, unit.id, nation)
        unit = table.units[unit.id]
        table.note(What.OPTIONAL, self.placement_rule, unit, cause=PLACED, equipment=unit.equipment)
        table.take(place, unit)
        self.settle(table, unit, site)
        return unit

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        yield from super().faults(rules, position)
        for design in self.designs:
            if not design.equipment:
                yield f"the design {design.name} needs some equipment"
            for item in sorted(design.equipment.keys() - rules.equipment.keys()):
                yield f"the design {design.name} holds {item!r}, which is not on the price list"

    def delivery_faults(
        self, rules: Rules, position: Position, buyer: Formation, delivery: Delivery
    ) -> Iterator[str]:
        if delivery.design not in self.by_name:
            yield f"{delivery.design!r} is in production, and is no design's name"
        host = position.formations.get(delivery.formation)
        if not host or host.side is not buyer.side or host.id in rules.governments:
            yield f"a new unit would join {delivery.formation!r}, no formation that can take it"
        if delivery.unit and delivery.unit not in position.units:
            yield f"{delivery.unit!r} is being rebuilt, and is no unit's id"


def _nearest(table: Table, sites: list[Place], formation: str) -> Place | None:
    """To a formation's HQ, or else to its first unit on the map. One in a pocket comes last."""
    lines = lines_on(table)
    sites = [site for site in sites if site in table.control and lines.reach_source(site)] or sites
    places = (unit.hex for unit in table.units.values() if unit.formation == formation)
    near = table.hq_hex(formation) or next(filter(None, places), None)
    return min(sites, key=lambda site: table.board.distance(site, near or site), default=None)
