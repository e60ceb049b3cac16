"""Governments buy units from a list, and place them when they are ready.

`Purchasing` has the list and the treasury. An option that sells whole units subclasses
`UnitPurchasing`, says where they may be placed, and keeps the `Delivery`s.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count
from typing import Any, ClassVar, Generic, TypeVar

from wargame.rulebook.forces.units import (
    DIVISION,
    HQ,
    Domain,
    Formation,
    Holdings,
    Insignia,
    Kind,
    Unit,
)
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import stem_for_new_ids
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table

PLACED, WAITS, CANCELED = "purchases.placed", "purchases.waits", "purchases.canceled"
BOUGHT = "purchases.bought"
NO_POINTS, NOT_OFFERED = "purchases.no_points", "purchases.not_offered"
NONE_LEFT, NO_SITE = "purchases.none_left", "purchases.no_site"
NO_FORMATION = "purchases.no_formation"
REFUSALS = {
    NO_POINTS: "the price is {number}, which is more than is left in the treasury",
    NOT_OFFERED: "it is not on the nation's list",
    NONE_LEFT: "the nation may have no more than {number}",
    NO_SITE: "it cannot be placed there. It needs a friendly city, or for a ship a port",
    NO_FORMATION: "it needs a formation that can take the nation's units",
}
FIRST_NUMBER = 101
NUMBERS = 99
"""How many a new unit's number is drawn from."""


def refusal_words(reasons: Mapping[str, str], verb: str) -> dict[str, str]:
    return {cause: f"{{formation}} {verb} {{item}}: {why}" for cause, why in reasons.items()}


WORDS = refusal_words(REFUSALS, "did not buy") | {
    BOUGHT: "{formation} paid {points} for {item}, due at {hex} at the end of turn {number}",
    PLACED: "{unit} took the field in {hex}",
    WAITS: "{formation} had nowhere to place {item}, which waits a turn",
    CANCELED: "{formation} gave up work on {item}, which can no longer return",
}
WARNINGS = refusal_words(REFUSALS, "will not buy") | {
    WAITS: "{formation} will have nowhere to place {item} as things stand",
}


@dataclass(frozen=True)
class Ware:
    """What is on a list."""

    name: str = field(metadata={"meaning": "What it is called."})
    price: int = field(metadata={"meaning": "Its price, in points of the treasury.", "least": 1})
    kind: Kind = setting(DIVISION, "Its kind, which says if it is a land, air or sea unit.")
    nations: tuple[NationId, ...] = setting((), "The ids of those that build it. With none, all.")
    arm: str = setting("infantry", "The arm on its counter.")
    size: str = setting("corps", "The size on its counter.")


W = TypeVar("W", bound=Ware)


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


class GatesDesigns(OptionHooks):
    """An option that takes designs off a nation's list for a time."""

    def withheld(self, now: Position | Table, nation: NationId) -> Container[str]:
        raise NotImplementedError


@dataclass(frozen=True)
class Purchasing(OptionHooks, Generic[W]):
    purchase_rule: ClassVar[str]
    placement_rule: ClassVar[str]

    designs: tuple[W, ...] = ()

    @cached_property
    def by_name(self) -> Mapping[str, W]:
        return {design.name: design for design in self.designs}

    def list_of(self, nation: Nation) -> list[W]:
        return [each for each in self.designs if not each.nations or nation.id in each.nations]

    def on_offer(self, table: Table, nation: Nation) -> list[W]:
        """Those on its list that it can buy this turn."""
        barred = [each.withheld(table, nation.id) for each in table.rules.options_of(GatesDesigns)]
        return [each for each in self.list_of(nation) if all(each.name not in b for b in barred)]

    def hosts(self, table: Table, nation: Nation, domain: Domain | None = None) -> list[str]:
        """The formations that its units may join: first its own, and those with the domain."""
        nations, side = nations_in(table.rules), government_of(table, nation).side

        def is_open(id: str) -> bool:
            owner = nations.by_formation.get(id)
            if not nations.is_at_war(table, nation) or owner is nation:
                return owner is nation
            return not owner or nations.is_at_war(table, owner)

        alike = {u.formation for u in table.units.values() if u.domain is domain and not u.is_hq}
        own = (f.id for f in table.formations.values() if f.side is side)
        hosts = filter(is_open, (id for id in own if id not in nations.governments))
        return sorted(hosts, key=lambda id: (id not in nation.formations, id not in alike))

    def refuse(self, table: Table, nation: Nation, item: str, cause: str, number: int = 0) -> None:
        rule, government = self.purchase_rule, government_of(table, nation)
        table.note(What.OPTIONAL, rule, government, cause=cause, item=item, number=number)

    def pay(
        self, table: Table, nation: Nation, item: str, price: int, rule: str, **details: Any
    ) -> bool:
        """Whether the treasury could pay. Either way it leaves an event."""
        government = government_of(table, nation)
        if government.logistics < price:
            self.refuse(table, nation, item, NO_POINTS, price)
            return False
        table.book(government.id, points=-price)
        table.note(What.OPTIONAL, rule, government, item=item, points=-price, **details)
        return True

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        nations = rules.option(Nations)
        for name, times in Counter(design.name for design in self.designs).items():
            if times > 1:
                yield f"{times} designs are called {name}, and each needs a name of its own"
        for design in self.designs:
            if len(design.name) > 100:
                yield f"the design {design.name[:20]}… has a name of over 100 characters"
            if design.kind not in rules.kinds or design.kind == HQ:
                yield f"the design {design.name} should be of a kind that fights"
            for id in design.nations if nations else ():
                if not (nations and id in nations.by_id and nations.by_id[id].government):
                    yield f"the design {design.name} is for {id!r}, which is no major nation's id"

    def counters(self) -> Iterable[tuple[str, str]]:
        return ((design.arm, design.size) for design in self.designs)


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
            unit = replace(lost, equipment=lost.authorized)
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


def government_of(now: Position | Table, nation: Nation) -> Formation:
    assert nation.government, "only a major nation buys"
    return now.formations[nation.government]


def buyer_of(now: Position | Table, rules: Rules, unit: Unit) -> Nation | None:
    """The major nation whose treasury answers for a unit, unless the unit's own is conquered."""
    nations = nations_in(rules)
    own = nations.nation_of(now, unit)
    if own and nations.is_conquered(now, own):
        return None
    for nation in (own, nations.by_formation.get(unit.formation)):
        if nation and nation.government and not nations.is_conquered(now, nation):
            return nation
    return nations.by_formation.get(nations.leader(now, unit.side) or "")


def _nearest(table: Table, sites: list[Place], formation: str) -> Place | None:
    """To a formation's HQ, or else to its first unit on the map. One in a pocket comes last."""
    lines = lines_on(table)
    sites = [site for site in sites if site in table.control and lines.reach_source(site)] or sites
    places = (unit.hex for unit in table.units.values() if unit.formation == formation)
    near = table.hq_hex(formation) or next(filter(None, places), None)
    return min(sites, key=lambda site: table.board.distance(site, near or site), default=None)


def new_unit(
    table: Table,
    nation: Nation,
    ware: Ware,
    name: str,
    held: Holdings,
    formation: str,
    site: Place,
    first_number: int = FIRST_NUMBER,
) -> Unit:
    """Its number is drawn, since a serial one would tell the enemy of those built before it."""
    roll = table.dice.roll("number", table.start.turn, nation.id, name, site)
    stem = f"{government_of(table, nation).id[:20]}-{ware.kind.replace('_', '-')}"
    stem = stem_for_new_ids(table, stem)
    numbers = count(first_number + int(roll * NUMBERS))
    number = next(n for n in numbers if f"{stem}-{n}" not in table.units)
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return Unit(
        f"{stem}-{number}",
        formation,
        table.formations[formation].side,
        ware.kind,
        None,
        held,
        held,
        insignia=Insignia(f"{number}{ending} {name}", str(number), ware.arm, ware.size),
        domain=table.rules.kinds[ware.kind].domain,
    )
