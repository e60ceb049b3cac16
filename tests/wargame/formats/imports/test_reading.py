import io
import json
import random
import re
import zipfile
from contextlib import suppress

import pytest

from fulda.cli import main
from tests.wargame.formats.areas.polygons import QUARTERS, collection
from tests.wargame.formats.imports.drawings import as_json, as_tmx, drawing, layer
from tests.wargame.formats.imports.excesses import EXCESSES, LARGE, SHEET
from tests.wargame.formats.imports.spreadsheets import (
    ACCEPT,
    CLEAN,
    MODERN,
    as_text,
    as_workbook,
    changed,
    refusal,
    repacked,
    result,
)
from wargame.formats.faults import BadFile
from wargame.formats.library import SHIPPED

MAP = drawing(
    layer({(0, 0): 1, (-1, 1): 2}, "zlib"),
    {"type": "group", "layers": [layer({(0, 0): 3})]},
    {"type": "objectgroup", "objects": [{"name": "Fulda", "x": 9, "y": 9, "point": True}]},
)


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, "")
    return content.getvalue()


@pytest.mark.parametrize("excess", EXCESSES)
def test_a_file_past_a_limit_is_refused_with_the_limit_named(excess):
    build, words = EXCESSES[excess]
    assert words in refusal(build())


def test_large_forces_and_maps_are_within_the_limits():
    assert len(result(LARGE["5,000 units"]())["units"]) == 5000
    assert result(LARGE["200 by 200 hexes"]())["tiles"][1]["hexes"] == ["GR200"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel file (.xls)"),
        (zipped("content.xml"), "OpenDocument file (.ods)"),
        (zipped("maps/front.tmx"), "a zip archive but not a workbook"),
        (as_workbook(CLEAN)[:900], "a damaged workbook"),
        (b"\x89PNG\r\n", "is a picture"),
        (b"<html><table><tr><td>Side", "is a web page"),
        (b"<tileset/>", "is a Tiled tileset"),
        (b"<map>", "is not valid XML"),
        (b'{"name": "x"}', "neither a scenario nor a Tiled map"),
        (b" \r\n", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_refused_by_name(content, words):
    assert words in refusal(content)


ODD = [b"", b"-1", b"0", b"9" * 30, b"1e999", b"nan", b"null", b"true", b"[]", b"{}", b'"', b"\0"]
ODD += [b"\n", b",", b"<", b"\xff", b"\\ud800", "²".encode(), b"Total", b"Side", b"A1:B"]


def damaged(content, dice):
    for _ in range(dice.randint(1, 3)):
        words = list(re.finditer(rb"[\w.+/=-]+" if dice.random() < 0.2 else rb"\w+", content))
        word = dice.choice(words)
        other = dice.choice([dice.choice(ODD), dice.choice(words)[0]])
        content = content[: word.start()] + other + content[word.end() :]
    return content


WORKBOOK = as_workbook(CLEAN, lambda book: book.active.merge_cells("A2:A4"))
DAMAGES = {
    "csv": lambda dice: damaged(as_text(CLEAN).encode(), dice),
    "tmx": lambda dice: damaged(as_tmx(MAP), dice),
    "json": lambda dice: damaged(as_json(MAP), dice),
    "geojson": lambda dice: damaged(collection(*QUARTERS[:2]), dice),
    "turned": lambda dice: damaged(as_text(zip(*CLEAN, strict=True)).encode(), dice),
    "zip": lambda dice: damaged(WORKBOOK, dice),
    "xlsx": lambda dice: repacked(WORKBOOK, {SHEET: lambda xml: damaged(xml, dice)}),
}


@pytest.mark.parametrize("kind", DAMAGES)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind):
    answers = []
    for seed in range(120):
        with suppress(BadFile):
            answers.append(json.dumps(result(DAMAGES[kind](random.Random(seed)))))
    assert len(answers) < 120


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *options, name="file.dat"):
        (tmp_path / name).write_bytes(content)
        status = main(["scenario", "read", str(tmp_path / name), *options])
        out, errors = capsys.readouterr()
        return status, out and json.loads(out), errors

    return run


def test_the_command_tells_a_file_by_its_content_and_keeps_notes_apart(run):
    status, found, errors = run(as_workbook([*CLEAN, ["Total"]]), name="forces.csv")
    assert (status, found) == (0, result(CLEAN))
    assert "note: sheet 'Forces', cell A7: this row was left out as a total" in errors


def test_the_command_reads_a_scenario_file(run):
    status, found, _ = run((SHIPPED / "fulda-gap.json").read_bytes())
    assert (status, found["map"]["columns"], found["units"][1]["hex"]) == (0, 26, "H12")


def test_the_command_exits_2_with_the_cause_until_its_options_answer(run):
    content = as_text(changed(G1="Tanks", A5="East", A6="East")).encode()
    status, found, errors = run(content)
    assert (status, found) == (2, "")
    assert "file.dat: cell G1: unknown equipment 'Tanks'" in errors
    options = ["--column", "tanks=T-80", "--side", "East=Red", "--scenario", "fulda-gap"]
    status, found, _ = run(content, *options)
    assert (status, found["units"], found["map"]["rows"]) == (0, result(CLEAN)["units"], 21)


def test_the_command_opens_a_tileset_beside_the_map_and_never_the_path_in_it(run, tmp_path):
    tileset = '<tileset><tile id="0" type="forest"/></tileset>'
    (tmp_path / "art").mkdir()
    (tmp_path / "art/ground.tsx").write_text(tileset)
    content = as_tmx(MAP | {"tilesets": [{"source": str(tmp_path / "art/ground.tsx")}]})
    assert run(content, "--tile", "2=hills")[1]["terrain"].keys() == {"hills"}
    (tmp_path / "ground.tsx").write_text(tileset)
    assert run(content)[1]["terrain"].keys() == {"forest"}


def test_the_command_takes_every_suggestion_when_told_to(run):
    status, _, errors = run(content := as_text(MODERN).encode())
    assert (status, errors.endswith("--accept takes every suggestion\n")) == (2, True)
    status, found, errors = run(content, "--accept", "--price", "2s19=33")
    assert (status, found["units"]) == (0, result(MODERN, answers=ACCEPT)["units"])
    assert "Adds Stryker at a price of 30, a model’s estimate." in errors
    assert "Adds 2S19 at a price of 33." in errors


def test_the_commands_options_say_what_a_table_lacks(run):
    options = ["--side", "red", "--kind", "battalion", "--formation", "Guards"]
    status, found, _ = run(b"Equipment;North;South\nT-72;3;4", *options)
    assert (status, found["formations"]) == (0, [{"id": "guards", "name": "Guards", "side": "red"}])


def test_the_command_reads_geojson(run):
    status, found, _ = run(collection(*QUARTERS), "--globe", "untied")
    assert (status, found["read"], len(found["map"]["areas"])) == (0, "GeoJSON map", 4)
    assert "unknown property 'nam'" in run(collection(*QUARTERS), "--names", "nam")[2]
