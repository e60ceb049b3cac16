"""A side's force as companies and platoons with call signs, whatever the scenario calls them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from wargame.rulebook.combat.debriefing import played_as
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.combat.waves import Wave
from wargame.rulebook.forces.units import Holdings, apportion
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.position import Position

MOST_ON_FOOT = 12
"""The most groups of one type of soldiers in a wave. Beyond that, each is larger."""


class Start(NamedTuple):
    """Where a group comes from, and how. Only groups with the same start share a company."""

    wave: int
    in_column: bool
    origin: Place
    rear: bool


@dataclass(frozen=True, slots=True)
class Group:
    """A platoon that has no place on the battlefield yet."""

    equipment: str
    plays_as: str
    count: int
    vehicle: bool
    start: Start
    call_sign: str = ""
    attached: bool = False


def organize(
    scenario: Scenario,
    position: Position,
    battle: Battle,
    side: Side,
    force: TacticalForce,
    waves: Sequence[Wave],
) -> dict[str, list[Group]]:
    """Each company's groups, by its call sign. They add up to all that is fielded on the ground."""
    numbers = scenario.missions
    groups = sorted(_groups(scenario, position, battle, side, force, waves), key=lambda g: g.start)
    companies = [
        company
        for _, together in groupby(groups, lambda group: group.start)
        for company in _companies(list(together), numbers.company_size)
    ]
    if battle.forces[side].posture is Posture.DELIBERATE_ATTACK:
        for _ in range(numbers.cross_attached):
            _cross_attach(companies)
    signs, named = numbers.call_signs[side], {}
    for place, company in enumerate(filter(None, companies)):
        again, index = divmod(place, len(signs))
        sign = f"{signs[index]}-{again + 1}" if again else signs[index]
        named[sign] = [replace(g, call_sign=f"{sign} {n}") for n, g in enumerate(company, 1)]
    return named


def aircraft_in(position: Position, battle: Battle, side: Side, force: TacticalForce) -> Holdings:
    """What is fielded of the types that only wings bring to a battle (DB12)."""
    own, units = battle.forces[side], position.units
    flying = {item for id in own.joined for item in units[id].equipment}
    flying.difference_update(*(units[id].equipment for id in own.units))
    return {item: count for item, count in force.fielded.items() if item in flying}


def _groups(
    scenario: Scenario,
    position: Position,
    battle: Battle,
    side: Side,
    force: TacticalForce,
    waves: Sequence[Wave],
) -> Iterator[Group]:
    """A type's groups are shared among the starts as the real units hold that type."""
    rules, aloft = scenario.rules, aircraft_in(position, battle, side, force)
    for number, wave in enumerate(waves, 1):
        for item, count in wave.fielded.items():
            if item in aloft:
                continue
            vehicle, name = rules.equipment[item].vehicle, played_as(rules, force, item)
            if vehicle:
                sizes = _even(count, scenario.game.group_size)
            else:
                sizes = _even(count, max(scenario.missions.foot_group_size, count // MOST_ON_FOOT))
            held = _starts(scenario, position, battle, side, item, number)
            # `apportion` never shares out more than is held.
            shares = apportion(len(sizes), {key: n * len(sizes) for key, n in held.items()})
            starts = [start for start, share in shares.items() for _ in range(share)]
            for size, start in zip(sizes, starts, strict=True):
                yield Group(item, name, size, vehicle, start)


def _starts(
    scenario: Scenario, position: Position, battle: Battle, side: Side, item: str, wave: int
) -> dict[Start, int]:
    force, set_up = battle.forces[side], scenario.rules.option(SetUp)
    rear = set_up.in_the_rear(position, battle, side) if set_up else {}
    always_rear = bool(set_up and item in set_up.rear_equipment)
    held: dict[Start, int] = defaultdict(int)
    for id in force.units:
        unit, thrust = position.units[id], battle.thrusts.get(id)
        origin = thrust.last_step[0] if thrust else unit.hex
        assert origin
        start = Start(wave, id in force.in_column, origin, always_rear or id in rear)
        held[start] += unit.equipment.get(item, 0)
    return held if any(held.values()) else dict.fromkeys(held, 1)


def _even(count: int, size: int) -> list[int]:
    """Parts of about a size, the larger ones first."""
    parts = min(max((count + size // 2) // size, 1), count)
    return [count // parts + (place < count % parts) for place in range(parts)]


def _companies(groups: list[Group], size: int) -> list[list[Group]]:
    """A type with two groups or more has companies of its own, and the odd ones share some."""
    by_type = [list(same) for _, same in groupby(groups, lambda group: group.equipment)]
    odd = [same[0] for same in by_type if len(same) == 1]
    pools = [same for same in by_type if len(same) > 1]
    if len(odd) == 1 and pools and not odd[0].vehicle:
        pools[-1].append(odd.pop())
    companies = []
    for pool in filter(None, [*pools, odd]):
        rest = iter(pool)
        companies += [[next(rest) for _ in range(part)] for part in _even(len(pool), size)]
    place = {group.equipment: n for n, (group, *_) in enumerate(by_type)}
    return sorted(companies, key=lambda company: place[company[0].equipment])


def _cross_attach(companies: list[list[Group]]) -> None:
    """T2: the leading company takes a group of another type from one that starts with it."""
    if not companies:
        return
    lead = companies[0]
    for company in companies[1:]:
        for place, group in reversed(list(enumerate(company))):
            unlike = group.vehicle and group.plays_as != lead[0].plays_as
            if unlike and group.start == lead[0].start:
                lead.append(replace(company.pop(place), attached=True))
                return
