"""Nations buy pieces at plants, which they build and repair, and the enemy bombs or takes (IN)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.economy.industry import wording
from wargame.rulebook.options.economy.industry.arsenal import Arsenal
from wargame.rulebook.options.economy.industry.computer import Minister
from wargame.rulebook.options.economy.industry.damage import (
    damage_the_captured,
    harm,
    note_captures,
)
from wargame.rulebook.options.economy.industry.numbers import IndustryNumbers
from wargame.rulebook.options.economy.industry.records import Schedule, Sites
from wargame.rulebook.options.economy.industry.spending import spend
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.industry import HasIndustry, Plant
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics


@dataclass(frozen=True)
class Industry(IndustryNumbers, HasIndustry):
    name = "industry"
    title = "Industry"
    summary = "Heads buy pieces at plants, which can be built, bombed, repaired and captured."
    letter = "IN"
    purchase_rule, placement_rule = "IN2", "IN3"
    needs = ("nations", "territory_income")
    State = Sites
    state_from_play = True
    Directive = Schedule
    words = wording.WORDS
    warnings = wording.WARNINGS
    visible_events = (wording.BOMBED, wording.CAPTURED, wording.WRECKED)

    def plants(self, table: Table) -> Mapping[Place, Plant]:
        return {
            place: Plant(each.type.name, each.type.anti_air, 0 if each.is_idle else each.type.rail)
            for place, each in self.factories(table.rules, table).items()
        }

    def plant_in(self, rules: Rules, now: Position | Table, place: Place) -> str | None:
        site = now.state(Sites).changed.get(place)
        return site.type if site else self.sites.get(place)

    def outputs(self, rules: Rules, now: Position | Table) -> Mapping[Place, int]:
        return {place: each.output for place, each in self.factories(rules, now).items()}

    def bomb(self, table: Table, place: Place, damage: int, rule: str) -> None:
        if damage > 0 and (plant := self.factories(table.rules, table).get(place)):
            harm(table, place, plant, damage, rule, wording.BOMBED)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(battles.declare_attacks, note_captures)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.pay_income, self._produce)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Place) and (plant := self.factories(rules, position).get(about)):
            yield Fact("Plant", str(plant), "IN1")
        elif isinstance(about, Formation) and not about.secret and about.id in rules.governments:
            payee, every = nations_in(rules).payee, self.factories(rules, position).items()
            plants = [plant for place, plant in every if payee(position, place) == about.id]
            text = f"{len(plants)}, for {counted(sum(p.capacity for p in plants), 'piece')} a turn"
            damaged = sum(bool(plant.damage) for plant in plants)
            yield Fact("Plants", text + f"; {damaged} damaged" * bool(damaged), "IN1")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        for place, plant in sorted(self.factories(rules, position).items()):
            full = f"/{plant.full_capacity}" * bool(plant.damage)
            yield Mark(place, f"IND {plant.capacity}{full}", str(plant))

    def govern(
        self, rules: Rules, position: Position, government: str, turns_left: int
    ) -> Schedule:
        if turns_left < 1:
            return Schedule()
        nation = nations_in(rules).by_formation[government]
        return Minister(Arsenal(self, Table(rules, position), nation), turns_left).schedule()

    def _produce(self, turn: Finishing) -> None:
        """Before income, so that the treasury is as the sheet showed it."""
        table, nations = turn.table, nations_in(turn.table.rules)
        taken = damage_the_captured(self, table)
        for id, schedule in nations.directives(table, turn.moved.pending, Schedule).items():
            spend(Arsenal(self, table, nations.by_formation[id], taken), schedule)
