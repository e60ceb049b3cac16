"""Nations earn from their ground, and buy units, upgrades and strategic bombers (PD)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.theater.nations.option import Nations, nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.production import wording
from wargame.rulebook.options.theater.production.bombing import raid
from wargame.rulebook.options.theater.production.choices import choices_for
from wargame.rulebook.options.theater.production.computer import budget_for
from wargame.rulebook.options.theater.production.numbers import ProductionNumbers
from wargame.rulebook.options.theater.production.records import Budget, Economy, account_of, amend
from wargame.rulebook.options.theater.production.spending import deliver, note_losses, spend
from wargame.rulebook.options.theater.purchases import buyer_of, government_of
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import CountsConvoys, Shipping
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics


@dataclass(frozen=True)
class Production(ProductionNumbers, CountsConvoys):
    name = "production"
    title = "Production"
    summary = (
        "Nations earn from cities, resources and convoys. "
        "Their heads build and rebuild units, upgrade them, and bomb the enemy's industry."
    )
    letter = "PD"
    purchase_rule, placement_rule = "PD2", "PD3"
    needs = ("nations",)
    State = Economy
    state_from_play = True
    Directive = Budget
    words = wording.WORDS
    warnings = wording.WARNINGS
    secret_events = (wording.SHORT_OF_FUEL,)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        yield from super().faults(rules, position)
        if not (nations := rules.option(Nations)):
            return
        for row in self.bases:
            if row.nation not in nations.by_id:
                yield f"an industrial base is for {row.nation!r}, which is no nation's id"
        for place in sorted(
            position.board.water.intersection((*self.resources, *(self.cities or ())))
        ):
            yield f"{place} is water, and so can be no city or resource center"
        for government, account in position.state(Economy).accounts.items():
            buyer = position.formations.get(government)
            for delivery in account.deliveries:
                yield from self.delivery_faults(rules, position, buyer, delivery) if buyer else ()
            for id in sorted(account.lost.keys() - position.units.keys()):
                yield f"{id!r} was lost, and is no unit's id"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(battles.declare_attacks, partial(note_losses, self))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.pay_income, self._spend, self._count_convoys)
        steps.after(logistics.return_hqs, partial(note_losses, self), self._produce)

    def income(self, table: Table) -> Mapping[str, int]:
        if not self.is_due(table.start.turn):
            return {}
        majors = nations_in(table.rules).governing(table)
        return {id: self.earnings(table, nation) for id, nation in majors.items()}

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        level = self._upgrade_of(table, unit)
        return value * (100 + level * self.upgrade_percent) / 100 if level else value

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        lost = _fuel_lost(table, unit)
        return max(value - lost, min(value, 1))

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Place):
            points = self.per_city * (about in self.cities_on(position.board))
            if points := points + self.per_resource * (about in self.resources):
                yield Fact("Earns", f"{counted(points, 'point')} {self._how_often}", "PD1")
        elif isinstance(about, Unit):
            if about.hex and (level := self._upgrade_of(table, about)):
                text = f"level {level}, for {level * self.upgrade_percent}% more strength"
                yield Fact("Upgrade", text, "PD5")
            if lost := _fuel_lost(table, about):
                yield Fact("Short of fuel", f"{counted(lost, 'action point')} lost", "PD6")
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Upgrades", text, "PD5")
        elif isinstance(about, Formation) and not about.secret:
            if nation := nations_in(rules).governing(position).get(about.id):
                yield from self._books(table, nation)
            yield from self._coming(table, about)

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        meaning = f"A resource center, which earns {self.per_resource} {self._how_often}"
        return (Mark(place, "RES", meaning) for place in sorted(set(self.resources)))

    def choices(
        self, rules: Rules, position: Position, government: str, field: str
    ) -> Mapping[Any, str] | None:
        nation = nations_in(rules).by_formation[government]
        return choices_for(self, Table(rules, position), nation, field)

    def govern(self, rules: Rules, position: Position, government: str, turns_left: int) -> Budget:
        nation = nations_in(rules).by_formation[government]
        return budget_for(self, Table(rules, position), nation, turns_left)

    @property
    def _how_often(self) -> str:
        return "each turn" if self.every == 1 else f"every {self.every} turns"

    def _upgrade_of(self, table: Table, unit: Unit) -> int:
        levels = table.state(Economy).upgrades
        nation = buyer_of(table, table.rules, unit) if levels and unit.fights else None
        return levels.get(FormationId(nation.government or ""), 0) if nation else 0

    def _books(self, table: Table, nation: Nation) -> Iterator[Fact]:
        account, government, turn = (
            account_of(table, nation),
            government_of(table, nation),
            table.start.turn,
        )
        cities, resources = self.holdings(table, nation)
        yield Fact(
            "Next income",
            f"{counted(self.earnings(table, nation), 'point')} at the end of turn "
            f"{turn + -turn % self.every}, as things stand: cities {cities}, resource centers "
            f"{resources}, convoy points so far {account.convoys}, "
            f"industrial base {self.base_of(nation, turn)}%",
            "PD1",
        )
        level = table.state(Economy).upgrades.get(FormationId(government.id), 0)
        limit = self.upgrade_limit(table, government.side)
        yield Fact("Upgrades", f"level {level} of {limit}, at {self.upgrade_price} each", "PD5")
        aim = f", aimed at {account.target}" * bool(account.bombers)
        text = f"{account.bombers} of {self.most_bombers}, at {self.bomber_price} each{aim}"
        yield Fact("Strategic bombers", text, "PD6")

    def _coming(self, table: Table, formation: Formation) -> Iterator[Fact]:
        """A government has all of its own, and a commander those that will join them."""
        for id, account in table.state(Economy).accounts.items():
            for each in account.deliveries:
                if formation.id in (id, each.formation):
                    name = each.design + ", rebuilt" * bool(each.unit)
                    where = table.board.landmark(each.at) or each.at
                    when = f"at the end of turn {max(each.due, table.start.turn)}"
                    yield Fact("In production", f"{name}: due at {where} {when}", "PD2")

    def _count_convoys(self, turn: Finishing) -> None:
        table, nations = turn.table, nations_in(turn.table.rules)
        shipping, majors = table.rules.option(Shipping), nations.governing(table)
        for id, points in shipping.convoy_points(table).items() if shipping else ():
            owner = nations.by_formation.get(id)
            government = owner and owner.government
            payee = government or nations.leader(table, table.formations[id].side)
            if nation := majors.get(payee or ""):
                amend(table, nation, convoys=account_of(table, nation).convoys + points)

    def _spend(self, turn: Finishing) -> None:
        """Before income and bombing, so that treasury and prices are as the sheet showed them."""
        table, nations = turn.table, nations_in(turn.table.rules)
        for id, budget in nations.directives(table, turn.moved.pending, Budget).items():
            spend(self, table, nations.by_formation[id], budget)

    def _produce(self, turn: Finishing) -> None:
        table = turn.table
        majors = nations_in(table.rules).governing(table)
        for nation in majors.values():
            deliver(self, table, nation)
        for nation in majors.values() if self.is_due(table.start.turn) else ():
            raid(self, table, nation)
            amend(table, nation, convoys=0)


def _fuel_lost(table: Table, unit: Unit) -> int:
    return sum(each.fuel.get(unit.id, 0) for each in table.state(Economy).accounts.values())
