"""Draw the home screen's icons from static/site/icon.svg: `bin/uv run python tools/icons.py`."""

import json
from pathlib import Path

import resvg_py

SITE = Path(__file__).parent.parent / "static" / "site"


def main() -> None:
    """A phone may crop an icon to a circle 80% of its width, so the emblem stays inside that."""
    manifest = json.loads((SITE / "manifest.json").read_text())
    emblem = (SITE / "icon.svg").read_text().replace('viewBox="0 0 32 32"', 'viewBox="-6 -6 44 44"')
    for icon in manifest["icons"]:
        size = int(icon["sizes"].partition("x")[0])
        png = resvg_py.svg_to_bytes(
            svg_string=emblem, width=size, height=size, background=manifest["background_color"]
        )
        (SITE / icon["src"]).write_bytes(png)


if __name__ == "__main__":
    main()
