"""Air units (AR): strikes, interception, bases and paratroops (Clash of Steel)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from statistics import fmean
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Disposition, Orders, SupportType
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.support import IN_ATTACK
from wargame.rulebook.options.theater.air import bases, dice_raids, drops, raids
from wargame.rulebook.options.theater.air.checking import candidates, check_missions, limit_raids
from wargame.rulebook.options.theater.air.missions import (
    AirAssault,
    Bomb,
    Drop,
    Prepare,
    Rebase,
    Skies,
    Strike,
)
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import (
    ASSAULTED,
    BOMBED,
    CONTESTED,
    CROWDED,
    DISRUPTED,
    DITCHED,
    DIVERTED,
    DROPPED,
    EVACUATED,
    NO_BATTLE,
    NO_TARGET,
    NO_TRANSPORT,
    OUTFOUGHT,
    RAID_FLOWN,
    REBASED,
    SCRAMBLED,
    SORTIE,
    STRUCK,
    UNAIDED,
    UNESCORTED,
    WORDS,
)
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, checking, logistics, movement, reinforcements
from wargame.rulebook.steps.dispositions import Disposing

STRIKE_PERCENT = IN_ATTACK[SupportType.AIR_STRIKES]
"""The disruption for which a mission gets one air strike."""


@dataclass(frozen=True)
class Air(AirNumbers, Disposing):
    name = "air"
    title = "Air units"
    summary = (
        "Wings strike, intercept and move their bases, and paratroops drop. "
        "All is flown at the orders deadline, before the land battles."
    )
    letter = "AR"
    in_the_mission = True
    State = Skies
    state_from_play = True
    Tasks: ClassVar[Mapping[str, type]] = {
        "strike": Strike,
        "bomb": Bomb,
        "rebase": Rebase,
        "prepare_drop": Prepare,
        "drop": Drop,
        "air_assault": AirAssault,
    }
    disposition = Disposition.IF_RAIDED
    disposition_rule = "AR3"
    visible_events = (BOMBED, DISRUPTED)
    journeys = (REBASED, EVACUATED, DIVERTED, DROPPED)
    sorties = (STRUCK, ASSAULTED, SORTIE, RAID_FLOWN, SCRAMBLED)
    words = WORDS
    warnings: ClassVar[Mapping[str, str]] = {
        OUTFOUGHT: "{unit} will not drop if the enemy intercepts: it needs a stronger escort",
        CONTESTED: "{unit} will not drop: the enemy or a battle is in the drop zone",
        NO_TARGET: "{unit} will find nothing that it can fight in {to}, as things stand",
        CROWDED: "{unit} will not drop: the drop zone has no room for it",
        NO_TRANSPORT: "{unit} will not fly: the transport aircraft have other work, or are full",
        DIVERTED: "{unit} will have no deck to land on, and will divert to {to}",
        DITCHED: "{unit} will lose {equipment} for want of a deck to land on",
        UNAIDED: "{unit} will not drop unless someone attacks that {place} by land",
    }

    def changed(self, position: Position | Table) -> Collection[str]:
        return position.state(Skies).grounded

    def keep_changed(self, table: Table, ids: tuple[str, ...]) -> None:
        table.keep(replace(table.state(Skies), grounded=ids))

    def is_open_to(self, rules: Rules, unit: Unit) -> bool:
        return unit.domain is Domain.AIR and bool(unit.hex)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        skies = position.state(Skies)
        for item in sorted({*self.aircraft, *self.cargo} - rules.equipment.keys()):
            yield f"it lists {item}, which is not on the price list"
        for id in (*skies.grounded, *skies.prepared):
            if id not in position.units:
                yield f"its state names {id!r}, which is not a unit"

    def tasks_for(self, table: Table, unit: Unit) -> Iterable[object]:
        return candidates(self, table, unit)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.refuse_those_that_cannot_dig, partial(check_missions, self))
        fly = partial(raids.fly_raids, self)
        steps.before(movement.find_meetings, self.take_dispositions, limit_raids, fly, bases.rebase)
        jump = partial(drops.drop_paratroops, self)
        steps.before(battles.declare_meetings, dice_raids.fly_overland, jump, self._evacuate)
        steps.after(battles.declare_attacks, dice_raids.strike_alone)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, self._evacuate, _clear_the_skies)
        # Ground can also change hands at the very end of a turn.
        steps.after(reinforcements.bring_on_reinforcements, self._evacuate)

    def after_edit(self, table: Table) -> None:
        bases.evacuate(self, table)
        drops.stand_down_the_moved(table)

    def _evacuate(self, turn: Moving | Finishing) -> None:
        bases.evacuate(self, turn.table)

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        lost = table.state(Skies).disrupted.get(unit.id)
        return value * (100 - lost) / 100 if lost else value

    def cautions(self, position: Position, orders: Orders, moved: Moved) -> Iterator[Event]:
        fought_for = {hex for battle in moved.battles for hex in battle.hexes}
        fought_for |= position.board.water
        tasks = {id: order.task for id, order in orders.units.items()}
        escorted = {task.target for task in tasks.values() if isinstance(task, Strike)}
        for id, task in tasks.items():
            if id not in moved.pending.units:
                continue
            if isinstance(task, Strike) and task.target not in fought_for:
                rule, cause = "AR2", NO_BATTLE
            elif isinstance(task, Drop | AirAssault) and task.target not in escorted:
                rule, cause = "AR6", UNESCORTED
            else:
                continue
            unit = position.units[id]
            yield Event(
                What.OPTIONAL, rule, unit.side, unit.formation, id, to=task.target, cause=cause
            )

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        skies, by_dice = position.state(Skies), rules.option(DiceNumbers) is not None
        if isinstance(about, Unit) and about.hex:
            is_known_wing = about.domain is Domain.AIR and not about.rough
            if is_known_wing and not by_dice:
                table = Table(rules, position)
                strength = self.air_strength(table, lines_on(table), about, about.hex)
                yield Fact("Air strength", f"{strength:,.0f}", "AR1")
            if is_known_wing and not self.aircraft.keys().isdisjoint(about.equipment):
                reach = f"strikes at {self.radius_of(about)}, rebases {self.move_of(about)}"
                yield Fact("Range", reach, "AR8")
            if about.domain is Domain.AIR and about.hex in position.board.water:
                yield Fact("Base", "a carrier, with which it sails", "NV15")
            if about.id in skies.prepared:
                yield Fact("Paratroops", "prepared to drop", "AR6")
            if lost := skies.disrupted.get(about.id):
                yield Fact("Disrupted", f"{lost}% weaker this turn", "AR2")
        elif isinstance(about, Place) and position.board.is_land(about) and not by_dice:
            if lost := round(100 - 100 * self.past_cover(Table(rules, position), about)):
                yield Fact("Cover", f"air strikes here are {lost}% weaker", "AR2")
        elif isinstance(about, Battle):
            if text := by_side(self, Table(rules, position), about):
                yield Fact("From the air", text, "AR2")
            if about.hex in skies.bridged:
                useless = "rivers and terrain" if about.hex in skies.uncovered else "rivers"
                yield Fact("Airborne assault", f"{useless} do not help the defense", "AR6")


def _clear_the_skies(turn: Finishing) -> None:
    table = turn.table
    drops.stand_down_the_moved(table)
    skies = table.states.pop(Skies, Skies())
    if skies.grounded or skies.prepared:
        table.keep(Skies(skies.grounded, skies.prepared))


def strikes_for(position: Position, battle: Battle, side: Side) -> int:
    """AR7: the air strikes that a side has in a battle's mission."""
    disrupted, enemies = position.state(Skies).disrupted, battle.forces[side.enemy].units
    return ceil(fmean(disrupted.get(id, 0) for id in enemies) / STRIKE_PERCENT)
