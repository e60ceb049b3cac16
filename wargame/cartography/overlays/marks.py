"""What optional rules show on the map: small labels beside a hex's counters, or above an area's."""

from collections import defaultdict
from itertools import accumulate

from wargame.cartography.geometry import Point
from wargame.cartography.shapes import placed
from wargame.cartography.svg import EARTH, INK, PAPER, escape, group, width_of
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Mark
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

SIZE = 14
PLACES = ((0, -50), (-34, 38), (34, 38), (44, -8))
"""A hex with more marks than these shows the rest only in its details."""
ROW, ENLARGED = -58, 1.3


def option_marks(rules: Rules, position: Position) -> str:
    board, by_place = position.board, defaultdict[Place, list[Mark]](list)
    for option in rules.options_of(OptionHooks):
        for mark in option.marks(rules, position):
            by_place[mark.hex].append(mark)
    on_areas = isinstance(board.graph, AreaMap)
    drawn = "".join(
        placed(board, label(mark.letters, mark.meaning), place, spot)
        for place, marks in by_place.items()
        if board.has(place)
        for mark, spot in zip(marks, _in_a_row(marks) if on_areas else PLACES, strict=False)
    )
    return group("area-marks", drawn) if on_areas else drawn


def _in_a_row(marks: list[Mark]) -> list[Point]:
    """An area has room for them all above its counters, even as enlarged in a distant view."""
    widths = [ENLARGED * (width_of(each.letters, SIZE) + 8) for each in marks[: len(PLACES)]]
    ends = zip(accumulate(widths), widths, strict=True)
    return [(end - (width + sum(widths)) / 2, ROW) for end, width in ends]


def label(letters: str, meaning: str) -> str:
    half = round(width_of(letters, SIZE) / 2) + 4
    return (
        f'<g class="badge"><title>{escape(meaning)}</title>'
        f'<rect x="{-half}" y="-9" width="{2 * half}" height="18" rx="4" fill="{PAPER}"'
        f' stroke="{EARTH}" stroke-width="1.5"/>'
        f'<text y="5" font-size="{SIZE}" font-weight="600" fill="{INK}">{escape(letters)}</text>'
        "</g>"
    )
