"""Forward or rear, defend or rest, hold or withdraw: where a scenario leaves them to commanders."""

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import CHOICES, Disposition
from wargame.rulebook.options.condition import EfficiencyAndMorale, morale_of
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.steps.dispositions import asking, dispositions_of

OUTMATCHED = 2.0
"""Against so many times the strength for an even chance, ground is not worth a second defeat."""
TIRED = 0.8
"""The share of its best morale below which a unit rests, if no enemy is near."""


def choose_dispositions(plan: Plan) -> None:
    picture = plan.picture
    rules = picture.scenario.rules
    if not asking(rules):
        return
    for piece in (piece for piece in plan.posts if piece.id not in plan.given.dispositions):
        standing = dispositions_of(rules, picture.position, piece.unit)
        wanted = {key: CHOICES[key][PREFERS_THE_SECOND[key](plan, piece)] for key in standing}
        if changes := {key: choice for key, choice in wanted.items() if choice != standing[key]}:
            plan.dispositions[piece.id] = changes


def _stands_back(plan: Plan, piece: Piece) -> bool:
    """Guns do, behind any unit that assaults."""
    picture, draft, target = plan.picture, plan.draft, plan.step_of(piece).target
    kinds = picture.rules.kinds
    if kinds[piece.unit.kind].assaults:
        return False
    if target:
        beside = [picture.position.units[id] for id in draft.entering[target]]
    else:
        beside = [unit for unit in plan.own if draft.end_of(unit.id) == draft.end_of(piece.id)]
    return any(unit.fights and kinds[unit.kind].assaults for unit in beside)


def _rests(plan: Plan, piece: Piece) -> bool:
    picture, step = plan.picture, plan.step_of(piece)
    condition = picture.rules.option(EfficiencyAndMorale)
    if not condition or step.hexes or step.order.task:
        return False
    if picture.range_to_enemy.get(piece.hex, 3) < 3:
        return False
    best = condition.best_morale(picture.table, piece.unit)
    return morale_of(picture.table, piece.unit) < TIRED * best


def _withdraws(plan: Plan, piece: Piece) -> bool:
    """It holds an objective or its own works, and elsewhere while it stands a chance."""
    picture, hex = plan.picture, plan.draft.end_of(piece.id)
    if hex in picture.place_of or picture.position.state(Engineered).at(hex):
        return False
    there = (each for each in plan.posts if plan.draft.end_of(each.id) == hex)
    resistance = picture.even_ratio(dug_in=False) * sum(each.strength for each in there)
    return picture.pressure[picture.side].get(hex, 0) > OUTMATCHED * resistance


PREFERS_THE_SECOND = {
    Disposition.WITH_OTHERS: lambda plan, piece: False,
    Disposition.PLACE: _stands_back,
    Disposition.DUTY: _rests,
    Disposition.IF_BEATEN: _withdraws,
}
