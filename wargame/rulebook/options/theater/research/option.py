"""A side's research points buy chances of better weapons (RS)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.condition import EfficiencyAndMorale
from wargame.rulebook.options.theater.research.computer import program_for
from wargame.rulebook.options.theater.research.numbers import ResearchNumbers, pooled_on
from wargame.rulebook.options.theater.research.records import (
    Discoveries,
    Program,
    Weapon,
)
from wargame.rulebook.options.theater.research.steps import (
    ADVANCED,
    CHANGED,
    CUT,
    DISRUPTED,
    FAILED,
    FINISHED,
    IDLE,
    WASTED,
    bombard,
    research,
    show_in_battle,
)
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import HuntsSubmarines
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics


@dataclass(frozen=True)
class Research(ResearchNumbers, HuntsSubmarines):
    name = "research"
    title = "Research"
    summary = "Heads of nations put research points on eight fields, for better weapons."
    letter = "RS"
    needs = ("nations",)
    State = Discoveries
    state_from_play = True
    Directive = Program
    words = {
        ADVANCED: "Research into {item} reached level {number}",
        FAILED: "Research into {item} had a chance of {number}%, and made no advance",
        CHANGED: "{formation} put {number} of its research points on {item}",
        CUT: "{formation} asked for more research points than it has, and went without {number}",
        IDLE: "{formation} left {number} of its research points idle",
        WASTED: "{number} of the side's points on {item} added nothing to the chance",
        FINISHED: "{formation} had points on {item}, where there is no more to find",
        DISRUPTED: "Rocket launchers disrupted the defenders of {hex}",
    }
    warnings = {
        CUT: "{formation} asks for more research points than it has, and will go without {number}",
        IDLE: "{formation} leaves {number} of its research points idle",
        WASTED: "{number} of your side's points on {item} will add nothing to the chance",
        FINISHED: "{formation} has points on {item}, where there is no more to find",
    }
    visible_events = (DISRUPTED,)

    def submarine_stealth(self, value: int, table: Table, hunter: Side) -> int:
        return 1 if self.has(table, hunter, Weapon.SONAR) else value

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for start in (self.red_start, self.blue_start):
            for weapon, level in start.items():
                if level > self.top(weapon):
                    yield f"{weapon.words} begins at level {level}, above its highest"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(battles.declare_attacks, partial(bombard, self))
        steps.after(battles.declare_attacks, partial(show_in_battle, self))

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(logistics.return_hqs, partial(research, self))

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        if not unit.fights:
            return value
        if not thrust and unit.hex in table.state(Discoveries).disrupted:
            value /= 2
        if not (added := self.efficiency(table, unit)):
            return value
        condition = table.rules.option(EfficiencyAndMorale)
        own = condition.efficiency_of(table, unit) if condition else 100
        return value * (own + added) / own

    def air_efficiency(self, value: int, table: Table, unit: Unit) -> int:
        return value + self.efficiency(table, unit)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Unit) and about.hex and (added := self.efficiency(table, about)):
            exact = about.id in position.state(Discoveries).in_battle
            rough = not exact and not _knows(rules, position, about.side)
            yield Fact("Research", "at least " * rough + f"{added} more efficiency", "RS3")
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Research", text, "RS5")
        elif isinstance(about, Formation) and about.id in rules.governments and not about.secret:
            yield from self._standing(rules, position, about)

    def choices(
        self, rules: Rules, position: Position, government: str, field: str
    ) -> Mapping[Any, str] | None:
        gives = {
            Weapon.ROCKET_LAUNCHERS: "attacks may halve a defense",
            Weapon.BAZOOKAS: f"+{self.bazookas} efficiency on foot",
            Weapon.RADAR: "weaker enemy bombing",
            Weapon.SONAR: "finds submarines",
            Weapon.ROCKETS: "stronger bombing",
            Weapon.JETS: f"+{self.jets} in the air, from level {self.first_jets}",
            Weapon.ANTI_TANK_GUNS: f"+{self.anti_tank_guns} efficiency on foot",
            Weapon.HEAVY_TANKS: f"+{self.heavy_tanks} efficiency for tanks",
        }
        return {w: f"{w.words.capitalize()} ({gives[w]})" for w in filter(self.top, Weapon)}

    def standing_directive(self, rules: Rules, position: Position, government: str) -> Program:
        return position.state(Discoveries).programs.get(FormationId(government), Program())

    def govern(self, rules: Rules, position: Position, government: str, turns_left: int) -> Program:
        return program_for(self, rules, position, government)

    def _standing(self, rules: Rules, position: Position, government: Formation) -> Iterator[Fact]:
        side, turn = government.side, position.turn + -position.turn % self.every
        shares = self.shares(rules, position, side)
        text = f"{shares.get(government.id, 0)} of its side's {self.points}"
        yield Fact("Research points", f"{text}, next tried at the end of turn {turn}", "RS1")
        steps = joined([f"{row.percent}% for {row.points}" for row in self.chances])
        yield Fact("Chance of a level, by the points on a field", steps or "none", "RS2")
        programs = [self.standing_directive(rules, position, id).points for id in shares]
        for weapon in filter(self.top, Weapon):
            level, points = self.level(position, side, weapon), pooled_on(programs, weapon)
            text = f"level {level} of {self.top(weapon)}"
            if points and level < self.top(weapon):
                text += f", with {counted(points, 'point')} for a chance of {self.chance(points)}%"
            least = self.level(position, side.enemy, weapon)
            most = min(self.rounded(least) + self.rounding - 1, self.top(weapon))
            text += f". The enemy: {least}" + f" to {most}" * (most > least)
            yield Fact(weapon.words.capitalize(), text, "RS5")


def _knows(rules: Rules, position: Position, side: Side) -> bool:
    own = (position.formations[id] for id in rules.governments)
    return any(each.side is side and not each.secret for each in own)
