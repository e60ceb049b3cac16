"""Derive from a side's color the shades that are readable in the light and dark themes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wargame.cartography.svg import BRIGHT, PALE, PAPER, SIDE, TINTS
from wargame.rulebook.sides import Side

BLACK, WHITE = "#000000", "#ffffff"
LIGHT_WASH, DARK_WASH = "#e9e5d6", "#2d3237"
"""Of the pages' backgrounds in each theme, the one that leaves the least contrast."""
FOR_TEXT, FOR_LINES = 4.5, 3.0
"""The contrast that WCAG 2 asks for."""
PAINT = re.compile(r'="(#[0-9a-f]{6})"')


class Inks(NamedTuple):
    deep: str
    """For counters, which bear white type, and for type on a light page."""
    pale: str
    bright: str
    on_dark: str


@lru_cache(maxsize=256)
def inks(color: str) -> Inks:
    bright = _until_legible(color, BLACK, PAPER, FOR_LINES)
    return Inks(
        deep=_until_legible(color, BLACK, LIGHT_WASH, FOR_TEXT),
        pale=mixed(color, WHITE, 0.8),
        bright=bright,
        on_dark=_until_legible(color, WHITE, DARK_WASH, FOR_TEXT),
    )


def recolored(drawing: str, colors: Mapping[Side, str]) -> str:
    """A drawing in the sides' own inks. Its text is escaped, so only attributes can match."""
    own: dict[str, str] = {}
    for side, color in colors.items():
        deep, pale, bright, _ = inks(color)
        own |= {SIDE[side]: deep, PALE[side]: pale, BRIGHT[side]: bright, TINTS[side]: bright}
    return PAINT.sub(lambda at: f'="{own.get(at[1], at[1])}"', drawing) if own else drawing


def contrast(color: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (color, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _until_legible(color: str, toward: str, background: str, needed: float) -> str:
    shades = (mixed(color, toward, step / 50) for step in range(51))
    return next(shade for shade in shades if contrast(shade, background) >= needed)


def mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def _luminance(color: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(color[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
