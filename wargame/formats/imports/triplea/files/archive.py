"""Finding a game and the files of its map in a zip archive, however it was packed."""

import io
import re
import zipfile
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from html import unescape
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.imports.safe_xml import parse_xml_text
from wargame.formats.imports.zips import ZIP_AGAIN, member_of, unreadable
from wargame.formats.json_text import decode
from wargame.formats.limits import LARGEST_FILE
from wargame.formats.spreadsheets.findings import Inquiry, Question, Subject, Topic
from wargame.formats.spreadsheets.sheets import folded, tidy
from wargame.formats.spreadsheets.workbooks import DAMAGE

CENTERS, POLYGONS, PROPERTIES, INDEX = "centers.txt", "polygons.txt", "map.properties", "map.yml"
OF_A_WORKBOOK = ("[Content_Types].xml", "mimetype", "xl/workbook.xml")
OF_A_MAP = re.compile(rb"centers\.txt|(base|relief)Tiles/|games/[^/]{1,100}\.xml")
HEAD = 100_000
"""The bytes of an XML file in which its `game` tag is looked for."""
WITHOUT_PICTURES = f"zip only its games folder, {CENTERS}, {POLYGONS} and {PROPERTIES}"


@dataclass(frozen=True)
class GameFiles:
    """`beside` has the text of the map's files, by name. `others` are the zip's other games."""

    root: Element
    title: str = ""
    beside: Mapping[str, str] = field(default_factory=dict)
    others: tuple[str, ...] = ()


def refuse_if_large(content: bytes) -> None:
    """A map's pictures are most of its size, and are not read."""
    if len(content) > LARGEST_FILE and content.startswith(b"PK") and OF_A_MAP.search(content):
        raise bounds.past(LARGEST_FILE // 2**20, "MB", WITHOUT_PICTURES)


def unpacked(content: bytes, inquiry: Inquiry, refused: Container[str]) -> GameFiles | None:
    """None for an archive that is no map of TripleA's. No game that was `refused` is suggested."""
    # Counted first, since opening an archive reads its whole directory.
    if content.count(b"PK\x01\x02") > bounds.MOST_MAP_PARTS:
        if OF_A_MAP.search(content):
            raise bounds.past(bounds.MOST_MAP_PARTS, "files inside it", WITHOUT_PICTURES)
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _Archive(archive).files(inquiry, refused)
    except DAMAGE as error:
        if OF_A_MAP.search(content):
            raise BadFile(Fault("", f"is a damaged zip archive; {ZIP_AGAIN}")) from error
        return None


class _Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.unpacking = bounds.Allowance(bounds.LARGEST_UNPACKED, "bytes when unpacked")
        paths = {PurePosixPath(e.filename.replace("\\", "/")): e for e in archive.infolist()}
        # A Mac adds a "._" twin of each file.
        self.entries = {path: e for path, e in paths.items() if not path.name.startswith("._")}

    def files(self, inquiry: Inquiry, refused: Container[str]) -> GameFiles | None:
        if any(PurePosixPath(name) in self.entries for name in OF_A_WORKBOOK):
            return None
        if not (games := self._games()):
            if self._named(CENTERS):
                raise BadFile(Fault("", "has a map of TripleA's but no game; add its games folder"))
            return None
        title = next(each for each in games if each not in refused)
        if len(games) > 1:
            choices = {each: each for each in games}
            title = inquiry.assume(Question(Subject(Topic.GAME), "Which game?", choices, title))
        path = games[title]
        try:
            root = parse_xml_text(self._text(path))
        except BadFile as error:
            raise BadFile(*(f._replace(field=_shown(path)) for f in error.faults)) from error
        nearest = {name: self._nearest(name, path) for name in (CENTERS, POLYGONS, PROPERTIES)}
        beside = {name: self._text(found) for name, found in nearest.items() if found}
        return GameFiles(root, title, beside, tuple(each for each in games if each != title))

    def _games(self) -> dict[str, PurePosixPath]:
        """By title. The one that is called like the map comes first."""
        paths = sorted(path for path in self.entries if path.suffix.casefold() == ".xml")
        if not (self._named(CENTERS) or len(paths) <= bounds.MOST_GAMES):
            return {}
        bounds.within(len(paths), bounds.MOST_GAMES, "XML files", "zip only the game that you want")
        index = "".join(map(self._text, self._named(INDEX)[:1]))[:HEAD]
        listed = dict(zip(_values("file_name", index), _values("game_name", index), strict=False))
        games: dict[str, PurePosixPath] = {}
        for path in paths:
            head = self._bytes(path, HEAD).replace(b"\0", b"")
            if re.search(rb"<game[\s>]", head):
                named = re.search(rb'<info\s[^<>]{0,200}?name\s*=\s*"([^"]{1,200})"', head)
                own = unescape(decode(named[1])) if named else path.stem
                title = tidy(listed.get(path.name, own))[:200] or "Game"
                games[f"{title} ({_shown(path)})" if title in games else title] = path
        of_map = {folded(name) for name in _values("map_name", index)}
        of_map |= {folded(path.parts[0].removesuffix("-master")) for path in paths}
        return dict(sorted(games.items(), key=lambda game: folded(game[0]) not in of_map))

    def _named(self, name: str) -> list[PurePosixPath]:
        return [path for path in self.entries if path.name.casefold() == name]

    def _nearest(self, name: str, game: PurePosixPath) -> PurePosixPath | None:
        def nearness(path: PurePosixPath) -> tuple[int, int]:
            return len(set(path.parents) & set(game.parents)), -len(path.parts)

        return max(self._named(name), key=nearness, default=None)

    def _text(self, path: PurePosixPath) -> str:
        self.unpacking.spend(size := self.entries[path].file_size)
        try:
            return decode(content) if (content := self._bytes(path, size)) else ""
        except BadFile as error:
            raise BadFile(error.faults[0]._replace(field=_shown(path))) from error

    def _bytes(self, path: PurePosixPath, most: int) -> bytes:
        if cause := unreadable(self.entries[path]):
            raise BadFile(Fault(_shown(path), cause))
        return member_of(self.archive, self.entries[path], _shown(path), most)


def _values(key: str, index: str) -> list[str]:
    """Of a key in `map.yml`, whether its lists are written on one line or on several."""
    found = re.findall(rf"""{key}: *(?:"([^"\n]*)"|'([^'\n]*)'|([^,}}\n]*))""", index)
    return ["".join(each).strip() for each in found]


def _shown(path: PurePosixPath) -> str:
    return tidy(str(path))[-80:]
