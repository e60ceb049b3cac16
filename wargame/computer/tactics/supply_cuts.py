"""The hexes whose capture would cut enemy units off from their supply."""

from collections.abc import Iterable

from wargame.computer.picture import Picture, Piece
from wargame.rulebook.map.places import Place
from wargame.rulebook.state.supply import SupplyLines

POCKET = 4
"""In hexes. Ground that reaches further than this from the cut is taken to have supply."""


def supply_cuts(picture: Picture, pieces: Iterable[Piece]) -> dict[Place, float]:
    """Of the hexes next to these pieces, with the strength that each would cut off."""
    board, foe, control = picture.board, picture.side.enemy, picture.position.control
    cuts = {}
    for hex in sorted(board.around(piece.hex for piece in pieces)):
        is_open = control.get(hex) is foe and picture.range_to_enemy.get(hex)
        if is_open and _is_a_neck(picture, hex) and (strength := _cut_off(picture, hex)):
            cuts[hex] = strength
    return cuts


def _is_a_neck(picture: Picture, hex: Place) -> bool:
    """Whether the enemy's ground around it is in several parts, or it is a source."""
    foe, control = picture.side.enemy, picture.position.control
    theirs = [control.get(near) is foe for near in picture.board.neighbors(hex)]
    parts = sum(now and not theirs[n - 1] for n, now in enumerate(theirs))
    return parts > 1 or hex in picture.board.sources.get(foe, ())


def _cut_off(picture: Picture, cut: Place) -> float:
    board, foe, control = picture.board, picture.side.enemy, picture.position.control
    rim, near = {cut}, {cut}
    for _ in range(POCKET):
        rim = {hex for hex in board.around(rim) - near if control.get(hex) is foe}
        near |= rim
    lines = SupplyLines(board, dict.fromkeys(near - {cut}, foe))
    return sum(
        piece.strength
        for hex in near & picture.stacks[foe].keys()
        if not lines.reach_source(hex) and rim.isdisjoint(lines.region(hex))
        for piece in picture.stacks[foe][hex]
    )
