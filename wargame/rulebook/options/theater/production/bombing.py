"""Strategic bombers raid factories, harbors and oil (PD6)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.nations.relations import partners_of
from wargame.rulebook.options.theater.production import wording
from wargame.rulebook.options.theater.production.numbers import ProductionNumbers
from wargame.rulebook.options.theater.production.records import Target, account_of, amend, serial
from wargame.rulebook.options.theater.purchases import buyer_of, government_of
from wargame.rulebook.options.theater.research.option import Research
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table


def victims_of(table: Table, nation: Nation) -> list[Nation]:
    """The enemy's major nations that it is free to attack."""
    nations, enemy = nations_in(table.rules), government_of(table, nation).side.enemy
    majors = nations.governing(table).values() if nations.is_at_war(table, nation) else ()
    spared = partners_of(table, nation.id)
    return [n for n in majors if nations.side_of(table, n) is enemy and n.id not in spared]


def raid(numbers: ProductionNumbers, table: Table, nation: Nation) -> None:
    """The raider is not told of its hits, which would betray the enemy's radar."""
    account, government = account_of(table, nation), government_of(table, nation)
    if not account.bombers:
        return
    note, victims = partial(table.note, What.OPTIONAL, "PD6"), victims_of(table, nation)
    if not victims:
        note(government, cause=wording.NO_VICTIM)
        return
    if account.target is Target.OIL and not table.rules.option(Movement):
        note(government, cause=wording.NO_EFFECT)
        return
    victim = next((each for each in victims if each.id == account.against), victims[0])
    target, bombers = str(account.target), account.bombers
    note(government, cause=wording.RAIDED, item=target, number=bombers, nation=victim.id)
    research = table.rules.option(Research)
    percent = research.bombing_percent(table, government.side) if research else 100
    rolls = (table.dice.roll("PD6", table.start.turn, nation.id, n) for n in count())
    if account.target is Target.OIL:
        rolled = sum(100 * next(rolls) < numbers.oil_percent for _ in range(bombers))
    else:
        rolled = sum(int(next(rolls) * (numbers.most_hits + 1)) for _ in range(bombers))
    # A fraction of a hit is the chance of one, so that radar tells even against a single bomber.
    hits = int(rolled * percent / 100 + next(rolls))
    if account.target is Target.OIL:
        cause, harm = wording.OIL_BOMBED, _drain(numbers, table, victim, hits, rolls)
    else:
        cause, harm = wording.BOMBED, _wreck(numbers, table, victim, account.target, hits, rolls)
    note(government_of(table, victim), cause=cause, item=target, number=harm, nation=nation.id)


def _wreck(
    numbers: ProductionNumbers,
    table: Table,
    victim: Nation,
    target: Target,
    hits: int,
    rolls: Iterator[float],
) -> int:
    """Each hit falls on one unit, built or not. It gives what they added to the prices."""
    account, kinds = account_of(table, victim), table.rules.kinds
    prices = {unit.id: unit.domain for unit in _units_of(numbers, table, victim)} | {
        serial(design, number): kinds[design.kind].domain
        for design in numbers.list_of(victim)
        for number in numbers.left_to_build(account, design)
    }
    keys = [key for key in prices if target is Target.FACTORIES or prices[key] is Domain.SEA]
    damage = Counter(account.damage)
    for _ in range(hits if keys else 0):
        damage[keys[int(next(rolls) * len(keys))]] += numbers.per_hit
    amend(table, victim, damage=dict(+damage))
    return damage.total() - sum(account.damage.values())


def _drain(
    numbers: ProductionNumbers, table: Table, victim: Nation, hits: int, rolls: Iterator[float]
) -> int:
    """It gives the action points lost. No unit loses its last."""
    movement, before = table.rules.option(Movement), account_of(table, victim).fuel
    assert movement
    units = [unit for unit in _units_of(numbers, table, victim) if unit.hex and unit.fights]
    fuel = Counter(before)
    for _ in range(hits):
        if able := [
            unit for unit in units if movement.full_allowance(table.rules, unit) - fuel[unit.id] > 1
        ]:
            unit = able[int(next(rolls) * len(able))]
            fuel[unit.id] += 1
            table.note(What.OPTIONAL, "PD6", unit, cause=wording.SHORT_OF_FUEL)
    amend(table, victim, fuel=dict(fuel))
    return fuel.total() - sum(before.values())


def _units_of(numbers: ProductionNumbers, table: Table, nation: Nation) -> list[Unit]:
    side = government_of(table, nation).side
    own = (unit for unit in table.units.values() if unit.side is side and not unit.is_hq)
    return [unit for unit in own if buyer_of(table, table.rules, unit) is nation]
