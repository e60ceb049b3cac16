import io

import pytest
from openpyxl import Workbook

from tests.wargame.tactical.losses.logs import read
from wargame.formats.faults import BadFile
from wargame.rulebook.sides import Side
from wargame.tactical.losses.questions import Inquiry

LOSSES = {("red", "T-72"): 2, ("red", "BMP-2"): 1, ("blue", "M60"): 1}
SHAPES = {
    "a row for each type": "Side,Type,Lost\nRed,T-72,2\nRed,BMP-2,1\nBlue,M60,1\nBlue,M113,0",
    "a title and totals": "Altdorf;;\nTurn;3;\n\nParty;Vehicle;Destroyed\nRed;T-72;2,0\n"
    ";BMP-2;1\nRed total;;3\nBlue;M60;1\n;Total;4",
    "a column for each side": "Type\tRed losses\tBlue losses\nT-72\t2\t-\nBMP-2\t1\nM60\t\t1",
    "a header of two rows": "<table><tr><th rowspan=2>Type<th colspan=2>Red<th colspan=2>Blue"
    "<tr><th>Start<th>Lost<th>Start<th>Lost<tr><td>T-72<td>9<td>2<tr><td>BMP-2<td>9<td>1"
    "<tr><td>M60<td><td><td>9<td>1</table>",
    "side by side": "sep=;\nRed;;Blue\nType;Lost;Type;Lost\nT-72;2;M60;1\nBMP-2;1",
    "an empty corner": ",Red,Blue\nT-72,2,\nBMP-2,1,\nM60,,1",
    "a column for each type": "Side,T-72,BMP-2,M60,Total\nRed,2,1,,3\nBlue,,,1,1",
    "the same with an empty corner": ",T-72,BMP-2,M60\nRed,2,1,0\nBlue,0,0,1",
    "subtotals": "Side,Unit,Type,Lost\nRed,A,T-72,2\nRed,Total,T-72,2\nRed,B,BMP-2,1\nBlue,A,M60,1",
    "a row that looks like a header": "Side,Type,Status\nRed,Vehicle,Alive\nRed,T-72,Dead\n"
    "Red,T-72,Dead\nRed,BMP-2,Dead\nBlue,M60,Dead",
    "start and end": "Side,Unit,Start,Remaining\nRed,T-72,9,7\nRed,BMP-2,1,0\nBlue,M60,4,3",
    "kills beside losses": "Side,Type,Kills,Losses\nRed,T-72,1,2\nRed,BMP-2,0,1\nBlue,M60,3,1",
    "a row for each vehicle": "Side,Type,ID,Status\nRed,T-72,a,Destroyed\nRed,T-72,a,Destroyed\n"
    "Red,T-72,b,Killed\nRed,T-72,c,OK\nRed,BMP-2,d,dead\nRed,Missile,e,dead\nBlue,M60,a,Destroyed",
    "counts by status": "Side,Type,Status,Count\nRed,T-72,Destroyed,2\nRed,T-72,Alive,7\n"
    "Red,BMP-2,Lost,1\nBlue,M60,Destroyed,1",
    "a list of kills": "Killer,Victim side,Victim\nM60,Red,T-72\nM60,Red,T-72\nM60,Red,BMP-2\n"
    "T-72,Blue,M60",
    "sections": "Type,Lost\nRed force\nT-72,2\nMT-LB,\nBMP-2,1\nBlue force\nM60,1",
    "a table for each side": "Red\nType,Lost\nT-72,2\nBMP-2,1\n\nBlue\nType,Lost\nM60,1",
    "aligned with spaces": "Side   Type    Lost\n----   ----    ----\nRed    T-72    2\n"
    "Red    BMP-2   1\nBlue   M60     1",
    "markdown": "| Side | Type | Lost |\n|---|---|---|\n| Red | T-72 | 2 |\n| Red | BMP-2 | 1 |\n"
    "| Blue | M60 | 1 |",
    "a web page": "<html><title>Blue</title><script>x='<td>'</script><table><tr><td><h2>Red</h2>"
    "<TABLE><TR><TH>Type<TH>Lost<TR><TD><b>T</b>-72<TD>&nbsp;2<TR><TD>BMP&#45;2<TD>1</TABLE>"
    "<table><caption>Blue</caption><tr><th>Type<th>Lost<tr><td>M60<td>1</table></table>",
    "cells that span rows": "<table><tr><th>Side<th>Type<th>Lost<tr><td rowspan=2>Red<td>T-72<td>2"
    "<tr><td>BMP-2<td>1<tr><td>Blue<td>M60<td>1<tr><td colspan=2>Total<td>4</table>",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_with_known_headings_is_read_with_no_question(shape):
    inquiry = Inquiry()
    assert read(SHAPES[shape], inquiry).destroyed == LOSSES
    assert inquiry.open == []


def test_a_workbook_may_have_a_sheet_for_each_side_under_the_scenarios_names():
    book = Workbook()
    for name, rows in {"East": [("T-72", 2), ("BMP-2", 1)], "West": [("M60", 1)]}.items():
        sheet = book.create_sheet(name)
        for row in [("Type", "Lost"), *rows]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    assert read(file.getvalue(), names={Side.RED: "East", Side.BLUE: "West"}).destroyed == LOSSES


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("Lager;Gerät;Ausfälle\n", ["lager", "gerät", "ausfälle"]),
        ("", ["column2", "column3"]),
    ],
)
def test_unknown_columns_are_asked_about_and_read_as_remembered(header, keys):
    text = f"{header}Red;T-72;2\nRed;BMP-2;1\nBlue;M60;1"
    inquiry = Inquiry()
    assert read(text, inquiry).destroyed == {}
    assert [each.key for each in inquiry.open] == [f"column:{key}" for key in keys]
    said = dict(zip(inquiry.questions, ["side", "type", "lost"], strict=True))
    assert read(text, Inquiry(remembered=said)).destroyed == LOSSES


def test_of_two_columns_that_could_be_the_losses_neither_is_chosen():
    read("Side,Type,Killed,Lost\nRed,T-72,5,2", inquiry := Inquiry())
    assert [each.label for each in inquiry.open] == ["Killed", "Lost"]


def test_a_table_of_other_figures_for_each_side_is_not_taken_for_losses():
    found = read(f"Side,Shots,Hits\nRed,40,9\n\n{SHAPES['a row for each type']}")
    assert found.destroyed == LOSSES
    assert found.notes == ["The table of “Side, Shots, Hits” was not read: no column gives losses."]


def test_a_row_for_each_player_gives_their_score_with_crashes_apart():
    found = read("Name,Party,Vehicle,Kills,Losses,Crashes\nJo,Blue,AH-1,4,1,2")
    assert (found.destroyed, found.crashed) == ({("blue", "AH-1"): 1}, {("blue", "AH-1"): 2})
    assert found.kills == {("blue", "Jo"): 4}


def test_a_summary_and_its_details_are_not_both_counted():
    text = f"{SHAPES['a row for each type']}\n\n{SHAPES['a row for each vehicle']}"
    inquiry = Inquiry()
    assert read(text, inquiry).destroyed == {}
    said = dict(zip((each.key for each in inquiry.open), ["no", "yes"], strict=True))
    assert read(text, Inquiry(said)).destroyed == LOSSES


def test_an_unknown_status_is_asked_about_and_a_crash_is_apart():
    text = "Side,Type,Status\nRed,T-72,Immobilized\nRed,Mi-24,Crashed"
    found = read(text, inquiry := Inquiry())
    assert (found.destroyed, found.crashed) == ({}, {("red", "Mi-24"): 1})
    assert read(text, Inquiry({inquiry.open[0].key: "yes"})).destroyed == {("red", "T-72"): 1}


def test_a_table_of_players_gives_their_scores_and_no_losses():
    found = read(f"{SHAPES['a row for each type']}\n\nPlayer,Side,Kills,Losses\nJo,Blue,3,1")
    assert found.destroyed == LOSSES
    assert (found.kills, found.deaths) == ({("blue", "Jo"): 3}, {("blue", "Jo"): 1})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Lost\nRed,T-72,two", "cell C2: 'two' is not a count"),
        ("Lost\nRed,T-72,-2", "cell C2: '-2' is not a count"),
        ("Lost\nRed,T-72,1.5", "not a whole number"),
        ("Lost\nRed,T-72,100001", "limit of 100,000"),
        ("Lost\nRed,,2", "cell C2: this loss has no type"),
        ("Start,Left\nRed,T-72,2,3", "3 are left of the 2 that started"),
        ("Start,Left\nRed,T-72,2,", "cell D2: this is empty"),
    ],
)
def test_a_bad_cell_is_named(rows, cause):
    with pytest.raises(BadFile, match=cause):
        read(f"Side,Type,{rows}")
