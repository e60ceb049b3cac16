"""From the units in a fight to the pieces that roll, and from fallen pieces back to equipment."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from wargame.rulebook.combat.resolver import attacker_in
from wargame.rulebook.forces.units import Domain, Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.armies import Army, Piece, Role
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.dice_battle.units import Effect, Values
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.industry import HasIndustry
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

MOST_PIECES = 120
"""Six full hexes. Beyond it a piece stands for several, which bounds the work."""
MOST_DICE = 300
"""The same, for pieces that roll many dice each."""
OTHER = ""
"""The type of a piece made of equipment that has no values."""


@dataclass(frozen=True)
class Clash:
    """A fight in one domain. The first of the `attackers` rolls first, whatever its color."""

    domain: Domain
    place: Place
    attackers: Sequence[Side]
    units: Sequence[Unit]
    """Of both sides. In a dogfight, those on the surface only give support."""
    battle: Battle | None = None
    """The land battle that it is, if it is one."""
    bombing: bool = False
    """It is the dogfight before a bombing raid, on which only bombers and escorts fly."""

    @classmethod
    def of(cls, position: Position, battle: Battle) -> "Clash":
        forces, first = battle.forces, attacker_in(battle)
        both = not battle.thrusts.keys().isdisjoint(forces[first.enemy].units)
        units = [position.units[id] for force in forces.values() for id in force.engaged]
        return cls(Domain.LAND, battle.hex, (first, first.enemy)[: 1 + both], units, battle)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attackers[0], self.attackers[0].enemy

    def role_of(self, unit: Unit) -> Role:
        if unit.domain in (self.domain, Domain.AIR):
            return Role.FIGHTS
        return Role.LOOKS_ON if self.domain is Domain.AIR else Role.BOMBARDS


class Stack(NamedTuple):
    """So many like pieces, and the equipment that they stand for."""

    piece: Piece
    number: int
    holdings: Holdings


class Muster:
    """Both sides of a clash, the attacker first."""

    def __init__(
        self, numbers: DiceNumbers, rules: Rules, now: Position | Table, clash: Clash
    ) -> None:
        self.numbers, self.rules, self.now, self.clash = numbers, rules, now, clash
        self.rounds = numbers.rounds_in(clash.domain)
        by_nation = any(effect.nations for effect in numbers.support + numbers.suppression)
        self._nations = rules.option(NationNumbers) if by_nation else None
        stacks = [self._stacks(side) for side in clash.sides]
        scale = max(1, *map(_scale, stacks))
        self.stacks = [[s._replace(number=ceil(s.number / scale)) for s in each] for each in stacks]
        self._orders = [self._order(n) for n in (0, 1)]
        self.armies = self._army(0), self._army(1)

    def lost(self, n: int, alive: Sequence[bool]) -> Holdings:
        """The equipment that an army's fallen pieces stand for."""
        gone = Counter(at for at, up in zip(self._orders[n], alive, strict=True) if not up)
        lost = pooled(
            {item: count * gone[at] // stack.number for item, count in stack.holdings.items()}
            for at, stack in enumerate(self.stacks[n])
        )
        return {item: count for item, count in lost.items() if count}

    def _stacks(self, side: Side) -> list[Stack]:
        """In the order of casualties (DB3)."""
        numbers, rules = self.numbers, self.rules
        held: dict[Piece, Counter[str]] = defaultdict(Counter)
        for unit in (unit for unit in self.clash.units if unit.side is side):
            for item, count in unit.equipment.items():
                if count and (piece := self._piece(unit, item if item in numbers.units else OTHER)):
                    held[piece][item] += count

        def number(piece: Piece) -> int:
            if piece.item != OTHER:
                return held[piece].total()
            return max(round(rules.worth(held[piece]) / numbers.other_worth), 1)

        def turn(piece: Piece) -> tuple[bool, int, str, int]:
            price = 0 if piece.item == OTHER else rules.equipment[piece.item].price
            return piece.values.falls_last, price, piece.item, piece.value

        stacks = [Stack(piece, number(piece), held[piece]) for piece in sorted(held, key=turn)]
        return [*self._plants(side), *stacks]

    def _plants(self, side: Side) -> Iterator[Stack]:
        """DB1. It is no casualty, and as the first in the order it is the last to be suppressed."""
        battle, industry = self.clash.battle, self.rules.option(HasIndustry)
        if not (battle and industry and self.numbers.plants):
            return
        garrisoned = {unit.hex for unit in self.clash.units if unit.side is side and unit.on_land}
        for place in filter(garrisoned.__contains__, battle.hexes):
            name = industry.plant_in(self.rules, self.now, place)
            if name and (defense := self.numbers.plants.get(name)):
                values = Values(0, defense, hits_aircraft=False, never_falls=True)
                yield Stack(Piece(name, False, defense, values), 1, {})

    def _piece(self, unit: Unit, item: str) -> Piece | None:
        """None for one that stays out."""
        clash, values, role = self.clash, self.numbers.values_of(item), self.clash.role_of(unit)
        attacking, flies = unit.side in clash.attackers, unit.domain is Domain.AIR
        if role is not Role.FIGHTS:
            value = 0
        elif clash.domain is Domain.AIR:
            if not self._joins_dogfight(values, attacking=attacking):
                return None
            value = values.air_attack if attacking else values.air_defense
            values = Values(hits=values.hits)
        elif unit.on_land:
            thrust = clash.battle.thrusts.get(unit.id) if clash.battle else None
            if thrust and not values.attack:
                return None
            attacking = thrust is not None
            value = self._attack(item, thrust) if thrust else self._defense(item, unit)
        else:
            value = values.attack if attacking else values.defense
            value = self._on_terrain(value, item, clash.place, attacking=attacking)
        nation = self._nations.nation_of(self.now, unit) if self._nations else None
        return Piece(item, attacking, value, values, flies, nation.id if nation else None, role)

    def _joins_dogfight(self, values: Values, *, attacking: bool) -> bool:
        """DB10."""
        if not attacking:
            return values.intercepts
        flies = not self.clash.bombing or values.bombing_die or values.escorts
        return bool(flies) and not values.outruns

    def _attack(self, item: str, thrust: Thrust) -> int:
        """DB5 and DB12."""
        numbers, board, values = self.numbers, self.now.board, self.numbers.values_of(item)
        river = board.river_between(*thrust.last_step)
        rough = board.geography.is_among(thrust.target, numbers.rough)
        value = values.attack
        if value >= numbers.hindered_from:
            value = max(value - numbers.rough_penalty * rough - numbers.river_penalty * river, 1)
        value += numbers.marine_bonus * (river and values.marine)
        value += values.landing * (thrust.start in board.water)
        return self._on_terrain(value, item, thrust.target, attacking=True)

    def _defense(self, item: str, unit: Unit) -> int:
        numbers, battle, values = self.numbers, self.clash.battle, self.numbers.values_of(item)
        here = unit.hex or self.clash.place
        dug_in = battle and battle.forces[unit.side].posture is Posture.DELIBERATE_DEFENSE
        covered = bool(dug_in) or self.now.board.geography.is_among(here, numbers.rough)
        value = values.defense + numbers.cover_bonus * (covered and values.takes_cover)
        return self._on_terrain(value, item, here, attacking=False)

    def _on_terrain(self, value: int, item: str, place: Place, *, attacking: bool) -> int:
        board = self.now.board
        if not (value and self.numbers.terrain) or place in board.water:
            return value
        rows = self.numbers.effects_of(board.geography, place)
        return value + sum(r.attack if attacking else r.defense for r in rows if item in r.types)

    def _order(self, n: int) -> list[int]:
        """DB3: each piece's stack, from the first to fall to the last."""
        stacks, clash = self.stacks[n], self.clash
        order = [at for at, stack in enumerate(stacks) for _ in range(stack.number)]
        if self.numbers.keep_a_land_piece and clash.battle and clash.sides[n] in clash.attackers:
            pieces = [stacks[at].piece for at in order]
            ashore = [k for k, each in enumerate(pieces) if each.can_fall and not each.flies]
            if ashore and any(piece.flies for piece in pieces):
                order.append(order.pop(ashore[-1]))
        return order

    def _army(self, n: int) -> Army:
        side, battle, edge = self.clash.sides[n], self.clash.battle, 1.0
        if battle:
            force = battle.forces[side]
            worth = sum(self.rules.worth(self.now.units[id].equipment) for id in force.units)
            edge = force.strength / worth if worth else 1.0  # DB6
        pieces = tuple(self.stacks[n][at].piece for at in self._orders[n])
        items = {stack.piece.item for stack in self.stacks[n]}
        support = self._given(self.numbers.support, side, items)
        suppression = self._given(self.numbers.suppression, side, items)
        return Army(pieces, support, suppression, edge, self.numbers.die)

    def _given(
        self, effects: tuple[Effect, ...], side: Side, items: set[str]
    ) -> tuple[Effect, ...]:
        aloft = self.clash.domain is Domain.AIR
        ours = (effect for effect in effects if side in effect.sides and effect.dogfight == aloft)
        return tuple(effect for effect in ours if not items.isdisjoint(effect.givers))


def _scale(stacks: list[Stack]) -> int:
    def dice(values: Values) -> int:
        return max(values.attack_dice, values.defense_dice, values.anti_air_shots)

    rolled = sum(stack.number * dice(stack.piece.values) for stack in stacks)
    return ceil(max(sum(stack.number for stack in stacks) / MOST_PIECES, rolled / MOST_DICE))
