"""The computer's wings and paratroops, which follow its plan for the land units."""

from collections import defaultdict
from functools import cached_property

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.tactics.drafts import STAY
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.theater.air.checking import candidates
from wargame.rulebook.options.theater.air.missions import AirAssault, Drop, Prepare, Rebase, Strike
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.planning.legal_orders import OrderChecker
from wargame.rulebook.rules.stacking import barring
from wargame.rulebook.state.table import Table

SAFE = 3
"""How many places from the enemy it likes a base to be."""
WORN = 0.5
"""The share of its full strength below which a wing refits."""


def fly_missions(plan: Plan) -> None:
    """A wing that is given nothing intercepts."""
    if not (air := plan.picture.scenario.rules.option(Air)):
        return
    staff = _AirStaff(plan, air)
    for wing in plan.free(Domain.AIR):
        if order := staff.order_for(wing):
            plan.tasks[wing.id] = order
    for piece in plan.posts:
        can_fly = air.are_paratroops(piece.unit) or piece.hex in staff.airfields
        if can_fly and (task := staff.drop_for(piece)):
            plan.assign(piece.unit, task)


def is_transport(air: Air, wing: Unit) -> bool:
    return all(item in air.aircraft and air.aircraft[item].capacity for item in wing.equipment)


class _AirStaff:
    def __init__(self, plan: Plan, air: Air) -> None:
        self.plan, self.air, self.picture = plan, air, (picture := plan.picture)
        self.table = Table(picture.scenario.rules, picture.position)
        self.distance, foe = picture.board.distance, picture.side.enemy
        self.enemies = {piece.hex for piece in picture.pieces[foe] if piece.age <= 2}
        self.worth = {
            place: sum(piece.strength for piece in stack)
            for place, stack in picture.stacks[foe].items()
        }
        self.attacked = {step.target for step in plan.draft.steps.values() if step.target}
        self.fighters = [wing for wing in self.table.afield(Domain.AIR) if wing.side is foe]
        self.sent: dict[Place, float] = defaultdict(float)
        """The strength of the strikes on each place so far."""
        self.raids: dict[Place, list[Unit]] = defaultdict(list)
        self.based: dict[Place | None, list[Unit]] = defaultdict(list)
        """The side's wings that are at each base, or bound for it."""
        for wing in self.table.afield(Domain.AIR):
            self.based[wing.hex] += [wing] * (wing.side is picture.side)
        self.limits, self._margins = self.table.rules.craft_limits, dict[Place, int]()

    @cached_property
    def checker(self) -> OrderChecker:
        return OrderChecker(self.table.rules, self.picture.position)

    @cached_property
    def guarded(self) -> set[Place]:
        """Where the side's combat units are to end the turn."""
        return {self.plan.draft.end_of(unit.id) for unit in self.plan.own if unit.fights}

    @cached_property
    def airfields(self) -> set[Place | None]:
        """Where transports wait for troops. Each flies one stack a turn."""
        return {wing.hex for wing in self.plan.free(Domain.AIR) if is_transport(self.air, wing)}

    def order_for(self, wing: Unit) -> Order | None:
        """One on a carrier stays there. One of short range has to live near the enemy."""
        base, radius = self.table.hex_of(wing.id), self.air.radius_of(wing)
        margin, safe, ashore = self._margin(base), min(SAFE, radius), self.table.board.is_land(base)
        task: object = self._new_base(wing) if ashore and margin <= 1 and safe == SAFE else None
        if not task and (refit := self._refit(wing)):
            return refit
        task = task or self._strike(wing)
        if not task and ashore and not safe <= margin < max(radius - 1, safe + 1):
            task = self._new_base(wing)
        return Order(Action.TASK, task=task) if task else None

    def _stands(self, unit: Unit, task: object) -> bool:
        return bool(self.checker.option(unit, Order(Action.TASK, task=task)))

    def _margin(self, place: Place) -> int:
        """How far off the enemy is. With none known, its objectives stand in for it."""
        if place not in self._margins:
            picture = self.picture
            known = self.enemies or [at for at in picture.objectives if not picture.holds(at)]
            self._margins[place] = min((self.distance(place, at) for at in known), default=SAFE)
        return self._margins[place]

    def _new_base(self, wing: Unit) -> Rebase | None:
        def unsuited(place: Place) -> tuple[bool, int]:
            margin = self._margin(place)
            off = 2 * (safe - margin) if margin < safe else margin - safe
            is_exposed = safe < SAFE and margin < SAFE and place not in self.guarded
            return not self.picture.lines.supplies(place), off + SAFE * is_exposed

        base, safe = self.table.hex_of(wing.id), min(SAFE, self.air.radius_of(wing))
        near = self.picture.board.graph.within(base, self.air.move_of(wing))
        for place in sorted(filter(self.picture.holds, near), key=unsuited):
            if self.picture.holds(base) and unsuited(place) >= unsuited(base):
                break
            if not barring(self.limits, self.based[place], wing):
                if not self._stands(wing, Rebase(place)):
                    break
                self.based[place].append(wing)
                return Rebase(place)
        return None

    def _refit(self, wing: Unit) -> Order | None:
        rules, points = self.table.rules, self.plan.points
        if rules.worth(wing.equipment) >= WORN * rules.worth(wing.authorized):
            return None
        if self.picture.lines.cuts_off(
            self.table.hex_of(wing.id), self.table.hq_hex(wing.formation)
        ):
            return None
        buy = []
        for item in rules.dearest_first(wing.authorized):
            price = rules.equipment[item].price
            # The land units get at least half of the points.
            if count := min(wing.lacks(item), max(points[wing.formation], 0) // 2 // price):
                points[wing.formation] -= count * price
                buy.append((item, count))
        return Order(Action.REPLACE, buy=tuple(buy)) if buy else None

    def _strike(self, wing: Unit) -> Strike | None:
        """For its own side's attacks. With no fighters to meet, it strikes the front at large."""
        air, base = self.air, self.table.hex_of(wing.id)
        if is_transport(air, wing):
            return None
        radius = air.radius_of(wing)
        # Where it is fought out by dice, aircraft alone lose more than they destroy.
        opposed = self.table.rules.option(DiceBattle) or any(
            self.distance(base, self.table.hex_of(each.id)) <= radius + air.guard_of(each)
            for each in self.fighters
        )
        threats = self.picture.pressure[self.picture.side.enemy]
        strikes, gains = {}, {}
        for place, worth in self.worth.items():
            wanted = place in self.attacked or (not opposed and threats[place])
            if wanted and self.distance(base, place) <= radius:
                strength = air.air_strength(self.table, self.picture.lines, wing, place)
                strikes[place] = strength * air.past_cover(self.table, place)
                before = air.disruption(self.sent[place], worth)
                gain = (air.disruption(self.sent[place] + strikes[place], worth) - before) * worth
                gains[place] = gain * (3 if place in self.attacked else 1)
        for place in sorted(filter(gains.get, gains), key=lambda place: -gains[place]):
            is_full = barring(self.limits, self.raids[place], wing)
            if not is_full and self._stands(wing, Strike(place)):
                self.raids[place].append(wing)
                self.sent[place] += strikes[place]
                return Strike(place)
        return None

    def drop_for(self, piece: Piece) -> object:
        """Paratroops halt with the enemy in range, and wait. Other troops must be idle."""
        step, margin = self.plan.step_of(piece), self._margin(piece.hex)
        idle = step.order.action in (Action.HOLD, Action.DIG)
        if self.air.are_paratroops(piece.unit) and 1 < margin <= self.air.assault_range:
            idle = idle or (not step.target and self.plan.draft.give({piece.id: STAY}))
        if not idle or margin <= 1:
            return None
        prizes = [at for at in self.picture.objectives if not self.picture.holds(at)]
        for task in candidates(self.air, self.table, piece.unit):
            helps = isinstance(task, AirAssault) and task.target in self.attacked
            seizes = isinstance(task, Drop) and task.target in prizes
            # One that guards an objective stays on it.
            seizes = seizes and piece.hex not in self.picture.objectives
            if (helps or seizes or isinstance(task, Prepare)) and self._stands(piece.unit, task):
                self.airfields.discard(piece.hex)
                return task
        return None
