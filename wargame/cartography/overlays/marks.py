"""What optional rules show on the map: small labels beside a hex's counters, or above an area's."""

from collections import defaultdict
from collections.abc import Container
from itertools import accumulate

from wargame.cartography.geometry import Point
from wargame.cartography.ground.nation_colors import formation_color
from wargame.cartography.palette import mixed
from wargame.cartography.shapes import placed
from wargame.cartography.svg import EARTH, INK, PALE, PAPER, escape, group, width_of
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.rule_option import Mark
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

SIZE = 14
PLACES = ((0, -50), (-34, 38), (34, 38), (44, -8))
"""A hex with more marks than these shows the rest only in its details."""
ABOVE_COUNTERS, ABOVE_NAME, ENLARGED = -52, 8, 1.3


def option_marks(scenario: Scenario, position: Position, shown: Container[Place]) -> str:
    rules, board, by_place = scenario.rules, position.board, defaultdict[Place, list[Mark]](list)
    for option in rules.options_of(OptionHooks):
        for mark in option.marks(rules, position):
            by_place[mark.hex].append(mark)
    on_areas, occupied = isinstance(board.graph, AreaMap), position.stacks()
    drawn = "".join(
        placed(board, label(mark.letters, mark.meaning, _fill(scenario, mark)), place, spot)
        for place, marks in by_place.items()
        if board.has(place) and place in shown
        for row in [ABOVE_COUNTERS if place in occupied else ABOVE_NAME]
        for mark, spot in zip(marks, _in_a_row(marks, row) if on_areas else PLACES, strict=False)
    )
    return group("area-marks", drawn) if on_areas else drawn


def _fill(scenario: Scenario, mark: Mark) -> str:
    if not mark.formation:
        return PAPER
    color = formation_color(scenario, mark.formation)
    side = scenario.opening.formations[mark.formation].side
    return mixed(color, PAPER, 0.55) if color else PALE[side]


def _in_a_row(marks: list[Mark], row: int) -> list[Point]:
    """An area has room for them all, even as enlarged in a distant view."""
    widths = [ENLARGED * (width_of(each.letters, SIZE) + 8) for each in marks[: len(PLACES)]]
    ends = zip(accumulate(widths), widths, strict=True)
    return [(end - (width + sum(widths)) / 2, row) for end, width in ends]


def label(letters: str, meaning: str, fill: str = PAPER) -> str:
    half = round(width_of(letters, SIZE) / 2) + 4
    return (
        f'<g class="badge"><title>{escape(meaning)}</title>'
        f'<rect x="{-half}" y="-9" width="{2 * half}" height="18" rx="4" fill="{fill}"'
        f' stroke="{EARTH}" stroke-width="1.5"/>'
        f'<text y="5" font-size="{SIZE}" font-weight="600" fill="{INK}">{escape(letters)}</text>'
        "</g>"
    )
