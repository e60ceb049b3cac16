"""The map as a picture to post: a caption, the sheet and a key."""

import json
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from threading import Lock

from wargame.cartography.geometry import Box
from wargame.cartography.ink import FONT, INK, PAPER, escape, width_of
from wargame.cartography.layers import PEN
from wargame.cartography.legend import Entry

FONT_FILES = sorted(map(str, Path(__file__).with_name("fonts").glob("*.ttf")))
MOST_PIXELS = 5_000_000
"""Keeps the largest maps well within what forums and Discord accept."""
HEADING, KEY_WIDTH, KEY_HEIGHT, EDGE, NARROWEST = 84, 240, 56, 24, 800
RENDERER = """
import json, resvg_py, sys
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
"""
"""It has a process of its own, since resvg holds the GIL and would stop the site for seconds."""
PATIENCE = 180

_one_at_a_time = Lock()
"""A renderer needs up to 80 MB."""


def poster(drawing: str, sheet: Box, caption: str, key: list[Entry]) -> bytes:
    width = max(sheet.width, NARROWEST)
    columns = (width - 2 * EDGE) // KEY_WIDTH
    top = HEADING + sheet.height
    height = top + KEY_HEIGHT * -(-len(key) // columns) + EDGE
    entries = "".join(
        f'<g transform="translate({EDGE + 32 + KEY_WIDTH * (number % columns)}'
        f' {top + 28 + KEY_HEIGHT * (number // columns)})">{sample}'
        f"{_text(meaning, 40, 7, 21, KEY_WIDTH - 76)}</g>"
        for number, (sample, meaning) in enumerate(key)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {PEN}>'
        f'<g font-weight="600">{_text(caption, EDGE, 68, 52, width - 2 * EDGE)}</g>'
        f'<g transform="translate({(width - sheet.width) // 2} {HEADING})">{drawing}</g>'
        f"{entries}</svg>"
    )
    zoom = min(1.5, (MOST_PIXELS / (width * height)) ** 0.5)
    with _one_at_a_time:
        return _rendered(svg, round(width * zoom))


@lru_cache(maxsize=4)
def _rendered(svg: str, pixels_wide: int) -> bytes:
    """This takes seconds, and a group all asks for the same picture."""
    job = {
        "svg_string": svg,
        "background": PAPER,
        "width": pixels_wide,
        "skip_system_fonts": True,
        "font_files": FONT_FILES,
        "font_family": FONT,
        "sans_serif_family": FONT,
    }
    command = [sys.executable, "-P", "-c", RENDERER]
    return subprocess.check_output(command, input=json.dumps(job).encode(), timeout=PATIENCE)


def _text(text: str, x: int, y: int, size: float, room: int) -> str:
    """A line of text, set smaller if that is what it takes to fit."""
    size = min(size, room / (width_of(text, 1) or 1))
    return (
        f'<text x="{x}" y="{y}" font-size="{size:.1f}" text-anchor="start" fill="{INK}">'
        f"{escape(text)}</text>"
    )
