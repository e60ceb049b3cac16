"""Interception and strikes (AR2, AR3). All are worked out from the strengths at take-off."""

from dataclasses import dataclass, field

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.theater.air.checking import is_target
from wargame.rulebook.options.theater.air.losses import disrupt, lose_share, luck
from wargame.rulebook.options.theater.air.missions import AirAssault, Drop, Skies, Strike
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import (
    BOMBED,
    INTERCEPTED,
    NOTHING_FOUND,
    OUTFOUGHT,
    SHOT_DOWN,
    STRUCK,
)
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import standing


@dataclass
class Raid:
    """All that a side flies to one place. Wings are listed with their strengths there."""

    side: Side
    target: Place
    wings: dict[str, float] = field(default_factory=dict)
    paratroops: dict[str, float] = field(default_factory=dict)
    interceptors: dict[str, float] = field(default_factory=dict)

    @property
    def units(self) -> list[str]:
        return [*self.wings, *self.paratroops]

    @property
    def strength(self) -> float:
        return sum(self.wings.values())

    @property
    def opposition(self) -> float:
        return sum(self.interceptors.values())

    @property
    def through(self) -> float:
        """The share of it that gets past the interceptors."""
        return self.strength / (self.strength + self.opposition) if self.strength else 0


def fly_raids(air: AirNumbers, turn: Moving) -> None:
    """Fly the raids, unless the dice battle is to fight them (see dice_raids.py)."""
    table = turn.table
    if table.rules.option(DiceNumbers) or not (raids := _raids(air, turn)):
        return
    _scramble(air, turn, raids)
    for raid in raids:
        _tell(air, turn, raid)
    for raid in raids:
        _fight_in_the_air(air, table, raid)
    for raid in raids:
        _strike(air, table, raid)
    for unit, _ in standing(turn):
        if unit.domain is Domain.SEA and not unit.hex:
            del turn.orders[unit.id]


def _raids(air: AirNumbers, turn: Moving) -> list[Raid]:
    table, lines = turn.table, lines_on(turn.table)
    raids: dict[tuple[Side, Place], Raid] = {}
    for unit, order in standing(turn):
        if unit.hex and isinstance(task := order.task, Strike | Drop | AirAssault):
            raid = raids.setdefault((unit.side, task.target), Raid(unit.side, task.target))
            if isinstance(task, Strike):
                raid.wings[unit.id] = air.air_strength(table, lines, unit, task.target)
            else:
                raid.paratroops[unit.id] = table.rules.worth(unit.equipment)
    return list(raids.values())


def _scramble(air: AirNumbers, turn: Moving, raids: list[Raid]) -> None:
    """Each wing with no other order meets the raid in range that is the least opposed."""
    table, lines = turn.table, lines_on(turn.table)
    grounded = set(table.state(Skies).grounded)
    for wing in table.afield(Domain.AIR):
        if wing.id in turn.orders or wing.id in grounded or table.start.is_surprised(wing.side):
            continue
        base = table.hex_of(wing.id)
        in_range = [
            raid
            for raid in raids
            if raid.side is not wing.side
            and table.board.distance(base, raid.target) <= air.guard_of(wing)
            and not spares(table, wing, raid.units)
        ]
        if in_range:
            raid = max(
                in_range, key=lambda r: r.strength + sum(r.paratroops.values()) - r.opposition
            )
            if strength := air.air_strength(table, lines, wing, raid.target):
                raid.interceptors[wing.id] = strength


def _targets(air: AirNumbers, table: Table, raid: Raid) -> list[Unit]:
    craft = (u for u in table.units.values() if u.hex == raid.target and not u.on_land)
    there = (u for u in (*table.units_in(raid.target), *craft) if is_target(air, u, raid.side))
    return [unit for unit in there if not spares(table, unit, raid.units)]


def _tell(air: AirNumbers, turn: Moving, raid: Raid) -> None:
    """Before any losses, so that a wing that is shot down has flown its mission too."""
    table, to = turn.table, raid.target
    percent = round(100 * raid.through * air.past_cover(table, to))
    cause, number = (STRUCK, percent) if _targets(air, table, raid) else (NOTHING_FOUND, 0)
    for id in raid.wings:
        table.note(What.OPTIONAL, "AR2", table.units[id], to=to, cause=cause, number=number)
    for id in raid.interceptors:
        table.note(What.OPTIONAL, "AR3", table.units[id], to=to, cause=INTERCEPTED)
    for id in raid.paratroops if raid.opposition > raid.strength else ():
        del turn.orders[id]
        table.note(What.TASK_NOT_DONE, "AR6", table.units[id], cause=OUTFOUGHT)


def _fight_in_the_air(air: AirNumbers, table: Table, raid: Raid) -> None:
    flak = air.flak_percent / 100 * raid.through if _targets(air, table, raid) else 0
    for own, enemy, more in (
        (raid.wings, raid.opposition, flak),
        (raid.interceptors, raid.strength, 0),
    ):
        if own:
            worth = sum(table.rules.worth(table.units[id].equipment) for id in own)
            share = enemy * air.air_combat_percent / 100 / worth + more
            share *= luck(air, table, "AR3", raid.target, *own)
            for id in own:
                lose_share(table, id, share, "AR3" if enemy else "AR2", SHOT_DOWN, raid.target)


def _strike(air: AirNumbers, table: Table, raid: Raid) -> None:
    strike = raid.strength * raid.through * air.past_cover(table, raid.target)
    if not (strike and (targets := _targets(air, table, raid))):
        return
    worth = sum(table.rules.worth(unit.equipment) for unit in targets)
    damage = strike * air.damage_percent / worth * luck(air, table, "AR2", raid.side, raid.target)
    for unit in targets:
        lose_share(table, unit.id, min(damage, air.most_damage) / 100, "AR2", BOMBED, raid.target)
    ashore = [unit.id for unit in targets if unit.fights]
    disrupt(air, table, ashore, air.disruption(strike, worth), "AR2")
