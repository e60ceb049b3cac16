"""Printing bands of SVG, one below the other, as a single PNG, in little memory."""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from cachetools import LRUCache

from wargame.cartography.ink import FONT, PAPER

OPTIONS = {
    "background": PAPER,
    "skip_system_fonts": True,
    "font_files": sorted(map(str, Path(__file__).with_name("fonts").glob("*.ttf"))),
    "font_family": FONT,
    "sans_serif_family": FONT,
}
RENDERER = """
import json, resvg_py, sys
options = json.load(sys.stdin)
for band in sys.argv[1:]:
    with open(band + ".png", "wb") as png:
        png.write(resvg_py.svg_to_bytes(svg_path=band, **options))
"""
"""It has a process of its own, since resvg holds the GIL and would stop the site for seconds."""
PATIENCE = 180
SAMPLED = 4
"""The colors are chosen from every so many pixels, across and down."""

_one_at_a_time = Lock()
_latest = LRUCache[bytes, bytes](2)
"""Printing takes seconds, and a side all asks for the same picture."""


def printed(bands: Iterable[str], across: int, down: int) -> bytes:
    with _one_at_a_time, TemporaryDirectory(prefix="fulda-map-") as folder:
        files, digest = [], sha256()
        for number, svg in enumerate(map(str.encode, bands)):
            files.append(Path(folder, str(number)))
            files[-1].write_bytes(svg)
            digest.update(svg)
        if (key := digest.digest()) not in _latest:
            command = [sys.executable, "-P", "-c", RENDERER, *map(str, files)]
            subprocess.run(
                command, input=json.dumps(OPTIONS).encode(), timeout=PATIENCE, check=True
            )
            _latest[key] = _joined([file.with_suffix(".png") for file in files], across, down)
        return _latest[key]


def _joined(files: list[Path], across: int, down: int) -> bytes:
    """In 256 colors, which look the same and make every mail a third of the size."""
    # Imported late, so that a server starts without it.
    from PIL import Image

    def bands() -> Iterator[tuple[int, Image.Image]]:
        top = 0
        for file in files:
            with Image.open(file) as band:
                yield top, band.convert("RGB")
                top += band.height

    sample = Image.new("RGB", (across // SAMPLED, down // SAMPLED), PAPER)
    for top, band in bands():
        size = sample.width, band.height // SAMPLED + 1
        sample.paste(band.resize(size, Image.Resampling.NEAREST), (0, top // SAMPLED))
    colors = sample.quantize(256, Image.Quantize.FASTOCTREE)
    whole, png = Image.new("P", (across, down)), BytesIO()
    whole.putpalette(colors.getpalette() or ())
    for top, band in bands():
        whole.paste(band.quantize(palette=colors, dither=Image.Dither.NONE), (0, top))
    whole.save(png, "PNG")
    return png.getvalue()
