"""Production's numbers, and what follows from them: income, sites and prices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.production.records import Account, account_of, serial
from wargame.rulebook.options.theater.purchases import government_of
from wargame.rulebook.options.theater.research.option import Research
from wargame.rulebook.options.theater.research.records import Weapon
from wargame.rulebook.options.theater.unit_purchases import Design, UnitPurchasing
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.shipping import Shipping
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class IndustrialBase:
    nation: NationId = field(metadata={"meaning": "The id of a major nation."})
    percent: int = setting(100, "The percentage of its income that it gets.", most=10_000)
    turn: int = setting(1, "The turn from which that holds.", least=1, most=1000)


@dataclass(frozen=True)
class ProductionNumbers(UnitPurchasing):
    every: int = setting(4, "Income and bombing come every so many turns.", least=1, most=100)
    cities: tuple[Place, ...] | None = setting(
        None, "The places that earn and build. Without it, the map's cities."
    )
    resources: tuple[Place, ...] = setting((), "The resource centers.")
    per_city: int = setting(1, "The points that a city earns.", most=10_000)
    per_resource: int = setting(2, "The points that a resource center earns.", most=10_000)
    per_convoy: int = setting(1, "The points that a convoy point earns.", most=10_000)
    bases: tuple[IndustrialBase, ...] = setting((), "The nations whose industry is not average.")
    rebuild_percent: int = setting(40, "The part of its price that rebuilds a unit.", most=100)
    cut_off_rounds: int = setting(
        6, "For how many rounds of income a unit lost while cut off cannot be rebuilt.", most=100
    )
    upgrade_price: int = setting(20, "The price of a level of upgrade.", least=1)
    upgrade_percent: int = setting(5, "The strength that each level adds on land.", most=100)
    most_upgrades: int = setting(3, "The highest level, where there is no research.", most=20)
    bomber_price: int = setting(20, "The price of a strategic bomber.", least=1)
    most_bombers: int = setting(10, "How many a nation may have.", most=100)
    most_hits: int = setting(15, "A bomber scores from 0 to so many hits.", most=100)
    per_hit: int = setting(1, "What a hit adds to the price of a unit.", most=100)
    oil_percent: int = setting(50, "A bomber's chance of costing a unit an action point.", most=100)

    def is_due(self, turn: int) -> bool:
        return turn % self.every == 0

    def cities_on(self, board: Board) -> Sequence[Place]:
        return board.geography.cities if self.cities is None else self.cities

    def base_of(self, nation: Nation, turn: int) -> int:
        rows = (row for row in self.bases if row.nation == nation.id and row.turn <= turn)
        return max(((row.turn, row.percent) for row in rows), default=(0, 100))[1]

    def holdings(self, table: Table, nation: Nation) -> tuple[int, int]:
        """PD1: how many cities and resource centers pay it."""
        payee = partial(nations_in(table.rules).payee, table)
        cities, resources = (
            sum(payee(place) == nation.government for place in set(places))
            for places in (self.cities_on(table.board), self.resources)
        )
        return cities, resources

    def earnings(self, table: Table, nation: Nation) -> int:
        """PD1. Convoys sail each turn, and so count by their average."""
        cities, resources = self.holdings(table, nation)
        ground = cities * self.per_city + resources * self.per_resource
        in_all = ground * self.every + account_of(table, nation).convoys * self.per_convoy
        return in_all * self.base_of(nation, table.start.turn) // (100 * self.every)

    def sites(self, table: Table, nation: Nation, domain: Domain) -> list[Place]:
        """PD3."""
        nations, side = nations_in(table.rules), government_of(table, nation).side
        places = self._berths(table) if domain is Domain.SEA else self.cities_on(table.board)
        if not nations.is_at_war(table, nation):
            return [place for place in places if nations.by_place.get(place) is nation]
        lines = lines_on(table)

        def serves(place: Place) -> bool:
            home = nations.by_place.get(place)
            is_home = home is not None and nations.side_of(table, home) is side
            return is_home or (place not in table.board.closed and lines.reach_source(place))

        return [place for place in places if table.control.get(place) is side and serves(place)]

    def places_at(self, table: Table, site: Place, unit: Unit) -> Iterator[Place]:
        """PD3."""
        board, enemy = table.board, unit.side.enemy
        if unit.domain is Domain.SEA:
            yield self._berths(table)[site]
            return
        for place in (site, *board.neighbors(site)):
            is_own = table.control.get(place) is unit.side or place in board.closed
            if is_own and not any(table.combat_units_in(p, enemy) for p in board.neighbors(place)):
                yield place

    def settle(self, table: Table, unit: Unit, site: Place) -> None:
        if unit.domain is Domain.SEA and (shipping := table.rules.option(Shipping)):
            shipping.dock(table, unit, site)

    def _berths(self, table: Table) -> Mapping[Place, Place]:
        """With no war at sea, each city on the coast is a port."""
        board = table.board
        if shipping := table.rules.option(Shipping):
            return shipping.berths(board)
        pairs = ((c, near) for c in self.cities_on(board) for near in board.graph.adjacent(c))
        return {city: near for city, near in pairs if near in board.water}

    def left_to_build(self, account: Account, design: Design) -> range:
        """The serial numbers of those that it may yet buy."""
        return range(account.built.get(design.name, 0) + 1, design.most + 1)

    def price_of(self, account: Account, design: Design) -> int:
        """Of the next one."""
        number = self.left_to_build(account, design).start
        return design.price + account.damage.get(serial(design, number), 0)

    def design_of(self, rules: Rules, nation: Nation, unit: Unit) -> Design | None:
        """PD4: the nation's design of its kind that is nearest to it in strength."""
        alike = (each for each in self.list_of(nation) if each.kind == unit.kind)
        full = rules.worth(unit.authorized)
        nearest = min(alike, key=lambda d: abs(rules.worth(d.equipment) - full), default=None)
        return nearest if full else None

    def rebuilds(self, table: Table, nation: Nation) -> dict[str, "Offer"]:
        """PD4: by id, the lost units that can return."""
        account, rules, offers = account_of(table, nation), table.rules, {}
        for id, loss in account.lost.items():
            unit = table.units[id]
            design = self.design_of(rules, nation, unit)
            if design and self.can_return(table, unit):
                share = Fraction(rules.worth(unit.authorized), rules.worth(design.equipment) or 1)
                full = design.price * share + account.damage.get(id, 0)
                price = full if loss.cut_off else full * self.rebuild_percent / 100
                wait = self.cut_off_rounds * self.every if loss.cut_off else 1
                offers[id] = Offer(design, max(ceil(price), 1), loss.turn + wait)
        return offers

    def can_return(self, table: Table, unit: Unit) -> bool:
        """A webmaster may have brought it back, or its nation may have left the war."""
        nations = nations_in(table.rules)
        own = nations.nation_of(table, unit)
        changed_sides = own and nations.side_of(table, own) is unit.side.enemy
        return not (unit.equipment or changed_sides or (own and nations.is_conquered(table, own)))

    def upgrade_limit(self, table: Table, side: Side) -> int:
        """PD5."""
        if research := table.rules.option(Research):
            weapons = (Weapon.ANTI_TANK_GUNS, Weapon.HEAVY_TANKS)
            return sum(research.level(table, side, weapon) for weapon in weapons)
        return self.most_upgrades


class Offer(NamedTuple):
    design: Design
    price: int
    first_turn: int
