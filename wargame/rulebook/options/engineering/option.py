"""Engineering (EN): defending engineers earn points, which buy fieldworks that last."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.engineering.fieldworks import (
    COVER,
    LETTERS,
    MOST,
    NOUNS,
    OBSTACLES,
    Effects,
    Engineered,
    Fieldworks,
    Labor,
    Prices,
    Work,
)
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, setting
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking, logistics

SALLIES = (What.ATTACKED, What.SUPPORTED, What.MET)
IN_HASTE = {Work.TRENCH: COVER, Work.MINEFIELD: OBSTACLES}
"""What is made of the points that are left when the enemy comes, and what each counts among."""


def _cause(deed: str, work: Work, count: int = 2) -> str:
    return f"engineering.{deed}_{NOUNS[work][count > 1].replace(' ', '_')}"


DEEDS = {
    _cause(deed, work, count)
    for deed in ("built", "hurried", "removed")
    for work in Work
    for count in (1, 2)
}
DEFENDING = {
    "engineering.earned": "{unit} defended, and its engineer points rose to {number}",
    "engineering.left": "{unit} stopped defending, and its engineer points fell from {number} to 0",
    "engineering.unspent": "{unit} was attacked, and its engineer points fell from {number} to 0",
    "engineering.improved": "{unit} took up improved positions in {hex}",
    "engineering.unimproved": "{unit} gave up its improved positions after the battle",
}
WORDS = (
    DEFENDING
    | {
        "engineering.no_engineers": "no engineers, and no engineer points",
        "engineering.not_attacked": "its {place} was not attacked",
        "engineering.no_list": "nothing listed to build or remove",
        "engineering.no_river": "no river along the {place} for a bridge",
    }
    | {
        _cause(deed, work, count): sentence.replace("NOUN", NOUNS[work][count > 1])
        for work in Work
        for count in (1, 2)
        for deed, sentence in (
            ("built", "{unit} built {number} NOUN in {hex}"),
            ("hurried", "{unit} was attacked, and put spare engineer points into {number} NOUN"),
            ("removed", "{unit} removed {number} NOUN from {hex}"),
            ("short_for", "too few engineer points for the NOUN"),
            ("lacks", "more NOUN to remove than the {place} has"),
            ("full_of", "no room in the {place} for more NOUN"),
        )
    }
)


@dataclass(frozen=True)
class Engineering(OptionHooks):
    name = "engineering"
    title = "Engineer points"
    summary = (
        "Defending engineers earn points, and spend them on trenches, bunkers, pillboxes, mines, "
        "blocks and bridges, which last until they are removed."
    )
    letter = "EN"
    in_the_mission = True
    State = Engineered
    Tasks: ClassVar[Mapping[str, type]] = {"engineering": Labor}
    words = WORDS
    visible_events = (*DEFENDING, *DEEDS)

    engineers: tuple[str, ...] = setting(
        (), "The types of equipment that are engineers. With none, a unit that digs has a platoon."
    )
    platoon: int = setting(1, "How many pieces of that equipment make a platoon.", least=1)
    earned: int = setting(1, "The points that a defending platoon earns in a turn.", most=100)
    prices: Prices = setting(Prices(), "What each work costs, in engineer points.")
    removal: int = setting(1, "The points that it costs to remove any one work.", least=1)
    effects: Effects = setting(Effects(), "What each work does to strength.")
    most_effect: int = setting(
        40, "The most percent that cover, obstacles or a bridge count for, each.", most=90
    )
    improved: int = setting(10, "The percent that improved positions add.", most=100)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for item in self.engineers:
            if item not in rules.equipment:
                yield f"the engineers' equipment {item!r} is not in the price list"
        for hex in position.state(Engineered).built:
            if hex in position.board.water:
                yield f"the fieldworks in {hex} are in water"

    def income_of(self, rules: Rules, unit: Unit) -> int:
        """EN1: the points that a turn of defending brings."""
        if not self.engineers:
            return self.earned * (unit.fights and rules.kinds[unit.kind].digs)
        pieces = sum(unit.equipment.get(item, 0) for item in set(self.engineers))
        return self.earned * (pieces // self.platoon)

    def to_spend(self, table: Table, unit: Unit) -> int:
        """Before the moves: what it will have if it defends this turn."""
        return table.state(Engineered).points.get(unit.id, 0) + self.income_of(table.rules, unit)

    def percent(self, works: Fieldworks, kinds: tuple[Work, ...]) -> int:
        return min(sum(works[work] * self.effects[work] for work in kinds), self.most_effect)

    def price_list(self) -> list[tuple[Work, str, int]]:
        return [(work, NOUNS[work][0], self.prices[work]) for work in Work]

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_those_that_cannot_dig, self.refuse_those_with_no_engineers)
        steps.before(battles.declare_meetings, self.defend)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, self.leave_improved_positions)

    def after_edit(self, table: Table) -> None:
        for id in table.state(Engineered).points:
            if id not in table.start.units or table.units[id].hex != table.start.units[id].hex:
                _forfeit(table, table.units[id], "engineering.left")

    def refuse_those_with_no_engineers(self, turn: Moving) -> None:
        for unit, order in checking.standing(turn):
            if isinstance(order.task, Labor) and not self.to_spend(turn.table, unit):
                checking.refuse(turn, unit, "EN3", "engineering.no_engineers")

    def defend(self, turn: Moving) -> None:
        """It goes by what units were seen to do, so that points betray no thwarted order."""
        table = turn.table
        sallied = {event.unit for event in table.events if event.what in SALLIES}
        attacked = {attack.target for attack in turn.attacks.values()}
        defenders = []
        for id, unit in table.units.items():
            if unit.hex and unit.hex == table.start.units[id].hex and id not in sallied:
                defenders.append(unit)
            else:
                _forfeit(table, unit, "engineering.left")
                if id in turn.orders and isinstance(turn.orders[id].task, Labor):
                    table.note(What.TASK_NOT_DONE, "EN3", unit, cause=Why.DRIVEN_BACK)
        for unit in defenders:
            if self.income_of(table.rules, unit):
                _save(table, unit, points := self.to_spend(table, unit))
                table.note(What.OPTIONAL, "EN1", unit, number=points, cause="engineering.earned")
            if (order := turn.orders.get(unit.id)) and isinstance(order.task, Labor):
                del turn.orders[unit.id]  # To every later step, it has held.
                if unit.hex in attacked or not order.task.if_attacked:
                    self._labor(table, unit, order.task)
                else:
                    table.note(What.TASK_NOT_DONE, "EN3", unit, cause="engineering.not_attacked")
        for unit in defenders:
            if unit.hex in attacked and unit.fights:
                self._stand_to(table, unit, in_column=unit.id in turn.in_column)

    def leave_improved_positions(self, turn: Finishing) -> None:
        table, state = turn.table, turn.table.state(Engineered)
        if state.improved:
            table.keep(replace(state, improved=()))
        for unit in (table.units[id] for id in state.improved):
            if unit.hex:
                table.note(What.OPTIONAL, "EN5", unit, cause="engineering.unimproved")

    def _labor(self, table: Table, unit: Unit, task: Labor) -> None:
        """EN3: a line that cannot be done in full is done as far as it can be."""
        faults = [] if task.build or task.remove else ["engineering.no_list"]
        for work, asked in task.remove.counts():
            there = min(asked, table.state(Engineered).at(unit.hex)[work])
            if _pay(table, unit, work, -there, self.removal, "removed") < there:
                faults.append(_cause("short_for", work))
            elif there < asked:
                faults.append(_cause("lacks", work))
        for work, asked in task.build.counts():
            fit = min(asked, MOST - table.state(Engineered).at(unit.hex)[work])
            if work is Work.BRIDGE and not has_river(table.board, table.hex_of(unit.id)):
                faults.append("engineering.no_river")
            elif _pay(table, unit, work, fit, self.prices[work], "built") < fit:
                faults.append(_cause("short_for", work))
            elif fit < asked:
                faults.append(_cause("full_of", work))
        for cause in faults:
            table.note(What.TASK_CUT, "EN3", unit, cause=cause)

    def _stand_to(self, table: Table, unit: Unit, *, in_column: bool) -> None:
        """EN4 and EN5. The points go to each kind in turn, while one more adds anything."""
        state = table.state(Engineered)
        points, works, before = state.points.get(unit.id, 0), state.at(unit.hex), None
        while works != before:
            before = works
            for work, kinds in IN_HASTE.items():
                more = works.plus(work, 1)
                helps = self.percent(more, kinds) > self.percent(works, kinds)
                if helps and points >= self.prices[work]:
                    points, works = points - self.prices[work], more
        for work in IN_HASTE:
            count = works[work] - state.at(unit.hex)[work]
            _pay(table, unit, work, count, self.prices[work], "hurried")
        _forfeit(table, unit, "engineering.unspent")
        if not in_column:
            table.keep(replace(table.state(Engineered), improved=(*state.improved, unit.id)))
            table.note(What.OPTIONAL, "EN5", unit, cause="engineering.improved")

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        """EN6."""
        state = table.state(Engineered)
        if not thrust:
            improved = self.improved * (unit.id in state.improved)
            return value * (100 + self.percent(state.at(unit.hex), COVER) + improved) / 100
        crossing = thrust.last_step
        bridges = (self.percent(state.at(hex), (Work.BRIDGE,)) for hex in crossing)
        bridged = max(bridges) if table.board.river_between(*crossing) else 0
        return value * (100 - self.percent(state.at(thrust.target), OBSTACLES) + bridged) / 100

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        state = position.state(Engineered)
        if isinstance(about, Place) and (works := state.at(about)):
            yield Fact("Fieldworks", f"{works}{self._in_battle(works)}", "EN6")
        elif isinstance(about, Unit) and about.hex:
            saved, income = state.points.get(about.id, 0), self.income_of(rules, about)
            if saved or income:
                text = f"{saved} saved, and {income} more for each turn that it defends"
                yield Fact("Engineer points", text, "EN1")
            if about.id in state.improved:
                text = f"+{self.improved}%, for this battle only"
                yield Fact("Improved positions", text, "EN5")
        elif isinstance(about, Battle):
            table = Table(rules, position)
            if text := by_side(self, table, about):
                yield Fact("Fieldworks and improved positions", text, "EN6")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        for hex, works in position.state(Engineered).built.items():
            if letters := [f"{LETTERS[work]}{count}" for work, count in works.counts()]:
                shown = " ".join(letters[:3]) + "+" * bool(letters[3:])
                yield Mark(hex, shown, f"Fieldworks: {works}")

    def _in_battle(self, works: Fieldworks) -> str:
        parts = {
            "defenders +{}%": self.percent(works, COVER),
            "attackers −{}%": self.percent(works, OBSTACLES),
            "attacks over the river +{}%": self.percent(works, (Work.BRIDGE,)),
        }
        return "".join(f"; {text.format(percent)}" for text, percent in parts.items() if percent)


def has_river(board: Board, hex: Place) -> bool:
    return any(board.river_between(hex, near) for near in board.neighbors(hex))


def _save(table: Table, unit: Unit, points: int) -> None:
    state = table.state(Engineered)
    saved = {id: n for id, n in {**state.points, unit.id: points}.items() if n}
    table.keep(replace(state, points=saved))


def _forfeit(table: Table, unit: Unit, cause: str) -> None:
    if points := table.state(Engineered).points.get(unit.id):
        _save(table, unit, 0)
        rule = "EN2" if cause == "engineering.left" else "EN4"
        table.note(What.OPTIONAL, rule, unit, number=points, cause=cause)


def _pay(table: Table, unit: Unit, work: Work, change: int, price: int, deed: str) -> int:
    """Add works or take them away, as far as the points go. Returns how many."""
    state, hex = table.state(Engineered), table.hex_of(unit.id)
    points = state.points.get(unit.id, 0)
    if count := min(abs(change), points // price):
        built = {**state.built, hex: state.at(hex).plus(work, count if change > 0 else -count)}
        table.keep(replace(state, built={place: each for place, each in built.items() if each}))
        _save(table, unit, points - count * price)
        rule = "EN4" if deed == "hurried" else "EN3"
        table.note(What.OPTIONAL, rule, unit, number=count, cause=_cause(deed, work, count))
    return count
