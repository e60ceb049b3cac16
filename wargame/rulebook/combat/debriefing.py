"""Equipment as the tactical game names it, where one stand-in may play several types (T1)."""

from collections import defaultdict
from dataclasses import replace

from wargame.rulebook.combat.tactical import TacticalForce, TacticalForces, at_standard_scale
from wargame.rulebook.forces.units import Holdings, apportion, pooled
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.battle import Result


def played_as(rules: Rules, force: TacticalForce, item: str) -> str:
    return force.stand_ins.get(item) or rules.equipment[item].stand_in or item


def by_name(rules: Rules, force: TacticalForce, part: Holdings) -> Holdings:
    """Some of a force, by the names in the debriefing."""
    return pooled({played_as(rules, force, item): count} for item, count in part.items())


def as_debriefed(rules: Rules, force: TacticalForce) -> dict[str, Holdings]:
    """For each name in the debriefing, the fielded types that it stands for."""
    lines: dict[str, dict[str, int]] = defaultdict(dict)
    for item, count in force.fielded.items():
        lines[played_as(rules, force, item)][item] = count
    return dict(lines)


def result_of(rules: Rules, forces: TacticalForces, debriefed: Result) -> Result:
    """Share each name's losses among its types as R1 shares a loss, then bring them to scale."""
    by_type = {
        side: {
            item: share
            for name, types in as_debriefed(rules, forces[side]).items()
            for item, share in apportion(losses.get(name, 0), types).items()
        }
        for side, losses in debriefed.losses.items()
    }
    return at_standard_scale(rules, forces, replace(debriefed, losses=by_type))
