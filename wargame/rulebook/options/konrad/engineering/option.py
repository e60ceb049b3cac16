"""Engineering (EN): defending engineers earn points, which buy fieldworks that last."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Disposition
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.engineering import ground
from wargame.rulebook.options.konrad.engineering.fieldworks import (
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
from wargame.rulebook.options.konrad.engineering.points import forfeit, pay, save
from wargame.rulebook.options.konrad.engineering.wording import (
    DEEDS,
    DEFENDING,
    GROUNDWORKS,
    WORDS,
    cause_of,
)
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, setting
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking, logistics, movement, reinforcements
from wargame.rulebook.steps.dispositions import Disposing

SALLIES = (What.ATTACKED, What.SUPPORTED, What.MET)
IN_HASTE = {Work.TRENCH: COVER, Work.MINEFIELD: OBSTACLES}
"""What is made of the points that are left when the enemy comes, and what each counts among."""


@dataclass(frozen=True)
class Engineering(Disposing):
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
    visible_events = (*DEFENDING, *DEEDS, *GROUNDWORKS)
    disposition, disposition_rule = Disposition.DUTY, "EN7"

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
    defend_orders: bool = setting(
        False, "Commanders choose whether each unit defends, or rests and earns nothing."
    )
    bridge_levels: int | None = setting(
        None,
        "The levels that open a bridge to traffic. Without it, none opens.",
        least=1,
        most=MOST,
    )
    road_price: int | None = setting(None, "Points for a road. Without it, none is built.", least=1)
    clearing_price: int | None = setting(
        None, "Points to clear a hex of woods. Without it, none is cleared.", least=1
    )

    @property
    def asks(self) -> bool:
        return self.defend_orders

    def changed(self, position: Position | Table) -> Collection[str]:
        return position.state(Engineered).resting

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        table.keep(replace(table.state(Engineered), resting=ids))

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for item in self.engineers:
            if item not in rules.equipment:
                yield f"the engineers' equipment {item!r} is not in the price list"
        state = position.state(Engineered)
        for hex in dict.fromkeys([*state.built, *state.bridged, *state.roads, *state.cleared]):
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
        income = 0 if self.has_changed(table, unit.id) else self.income_of(table.rules, unit)
        return table.state(Engineered).points.get(unit.id, 0) + income

    def percent(self, works: Fieldworks, kinds: tuple[Work, ...]) -> int:
        return min(sum(works[work] * self.effects[work] for work in kinds), self.most_effect)

    def price_list(self) -> list[tuple[Work, str, int]]:
        return [(work, NOUNS[work][0], self.prices[work]) for work in Work]

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_those_that_cannot_dig, self.refuse_those_with_no_engineers)
        steps.before(movement.find_meetings, self.take_dispositions)
        steps.before(battles.declare_meetings, self.defend)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, self.leave_improved_positions)
        steps.after(reinforcements.bring_on_reinforcements, _end_the_rest)

    def after_edit(self, table: Table) -> None:
        for id in table.state(Engineered).points:
            if id not in table.start.units or table.units[id].hex != table.start.units[id].hex:
                forfeit(table, table.units[id], "engineering.left")

    def refuse_those_with_no_engineers(self, turn: Moving) -> None:
        for unit, order in checking.standing(turn):
            if isinstance(order.task, Labor) and not (
                self.to_spend(turn.table, unit) or self.income_of(turn.table.rules, unit)
            ):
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
                forfeit(table, unit, "engineering.left")
                if id in turn.orders and isinstance(turn.orders[id].task, Labor):
                    table.note(What.TASK_NOT_DONE, "EN3", unit, cause=Why.DRIVEN_BACK)
        if rested := tuple(unit.id for unit in defenders if self.has_changed(table, unit.id)):
            table.keep(replace(table.state(Engineered), rested=rested))
        for unit in defenders:
            if self.income_of(table.rules, unit) and unit.id not in rested:
                save(table, unit, points := self.to_spend(table, unit))
                table.note(What.OPTIONAL, "EN1", unit, number=points, cause="engineering.earned")
            if (order := turn.orders.get(unit.id)) and isinstance(order.task, Labor):
                del turn.orders[unit.id]  # To every later step, it has held.
                if unit.hex in attacked or not order.task.if_attacked:
                    self._labor(table, unit, order.task)
                else:
                    table.note(What.TASK_NOT_DONE, "EN3", unit, cause="engineering.not_attacked")
        for unit in defenders:
            if unit.hex in attacked and unit.fights:
                ready = unit.id not in turn.in_column and unit.id not in rested
                self._stand_to(table, unit, ready=ready)
        if self.bridge_levels:
            ground.open_and_close_bridges(table, self.bridge_levels)

    def leave_improved_positions(self, turn: Finishing) -> None:
        table, state = turn.table, turn.table.state(Engineered)
        if state.improved:
            table.keep(replace(state, improved=()))
        for unit in (table.units[id] for id in state.improved):
            if unit.hex:
                table.note(What.OPTIONAL, "EN5", unit, cause="engineering.unimproved")

    def _labor(self, table: Table, unit: Unit, task: Labor) -> None:
        """EN3: a line that cannot be done in full is done as far as it can be."""
        faults = (
            [] if task.build or task.remove or task.road or task.clear else ["engineering.no_list"]
        )
        for work, asked in task.remove.counts():
            there = min(asked, table.state(Engineered).at(unit.hex)[work])
            if pay(table, unit, work, -there, self.removal, "removed") < there:
                faults.append(cause_of("short_for", work))
            elif there < asked:
                faults.append(cause_of("lacks", work))
        if task.road:
            faults += ground.build_road(table, unit, self.road_price)
        if task.clear:
            faults += ground.clear_woods(table, unit, self.clearing_price)
        for work, asked in task.build.counts():
            fit = min(asked, MOST - table.state(Engineered).at(unit.hex)[work])
            if work is Work.BRIDGE and not ground.has_river(table.board, table.hex_of(unit.id)):
                faults.append("engineering.no_river")
            elif pay(table, unit, work, fit, self.prices[work], "built") < fit:
                faults.append(cause_of("short_for", work))
            elif fit < asked:
                faults.append(cause_of("full_of", work))
        for cause in faults:
            table.note(What.TASK_CUT, "EN3", unit, cause=cause)

    def _stand_to(self, table: Table, unit: Unit, *, ready: bool) -> None:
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
            pay(table, unit, work, count, self.prices[work], "hurried")
        forfeit(table, unit, "engineering.unspent")
        if ready:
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
        if isinstance(about, Place):
            if works := state.at(about):
                in_battle = replace(works, bridge=0) if about in state.bridged else works
                yield Fact("Fieldworks", f"{works}{self._in_battle(in_battle)}", "EN6")
            yield from ground.facts(position, about)
        elif isinstance(about, Unit) and about.hex:
            saved, income = state.points.get(about.id, 0), self.income_of(rules, about)
            if saved or income:
                text = f"{saved} saved, and {income} more for each turn that it defends"
                yield Fact("Engineer points", text, "EN1")
            if self.has_changed(position, about.id):
                yield Fact("Resting", "no engineer points and no improved positions", "EN7")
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
        yield from ground.marks(position.state(Engineered))

    def _in_battle(self, works: Fieldworks) -> str:
        parts = {
            "defenders +{}%": self.percent(works, COVER),
            "attackers −{}%": self.percent(works, OBSTACLES),
            "attacks over the river +{}%": self.percent(works, (Work.BRIDGE,)),
        }
        return "".join(f"; {text.format(percent)}" for text, percent in parts.items() if percent)


def _end_the_rest(turn: Finishing) -> None:
    if (state := turn.table.state(Engineered)).rested:
        turn.table.keep(replace(state, rested=()))
