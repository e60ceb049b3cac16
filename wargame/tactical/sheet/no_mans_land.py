"""Where each side sets up, either side of no man's land (SU1).

The map is a square from -1 to 1, with north up. Each side has posts on it, and the middle of no
man's land is as far from the nearest post of one side as from that of the other.
"""

from collections.abc import Iterator
from itertools import pairwise

from wargame.cartography.shapes import shapes_of
from wargame.rulebook.combat.postures import defender_in
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.position import Position

Posts = dict[Side, list[complex]]
SQUARE = [-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]
HEMMED_IN = 0.65
"""The most of the way from the dividing line to a post that may lie in front of the rear zone."""


def comes_from(position: Position, battle: Battle) -> dict[Side, list[Place]]:
    """The hex from which each unit enters the battle, or the one that it defends."""
    found: dict[Side, list[Place]] = {side: [] for side in Side}
    for side in Side:
        for id in battle.forces[side].units:
            thrust = battle.thrusts.get(id)
            hex = (thrust.start, *thrust.path)[-2] if thrust else position.units[id].hex
            if hex and hex not in found[side]:
                found[side].append(hex)
    return found


def posts_of(position: Position, battle: Battle) -> Posts:
    hexes = comes_from(position, battle)
    points = {side: [_offset(position, battle, hex) for hex in hexes[side]] for side in Side}
    reach = max(abs(point) for side in Side for point in points[side])
    posts = {side: [point / reach for point in points[side]] for side in Side}
    if defender := defender_in(battle):
        # Opposite a lone attacker, and drawn in toward the middle as the attackers spread.
        posts[defender] = [-_mean(posts[defender.enemy])]
    elif shared := [post for post in posts[Side.BLUE] if post in posts[Side.RED]]:
        posts[Side.BLUE] = [p for p in posts[Side.BLUE] if p not in shared] or [-_mean(shared)]
    return posts


def ground_behind(
    posts: Posts, side: Side, depth: float, until: float | None = None
) -> Iterator[list[complex]]:
    """Polygons that together are the side's ground from this depth behind the dividing line.

    It ends at the depth `until` if it faces one way. Facing several, it would have a hole.
    """
    for own in posts[side]:
        corners = SQUARE
        for enemy in posts[side.enemy]:
            back = _unit(own - enemy)
            corners = _clipped(corners, (own + enemy) / 2 + back * depth, back)
            if until and len(posts[side.enemy]) == 1:
                corners = _clipped(corners, (own + enemy) / 2 + back * until, -back)
        if corners:
            yield corners


def depths_of(option: SetUp, posts: Posts) -> dict[str, float]:
    """Where each zone begins. Both narrow if a side is hemmed in, so that it keeps a rear."""
    gap = option.no_mans_land / 100
    rear = gap + option.forward / 50
    red, blue = _closest(posts)
    shrink = min(1, HEMMED_IN * abs(red - blue) / 2 / rear)
    return {"forward": gap * shrink, "rear": rear * shrink}


def objective_of(posts: Posts, defender: Side | None) -> complex:
    """In the defender's ground, or else in no man's land."""
    return posts[defender][0] * 0.35 if defender else _mean(list(_closest(posts)))


def _closest(posts: Posts) -> tuple[complex, complex]:
    pairs = ((red, blue) for red in posts[Side.RED] for blue in posts[Side.BLUE])
    return min(pairs, key=lambda pair: round(abs(pair[0] - pair[1]), 3))


def _offset(position: Position, battle: Battle, hex: Place) -> complex:
    """From the middle of the battle, in the campaign map's own measure."""
    shapes = shapes_of(position.board)
    at = [complex(*shapes.center_beside(h, shapes.center(hex))) for h in (hex, *battle.hexes)]
    return at[0] - _mean(at[1:])


def _mean(points: list[complex]) -> complex:
    return sum(points) / len(points)


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def _clipped(corners: list[complex], through: complex, inward: complex) -> list[complex]:
    """The part of a convex polygon on one side of a line."""
    kept = []
    for start, end in pairwise([*corners, *corners[:1]]):
        before, after = (((point - through) / inward).real for point in (start, end))
        if before >= 0:
            kept.append(start)
        if before * after < 0:
            kept.append(start + (end - start) * before / (before - after))
    return kept
