"""Carrying out a national sheet's jobs (IN2 to IN5)."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.industry import wording
from wargame.rulebook.options.economy.industry.arsenal import Arsenal
from wargame.rulebook.options.economy.industry.damage import set_site
from wargame.rulebook.options.economy.industry.numbers import Factory
from wargame.rulebook.options.economy.industry.records import Job, Piece, Schedule, Site
from wargame.rulebook.options.theater.purchases import (
    NO_FORMATION,
    NO_POINTS,
    NONE_LEFT,
    NOT_OFFERED,
    government_of,
)
from wargame.rulebook.state.events import What


def spend(arsenal: Arsenal, schedule: Schedule) -> None:
    done: set[Place] = set()
    for job in schedule.jobs:
        work = Work(arsenal, job)
        if job.at in done or not arsenal.holds(job.at):
            work.refuse("what it ordered", wording.TWICE if job.at in done else wording.NOT_HELD)
            continue
        done.add(job.at)
        work.repair(job.repair)
        # In the list's order, since a file's tables keep none.
        for name in sorted(filter(job.pieces.get, job.pieces), key=arsenal.numbers.rank_of):
            work.buy(name, job.pieces[name])
        work.tell_of_pieces()
        if job.plant:
            work.build(job.plant)


class Work:
    """One job under way. It does as much as it can of each thing, and says why it did no more."""

    def __init__(self, arsenal: Arsenal, job: Job) -> None:
        self.arsenal, self.table, self.job = arsenal, arsenal.table, job
        self.bought, self.capacity_used, self._paid = Counter[str](), 0, 0
        self._added: dict[str, Counter[str]] = defaultdict(Counter)
        self._new: set[str] = set()
        self._hosts: dict[Domain, str | None] = {}

    @property
    def plant(self) -> Factory | None:
        return self.arsenal.plants.get(self.job.at)

    def repair(self, asked: int) -> int:
        plant = self.plant
        damage, price = (plant.damage, plant.type.repair_price) if plant else (0, 1)
        limits = [
            (damage, wording.NO_DAMAGE, damage),
            (self.arsenal.treasury // price, NO_POINTS, price),
        ]
        if (count := self._within(asked, "of the repairs", limits)) and plant:
            self._pay(count * price, "IN5", wording.REPAIRED, number=count)
            self._set(replace(plant, damage=damage - count))
        return count

    def buy(self, name: str, asked: int) -> int:
        arsenal, at = self.arsenal, self.job.at
        if not (piece := arsenal.pieces.get(name)):
            return self.refuse(name[:100], NOT_OFFERED)
        if hindrance := arsenal.hindrance(at, piece):
            return self.refuse(name, *hindrance)
        if not (spot := self._spot_for(piece)):
            return self.refuse(name, wording.NO_WATER)
        if not (host := self._host_for(piece, spot)):
            return self.refuse(name, NO_FORMATION)
        price, left = piece.price_for(arsenal.nation.id), arsenal.left_of(piece)
        most = piece.on_site or (self.plant.capacity if self.plant else 0)
        used = self.bought[name] if piece.on_site else self.capacity_used
        counts = range(1, min(asked, most - used) + 1)
        room = bisect_left(counts, True, key=lambda n: not arsenal.fits(spot, host, piece, n))
        limits = [
            (most - used, wording.AT_CAPACITY, most),
            (asked if left is None else left, NONE_LEFT, piece.at_once or 0),
            (room, wording.NO_ROOM, 0),
            (arsenal.treasury // price, NO_POINTS, price),
        ]
        if count := self._within(asked, name, limits):
            self.table.book(government_of(self.table, arsenal.nation).id, points=-count * price)
            stack, is_new = arsenal.add(spot, host, piece, count)
            self._new.update([stack] * is_new)
            self._added[stack][name] += count
            self.bought[name] += count
            self.capacity_used += 0 if piece.on_site else count
            self._paid += count * price
        return count

    def tell_of_pieces(self) -> None:
        if self.bought:
            self._note("IN2", wording.BOUGHT, points=-self._paid, tally=dict(self.bought))
        for stack, added in self._added.items():
            self.arsenal.tell_of(stack, dict(added), is_new=stack in self._new)

    def build(self, name: str) -> int:
        arsenal, old = self.arsenal, self.plant
        value, type = arsenal.values.get(self.job.at, 0), arsenal.numbers.type_named.get(name)
        if type and value < type.least_value:
            return self.refuse(name, wording.TOO_POOR, type.least_value)
        if not (type and (price := arsenal.plants_for(self.job.at).get(type))):
            return self.refuse(name[:100], wording.NO_UPGRADE)
        if price > arsenal.treasury:
            return self.refuse(name, NO_POINTS, price)
        self._pay(price, "IN4", wording.BUILT, item=name)
        self._set(Factory(type, old.damage if old else 0, value))
        return 1

    def refuse(self, item: str, cause: str, number: int = 0) -> int:
        """Returns how many were bought."""
        arsenal = self.arsenal
        arsenal.numbers.refuse(
            self.table, arsenal.nation, f"{item} in {self.job.at}", cause, number
        )
        return 0

    def _within(self, asked: int, item: str, limits: list[tuple[int, str, int]]) -> int:
        """Each limit has the cause and the number of its refusal."""
        most, cause, number = min(limits, key=lambda limit: limit[0])
        if most < asked:
            self.refuse(f"{asked - most} {item}", cause, number)
        return min(most, asked)

    def _spot_for(self, piece: Piece) -> Place | None:
        if self.arsenal.domain_of(piece) is not Domain.SEA:
            return self.job.at
        zones = self.arsenal.zones(self.job.at)
        return next((zone for zone in zones if self.job.zone in (None, zone)), None)

    def _host_for(self, piece: Piece, spot: Place) -> str | None:
        if named := self.job.formation:
            return named if named in self.arsenal.hosts else None
        if (domain := self.arsenal.domain_of(piece)) not in self._hosts:
            self._hosts[domain] = self.arsenal.nearest_host(spot, domain)
        return self._hosts[domain]

    def _set(self, plant: Factory) -> None:
        self.arsenal.plants[self.job.at] = plant
        set_site(self.table, self.job.at, Site(plant.type.name, plant.damage))

    def _pay(self, price: int, rule: str, cause: str, **details: Any) -> None:
        self.table.book(government_of(self.table, self.arsenal.nation).id, points=-price)
        self._note(rule, cause, points=-price, **details)

    def _note(self, rule: str, cause: str, **details: Any) -> None:
        government = government_of(self.table, self.arsenal.nation)
        self.table.note(What.OPTIONAL, rule, government, cause=cause, hex=self.job.at, **details)
