"""Telling what a file is from its content, and handing it to the right reader."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeAlias

from wargame.formats.areas import geojson
from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.imports import bounds
from wargame.formats.imports.clash_of_steel import archive
from wargame.formats.imports.safe_xml import parse_xml_text, without_declaration
from wargame.formats.imports.tiled.tmx import map_from_xml
from wargame.formats.imports.triplea.files import archive as triplea
from wargame.formats.json_text import Json, decode, parse, refuse_if_large
from wargame.formats.limits import MOST_VALUES, TOO_MANY_VALUES, oversteps
from wargame.formats.spreadsheets.delimited import read_delimited
from wargame.formats.spreadsheets.findings import Answers, Inquiry, Subject, Topic
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle, read_order_of_battle
from wargame.formats.spreadsheets.workbooks import SAVE_AS, read_workbook

if TYPE_CHECKING:
    from wargame.formats.areas.polygon_map import PolygonMap
    from wargame.formats.imports.tiled.hex_map import TiledMap
    from wargame.formats.imports.tiled.tilesets import Finder

A_PICTURE = "is a picture; to trace a map from it, lay it under the grid in the editor"
A_TILESET = "is a Tiled tileset; choose the map that uses it"
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": f"is an old Excel file (.xls), or has a password; {SAVE_AS}",
    b"%PDF": "is a PDF; copy its table into a spreadsheet, and import that",
    b"\x89PNG": A_PICTURE,
    b"\xff\xd8\xff": A_PICTURE,
    b"\x00\x00\x27\x0a": "is a shapefile; export it as GeoJSON, with QGIS or mapshaper",
    b"\x1f\x8b": "is compressed with gzip; unpack it first",
}


@dataclass(frozen=True)
class WholeScenario:
    """A scenario file that is within the limits, and otherwise unchecked."""

    document: Json


@dataclass(frozen=True)
class ConvertedScenario(WholeScenario):
    """One made from another game's files. The notes say what was guessed and what was left out.

    `not_taken` has lines under headings, for a game that holds more than a scenario can.
    """

    notes: list[str]
    title: str = ""
    not_taken: Mapping[str, list[str]] = field(default_factory=dict)
    inquiry: Inquiry = field(default_factory=lambda: Inquiry(Answers()))


Reading: TypeAlias = "OrderOfBattle | TiledMap | PolygonMap | WholeScenario"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large file makes a million objects and no garbage, and sweeping them doubles the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@_collector_paused()
def read(
    content: bytes,
    name: str,
    known: Known,
    answers: Answers | None = None,
    tilesets: Finder = lambda name: None,
) -> Reading:
    """Raises `BadFile`, and nothing else, whatever the content."""
    triplea.refuse_if_large(content)
    refuse_if_large(len(content))
    answers = answers or Answers()
    for mark, cause in OTHER_KINDS.items():
        if content.startswith(mark):
            raise _refusal(cause)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if game := _triplea_zip(content, answers):
            return game
        if files := archive.unpacked(content):
            from wargame.formats.imports.clash_of_steel.conversion import converted

            return ConvertedScenario(*converted(files))
        return read_order_of_battle(read_workbook(content), known, answers)
    if name.casefold().endswith(".cos"):
        raise _refusal(archive.ALONE)
    text = _text(content)
    start, suffix = text.lstrip()[:100], PurePath(name).suffix.casefold()
    if not start:
        raise _refusal("is empty")
    if start.startswith("<"):
        return _from_xml(text, answers, tilesets)
    if start.startswith(("{", "[{", "[[")):
        return _from_json(text, known, answers, tilesets)
    try:
        return read_order_of_battle([read_delimited(text)], known, answers)
    except BadFile:
        # It is nothing that we know, so its name is the best guide to what it was meant to be.
        if suffix in (".json", ".tmj", ".geojson"):
            return _from_json(text, known, answers, tilesets)
        if suffix == ".tmx":
            return _from_xml(text, answers, tilesets)
        raise


def _text(content: bytes) -> str:
    text = decode(content).rstrip("\x00\x1a")
    if "\x00" in text:
        raise _refusal(f"is not text, a workbook or a map; {SAVE_AS}")
    return text


def _from_xml(text: str, answers: Answers, tilesets: Finder) -> Reading:
    body = without_declaration(text)
    if body[:200].lstrip().casefold().startswith(("<!doctype html", "<html", "<table")):
        raise _refusal(f"is a web page; open it in a spreadsheet, and {SAVE_AS}")
    root = parse_xml_text(text)
    if root.tag == "game":
        return _triplea(triplea.GameFiles(root), Inquiry(answers))
    if root.tag == "tileset":
        raise _refusal(A_TILESET)
    if root.tag.endswith("kml"):
        raise _refusal("is KML; export it as GeoJSON, with QGIS or mapshaper")
    if root.tag != "map":
        raise _refusal(
            f"is XML, but not a Tiled map or a TripleA game; if it is a spreadsheet, {SAVE_AS}"
        )
    return _tiled(map_from_xml(root), tilesets)


def _from_json(text: str, known: Known, answers: Answers, tilesets: Finder) -> Reading:
    try:
        document = parse(text)
    except BadFile as error:
        if TOO_MANY_VALUES in error.faults and '"coordinates"' in text:
            what = f"points, or {MOST_VALUES:,} values"
            raise bounds.past(bounds.MOST_POINTS, what, geojson.SIMPLIFY) from error
        raise
    if document.get("type") in (*geojson.TYPES, *geojson.OTHER_SHAPES):
        from wargame.formats.areas.polygon_map import read_polygon_map

        return read_polygon_map(document, known, answers)
    if document.get("type") == "Topology":
        raise _refusal("is TopoJSON; export it as GeoJSON, with QGIS or mapshaper")
    if document.get("type") == "tileset" or "tilecount" in document:
        raise _refusal(A_TILESET)
    if "orientation" in document or "layers" in document:
        return _tiled(document, tilesets)
    if document.keys().isdisjoint({"format", "map", "units"}):
        raise _refusal("is JSON, but neither a scenario nor a Tiled map nor GeoJSON")
    reject(oversteps(document))
    return WholeScenario(document)


def _tiled(document: Json, tilesets: Finder) -> TiledMap:
    """Only maps need pydantic, which takes longer to load than most files take to read."""
    from wargame.formats.imports.tiled.hex_map import read_tiled

    return read_tiled(document, tilesets)


def _triplea_zip(content: bytes, answers: Answers) -> ConvertedScenario | None:
    """Unless a game was chosen, a bad one gives way to the next."""
    refused: dict[str, BadFile] = {}
    while True:
        inquiry = Inquiry(answers)
        try:
            files = triplea.unpacked(content, inquiry, refused)
            game = _triplea(files, inquiry) if files else None
        except BadFile as error:
            asked = inquiry.questions.get(Subject(Topic.GAME))
            if not asked or answers.choices.get(asked.subject) in asked.choices:
                raise
            refused[str(asked.suggestion)] = error
            if len(refused) == min(len(asked.choices), bounds.MOST_GAMES_TRIED):
                raise next(iter(refused.values())) from None
        else:
            why = [f"{title} cannot be imported: {e.faults[0]}" for title, e in refused.items()]
            return game and replace(game, notes=[*why, *game.notes])


def _triplea(files: triplea.GameFiles, inquiry: Inquiry) -> ConvertedScenario:
    from wargame.formats.imports.triplea.conversion import converted

    made = converted(files, inquiry)
    return ConvertedScenario(made.document, made.notes, made.title, made.not_taken, inquiry)


def _refusal(cause: str) -> BadFile:
    return BadFile(Fault("", cause))
