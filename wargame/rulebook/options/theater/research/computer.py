"""What the computer researches as the head of a nation."""

from collections import Counter
from itertools import islice

from wargame.rulebook.forces.units import Domain
from wargame.rulebook.options.theater.research.numbers import ResearchNumbers
from wargame.rulebook.options.theater.research.records import Program, Weapon
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.position import Position

PRIORITIES = {
    Domain.LAND: (
        Weapon.BAZOOKAS,
        Weapon.ANTI_TANK_GUNS,
        Weapon.HEAVY_TANKS,
        Weapon.ROCKET_LAUNCHERS,
    ),
    Domain.SEA: (Weapon.SONAR,),
    Domain.AIR: (Weapon.JETS,),
}
"""What the computer researches for the forces that its side has, the most useful first."""


def program_for(
    numbers: ResearchNumbers, rules: Rules, position: Position, government: str
) -> Program:
    """Each step goes where it adds most chance for its points, by how useful the field is.

    It plans for the whole side, and takes its own share of that plan, as its allies do.
    """
    side = position.formations[government].side
    domains = {unit.domain for unit in position.units.values() if unit.side is side}
    useful = [w for domain, each in PRIORITIES.items() if domain in domains for w in each]
    ranked = [*useful, *(weapon for weapon in Weapon if weapon not in useful)]
    worth = {
        weapon: (1 if weapon in useful else 0.1) / (place + 1)
        for place, weapon in enumerate(ranked)
        if numbers.level(position, side, weapon) < numbers.top(weapon)
    }
    plan = Counter[Weapon]()
    while steps := [
        (worth[w] * (row.percent - numbers.chance(plan[w])) / more, w, more)
        for w in worth
        for row in numbers.chances
        if 0 < (more := row.points - plan[w]) <= numbers.points - plan.total()
    ]:
        _, weapon, more = max(steps)
        plan[weapon] += more
    points = plan.elements()
    shares = numbers.shares(rules, position, side)
    dealt = {id: dict(Counter(islice(points, share))) for id, share in shares.items()}
    return Program(dealt.get(government, {}))
