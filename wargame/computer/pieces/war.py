"""One plan's view of the war: what places are worth, who threatens them, and who guards them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from wargame.computer.pieces.pool import Errand, Lot, Pool
from wargame.computer.pieces.strengths import Stance, Strengths
from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.economy.territory_income.numbers import IncomeNumbers
from wargame.rulebook.options.movement.piece_moves import PieceMoves
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.relations import barrier_for, partners_of
from wargame.rulebook.state.industry import plants_on

OBJECTIVE, CAPITAL, CAPACITY, BARE = 14.0, 10.0, 1.5, 0.4
"""In PU a turn: an objective, a capital, each piece that a plant builds, and any land at all."""
ENDGAME = 4
"""In this many last turns, objectives count for more and more."""
VITAL = 8.0
"""A place that is worth this much is held against the odds."""
WHIM = 0.15
"""By how much the seed changes worths and the odds wanted, so that no two games go alike."""
FROM_AFAR, LATER = 0.5, 0.1
"""What troops count for as a threat if they must travel first, and if they cannot come yet."""
FROM_THE_AIR = 0.5
"""The share of the enemy's wings in range that it expects to come."""
REMEMBERED = 2
"""For how many turns a unit out of sight is taken to be where it was seen."""


class War:
    def __init__(self, muster: Muster) -> None:
        self.muster, self.table, self.side = muster, muster.table, muster.side
        self.rules, self.board = self.table.rules, self.table.board
        dice, by_piece = self.rules.option(DiceNumbers), self.rules.option(PieceMoves)
        assert dice
        assert by_piece
        self.by_piece = by_piece
        self.dice, self.strengths = dice, Strengths(dice, self.board)
        self.turns_left = muster.scenario.victory.last_turn - self.table.start.turn + 1
        self.pool, self.nations = Pool(muster), self.rules.option(Nations)
        self.caution = 1 + WHIM * muster.random.uniform(-0.5, 1)
        self.enemy: dict[Domain, dict[Place, list[Unit]]] = {each: {} for each in Domain}
        self.guard: dict[Place, float] = defaultdict(float)
        """The strength in defense of the side's troops and ships, where they are to be."""
        self.attacked: dict[Place, float] = defaultdict(float)
        """The strength of the attacks that are ordered so far, friends' too."""
        self.menace: dict[Place, float] = defaultdict(float)
        """What the enemy's transports could land on each coast."""
        self.overhead: dict[Place, float] = defaultdict(float)
        """The strength of the enemy's wings that could strike each place."""
        self._flags: dict[str, object] = {}
        self._barred: dict[tuple[object, Place], bool] = {}
        self._shunned: dict[tuple[object, Place], bool] = {}
        for unit in self.table.units.values():
            if unit.side is not self.side:
                self._plot(unit)
            elif unit.hex and unit.equipment:
                self._post(unit, unit.hex)

    def _plot(self, unit: Unit) -> None:
        place, seen = unit.hex, unit.last_seen
        if seen and self.table.start.turn - seen.turn <= REMEMBERED:
            place = seen.hex
        if place and unit.equipment:
            self.enemy[unit.domain].setdefault(place, []).append(unit)

    def _post(self, unit: Unit, place: Place) -> None:
        """Where a friend's order leaves a unit, and what it attacks."""
        order = self.muster.friends.units.get(unit.id, HOLD)
        for step in self.board.entered(place, order.path):
            if step in self.enemy[Domain.LAND] or self.table.combat_units_in(step, self.side.enemy):
                self.attacked[step] += self.strengths.of(unit, Stance.ATTACK, step)
                break
            place = step
        target = target_of(order.task)
        if target and unit.domain is Domain.SEA and target in self.board.water:
            place = target
        self._count(unit, place, 1)

    def _count(self, unit: Unit, place: Place, times: int) -> None:
        self.pool.room.add(place, unit, times)
        if unit.domain is not Domain.AIR:
            self.guard[place] += times * self.strengths.of(unit, Stance.DEFENSE, place)

    def send(
        self, lot: Lot, count: int, order: Order, end: Place | None, aboard: Errand | None = None
    ) -> Errand:
        """`end` is where the pieces will stand once everyone has moved, unless that is aboard."""
        self._count(lot.share, lot.place, -count)
        if end:
            self._count(lot.share, end, count)
        return self.pool.send(lot, count, order, aboard)

    def assign(self, lot: Lot, count: int, task: object, end: Place) -> Errand:
        return self.send(lot, count, Order(Action.TASK, task=task), end)

    def keep(self, lot: Lot, count: int) -> None:
        self.pool.send(lot, count, HOLD)

    def holds(self, place: Place) -> bool:
        return self.table.control.get(place) is self.side

    def flag(self, unit: Unit) -> object:
        """The same for units that pacts and borders treat alike."""
        if unit.id not in self._flags:
            nation = self.nations.nation_of(self.table, unit) if self.nations else None
            bound = self.nations and nation and barrier_for(self.nations, self.table, unit)
            self._flags[unit.id] = nation.id if nation and bound else None
        return self._flags[unit.id]

    def bars(self, unit: Unit, place: Place) -> bool:
        """Whether a pact, a closed border or a neutral's keeps a unit out of a place."""
        if (key := (self.flag(unit), place)) not in self._barred:
            stop = barrier_for(self.nations, self.table, unit) if self.nations and key[0] else None
            self._barred[key] = place in self.board.closed or bool(stop and stop(place, place))
        return self._barred[key]

    def shuns(self, unit: Unit, place: Place) -> bool:
        """Troops keep out of an ally's fight with their partner, where both would stop short."""
        if (key := (self.flag(unit), place)) not in self._shunned:
            self._shunned[key] = self.bars(unit, place) or self._meddles(unit, place)
        return self._shunned[key]

    def _meddles(self, unit: Unit, place: Place) -> bool:
        home = self.nations.by_place.get(place) if self.nations and self.flag(unit) else None
        if not (self.nations and home) or home.id == self.flag(unit):
            return False
        near = (u for at in self.threats(place) for u in self.enemy[Domain.LAND][at])
        is_an_allys = self.nations.side_of(self.table, home) is self.side
        return is_an_allys and any(self.are_at_peace(unit, other) for other in near)

    def is_at_war(self, unit: Unit) -> bool:
        nation = self.nations.nation_of(self.table, unit) if self.nations else None
        return not (self.nations and nation) or self.nations.is_at_war(self.table, nation)

    def are_at_peace(self, unit: Unit, other: Unit) -> bool:
        if not (self.nations and self.flag(unit) and self.flag(other)):
            return False
        own, theirs = (self.nations.nation_of(self.table, each) for each in (unit, other))
        return bool(own and theirs and theirs.id in partners_of(self.table, own.id))

    def mine(self, domain: Domain) -> Iterator[Unit]:
        """The stacks that are the plan's to order."""
        return (u for u in self.muster.commanded(domain) if u.equipment and self.is_at_war(u))

    @cached_property
    def capacity(self) -> Mapping[Place, int]:
        """The pieces that each plant builds in a turn, in good repair."""
        industry = self.rules.option(Industry)
        plants = industry.factories(self.rules, self.table) if industry else {}
        return {place: plant.full_capacity for place, plant in plants.items()}

    @cached_property
    def worth(self) -> Mapping[Place, float]:
        """Of all land, in PU a turn."""
        rules, position, random = self.rules, self.table.start, self.muster.random
        worth = {place: BARE for place in self.board.graph if place not in self.board.water}
        extras: list[tuple[Place, float]] = []
        if income := rules.option(IncomeNumbers):
            extras += (
                e for each in income.earnings(rules, position).values() for e in each.items()
            )
        extras += ((place, CAPACITY * pieces) for place, pieces in self.capacity.items())
        prize = OBJECTIVE * (1 + max(ENDGAME + 1 - self.turns_left, 0))
        extras += ((place, prize) for place in self.muster.scenario.victory.objectives)
        for nation in self.nations.nations if self.nations else ():
            extras += [(nation.capital, CAPITAL)] if nation.capital and nation.government else []
        for place, extra in extras:
            if place in worth:
                worth[place] += extra
        return {place: each * (1 + WHIM * random.uniform(-1, 1)) for place, each in worth.items()}

    def is_vital(self, place: Place) -> bool:
        return self.worth[place] >= VITAL

    def defenders(self, place: Place) -> float:
        """The enemy's troops or ships there, with the aircraft that stand with them."""
        surface = self.enemy[Domain.SEA if place in self.board.water else Domain.LAND].get(place)
        wings = self.enemy[Domain.AIR].get(place, ()) if surface else ()
        return self.strengths.defense((*(surface or ()), *wings), place)

    def threats(self, place: Place) -> Mapping[Place, float]:
        """By where they stand, the enemy's troops that could attack a place or come to its aid."""
        return self._threats.get(place, {})

    @cached_property
    def _threats(self) -> Mapping[Place, Mapping[Place, float]]:
        found: dict[Place, dict[Place, float]] = defaultdict(lambda: defaultdict(float))
        movers, plants = self.by_piece.pieces, plants_on(self.table)
        for start, stacks in self.enemy[Domain.LAND].items():
            rail = plants[start].rail if start in plants else 0
            for unit in (each for each in stacks if self.rules.kinds[each.kind].moves):
                paces = {i: max(movers[i].move if i in movers else 1, rail) for i in unit.equipment}
                for place, steps in self._open_to_enemy(start, max(*paces.values(), 2)).items():
                    for item, count in () if self.bars(unit, place) else unit.equipment.items():
                        weight = 1 if steps == 1 else FROM_AFAR if steps <= paces[item] else LATER
                        strength = self.strengths.of_type(item, Domain.LAND, Stance.ATTACK, place)
                        found[place][start] += weight * count * strength
        return found

    def _open_to_enemy(self, start: Place, reach: int) -> dict[Place, int]:
        """The steps to each place, through none that the side has troops in."""
        steps, reached = {start: 0}, [start]
        for place in reached:
            if steps[place] < reach and not self.table.combat_units_in(place, self.side):
                for near in self.board.neighbors(place):
                    if near not in steps:
                        steps[near] = steps[place] + 1
                        reached.append(near)
        del steps[start]
        return steps

    def threat(self, place: Place, but: Place | None = None) -> float:
        """By land and sea. Troops that the side attacks will have other things to do."""
        overland = sum(
            strength * (0.3 if start == but or self.attacked.get(start) else 1)
            for start, strength in self.threats(place).items()
        )
        ground = overland + self.menace.get(place, 0)
        return ground + min(FROM_THE_AIR * self.overhead.get(place, 0), ground)
