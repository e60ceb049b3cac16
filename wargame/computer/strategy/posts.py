"""Each unit's objective, chosen against a guess at the enemy's and against its best replies."""

from dataclasses import dataclass

from wargame.computer.picture import Picture, Piece
from wargame.computer.strategy.allocation import Allocation, Reply, guess, mean
from wargame.computer.strategy.outlook import Outlook
from wargame.rulebook.options.fog.option import Fog

UNSEEN = 0.9
"""Under fog, the enemy is taken to have at least this share of the side's own strength."""
GUESSED = 1.0
"""How much the guess at the enemy's objectives counts, against all its best replies together."""
WORTH_A_LOOK = 0.04
"""The value of having an objective in sight."""


@dataclass(frozen=True)
class Strategy:
    own: Allocation
    enemies: list[Allocation]
    """What the enemy may intend: the guess first, and then each of its replies."""
    enemy: Allocation
    """Their mean."""


def strategy_for(
    outlook: Outlook, free: list[Piece], replies: int, foreseen: list[Allocation]
) -> Strategy:
    """Other commanders' units are guessed at like the enemy's, so that no post is filled twice."""
    picture = outlook.picture
    side, foe = picture.side, picture.side.enemy
    seems = guess(outlook, side, picture.pieces[side])
    unseen = _unseen(outlook)
    feared = guess(outlook, foe, picture.pieces[foe]).plus(unseen)
    outlook.weigh_the_score({side: seems.arrivals, foe: feared.arrivals})

    friends = guess(outlook, side, _others(picture, free))
    own = Reply(outlook, side, {piece: seems.post(piece) for piece in free}, friends)
    theirs = Reply(outlook, foe, {p: feared.post(p) for p in picture.pieces[foe]}, unseen)
    plans, enemies = [seems], [feared]
    for reply in range(replies):
        if reply:
            plans.append(own.improve([feared, *enemies]))
        enemies.append(theirs.improve(plans))
    against = [feared] * (1 + int(GUESSED * replies)) + enemies[1:]
    against += [each.plus(unseen) for each in foreseen]
    plan = own.improve(against, passes=2 + replies // 2)
    if picture.in_sight is not None:
        _send_scouts(picture, own)
        plan = own.improve(against, passes=0)
    return Strategy(plan, enemies, mean(against))


def _others(picture: Picture, free: list[Piece]) -> list[Piece]:
    own = set(free)
    return [piece for piece in picture.pieces[picture.side] if piece not in own]


def _unseen(outlook: Outlook) -> Allocation:
    """The strength that has never been seen is spread over the objectives, from out of sight."""
    picture, allocation = outlook.picture, Allocation([outlook.none() for _ in outlook.prizes])
    foe, control = picture.side.enemy, picture.position.control
    hidden = UNSEEN * picture.total[picture.side] - picture.total[foe]
    if picture.in_sight is None or hidden <= 0:
        return allocation
    for n, arrivals in enumerate(allocation.arrivals):
        way = picture.way(foe, n)
        lairs = (hex for hex in way if control.get(hex) is foe and hex not in picture.in_sight)
        if lair := next(lairs, None):
            for later in (1, 3):
                if (turn := outlook.turn_of(way[lair] + later)) is not None:
                    arrivals[turn] += hidden / len(outlook.prizes) / 2
    return allocation


def _send_scouts(picture: Picture, own: Reply) -> None:
    """A scout that decides little where it is makes for an objective that is out of sight."""
    fog = picture.scenario.rules.option(Fog)
    assert fog, "only fog hides ground"
    dark = {n for n, hex in enumerate(picture.objectives) if hex not in (picture.in_sight or ())}
    scouts = [piece for piece in own.posts if piece.unit.kind in fog.scouts]
    dark -= {own.posts[piece] for piece in scouts}
    for piece in scouts:
        if picture.objectives[own.posts[piece]] in (picture.in_sight or ()):
            goal = next((n for n in piece.goals if n in dark), None)
            if goal is not None and own.worth_at_post(piece) < WORTH_A_LOOK:
                own.move(piece, goal)
                dark.remove(goal)
