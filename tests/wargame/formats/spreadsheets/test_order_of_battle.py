import csv
import io
import json
import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.wargame.formats.imports.spreadsheets import (
    CLEAN,
    HEADER,
    KNOWN,
    UNITS,
    as_text,
    as_workbook,
    changed,
    reading_of,
    refusal,
    repacked,
    result,
    with_strings,
)
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.spreadsheets import template
from wargame.formats.spreadsheets.findings import (
    LEAVE_OUT,
    NEW_TYPE,
    Answers,
    Subject,
    Topic,
    about,
)
from wargame.formats.spreadsheets.known import known_in
from wargame.formats.spreadsheets.merging import with_forces
from wargame.formats.turn.turn_file import adjudicate

EXPECTED = result(CLEAN)
TEXT = as_text(CLEAN)
SHEET = "xl/worksheets/sheet1.xml"
BLANK = [""] * 8
ONCE = changed(A3="", B3="", A4="", A6="", B6="")


def test_the_clean_file_gives_units_that_a_turn_file_takes():
    assert EXPECTED["units"][2] == {
        "id": "jagerbrigade-sud",
        "name": "Jägerbrigade Süd",
        "formation": "5-panzer",
        "kind": "brigade",
        "hex": "C6",
        "equipment": {"M1A1": 12, "Troops": 1200},
    }
    assert [each["side"] for each in EXPECTED["formations"]] == ["blue", "blue", "red"]
    turn = {"format": 1, "turn": 1, "map": {"columns": 9, "rows": 7}}
    played = adjudicate(turn | {key: EXPECTED[key] for key in ("formations", "units")})
    assert played["after_movement"]["79th-tank-division"] == "E4"


def merging(*ranges):
    return lambda book: [book["Forces"].merge_cells(each) for each in ranges]


def hide_a_row(book):
    book["Forces"].row_dimensions[3].hidden = True


def hide_the_old_sheet(book):
    book["Old"].sheet_state = "hidden"


def with_saved_value(workbook):
    saved = {SHEET: lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>116</v>", xml)}
    return repacked(workbook, saved)


HABITS = {
    "a sep line": "sep=;\r\n" + as_text(CLEAN, ";"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "big-endian UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "old Macintosh line ends": TEXT.replace("\r\n", "\r"),
    "every cell quoted": as_text(CLEAN, quoting=csv.QUOTE_ALL),
    "a space before each quote": as_text(CLEAN, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "line breaks in cells": changed(C5="79th Tank\nDivision", F1="M1A1\r\n"),
    "invisible characters": changed(B2="3rd\xa0Armored\u200b", H4="1\xa0200"),
    "stray joiners": changed(B2="\u200d3rd\u200c Armored\u200d", H4="12\u200d00"),
    "a title full of commas": "Fulda, 1988, v2, final, ours\n\n" + as_text(CLEAN, ";"),
    "T-80 for T80": changed(G1="t-80", F1="M1 A1"),
    "other names for columns": changed(C1="Unit name", D1="Type", E1="Location"),
    "other names for kinds": changed(D2="Headquarters", D4="Bde", D6="Recce"),
    "loose hexes": changed(E2="b 4", E3="D04"),
    "a side and formation written once": ONCE,
    "ditto marks": changed(A3='"', B3='"'),
    "a formation in another case": changed(B6="8TH ARMY"),
    "the sides' own names": changed(A2="NATO", A5="warsaw pact"),
    "English numbers": changed(H4="1,200", H5="1,000", F3="116.0"),
    "English numbers with semicolons": as_text(changed(H4="1,200", H5="1,000", F3="116.0"), ";"),
    "German numbers": as_text(changed(H4="1.200", H5="1.000", F3="116,0"), ";"),
    "German numbers pasted": as_text(changed(H4="1.200,00", H5="1.000", F3="116,0"), "\t"),
    "Swiss and scientific numbers": changed(H4="1'200", F3="1.16E+02"),
    "dashes and zeros": changed(F2="-", G2="–", H2=0, G3="0.0"),
    "text kept from Excel": changed(C3='="1-11"'),
    "a notes column": [[*HEADER, "Notes"], *([*row, "see p. 3, left"] for row in UNITS)],
    "a column of words": [[*HEADER, "Commander"], *([*row, "vacant"] for row in UNITS)],
    "row numbers": [["", *HEADER], *([n, *row] for n, row in enumerate(UNITS))],
    "an unused unknown column": [[*HEADER, "Zeppelin"], *UNITS],
    "a totals row": [*CLEAN, ["TOTAL", "", "", "", "", 128, 306, "2,240"]],
    "a totals row with no name": [*CLEAN, ["", "", "", "", "", 128, 306, 2240]],
    "a subtotal": [*ONCE[:3], ["", "3rd Armored total", "", "", "", 116, 0, 40], *ONCE[3:]],
    "a footnote": [*CLEAN, BLANK, ["Source: the club's files"]],
    "banners": [HEADER, ["Blue"], ["", "3rd Armored"], ["", "", *UNITS[0][2:]], *ONCE[2:]],
    "a second table": [
        *CLEAN[:4],
        ["The other side"],
        [*HEADER[:5], "Troops", "T80"],
        *([*row[:5], row[7], row[6]] for row in UNITS[3:]),
    ],
    "a header of two rows": [[*HEADER[:5], "Tanks", "", "Men"], [*BLANK[:5], *HEADER[5:]], *UNITS],
    "merged cells": as_workbook(ONCE, merging("A2:A4", "A5:A6", "B2:B3", "B5:B6")),
    "a merged header": as_workbook(
        [[*HEADER[:5], "Tanks", "", "Troops"], [*BLANK[:5], "M1A1", "T80"], *UNITS],
        merging(*(f"{c}1:{c}2" for c in "ABCDEH"), "F1:G1"),
    ),
    "a hidden row": as_workbook(CLEAN, hide_a_row),
    "a formula's saved value": with_saved_value(as_workbook(changed(F3="=58*2"))),
    "totals with no saved value": as_workbook([*CLEAN, ["Total", *BLANK[:4], "=SUM(F2:F6)"]]),
    "what a sum leaves over": as_workbook(changed(F3=115.99999999999999 + 1e-14 * 3)),
    "a cover sheet": as_workbook({"Read me": [["Our forces"]], "Forces": CLEAN}),
    "a hidden sheet": as_workbook({"Old": CLEAN[:3], "Forces": CLEAN}, hide_the_old_sheet),
    "a sheet for each side": as_workbook(
        {"Blue": [row[1:] for row in CLEAN[:4]], "Red": [row[1:] for row in [HEADER, *UNITS[3:]]]}
    ),
    "a huge declared size": repacked(
        as_workbook(CLEAN), {SHEET: lambda xml: xml.replace(b"A1:H6", b"A1:XFD1048576")}
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_gives_the_clean_result(habit):
    assert result(HABITS[habit]) == EXPECTED


def test_shared_strings_are_read_with_their_runs_joined():
    runs = b"<si><r><t>Sco</t></r><r><rPr><b/></rPr><t>uts_x000D_</t></r><rPh><t>x</t></rPh></si>"
    shared = {SHEET: lambda xml: re.sub(rb'"C6".*?</c>', b'"C6" t="s"><v>1</v></c>', xml)}
    assert result(with_strings(repacked(as_workbook(CLEAN), shared), b"<si/>" + runs)) == EXPECTED


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    rows=st.sampled_from([CLEAN, ONCE, changed(H4="1,200", F3="116.0", G1="T-80")]),
    order=st.permutations(range(8)),
    case=st.sampled_from([str, str.upper, str.lower]),
    pad=st.sampled_from(["", " ", "\xa0 "]),
    gaps=st.sets(st.integers(0, 6)),
    title=st.booleans(),
    totals=st.booleans(),
    delimiter=st.sampled_from(",;\t"),
    saved=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "xlsx"]),
)
def test_any_mix_of_habits_gives_the_clean_result(
    rows, order, case, pad, gaps, title, totals, delimiter, saved
):
    lines = [["Order of battle, spring 1988"]] * title
    for number, row in enumerate([*rows, *[["Total", *BLANK[:4], 128, 306, 2240]] * totals]):
        cells = [v if number and at in (1, 2) else case(str(v)) for at, v in enumerate(row)]
        lines += [BLANK] * (number in gaps) + [[f"{pad}{cells[at]}{pad}" for at in order]]
    content = as_workbook(lines) if saved == "xlsx" else as_text(lines, delimiter).encode(saved)
    assert result(content) == EXPECTED


DOUBTS = [
    (changed(H4="1.200"), "cell H4: '1.200' could be 1200 or 1.2"),
    (as_text(changed(H5="1,000"), ";"), "cell H5: '1,000' could be 1000 or 1;"),
    (TEXT.replace("1200", "1,200"), "cell H4: the row has a cell too many"),
    (TEXT.replace("12,,1200", "1,200,,"), "cell F4: the row has a cell too many"),
    (changed(F3="11.5"), "cell F3: '11.5' is not a whole number"),
    (as_workbook(changed(F3=1.125)), "cell F3: '1.125' is not a whole number"),
    (changed(F3="-4"), "cell F3: '-4' is not a count"),
    (changed(F3="12 or so"), "cell F3: '12 or so' is not a count"),
    (changed(H4="1.2E+03"), "cell H4: '1.2E+03' may have been rounded"),
    (changed(F3=10**7), "cell F3: '10000000' is more than the limit of 1,000,000"),
    (changed(G1="T-80U"), "cell G1: unknown equipment 'T-80U'; take it as a new type"),
    (changed(F1="T-80"), "cell G1: is a second column for T80, after cell F1"),
    (changed(F1="hex"), "cell F1: is a second column for Hex"),
    (changed(G1=""), "cell G5: has a number, but its column has no heading"),
    (changed(C1="Who"), "cell A1: this header has no column Unit"),
    (changed(A5="Green"), "cell A5: unknown side 'Green'"),
    (changed(A2=""), "cell A2: is empty"),
    (changed(B5=""), "cell B5: is empty"),
    (changed(A3="Red"), "cell A3: '3rd Armored' is blue in cell A2"),
    (changed(D4="brigde"), "cell D4: unknown kind 'brigde'; did you mean 'brigade'?"),
    (changed(D3="hq", F3="", H3=""), "cell D3: '3rd Armored' already has an HQ in cell D2"),
    (changed(F2=2), "cell F2: an HQ has no equipment"),
    (changed(G6=""), "cell C6: 'Scouts' has no equipment"),
    ([*CLEAN, UNITS[-1]], "cell C7: '8th Army' already has 'Scouts' in cell C6"),
    (changed(E3=""), "cell E3: is empty"),
    (changed(E3="0404"), "cell E3: '0404' is not a hex name"),
    (changed(E3="1.00E+04"), "cell E3: '1.00E+04': the spreadsheet turned this into a number"),
    (changed(C3="11-Jan"), "cell C3: '11-Jan': the spreadsheet turned this into a date"),
    (
        as_workbook(changed(C3=date(2025, 1, 11))),
        "cell C3: the spreadsheet turned this into a date",
    ),
    (as_workbook(changed(F3="=58*2")), "sheet 'Forces', cell F3: is a formula with no saved value"),
    (as_workbook(changed(F3="#REF!")), "cell F3: is a formula that failed"),
    (as_workbook(changed(G6=""), merging("G5:G6")), "cell G5: is merged with other cells"),
    (TEXT.replace("1-11", '"1-11'), "cell C3: opens a quote"),
    ([*CLEAN, [*BLANK[:5], 7]], "cell C7: is empty, but the row has equipment"),
    (as_workbook({"Old": CLEAN, "New": CLEAN}), "'Old', 'New' list some of the same units"),
    ([HEADER], "has a header but no units"),
    (UNITS, "has no header row"),
]


@pytest.mark.parametrize(("content", "words"), DOUBTS, ids=[words for _, words in DOUBTS])
def test_what_is_in_doubt_is_refused_by_its_cell(content, words):
    assert words in refusal(content)


def test_every_fault_is_named_at_once_in_reading_order():
    lines = refusal(changed(H5="many", E3="here", G1="Zeppelin", A4="Green")).splitlines()
    assert [line.split(":")[0] for line in lines] == ["cell G1", "cell E3", "cell A4", "cell H5"]


def test_whatever_is_left_out_is_noted():
    rows = [[*HEADER, "Notes"], *UNITS, ["Total", *BLANK[:4], 999]]
    notes = [str(note.fault()) for note in reading_of(rows).inquiry.notes]
    assert notes == [
        "cell I1: the column 'Notes' was left out",
        "cell A7: this row was left out as a total, but is not the sum of the rows",
    ]


def test_a_unit_with_total_in_its_name_is_a_unit():
    assert result(changed(C6="Total Force"))["units"][-1]["name"] == "Total Force"


def test_formations_that_differ_only_in_their_dashes_stay_apart():
    assert len(result(changed(B5="1-11 Group", B6="11-1 Group"))["formations"]) == 4


def test_answers_settle_the_questions():
    rows = changed(G1="Tanks", A5="East", A6="east", D4="regiment")
    choices = {about(Topic.COLUMN, "tanks"): "T80", about(Topic.SIDE, "East"): "red"}
    choices[about(Topic.KIND, "Regiment")] = "brigade"
    assert reading_of(rows).inquiry.questions.keys() == choices.keys()
    assert result(rows, answers=Answers(choices)) == EXPECTED
    both = as_workbook({"Old": CLEAN[:3], "New": CLEAN})
    assert result(both, answers=Answers({Subject(Topic.SHEET): "New"})) == EXPECTED


def test_a_column_may_be_a_new_type_with_a_price_or_be_left_out():
    rows, column = changed(H1="Sappers"), about(Topic.COLUMN, "Sappers")
    assert "needs a price" in refusal(rows, answers=Answers({column: NEW_TYPE}, {"sappers": 0}))
    order = reading_of(rows, answers=Answers({column: NEW_TYPE}, {"sappers": 7}))
    assert order.rules() == {"equipment": {"Sappers": {"price": 7}}}
    assert order.rows[1].equipment["Sappers"] == 40
    without = result(rows, answers=Answers({column: LEAVE_OUT}))
    assert without["units"][1]["equipment"] == {"M1A1": 116}


def test_a_scenario_gives_the_equipment_the_sides_and_the_map():
    known = known_in(
        {
            "map": {"columns": 4, "rows": 9, "water": ["D4"]},
            "sides": {"red": {"name": "East"}},
            "rules": {"equipment": {"T-80": {"price": 9}}},
        }
    )
    assert refusal(changed(A5="EAST", G1="t 80"), known).splitlines() == [
        "cell G1: unknown equipment 't 80'; take it as a new type, say which type it is, "
        "or leave it out",
        "cell E3: D4 is water",
        "cell E5: E4 is off the map, which ends at D9",
        "cell E6: E5 is off the map, which ends at D9",
    ]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_ids_are_valid_and_distinct_whatever_the_order_of_rows(data):
    names = st.sampled_from(["1st Bde", "1st-Bde", "Полк", "Рота", "x" * 60, "x" * 61, "a", "a a"])
    pairs = data.draw(st.lists(st.tuples(st.sampled_from("aб"), names), min_size=1, unique=True))

    def ids(pairs):
        units = result([HEADER, *(["Red", *pair, "recon", "A1", 1] for pair in pairs)])["units"]
        return {pair: unit["id"] for pair, unit in zip(pairs, units, strict=True)}

    first = ids(pairs)
    assert first == ids(data.draw(st.permutations(pairs)))
    assert len(set(first.values())) == len(pairs)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,49}", id) for id in first.values())


def test_a_sheet_of_one_side_replaces_that_side_and_keeps_what_it_does_not_give():
    before = shipped_file("fulda-gap")
    rows = [
        [*HEADER, "Income", "Arrives"],
        ["NATO", "3rd Armored Division", "1st Brigade, 3rd Armored", "brigade", "H12", 90],
        ["", "Reserve", "Militia", "brigade", "A1", "", "", 50, "1,500", 3],
    ]
    after = with_forces(before, reading_of(rows, known_in(before)))
    old, new = read_scenario(before), read_scenario(after)
    blue = [id for id, unit in new.opening.units.items() if unit.side == "blue"]
    assert blue == ["3ad-1", "militia"]
    assert new.opening.units["3ad-1"].equipment == {"M1A1": 90}
    assert new.insignia["3ad-1"] == old.insignia["3ad-1"]
    assert new.opening.formations["3ad"] == old.opening.formations["3ad"]
    assert new.opening.formations["reserve"].income == 1500
    assert new.opening.units["militia"].arrival.turn == 3
    red = {id: unit for id, unit in old.opening.units.items() if unit.side == "red"}
    assert red == {id: unit for id, unit in new.opening.units.items() if id not in blue}


@pytest.mark.parametrize("write", [template.as_csv, template.as_xlsx])
def test_the_template_is_itself_an_order_of_battle(write):
    assert [u["equipment"] for u in result(write(KNOWN))["units"]][1] == {"M1A1": 100}


def test_no_name_in_a_template_is_a_formula():
    known = known_in({"rules": {"standard_equipment": False, "equipment": {"=1+1": {"price": 1}}}})
    as_csv, as_xlsx = template.as_csv(known), template.as_xlsx(known)
    assert b",'=1+1," in as_csv
    assert load_workbook(io.BytesIO(as_xlsx)).active["F1"].data_type == "s"
    for content in (as_csv, as_xlsx):
        assert result(content, known)["units"][1]["equipment"] == {"=1+1": 100}


@pytest.mark.parametrize("saved", [as_text, as_workbook])
@pytest.mark.parametrize(
    "name",
    [
        "زره\u200cپوش",
        "क्\u200dषत्रिय",
        "കാലാള്\u200d",
        "🏴\u200d☠\ufe0f Raiders",
        "🏳\ufe0f\u200d🌈",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Scots",
    ],
)
def test_a_name_keeps_the_joiners_that_are_part_of_its_spelling(name, saved):
    rows = [HEADER, [*UNITS[0][:2], f"\u200b{name}", *UNITS[0][3:]], *UNITS[1:]]
    assert json.dumps(name) in json.dumps(result(saved(rows)))
