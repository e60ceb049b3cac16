"""An attack for the guide to point at, from what the commander's side knows."""

from typing import NamedTuple

from campaign.cache import memoized
from campaign.storage.situations import VIEWPOINT, Viewpoint
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker

MOST_TRIED = 8


class Suggestion(NamedTuple):
    unit: Unit
    target: Place


@memoized(lambda _: VIEWPOINT)
def suggested_attack(point: Viewpoint, formations: tuple[str, ...]) -> Suggestion | None:
    """A legal one, by a unit that one tap chooses if possible, on a neighbor that it outweighs.

    One that people could play comes before a walkover.
    """
    rules, position = point.scenario.rules, point.known.position
    board, stacks = position.board, position.stacks()

    def promise(attack: Suggestion) -> tuple[bool, bool, bool, float]:
        unit, target = attack
        assert unit.hex
        theirs = sum(rules.worth(each.equipment) for each in stacks[target])
        ratio = rules.worth(unit.equipment) / max(theirs, 1)
        return ratio >= 1, ratio < rules.tactical.walkover_ratio, len(stacks[unit.hex]) == 1, ratio

    in_contact = [
        Suggestion(unit, near)
        for formation in formations
        for unit in position.units_of(formation)
        if unit.hex and unit.fights
        for near in board.neighbors(unit.hex)
        if any(other.side is not unit.side and other.fights for other in stacks.get(near, ()))
    ]
    checker = OrderChecker(rules, position)
    for attack in sorted(in_contact, key=promise, reverse=True)[:MOST_TRIED]:
        options = checker.options(attack.unit)
        if any(o.maneuver is Maneuver.ATTACK and o.path == (attack.target,) for o in options):
            return attack
    return None
