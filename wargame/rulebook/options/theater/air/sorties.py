"""Under the dice battle: which wings fly to a fight, and their dogfight over it (DB10)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.clashes import Outcome, is_a_fight, settle
from wargame.rulebook.options.battles.dice_battle.muster import Clash
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.air.missions import Bomb, Skies, Strike
from wargame.rulebook.options.theater.air.words import (
    DOWNED,
    INTERCEPTED,
    SCRAMBLED,
    SHOT_DOWN,
    SORTIE,
)
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.regrouping import Regrouper
from wargame.rulebook.steps.losses import destroy

Threats = Mapping[tuple[Place, Side], Sequence[Unit]]
"""For a side in a place, the enemy units that are coming at it."""


class Sorties:
    """A wing fights in one place in a turn, which `Moving.joining` holds."""

    def __init__(self, numbers: DiceNumbers, turn: Moving) -> None:
        self.numbers, self.turn, self.table = numbers, turn, turn.table

    def ordered(self, kind: type[Strike | Bomb]) -> dict[Place, list[Unit]]:
        """By target, the wings that have such a mission."""
        wings = defaultdict(list)
        for id, order in self.turn.orders.items():
            if isinstance(order.task, kind) and self.table.units[id].hex:
                wings[order.task.target].append(self.table.units[id])
        return dict(wings)

    def take_off(self, wings: Iterable[Unit], place: Place) -> None:
        for wing in wings:
            self.table.note(What.OPTIONAL, "AR2", wing, to=place, cause=SORTIE)
            self.turn.joining[wing.id] = place

    def over(self, place: Place) -> list[Unit]:
        """Both sides' wings, as they now are."""
        table, there = self.table, (id for id, at in self.turn.joining.items() if at == place)
        wings = (table.units[id] for id in table.in_roster_order(there))
        return [wing for wing in wings if wing.hex and wing.domain is Domain.AIR]

    def rise(self, threats: Threats, *, scrambling: bool = True) -> None:
        """Wings defend their own base. Others scramble to where the enemy is the least opposed."""
        table, turn, worth = self.table, self.turn, self.table.rules.worth
        unmet = {key: sum(worth(u.equipment) for u in units) for key, units in threats.items()}
        aims = [(id, target_of(order.task)) for id, order in turn.orders.items()]
        aims += [(id, thrust.target) for id, thrust in turn.attacks.items()]
        menaced = {(place, table.units[id].side.enemy) for id, place in aims}
        for wing in table.afield(Domain.AIR) if threats else ():
            base = table.hex_of(wing.id)
            if wing.id in turn.joining or self._is_away(wing):
                continue
            if (base, wing.side) in threats:
                goals = [base]
            elif scrambling and (base, wing.side) not in menaced and self._is_on_alert(wing):
                reach = self.numbers.scramble_of(wing)
                goals = list(table.board.graph.within(base, reach)) if reach else []
            else:
                continue
            keys = [(goal, wing.side) for goal in goals if (goal, wing.side) in threats]
            keys = [key for key in keys if not spares(table, wing, (u.id for u in threats[key]))]
            parts = {key: self._part_for(wing, key[0]) for key in keys}
            if key := max(filter(parts.get, keys), key=unmet.__getitem__, default=None):
                if parts[key] != wing.equipment and (stacks := table.rules.option(Regrouper)):
                    wing = stacks.detach(table, wing, parts[key])
                turn.joining[wing.id] = key[0]
                unmet[key] -= worth(wing.equipment)
                if key[0] != base:
                    table.note(What.OPTIONAL, "DB10", wing, to=key[0], cause=SCRAMBLED)

    def interceptors(self, place: Place, side: Side) -> list[Unit]:
        wings = (wing for wing in self.over(place) if wing.side is side and self._is_on_alert(wing))
        return [w for w in wings if any(each.intercepts for each in self.numbers.types_in(w))]

    def dogfight(
        self, place: Place, raiders: Sequence[Unit], below: Sequence[Unit], *, bombing: bool = False
    ) -> None:
        """If both sides raid one place, they fight each other. Those `below` give support."""
        numbers, table = self.numbers, self.table
        if not (raiders and (numbers.intercept_bombing if bombing else numbers.intercept_strikes)):
            return
        sides = list(dict.fromkeys(wing.side for wing in raiders))
        risen = [wing for side in sides for wing in self.interceptors(place, side.enemy)]
        clash = Clash(Domain.AIR, place, sides, [*raiders, *risen, *below], bombing=bombing)
        if not is_a_fight(numbers, table, clash):
            return
        for wing in risen:
            table.note(What.OPTIONAL, "DB10", wing, to=place, cause=INTERCEPTED)
        if outcome := settle(numbers, table, clash):
            self.claim([*raiders, *risen], outcome, "DB10", DOWNED, place)
            for id, lost in outcome.losses.items():
                self.lose(id, lost, "DB10", SHOT_DOWN, place)

    def claim(
        self, units: Sequence[Unit], outcome: Outcome, rule: str, cause: str, place: Place
    ) -> None:
        """Tell each of their formations what its side destroyed."""
        table = self.table
        for id in dict.fromkeys(unit.formation for unit in units):
            formation = table.formations[id]
            if tally := outcome.destroyed[formation.side]:
                table.note(What.OPTIONAL, rule, formation, to=place, cause=cause, tally=tally)

    def lose(self, id: str, lost: Holdings, rule: str, cause: str, place: Place) -> None:
        table, unit = self.table, self.table.units[id]
        gone = {item: -count for item, count in lost.items()}
        table.note(What.OPTIONAL, rule, unit, hex=place, to=place, cause=cause, equipment=gone)
        table.change(id, equipment=(left := dict(Counter(unit.equipment) - Counter(lost))))
        if not left:
            destroy(table, id, rule, Why.WIPED_OUT)
            self.turn.orders.pop(id, None)

    def _part_for(self, wing: Unit, goal: Place) -> Holdings:
        """The pieces that would fly there. Of a wing that cannot be parted, all or none."""
        table, stacks = self.table, self.table.rules.option(Regrouper)
        able = self.numbers.scramblers(wing, table.board.distance(table.hex_of(wing.id), goal))
        is_part = bool(able) and able != wing.equipment
        return {} if is_part and not (stacks and stacks.can_detach(table, wing)) else able

    def _is_away(self, wing: Unit) -> bool:
        """On a mission, or on its way to another base. One whose base is taken flees (AR5)."""
        order, base = self.turn.orders.get(wing.id), self.table.hex_of(wing.id)
        if base not in self.table.board.water and self.table.control.get(base) is wing.side.enemy:
            return True
        task = order.task if order else None
        return isinstance(task, Strike | Bomb) or target_of(task) not in (None, base)

    def _is_on_alert(self, wing: Unit) -> bool:
        table = self.table
        busy = wing.id in self.turn.orders or wing.id in table.state(Skies).grounded
        return not (busy or table.start.is_surprised(wing.side))
