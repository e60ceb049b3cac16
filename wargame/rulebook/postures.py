"""Why a side has its posture (B1 to B3)."""

from dataclasses import dataclass

from wargame.rulebook.battle import Battle, Engagement, Moved
from wargame.rulebook.forces import Side
from wargame.rulebook.rules import Posture, Rules

ATTACKS = (Posture.HASTY_ATTACK, Posture.DELIBERATE_ATTACK)
DEFENSES = (Posture.HASTY_DEFENSE, Posture.DELIBERATE_DEFENSE)
CONTACTS = {
    Engagement.MEETING: "Both sides made for the same open hex, so neither is defending it",
    Engagement.MUTUAL_ATTACK: "Each side attacked the other, so neither is only defending",
}


@dataclass(frozen=True, slots=True)
class Grounds:
    """The facts behind a declared posture, which they explain and never decide."""

    sentence: str
    shortcomings: dict[str, str]
    """For each unit whose strength does not count toward a deliberate posture, why not."""


def defender_in(battle: Battle) -> Side | None:
    return next((side for side in Side if battle.forces[side].posture in DEFENSES), None)


def grounds_for(rules: Rules, moved: Moved, battle: Battle, side: Side) -> Grounds:
    force, position = battle.forces[side], moved.position
    if force.posture is Posture.CONTACT:
        return Grounds(CONTACTS[battle.engagement], {})

    if force.posture in ATTACKS:
        level = rules.works_to_attack_deliberately
        short = {
            id: f"starts from {battle.thrusts[id].start}, which has {_works(works)}"
            for id in force.units
            if (works := position.works.get(battle.thrusts[id].start, 0)) < level
        }
        share = _share(rules, moved, battle, side, short)
        fact = f"{share} of its strength starts from works of level {level} or higher"
        return Grounds(f"{fact}, and a deliberate attack takes half", short)

    level, works = rules.works_to_defend_deliberately, position.works.get(battle.hex, 0)
    dug = f"{battle.hex} has {_works(works)}"
    if works < level:
        return Grounds(f"{dug}, and a deliberate defense takes level {level}", {})
    short = {id: why for id in force.units if (why := _why_unready(moved, battle, side, id))}
    share = _share(rules, moved, battle, side, short)
    return Grounds(
        f"{dug}. {share} of its strength is ready, and a deliberate defense takes half", short
    )


def _why_unready(moved: Moved, battle: Battle, side: Side, id: str) -> str | None:
    reasons = {
        "was taken by surprise": moved.position.is_surprised(side),
        "was repulsed last turn": moved.position.units[id].repulsed,
        "is in column": id in battle.forces[side].in_column,
        "fights in another battle too": any(id in other.thrusts for other in moved.battles),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _share(rules: Rules, moved: Moved, battle: Battle, side: Side, short: dict[str, str]) -> str:
    """Rounded down, so that just under half never reads as half."""
    force = battle.forces[side]
    counting = sum(
        rules.strength(moved.position.units[id].equipment, in_column=id in force.in_column)
        for id in force.units
        if id not in short
    )
    return f"{int(100 * counting // force.strength)}%" if short else "100%"


def _works(level: int) -> str:
    return f"level {level} works" if level else "no works"
