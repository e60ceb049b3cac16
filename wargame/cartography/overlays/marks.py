"""What optional rules show on the map: a small label at the side of a hex."""

from collections import Counter

from wargame.cartography.shapes import placed
from wargame.cartography.svg import EARTH, INK, PAPER, escape, width_of
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

SIZE = 14
PLACES = ((0, -50), (-34, 38), (34, 38), (44, -8))
"""A hex with more marks than these shows the rest only in its details."""


def option_marks(rules: Rules, position: Position) -> str:
    drawn, taken = [], Counter[object]()
    for mark in (
        mark for option in rules.options_of(OptionHooks) for mark in option.marks(rules, position)
    ):
        if position.board.has(mark.hex) and (place := taken[mark.hex]) < len(PLACES):
            taken[mark.hex] += 1
            drawn.append(
                placed(position.board, label(mark.letters, mark.meaning), mark.hex, PLACES[place])
            )
    return "".join(drawn)


def label(letters: str, meaning: str) -> str:
    half = round(width_of(letters, SIZE) / 2) + 4
    return (
        f'<g class="badge"><title>{escape(meaning)}</title>'
        f'<rect x="{-half}" y="-9" width="{2 * half}" height="18" rx="4" fill="{PAPER}"'
        f' stroke="{EARTH}" stroke-width="1.5"/>'
        f'<text y="5" font-size="{SIZE}" font-weight="600" fill="{INK}">{escape(letters)}</text>'
        "</g>"
    )
