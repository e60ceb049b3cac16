"""`fulda scenario read` and `fulda scenario convert`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fulda.commands.console import BAD_INPUT, Commands, printable, show

if TYPE_CHECKING:
    from wargame.formats.imports.reading import ConvertedScenario, Reading
    from wargame.formats.spreadsheets.findings import Answers
    from wargame.formats.spreadsheets.known import Known

MOST_FAULTS_SHOWN = 200
TILESET_SUFFIXES = (".tsx", ".tsj", ".json", ".xml")
SHEET_ANSWERS = {
    "column": ("HEADING=TYPE", "which equipment a column is; with no TYPE, leave it out"),
    "price": ("HEADING=PRICE", "take a column as a new type of equipment, at this price"),
    "side": ("[NAME=]SIDE", "whether a name in the Side column, or a sheet, is red or blue"),
    "kind": ("[NAME=]KIND", "which kind a name in the Kind column is, or a sheet's units are"),
    "formation": ("[SHEET=]NAME", "the formation of a sheet that has no such column"),
    "layout": ("[SHEET=]WAY", "whether a sheet's units are in rows or in columns"),
}


def add_to(commands: Commands) -> None:
    """`commands` are those of `fulda scenario`."""
    read = commands.add_parser(
        "read",
        help="print what is understood of a spreadsheet, a map or a scenario file",
        epilog=f"Notes go to standard error. exit status: 0 read, {BAD_INPUT} bad file",
    )
    read.add_argument("file", type=Path, metavar="FILE", help="CSV, XLSX, TMX, GeoJSON, JSON, ZIP")
    read.add_argument(
        "--scenario", help="take equipment, sides and map from this shipped id, or this file"
    )
    read.add_argument("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    read.add_argument("--accept", action="store_true", help="take every suggestion")
    for option, (shape, words) in SHEET_ANSWERS.items():
        _add_answer(read, option, shape, words)
    _add_map_options(read)
    read.set_defaults(run=_read, write=_summary)

    convert = commands.add_parser(
        "convert",
        help="print a scenario file made from a TripleA game, .cos files, Tiled or GeoJSON",
        epilog=f"Notes go to standard error. exit status: 0 converted, {BAD_INPUT} bad file",
    )
    convert.add_argument("file", type=Path, metavar="FILE", help="ZIP, XML, TMX, GeoJSON or JSON")
    _add_map_options(convert)
    unasked = {"scenario": None, "sheet": None, "accept": True} | dict.fromkeys(SHEET_ANSWERS, ())
    convert.set_defaults(run=_read, write=_scenario_file, **unasked)


def _add_map_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    _add_answer(command, "tile", "NUMBER=TERRAIN", "what a tile is: a terrain, water or ignore")
    add("--tileset", type=Path, action="append", default=[], metavar="FILE", help="for tile names")
    add("--names", metavar="PROPERTY", help="the GeoJSON property that names areas")
    add("--islands", choices=("linked", "apart"), help="linked, if not given")
    add("--globe", choices=("tied", "untied"), help="tied, if it is in degrees")
    add("--game", metavar="TITLE", help="which of the games in a TripleA map's zip")
    _add_answer(command, "alliance", "NAME=SIDE", "a TripleA alliance's side: red, blue or neutral")


def _add_answer(command: argparse.ArgumentParser, option: str, shape: str, words: str) -> None:
    kind = _halves if shape.startswith("[") else _pair
    command.add_argument(
        f"--{option}", type=kind, action="append", default=[], metavar=shape, help=words
    )


def _pair(text: str) -> tuple[str, str]:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"{text!r} needs an equals sign, as in NAME=ANSWER")
    return _halves(text)


def _halves(text: str) -> tuple[str, str]:
    name, _, answer = text.rpartition("=")
    return name.strip(), answer.strip()


def _read(arguments: argparse.Namespace) -> int:
    from wargame.formats.faults import BadFile
    from wargame.formats.imports.reading import read

    subject, reading = arguments.scenario, None
    try:
        known = _known(arguments.scenario)
        subject = path = arguments.file
        answers = _answers(arguments, known)
        reading = read(
            _content(path), path.name, known, answers, lambda name: _tileset(arguments, name)
        )
        _print(reading, known, arguments)
    except BadFile as error:
        for fault in error.faults[:MOST_FAULTS_SHOWN]:
            print(printable(f"{subject}: {fault}"), file=sys.stderr)
        if more := len(error.faults[MOST_FAULTS_SHOWN:]):
            print(f"{subject}: and {more} more", file=sys.stderr)
        if not arguments.accept and _has_suggestions(reading):
            print(printable(f"{subject}: --accept takes every suggestion"), file=sys.stderr)
        return BAD_INPUT
    return 0


def _has_suggestions(reading: "Reading | None") -> bool:
    from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle

    return isinstance(reading, OrderOfBattle) and reading.inquiry.awaits_acceptance


def _print(reading: "Reading", known: "Known", arguments: argparse.Namespace) -> None:
    from wargame.formats.areas.polygon_map import PolygonMap
    from wargame.formats.faults import Fault, reject, unknown
    from wargame.formats.imports.reading import ConvertedScenario
    from wargame.formats.imports.tiled.hex_map import TiledMap
    from wargame.formats.spreadsheets.findings import Subject, Topic, in_order
    from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle

    if isinstance(reading, PolygonMap) and arguments.names:
        offered = reading.inquiry.questions[Subject(Topic.NAMES)].choices
        if arguments.names not in offered:
            reject([Fault("--names", unknown("property", arguments.names, offered))])
    if isinstance(reading, ConvertedScenario):
        _refuse_unasked(reading, arguments)
    arguments.write(reading, known, arguments)
    if isinstance(reading, OrderOfBattle):
        notes = [str(note.fault()) for note in in_order(reading.inquiry.notes)]
        show(f"{arguments.file}: note: ", [*notes, *reading.additions()], sys.stderr)
    elif isinstance(reading, TiledMap | PolygonMap | ConvertedScenario):
        show(f"{arguments.file}: note: ", reading.notes, sys.stderr)
    if isinstance(reading, ConvertedScenario):
        _print_the_rest(reading, arguments.file)


def _refuse_unasked(reading: "ConvertedScenario", arguments: argparse.Namespace) -> None:
    """An answer that fits no question would otherwise be passed over."""
    from wargame.formats.faults import Fault, reject, unknown
    from wargame.formats.spreadsheets.findings import Subject, Topic, about

    questions = reading.inquiry.questions
    games = (
        questions[game].choices if (game := Subject(Topic.GAME)) in questions else [reading.title]
    )
    if arguments.game and arguments.game not in games:
        reject([Fault("--game", unknown("game", arguments.game, games))])
    asked = [subject.key for subject in questions if subject.topic is Topic.ALLIANCE]
    for name, side in arguments.alliance:
        if not asked:
            reject([Fault("--alliance", "is only for a game with more than two alliances")])
        elif not (question := questions.get(about(Topic.ALLIANCE, name))):
            reject([Fault("--alliance", unknown("alliance", name, asked))])
        elif side.casefold() not in question.choices:
            reject([Fault("--alliance", unknown("side", side, question.choices))])


def _print_the_rest(reading: "ConvertedScenario", file: Path) -> None:
    """All that was not taken, however long the list."""
    from wargame.formats.spreadsheets.findings import Topic

    asked = {subject.topic for subject in reading.inquiry.questions}
    for topic, shape in ((Topic.GAME, "TITLE"), (Topic.ALLIANCE, "NAME=red, blue or neutral")):
        if topic in asked:
            hint = f"{file}: note: To choose otherwise, give --{topic} {shape}."
            print(printable(hint), file=sys.stderr)
    for heading, lines in reading.not_taken.items():
        print(printable(f"{file}: not taken: {heading}"), file=sys.stderr)
        for line in lines:
            print(printable(f"    {line}"), file=sys.stderr)


def _summary(reading: "Reading", known: "Known", arguments: argparse.Namespace) -> None:
    from wargame.formats.imports.summary import understood

    print(json.dumps(understood(reading, known, _grounds(arguments.tile))))


def _scenario_file(reading: "Reading", known: "Known", arguments: argparse.Namespace) -> None:
    from scenarios.importing.converting import as_scenario, title_in
    from scenarios.unfinished import read_unfinished
    from wargame.formats.scenario.writing import write_scenario
    from wargame.formats.spreadsheets.sheets import tidy

    title = tidy(arguments.file.stem.replace("_", " "))[:200] or "New scenario"
    document = as_scenario(reading, title_in(reading) or title, _grounds(arguments.tile))
    read_unfinished(document)
    # A scenario file is UTF-8, whatever the console's encoding.
    sys.stdout.buffer.write(write_scenario(document).encode())


def _content(path: Path) -> bytes:
    from wargame.formats.faults import BadFile, Fault
    from wargame.formats.limits import LARGEST_FILE

    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile(Fault("", f"{path.name} cannot be read: {error.strerror}")) from error


def _tileset(arguments: argparse.Namespace, name: str) -> bytes | None:
    """One that was given, or a plain file beside the map. The map's own path is never followed."""
    for given in arguments.tileset:
        if given.name == name:
            return _content(given)
    if name.casefold().endswith(TILESET_SUFFIXES):
        for beside in arguments.file.parent.glob("*"):
            if beside.name == name and beside.is_file() and not beside.is_symlink():
                return _content(beside)
    return None


def _known(scenario: str | None) -> "Known":
    from wargame.catalogs.catalog import known_type
    from wargame.formats.spreadsheets.known import known_in, standard

    if scenario is None:
        return standard(known_type)

    from wargame.formats.json_text import load
    from wargame.formats.library import shipped_file, shipped_ids
    from wargame.formats.scenario.scenario_file import read_scenario

    document = shipped_file(scenario) if scenario in shipped_ids() else load(Path(scenario))
    read_scenario(document)
    return known_in(document, known_type)


def _answers(arguments: argparse.Namespace, known: "Known") -> "Answers":
    from wargame.formats.faults import Fault, reject, unknown
    from wargame.formats.spreadsheets.findings import (
        LEAVE_OUT,
        NEW_TYPE,
        Answers,
        Subject,
        Topic,
        about,
    )
    from wargame.formats.spreadsheets.layouts.finding import LAYOUTS
    from wargame.formats.spreadsheets.meanings.gaps import BOTH
    from wargame.formats.spreadsheets.meanings.kinds import USUAL
    from wargame.formats.spreadsheets.sheets import folded

    offered: dict[Topic, dict[str, str]] = {
        Topic.COLUMN: {folded(item): item for item in known.equipment} | {"": LEAVE_OUT},
        Topic.SIDE: {BOTH: BOTH, **known.sides},
        Topic.KIND: {**{kind: kind for kind in USUAL}, **known.kinds},
        Topic.LAYOUT: {way: way for way in LAYOUTS},
    }
    whole = (Topic.SHEET, Topic.NAMES, Topic.ISLANDS, Topic.GLOBE, Topic.GAME)
    choices = {Subject(topic): answer for topic in whole if (answer := getattr(arguments, topic))}
    choices |= {about(Topic.FORMATION, sheet): name for sheet, name in arguments.formation}
    choices |= {about(Topic.ALLIANCE, name): side.casefold() for name, side in arguments.alliance}
    for topic, names in offered.items():
        for name, answer in getattr(arguments, topic):
            if folded(answer) not in names:
                reject([Fault(f"--{topic}", unknown("answer", answer, names.values()))])
            choices[about(topic, name)] = names[folded(answer)]
    prices = {}
    for name, price in arguments.price:
        if not (price.isdecimal() and len(price) < 10):
            reject([Fault(f"--price {name}={price}", "give a whole number")])
        choices[subject := about(Topic.COLUMN, name)] = NEW_TYPE
        prices[subject.key] = int(price)
    return Answers(choices, prices, arguments.accept)


def _grounds(pairs: list[tuple[str, str]]) -> dict[int, str]:
    from wargame.formats.faults import Fault, reject
    from wargame.formats.imports.tiled.hex_map import GROUNDS

    reject(
        Fault(f"--tile {number}={ground}", f"give a number, and one of {', '.join(GROUNDS)}")
        for number, ground in pairs
        if not number.isdecimal() or ground not in GROUNDS
    )
    return {int(number): ground for number, ground in pairs}
