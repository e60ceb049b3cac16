"""What governments can buy, how they pay for it, and what a new unit is called."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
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
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.events import What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import stem_for_new_ids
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
    """Anything that a government can buy: a whole unit, or a piece."""

    name: str = field(metadata={"meaning": "What it is called."})
    price: int = field(metadata={"meaning": "Its price, in points of the treasury.", "least": 1})
    kind: Kind = setting(DIVISION, "Its kind, which says if it is a land, air or sea unit.")
    nations: tuple[NationId, ...] = setting((), "The ids of those that build it. With none, all.")
    arm: str = setting("infantry", "The arm on its counter.")
    size: str = setting("corps", "The size on its counter.")


W = TypeVar("W", bound=Ware)


class GatesDesigns(OptionHooks):
    """An option that takes designs off a nation's list for a time."""

    def withheld(self, now: Position | Table, nation: NationId) -> Container[str]:
        raise NotImplementedError


@dataclass(frozen=True)
class Purchasing(OptionHooks, Generic[W]):
    """An option that sells `designs` to governments."""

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
