"""What the computer buys, builds and repairs as the head of a nation."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum, auto
from math import sqrt

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.economy.industry.arsenal import Arsenal
from wargame.rulebook.options.economy.industry.records import Job, Piece, PlantType, Schedule
from wargame.rulebook.options.economy.industry.spending import Work
from wargame.rulebook.options.economy.upkeep import Upkeep
from wargame.rulebook.options.theater.politics.numbers import PoliticalNumbers
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers


class Role(Enum):
    TROOPS = auto()
    AIRCRAFT = auto()
    WARSHIPS = auto()
    TRANSPORTS = auto()


SHARES = {Role.TROOPS: (78, 38), Role.AIRCRAFT: (17, 17), Role.WARSHIPS: (5, 23)}
SHARES |= {Role.TRANSPORTS: (0, 22)}
"""Each role's percent of spending, if the enemy is within a march of every plant, and of none."""
LONG_MARCH = 12
"""The steps by land beyond which the enemy is as good as overseas."""
OFFSHORE = 4
"""The steps within which troops afloat are a threat to a plant."""
GARRISON = 2
"""The pieces in a place far from the enemy that are not waiting for a ship."""
FREIGHT = 0.6
"""The share that shipping adds to the cost of the bulkiest piece."""
LIFE = 8
"""For how many turns it expects to pay a piece's upkeep."""
PAYBACK = 1.3
"""How many times its price a plant must earn, if it is not needed for its capacity."""


class Minister:
    """It tries each purchase on the arsenal's table, which is its own."""

    def __init__(self, arsenal: Arsenal, turns_left: int) -> None:
        self.arsenal, self.rules, self.turns_left = arsenal, arsenal.table.rules, turns_left
        board, enemy = arsenal.table.board, self._enemy_ground()
        self.march = _steps_from(enemy, board.neighbors) | dict.fromkeys(self._invasions(), 1)
        self.flight = _steps_from(enemy, lambda at: filter(board.has, board.graph.adjacent(at)))
        self.pieces = [piece for piece in arsenal.pieces.values() if self._power(piece)]
        self.roles = {piece.name: self._role(piece) for piece in arsenal.pieces.values()}
        self.works: dict[Place, Work] = {}
        self.repairs: dict[Place, int] = {}
        self.reserved = 0

    def schedule(self) -> Schedule:
        self._repair()
        projects = self._projects()
        self._fill_plants()
        self._fortify()
        jobs = (
            Job(at, dict(work.bought), repair=self.repairs.get(at, 0), plant=projects.get(at))
            for at, work in self.works.items()
        )
        return Schedule(tuple(job for job in jobs if job != Job(job.at)))

    @property
    def _spare(self) -> int:
        return self.arsenal.treasury - self.reserved

    @property
    def _surplus(self) -> float:
        """What would be left if every plant were filled with pieces of a middling price."""
        prices = sorted(map(self._price, self.pieces)) or [0]
        slots = sum(plant.capacity for plant in self.arsenal.plants.values())
        return self._spare - slots * prices[len(prices) // 2]

    def _work(self, place: Place) -> Work:
        return self.works.setdefault(place, Work(self.arsenal, Job(place)))

    def _repair(self) -> None:
        """A plant that has stopped or is nearly lost, and the rest when it needs the capacity."""
        for place in sorted(self.arsenal.plants, key=self._remoteness):
            plant = self.arsenal.plants[place]
            in_danger = plant.is_idle or 2 * plant.damage >= plant.most_damage
            if plant.damage and ((in_danger and self.turns_left > 2) or self._surplus > 0):
                affordable = self._spare // 2 // plant.type.repair_price
                self.repairs[place] = self._work(place).repair(min(plant.damage, affordable))

    def _projects(self) -> dict[Place, str]:
        """The plants to build, with no more than half of the treasury. They are paid for last."""
        arsenal, projects = self.arsenal, dict[Place, str]()
        safe = (p for p in arsenal.ground if self.march.get(p, 2) > 1 and self.turns_left > 2)
        offers = [(p, type, price) for p in safe for type, price in arsenal.plants_for(p).items()]
        gains = {offer: self._gain(offer[0], offer[1]) for offer in offers}
        lacking = self._surplus

        def merit(offer: tuple[Place, PlantType, int]) -> float:
            output, slots = gains[offer]
            return (output + slots * 10 / self._remoteness(offer[0])) / offer[2]

        for place, type, price in sorted(offers, key=merit, reverse=True):
            output, slots = gains[place, type, price]
            pays = output * self.turns_left >= PAYBACK * price
            if place in projects or self.reserved + price > arsenal.treasury / 2:
                continue
            if pays or (slots > 0 and lacking > price):
                projects[place] = type.name
                self.reserved += price
                lacking -= 2 * price
                self._work(place)
        return projects

    def _gain(self, place: Place, type: PlantType) -> tuple[int, int]:
        """In PU and in pieces a turn."""
        old = self.arsenal.plants.get(place)
        pieces = self.arsenal.values.get(place, 0) if type.pieces is None else type.pieces
        return (
            (type.output - old.type.output, pieces - old.full_capacity)
            if old
            else (type.output, pieces)
        )

    def _fill_plants(self) -> None:
        """A piece at a time, for the role that is furthest behind, at the best plant for it."""
        arsenal, plants = self.arsenal, self.arsenal.plants
        made = {
            place: [p for p in self.pieces if not p.on_site and not arsenal.hindrance(place, p)]
            for place in plants
        }
        shares, spent = self._shares(), self._head_starts()
        while True:
            for place, pieces in made.items():
                is_full = self._work(place).capacity_used >= plants[place].capacity
                pieces[:] = [p for p in pieces if not is_full and self._price(p) <= self._spare]
            able = {self.roles[piece.name] for pieces in made.values() for piece in pieces}
            if not (roles := [role for role in Role if role in able and shares[role]]):
                return
            role = min(roles, key=lambda each: (spent[each] + 5) / shares[each])
            fit = {at: [p for p in made[at] if self.roles[p.name] is role] for at in made}
            place = min(filter(fit.get, fit), key=lambda at: self._queue(at, role))
            slots = sum(
                plants[at].capacity - self.works[at].capacity_used for at in made if made[at]
            )
            piece = max(fit[place], key=lambda p: self._value(p, self._spare / slots, place))
            if self.works[place].buy(piece.name, 1):
                spent[role] += self._price(piece)
            else:
                made[place].remove(piece)

    def _fortify(self) -> None:
        """With what the plants could not use, where troops face the enemy."""
        arsenal = self.arsenal
        front = (p for p in arsenal.ground if self.march.get(p) == 1 and arsenal.units_at(p))
        for place in sorted(front, key=lambda p: -arsenal.values.get(p, 0)):
            for piece in self.pieces:
                if piece.on_site and self._price(piece) <= self._spare:
                    self._work(place).buy(piece.name, 1)

    def _shares(self) -> dict[Role, float]:
        plants = self.arsenal.plants.items()
        overseas = sum(plant.capacity for at, plant in plants if self._is_overseas(at))
        part = overseas / (sum(plant.capacity for _, plant in plants) or 1)
        backlog = self._backlog()
        weights = {Role.TRANSPORTS: backlog, Role.TROOPS: 1 / backlog}
        return {
            role: near * (1 - part) + far * part * weights.get(role, 1)
            for role, (near, far) in SHARES.items()
        }

    def _backlog(self) -> float:
        """Its troops that wait for a ship, against those that its transports could take."""
        arsenal, sea = self.arsenal, self.rules.option(SeaNumbers)
        if not (sea and sea.cargo):
            return 1
        remote = (arsenal.units_at(at) for at in arsenal.ground if self._is_overseas(at))
        waiting = sum(max(_troops(units) - GARRISON, 0) for units in remote)
        room = sum(
            self._room_in(piece) * arsenal.owned[name] for name, piece in arsenal.pieces.items()
        )
        return min(max((waiting + 2) / (room / max(sea.cargo.values()) / 2 + 2), 0.6), 2)

    def _head_starts(self) -> Counter[Role]:
        """Its forces in the field, by role, count for as much as this turn's money."""
        worth = Counter[Role]()
        for name, role in self.roles.items():
            worth[role] += self.arsenal.owned[name] * self._price(self.arsenal.pieces[name])
        return Counter({role: n * self._spare // (worth.total() or 1) for role, n in worth.items()})

    def _queue(self, place: Place, role: Role) -> float:
        """The lowest is served first. Ships are for the plants whose troops cannot march."""
        wait = self.works[place].capacity_used + 2
        if role in (Role.WARSHIPS, Role.TRANSPORTS):
            return wait * (self.flight.get(place, 99) + 2) * (1 if self._is_overseas(place) else 4)
        return wait * self._remoteness(place)

    def _is_overseas(self, place: Place) -> bool:
        return self.march.get(place, LONG_MARCH + 1) > LONG_MARCH

    def _invasions(self) -> list[Place]:
        """Its plants that have more of the enemy's troops afloat nearby than their garrisons."""
        table, found = self.arsenal.table, []
        afloat = [
            (at, sum(unit.equipment.values()))
            for unit in table.units.values()
            if unit.aboard and unit.side is not self.arsenal.side
            if (at := table.units[unit.aboard].hex)
        ]
        for place in self.arsenal.plants if afloat else ():
            near = sum(n for at, n in afloat if table.board.distance(at, place) <= OFFSHORE)
            is_coast = not table.board.water.isdisjoint(table.board.graph.adjacent(place))
            if is_coast and near > _troops(self.arsenal.units_at(place)):
                found.append(place)
        return found

    def _remoteness(self, place: Place) -> int:
        """From the front. A crossing costs a few steps more."""
        return min(self.march.get(place, 999), self.flight.get(place, 99) + 4) + 1

    def _price(self, piece: Piece) -> int:
        return piece.price_for(self.arsenal.nation.id)

    def _value(self, piece: Piece, per_slot: float, place: Place) -> float:
        """Where plants are scarcer than money, a cheap piece saves nothing. It likes variety."""
        upkeep, owned = self.rules.option(Upkeep), self.arsenal.owned
        rate = (
            upkeep.rate(piece.name, on_land=self.roles[piece.name] is Role.TROOPS) if upkeep else 0
        )
        price = self._price(piece)
        cost = (
            max(price, per_slot) + max(price - per_slot, 0) / 4 + rate * min(self.turns_left, LIFE)
        )
        sea = self.rules.option(SeaNumbers)
        if sea and sea.cargo and self.roles[piece.name] is Role.TROOPS and self._is_overseas(place):
            bulkiest = max(sea.cargo.values())
            cost *= 1 + FREIGHT * (sea.cargo.get(piece.name, 3 * bulkiest) / bulkiest) ** 2
        alike = sum(
            owned[name] for name, role in self.roles.items() if role is self.roles[piece.name]
        )
        return self._power(piece) / cost / (1 + owned[piece.name] / (alike + 1))

    def _role(self, piece: Piece) -> Role:
        domain = self.arsenal.domain_of(piece)
        if domain is Domain.SEA:
            return Role.TRANSPORTS if self._room_in(piece) else Role.WARSHIPS
        return Role.AIRCRAFT if domain is Domain.AIR else Role.TROOPS

    def _room_in(self, piece: Piece) -> int:
        """A ship's room for troops. That of one that takes only some types is not counted."""
        if not (sea := self.rules.option(SeaNumbers)):
            return 0
        ship = sea.ship(piece.name)
        return ship.lift + (0 if ship.takes else ship.capacity)

    def _power(self, piece: Piece) -> float:
        """What it adds to a force, by the square law. It is 0 for what it would not use."""
        if room := self.arsenal.domain_of(piece) is Domain.SEA and self._room_in(piece):
            return room
        if not (dice := self.rules.option(DiceBattle)):
            return self.rules.equipment[piece.name].price
        values = dice.values_of(piece.name)
        if values.suicide or not (values.attack or piece.on_site):
            return 0
        fire = values.attack * values.attack_dice + values.defense * values.defense_dice
        return sqrt(values.hits * (fire + (values.air_attack + values.air_defense) / 3))

    def _enemy_ground(self) -> list[Place]:
        """The enemy's places, except those of a nation with which it has a pact."""
        arsenal, politics = self.arsenal, self.rules.option(PoliticalNumbers)
        table, nations = arsenal.table, arsenal.nations
        partners = politics.partners(table, arsenal.nation.id) if politics else ()
        spared = {place for id in partners for place in nations.by_id[id].ground}
        return [
            p for p, side in table.control.items() if side is not arsenal.side and p not in spared
        ]


def _troops(units: Iterable[Unit]) -> int:
    return sum(sum(unit.equipment.values()) for unit in units if unit.on_land)


def _steps_from(
    starts: list[Place], beside: Callable[[Place], Iterable[Place]]
) -> dict[Place, int]:
    steps, reached = dict.fromkeys(starts, 0), list(starts)
    for place in reached:
        for near in beside(place):
            if near not in steps:
                steps[near] = steps[place] + 1
                reached.append(near)
    return steps
