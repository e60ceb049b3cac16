"""Fonts for a PNG: the bundled ones, and the host's for any letter that those lack."""

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional, category

from wargame.cartography.svg import escape

BUNDLED = tuple(sorted(Path(__file__).with_name("fonts").glob("*.ttf")))
"""The renderer falls back in this order: Barlow, then Roboto for Cyrillic, Greek and Vietnamese."""
HOST_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "$WINDIR/Fonts",
)
NO_LETTER = "\uffff"
"""No font has it, so it shows what a font draws for a letter that it lacks."""
LEFT_TO_RIGHT = "\u200e"
"""An unseen first letter. The renderer moves by `dy` only the first and those to its right."""


class Fonts(NamedTuple):
    files: tuple[Path, ...]
    families: dict[str, str]
    """For each letter that only one of the host's fonts has, that font's name."""
    missing: frozenset[str]
    """The letters that none of them has."""

    def spelled(self, text: str) -> str:
        """With each missing letter in Latin ones."""
        if self.missing.isdisjoint(text):
            return text
        # Imported late, since few maps need it.
        from anyascii import anyascii

        def latin(letter: str) -> str:
            # A mark, such as the one that silences a vowel in Devanagari, may need no spelling.
            return anyascii(letter) or ("" if category(letter).startswith("M") else "?")

        return "".join(latin(each) if each in self.missing else each for each in text)

    def markup(self, text: str) -> str:
        """Each run names its font. Left to find one, the renderer drops letters that join."""
        text = self.spelled(text)
        if any(bidirectional(letter) in ("R", "AL") for letter in text):
            text = LEFT_TO_RIGHT + text
        runs = groupby(text, self.families.get)
        return "".join(
            f'<tspan font-family="{escape(repr(family))}">{run}</tspan>' if family else run
            for family, run in ((family, escape("".join(letters))) for family, letters in runs)
        )


@lru_cache(maxsize=32)
def fonts_for(letters: frozenset[str]) -> Fonts:
    """Only those of the host's fonts that are needed, since it may have hundreds."""
    missing = {each for each in letters if not each.isascii() and category(each) != "Cf"}
    for file in BUNDLED:
        missing.difference_update(_letters_in(file, missing))
    files, families = list(BUNDLED), dict[str, str]()
    for file in _host_fonts() if missing else ():
        if found := _letters_in(file, missing):
            files.append(file)
            families |= found
            if not (missing := missing - found.keys()):
                break
    return Fonts(tuple(files), families, frozenset(missing))


def _host_fonts() -> Iterator[Path]:
    """A sans serif first, and its plainest style. Apple's LastResort has only boxes."""
    folders = (Path(os.path.expandvars(each)).expanduser() for each in HOST_FOLDERS)
    files = (file for folder in folders for file in folder.rglob("*.[ot]t[fc]"))
    usable = (file for file in files if "lastresort" not in file.name.lower())
    yield from (sorted(usable, key=lambda f: ("sans" not in f.name.lower(), len(f.name), f)))


def _letters_in(file: Path, letters: set[str]) -> dict[str, str]:
    """Those that a font has, each with its family's name."""
    # Imported late, so that a server starts without it.
    from PIL import ImageFont

    def drawn(letter: str) -> tuple[float, bytes]:
        return font.getlength(letter), bytes(font.getmask(letter))

    try:
        font = ImageFont.truetype(file, 24, layout_engine=ImageFont.Layout.BASIC)
        lacking, family = drawn(NO_LETTER), font.getname()[0] or ""
        return {letter: family for letter in letters if drawn(letter) != lacking}
    except OSError:
        return {}
