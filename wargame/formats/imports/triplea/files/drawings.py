"""The files that say how a map is drawn: its centers, its polygons and its properties."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.imports.triplea.files.archive import CENTERS, POLYGONS, PROPERTIES
from wargame.formats.imports.triplea.files.attachments import Option, Options
from wargame.formats.imports.triplea.files.game import Game

POINT = re.compile(r"\( ?(-?[0-9]{1,6}) ?, ?(-?[0-9]{1,6}) ?\)")
SETTING = re.compile(
    r"^[ \t]*(map\.(?:width|height|scrollWrapX)|color\.[^=:\n]{1,200}?)[ \t]*[=:](.*)$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Drawing:
    """Points are east and south, in the pixels of TripleA's picture."""

    centers: dict[str, complex]
    polygons: dict[str, list[list[complex]]]
    settings: Options


def drawing_of(game: Game, beside: Mapping[str, str]) -> Drawing:
    for name in (CENTERS, POLYGONS):
        text = beside.get(name, "")
        for mark, most, what in (
            ("(", bounds.MOST_OUTLINE_POINTS, "points"),
            ("<", bounds.MOST_OUTLINES, "polygons"),
            ("\n", bounds.MOST_OUTLINES, "lines"),
        ):
            if text.count(mark) > most:
                raise BadFile(bounds.past(most, what).faults[0]._replace(field=name))
    centers = {name: _points(rest)[0] for name, rest in _lines(game, CENTERS, beside)}
    polygons = {
        name: rings
        for name, rest in _lines(game, POLYGONS, beside)
        if (rings := [ring for ring in map(_points, rest.split("<")) if len(ring) > 2])
    }
    settings = SETTING.findall(beside.get(PROPERTIES, ""))
    return Drawing(
        centers, polygons, Options(Option(key.replace("\\", ""), value) for key, value in settings)
    )


def _lines(game: Game, file: str, beside: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each territory with the rest of its line. The games of one map may use only part of it."""
    strays = []
    for number, line in enumerate(beside.get(file, "").splitlines(), 1):
        if first := POINT.search(line):
            name = line[: first.start()].rstrip("< \t").strip()
            if territory := game.territories.find(name):
                yield territory, line[first.start() :]
            else:
                strays.append(name[:80])
        elif line.strip() and not line.rstrip().endswith(">"):
            cause = "should be a territory's name and then points, such as (120,45)"
            raise BadFile(Fault(f"{file}, line {number}", cause))
    if strays:
        game.left["The map's files"].append(f"{file}, for no territory: {', '.join(strays)}")


def _points(text: str) -> list[complex]:
    return [complex(int(x), int(y)) for x, y in POINT.findall(text)]
