"""The combat units' orders: a first draft, improved against what the enemy may order."""

from wargame.computer.picture import Piece
from wargame.computer.plan import Plan
from wargame.computer.tactics.drafts import Draft
from wargame.computer.tactics.first_draft import FirstDraft, Temper
from wargame.computer.tactics.playouts import Playouts
from wargame.computer.tactics.search import Search
from wargame.computer.tactics.supply_cuts import supply_cuts

OWN = Temper(odds=1.25)
ENEMIES = (
    Temper(odds=1.2, leaves_works=False),
    Temper(odds=0.9, sallies=True),
    Temper(odds=1.6),
    Temper(odds=0.8),
)
"""Each goes by the guess at the enemy's objectives, or by one of its best replies."""
CUT_OFF = 0.1
"""What a unit loses by being cut off, as a share of its material value."""
WORTH_A_DETOUR = 0.3
"""In turns of marching, for a hex that cuts the enemy's supply."""
REACH = 3
"""In hexes. An enemy that is further off than this cannot meddle in a turn of single steps."""


def maneuver(plan: Plan) -> None:
    cuts = supply_cuts(plan.picture, plan.posts) if plan.picture.turns_left > 1 else {}
    plain = FirstDraft(plan.draft, plan.posts, dict.fromkeys(cuts, WORTH_A_DETOUR))
    plain.write(OWN)
    near = _enemies_near(plan)
    plan.enemies += [_enemy_draft(plan, near, n) for n in range(plan.effort.enemy_drafts)]
    values = {hex: CUT_OFF * plan.outlook.material * strength for hex, strength in cuts.items()}
    playouts = Playouts(plan.outlook, plan.strategy, plan.draft, plan.enemies, values)
    Search(plain, playouts, plan.effort).run()
    plain.dig(plan.posts)


def _enemies_near(plan: Plan) -> list[Piece]:
    picture, foe = plan.picture, plan.picture.side.enemy
    near = {piece.hex for piece in plan.posts}
    for _ in range(REACH * (2 if plan.maneuvers.movement else 1)):
        near |= picture.board.around(near)
    return [piece for hex, stack in picture.stacks[foe].items() if hex in near for piece in stack]


def _enemy_draft(plan: Plan, pieces: list[Piece], n: int) -> Draft:
    picture, foe = plan.picture, plan.picture.side.enemy
    draft = Draft(picture, plan.maneuvers, foe, [piece.unit for piece in pieces])
    if not picture.position.is_surprised(foe):
        allocation = plan.strategy.enemies[-n % len(plan.strategy.enemies)]
        FirstDraft(draft, {piece: allocation.post(piece) for piece in pieces}).write(ENEMIES[n])
    return draft
