"""The map as a picture to post: a caption, the sheet and a key."""

import re
from collections.abc import Callable
from html import unescape
from itertools import pairwise
from math import ceil
from typing import NamedTuple
from unicodedata import normalize

from wargame.cartography.geometry import Box
from wargame.cartography.layers import PEN
from wargame.cartography.legend import Entry
from wargame.cartography.pictures.fonts import Fonts, fonts_for
from wargame.cartography.pictures.png import AT_ONCE, printed
from wargame.cartography.svg import INK, escape, width_of


class Size(NamedTuple):
    pixels: int
    most_bytes: int | None = None


FULL = Size(4_000_000)
"""Well within what forums and Discord accept."""
FOR_MAIL = Size(900_000, 150_000)
"""Everyone in a campaign is sent two a turn."""
BANDS = 2 * AT_ONCE
"""A renderer's memory grows with its band."""
SMALLEST_KEY = 0.5
"""The caption and the key never have fewer pixels to the unit, however small the sheet is drawn."""
TEXT = re.compile(r"(<text[^>]*>)([^<]+)")
RESPELLED = "Some names are in Latin letters, since this server has no font for their own."
HEADING, KEY_WIDTH, KEY_HEIGHT, EDGE, NARROWEST = 84, 240, 56, 24, 800
BLEED = 20
"""What stands this far outside a band's window may still reach into it."""


def zoom_for(sheet: Box, size: Size) -> float:
    """Pixels to the unit."""
    return float(min(1.5, (size.pixels / (max(sheet.width, NARROWEST) * sheet.height)) ** 0.5))


def poster(
    draw: Callable[[Box], str] | str, sheet: Box, size: Size, caption: str, key: list[Entry]
) -> bytes:
    """`draw` is the sheet, or gives as much of it as lies in a window."""
    zoom = zoom_for(sheet, size)
    scale = max(zoom, SMALLEST_KEY)
    across = round(max(sheet.width * zoom, NARROWEST * scale))
    top, deep = round(HEADING * scale), ceil(sheet.height * zoom)
    count = AT_ONCE if isinstance(draw, str) else BANDS  # Each band must read all that it is given.
    cuts = [deep * number // count for number in range(count + 1)]
    windows = (
        Box(0, round(first / zoom) - BLEED, sheet.width, round((last - first) / zoom) + 2 * BLEED)
        for first, last in pairwise(cuts)
    )
    drawings = [
        normalize("NFC", draw if isinstance(draw, str) else draw(window)) for window in windows
    ]
    caption = normalize("NFC", caption)
    key = [(sample, normalize("NFC", meaning)) for sample, meaning in key]
    words = [caption, *(meaning for _, meaning in key)]
    words += (text for drawing in drawings for _, text in TEXT.findall(drawing))
    fonts = fonts_for(frozenset("".join(words)))

    width = int(across / scale)
    heading = fitted_text(fonts.spelled(caption), EDGE, 68, 52, width - 2 * EDGE)
    foot, foot_height = _foot(key, width, fonts)
    frame = (
        f'<g transform="scale({scale})" font-weight="600">{heading}</g>'
        f'<g transform="translate(0 {top + deep})scale({scale})">{foot}</g>'
    )
    place = f"translate({round(across - sheet.width * zoom) // 2} {top})scale({zoom})"
    edges = [0, *(top + cut for cut in cuts[1:-1]), top + deep + round(foot_height * scale)]
    bands = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{last - first}" {PEN}>'
        f'<g transform="translate(0 {-first})"><g transform="{place}">{drawing}'
        f"</g>{frame}</g></svg>"
        for drawing, (first, last) in zip(drawings, pairwise(edges), strict=True)
    ]
    return printed([in_their_fonts(band, fonts) for band in bands], fonts.files, size.most_bytes)


def _foot(key: list[Entry], width: int, fonts: Fonts) -> tuple[str, int]:
    """The key and any note, and their height."""
    columns = (width - 2 * EDGE) // KEY_WIDTH
    foot = "".join(
        f'<g transform="translate({EDGE + 32 + KEY_WIDTH * (number % columns)}'
        f' {28 + KEY_HEIGHT * (number // columns)})">{sample}'
        f"{fitted_text(fonts.spelled(meaning), 40, 7, 21, KEY_WIDTH - 76)}</g>"
        for number, (sample, meaning) in enumerate(key)
    )
    height = KEY_HEIGHT * ceil(len(key) / columns) + EDGE
    if fonts.missing:
        return foot + fitted_text(RESPELLED, EDGE, height + 8, 21, width - 2 * EDGE), height + 32
    return foot, height


def in_their_fonts(drawing: str, fonts: Fonts) -> str:
    if not (fonts.missing or fonts.families):
        return drawing
    return TEXT.sub(lambda at: at[1] + fonts.markup(unescape(at[2])), drawing)


def fitted_text(text: str, x: int, y: int, size: float, room: int) -> str:
    """A line of text, set smaller if that is what it takes to fit."""
    size = min(size, room / (width_of(text, 1) or 1))
    return (
        f'<text x="{x}" y="{y}" font-size="{size:.1f}" text-anchor="start" fill="{INK}">'
        f"{escape(text)}</text>"
    )
