"""The map as a picture to post: a caption, the sheet and a key."""

from collections.abc import Callable
from math import ceil

from wargame.cartography.geometry import Box
from wargame.cartography.ink import INK, escape, width_of
from wargame.cartography.layers import PEN
from wargame.cartography.legend import Entry
from wargame.cartography.press import printed

MOST_PIXELS = 5_000_000
"""Keeps the largest maps well within what forums and Discord accept."""
BAND_PIXELS = 300_000
"""The renderer needs 10 bytes for each of a band's pixels, and as much again for its drawing."""
HEADING, KEY_WIDTH, KEY_HEIGHT, EDGE, NARROWEST = 84, 240, 56, 24, 800
BLEED = 20
"""What stands this far outside a band's window may still reach into it."""


def poster(draw: Callable[[Box], str], sheet: Box, caption: str, key: list[Entry]) -> bytes:
    """`draw` gives the sheet, and may leave out what lies beyond the window that it is passed."""
    width = max(sheet.width, NARROWEST)
    columns = (width - 2 * EDGE) // KEY_WIDTH
    top = HEADING + sheet.height
    height = top + KEY_HEIGHT * ceil(len(key) / columns) + EDGE
    heading = f'<g font-weight="600">{_text(caption, EDGE, 68, 52, width - 2 * EDGE)}</g>'
    entries = "".join(
        f'<g transform="translate({EDGE + 32 + KEY_WIDTH * (number % columns)}'
        f' {top + 28 + KEY_HEIGHT * (number // columns)})">{sample}'
        f"{_text(meaning, 40, 7, 21, KEY_WIDTH - 76)}</g>"
        for number, (sample, meaning) in enumerate(key)
    )
    zoom = min(1.5, (MOST_PIXELS / (width * height)) ** 0.5)
    across, down = round(width * zoom), round(height * zoom)

    def band(first: int, rows: int) -> str:
        y, deep = round(first / zoom) - HEADING - BLEED, round(rows / zoom) + 2 * BLEED
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{rows}" {PEN}>'
            f'<g transform="translate(0 {-first})scale({zoom})">{heading}'
            f'<g transform="translate({(width - sheet.width) // 2} {HEADING})">'
            f"{draw(Box(0, y, sheet.width, deep))}</g>{entries}</g></svg>"
        )

    step = ceil(down / ceil(across * down / BAND_PIXELS))
    bands = (band(first, min(step, down - first)) for first in range(0, down, step))
    return printed(bands, across, down)


def _text(text: str, x: int, y: int, size: float, room: int) -> str:
    """A line of text, set smaller if that is what it takes to fit."""
    size = min(size, room / (width_of(text, 1) or 1))
    return (
        f'<text x="{x}" y="{y}" font-size="{size:.1f}" text-anchor="start" fill="{INK}">'
        f"{escape(text)}</text>"
    )
