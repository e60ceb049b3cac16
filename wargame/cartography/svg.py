"""The colors, lettering and SVG elements that all drawings share.

Drawings carry their light colors as attributes and use no ids, so that they need no stylesheet
and can share a page. The site's `chart.css` restyles them by class for the dark theme.
"""

import html
import re
from typing import NamedTuple

from wargame.rulebook.sides import Side

FONT = "Barlow Semi Condensed"
PAPER = "#faf7ec"
INK = "#24272b"
WHITE = "#fff"
FAINT = "#726f62"
WATER = "#5b9cc4"
YELLOW = "#f5c518"
GOLD = "#c9930a"
FLAME = "#f07f13"
ALARM = "#a3219b"
EARTH = "#5d4423"
SIDE = {Side.RED: "#b3372c", Side.BLUE: "#235a9f"}
PALE = {Side.RED: "#ffd9d2", Side.BLUE: "#d5ebff"}
BRIGHT = {Side.RED: "#e8321f", Side.BLUE: "#1673e6"}
TINTS = {Side.RED: "#f0604e", Side.BLUE: "#3d9bff"}
"""No other sign may use one of these eight, since `palette` exchanges them for a side's own."""

NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Overlay(NamedTuple):
    """A drawing in two parts, with the counters to go between them."""

    under: str = ""
    over: str = ""


def escape(text: str) -> str:
    """Text made safe for an element or a quoted attribute."""
    return html.escape(NOT_XML.sub(" ", text))


def width_of(text: str, size: float) -> float:
    """Roughly how wide a text is set in the map's font."""
    return size * sum(map(_advance, text))


def _advance(letter: str) -> float:
    if letter in " .,'Iijl1ftr":
        return 0.29
    if letter in "MWmw" or letter > "\u2e7f":
        return 0.8
    return 0.55 if letter.isupper() else 0.49


def stroke(path: str, color: str, width: float, more: str = "") -> str:
    """An unfilled line, or nothing for an empty path."""
    if not path:
        return ""
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" {more}/>'


def group(name: str, body: str, more: str = "") -> str:
    return f'<g class="{name}" {more}>{body}</g>' if body else ""
