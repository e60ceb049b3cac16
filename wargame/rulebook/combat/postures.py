"""Which posture a side has, and why (B1 to B3). Battles and their briefings both ask here."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Moved, Thrust

HALF = 50
ATTACKS = (Posture.HASTY_ATTACK, Posture.DELIBERATE_ATTACK)
DEFENSES = (Posture.HASTY_DEFENSE, Posture.DELIBERATE_DEFENSE)
CONTACTS = {
    Engagement.MEETING: "Both sides made for the same open {place}, so neither is defending it",
    Engagement.MUTUAL_ATTACK: "Each side attacked the other, so neither is only defending",
}


@dataclass(frozen=True, slots=True)
class Grounds:
    """A side's posture, and the facts that decide it."""

    posture: Posture
    sentence: str
    shortcomings: dict[str, str]
    """For each unit whose strength does not count toward a deliberate posture, why not."""


def defender_in(battle: Battle) -> Side | None:
    return next((side for side in Side if battle.forces[side].posture in DEFENSES), None)


def grounds_for(rules: Rules, moved: Moved, battle: Battle, side: Side) -> Grounds:
    """Of a battle that has been declared."""
    force, position = battle.forces[side], moved.position
    if force.posture is Posture.CONTACT:
        terms = position.board.graph.terms
        return Grounds(Posture.CONTACT, CONTACTS[battle.engagement].format_map(terms.words), {})
    units = [position.units[id] for id in force.units]
    if force.posture in ATTACKS:
        return attack_grounds(rules, position.works, units, battle.thrusts, force.in_column)
    return defense_grounds(
        rules,
        battle.hex,
        position.works.get(battle.hex, 0),
        units,
        in_column=force.in_column,
        busy={id for other in moved.battles for id in other.thrusts},
        surprised=position.is_surprised(side),
    )


def attack_grounds(
    rules: Rules,
    works: Mapping[Place, int],
    attackers: list[Unit],
    thrusts: Mapping[str, Thrust],
    in_column: Container[str],
) -> Grounds:
    level = rules.works_to_attack_deliberately
    short = {
        unit.id: f"starts from {start}, which has {_works(works.get(start, 0))}"
        for unit in attackers
        if works.get(start := thrusts[unit.id].start, 0) < level
    }
    percent = _percent_counting(rules, attackers, in_column, short)
    posture = Posture.DELIBERATE_ATTACK if percent >= HALF else Posture.HASTY_ATTACK
    fact = f"{percent}% of its strength starts from works of level {level} or higher"
    return Grounds(posture, f"{fact}, and a deliberate attack takes half", short)


def defense_grounds(
    rules: Rules,
    hex: Place,
    works: int,
    defenders: list[Unit],
    *,
    in_column: Container[str],
    busy: Container[str],
    surprised: bool,
) -> Grounds:
    """`busy` are the units that attack or meet in any battle."""
    level, dug = rules.works_to_defend_deliberately, f"{hex} has {_works(works)}"
    if works < level:
        sentence = f"{dug}, and a deliberate defense takes level {level}"
        return Grounds(Posture.HASTY_DEFENSE, sentence, {})

    def why_unready(unit: Unit) -> str | None:
        reasons = {
            "was taken by surprise": surprised,
            "was repulsed last turn": unit.repulsed,
            "is in column": unit.id in in_column,
            "fights in another battle too": unit.id in busy,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    short = {unit.id: why for unit in defenders if (why := why_unready(unit))}
    percent = _percent_counting(rules, defenders, in_column, short)
    posture = Posture.DELIBERATE_DEFENSE if percent >= HALF else Posture.HASTY_DEFENSE
    fact = f"{percent}% of its strength is ready"
    return Grounds(posture, f"{dug}. {fact}, and a deliberate defense takes half", short)


def _percent_counting(
    rules: Rules, units: list[Unit], in_column: Container[str], short: Container[str]
) -> int:
    """By B5, before any option's modifiers. Rounded down, so just under half is never half."""
    strengths = {u.id: rules.strength(u.equipment, in_column=u.id in in_column) for u in units}
    counting = sum(strength for id, strength in strengths.items() if id not in short)
    whole = sum(strengths.values())
    return floor(100 * Fraction(counting) / Fraction(whole)) if counting < whole else 100


def _works(level: int) -> str:
    return f"level {level} works" if level else "no works"
