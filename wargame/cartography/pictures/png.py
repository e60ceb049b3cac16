"""Rendering bands of SVG, one below the other, as a single PNG."""

import json
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from wargame.cartography.pictures.fonts import BUNDLED
from wargame.cartography.svg import FONT, PAPER

if TYPE_CHECKING:
    from PIL.Image import Image

OPTIONS = {
    "skip_system_fonts": True,
    "style_sheet": ".wash, .held, .fog { shape-rendering: crispEdges } .paper { display: none }",
    "font_family": FONT,
    "sans_serif_family": FONT,
}
"""Smoothing the edges of faint washes costs time and bytes, and does not show."""
RENDERER = """
import json, resvg_py, sys
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
"""
"""It has a process of its own, since resvg holds the GIL and would stop the site meanwhile."""
AT_ONCE = 2
"""Renderers, so that two cores halve the wait."""
PATIENCE = 180
SAMPLED = 4
"""The colors are chosen from every so many pixels, across and down."""
FEWER_COLORS, SHRINK = (128, 64), 0.85

_one_at_a_time = Lock()


def printed(
    bands: Sequence[str], fonts: Sequence[Path] = BUNDLED, most_bytes: int | None = None
) -> bytes:
    """One at a time, in other processes: a server's threads never give back such memory.

    The bands are all drawn, and only then joined, so that the two never need room at once.
    """
    with _one_at_a_time, ThreadPoolExecutor(AT_ONCE) as pool:
        drawn = list(pool.map(partial(_drawn, fonts=fonts), bands))
        return _in_a_process(["-m", __name__], pickle.dumps((drawn, most_bytes)))


def _joined(bands: Sequence[bytes], most_bytes: int | None) -> bytes:
    """To fit `most_bytes` it loses colors, and then size."""
    # Imported late, so that a server starts without it.
    from PIL import Image

    parts = [Image.open(BytesIO(band)) for band in bands]
    whole, top = Image.new("RGB", (parts[0].width, sum(part.height for part in parts))), 0
    while parts:
        whole.paste(part := parts.pop(0), (0, top))
        top += part.height
    png, colors = _packed(whole, 256), list(FEWER_COLORS)
    while most_bytes and len(png) > most_bytes:
        if not colors:
            whole = whole.resize((round(whole.width * SHRINK), round(whole.height * SHRINK)))
        png = _packed(whole, colors.pop(0) if colors else FEWER_COLORS[-1])
    return png


def rendered(svg: str, fonts: Sequence[Path], background: str | None = PAPER) -> "Image":
    from PIL import Image

    image = Image.open(BytesIO(_drawn(svg, fonts, background)))
    image.load()
    return image


def _drawn(svg: str, fonts: Sequence[Path], background: str | None = PAPER) -> bytes:
    given = {"svg_string": svg, "font_files": list(map(str, fonts)), "background": background}
    return _in_a_process(["-c", RENDERER], json.dumps(OPTIONS | given).encode())


def _in_a_process(program: list[str], given: bytes) -> bytes:
    command = [sys.executable, "-P", *program]
    return subprocess.check_output(command, input=given, timeout=PATIENCE)


def _packed(image: "Image", colors: int) -> bytes:
    """With a palette, which looks the same in a third of the size."""
    from PIL import Image

    size = image.width // SAMPLED, image.height // SAMPLED
    sample = image.resize(size, Image.Resampling.NEAREST)
    palette, png = sample.quantize(colors, Image.Quantize.FASTOCTREE), BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(_joined(*pickle.load(sys.stdin.buffer)))
