import pytest

from tests.wargame.formats.imports.spreadsheets import (
    ACCEPT,
    CLEAN,
    as_text,
    as_workbook,
    changed,
    reading_of,
    refusal,
    result,
    rows_in,
)
from wargame.formats.spreadsheets.findings import Answers, Subject, Topic


def forces(content, answers=ACCEPT):
    order = reading_of(content, answers=answers)
    assert [str(each.fault()) for each in order.inquiry.faults] == []
    return [(row.formation, row.name, row.equipment) for row in order.rows]


def notes(content):
    return [str(each.fault()) for each in reading_of(content, answers=ACCEPT).inquiry.notes]


TURNED = rows_in("""
    9th Regiment,Tank bn,Rifle bn,Scouts
    T-72,31,10,
    BMP-2,,37,3
    Truck,4,,2
""")
HEAD, TANKS, CARRIERS, TRUCKS = TURNED
REGIMENT = [
    ("9th Regiment", "Tank bn", {"T72": 31, "Truck": 4}),
    ("9th Regiment", "Rifle bn", {"T72": 10, "BMP2": 37}),
    ("9th Regiment", "Scouts", {"BMP2": 3, "Truck": 2}),
]
UPRIGHT = [list(row) for row in zip(*TURNED, strict=True)]


def beside(rows, at, *column):
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, column, strict=True)]


SHAPES = {
    "plain": TURNED,
    "semicolons": as_text(TURNED, ";"),
    "pasted": as_text(TURNED, "\t"),
    "titles": [["Our army", 1988], ["9th Regiment"], [], ["Equipment", *HEAD[1:]], *TURNED[1:]],
    "an empty corner": [["Order of battle: 9th Regiment"], ["", *HEAD[1:]], *TURNED[1:]],
    "Unit in the corner": as_workbook({"9th Regiment": changed(TURNED, A1="Unit")}),
    "margins": [[], *(["", "", *row] for row in TURNED)],
    "a totals column": beside(TURNED, 4, "Total", 41, 40, 6),
    "totals under the formation's name": beside(TURNED, 1, "9 Regt", 41, 40, 6),
    "a totals row": [*TURNED, ["TOTAL", 35, 47, 5]],
    "a totals row with no name": [*TURNED, ["", 35, 47, 5]],
    "crew and cost": beside(beside(TURNED, 1, "Crew each", 3, 3, 1), 5, "Cost", 30, 25, 4),
    "personnel": [HEAD, ["PERSONNEL", 160, 480, 51], *TURNED[1:], ["Officers", 9, 9, 2]],
    "spare formulas": [*beside(TURNED, 4, "", 0, 0, 0), ["", 0, 0, 0]],
    "categories": [HEAD, ["Armor"], TANKS, CARRIERS, [], ["Transport"], TRUCKS],
    "categories with sums": [HEAD, ["AFVs", 31, 47, 3], TANKS, CARRIERS, TRUCKS],
    "a column of categories": beside(TURNED, 0, "", "Armor", "", "Soft"),
    "row numbers": beside(TURNED, 0, "No.", 1, 2, 3),
    "notes": [*beside(TURNED, 4, "Notes", "2 in repair", "", "old"), [], ["Source: a guess"]],
    "a row of commanders": [HEAD, ["Commander", "Ivanov", "Orlov", "Belov"], *TURNED[1:]],
    "dashes": changed(TURNED, D2="-", B3="-"),
    "a type under two categories": [*changed(TURNED, B4=1), ["Truck", 3]],
    "a sub-unit with nothing": beside(TURNED, 2, "Medical coy", "", "", ""),
    "a heading over the units": [["", "Sub-units"], *TURNED],
    "a cover and a summary": as_workbook(
        {
            "Read me": [["Made for our club"]],
            "All": [["Type", "9th Regiment"], ["T-72", 41], ["BMP-2", 40]],
            "9th Regiment": TURNED,
            "Prices": [["Type", "Price"], ["T-72", 30]],
        }
    ),
    "units in rows": [["9th Regiment"], *changed(UPRIGHT, A1="Unit")],
    "units in rows under a banner": [["", *UPRIGHT[0][1:]], ["9th Regiment"], *UPRIGHT[1:]],
    "a row for each type": rows_in("""
        Formation,Unit,Type,Qty
        9th Regiment,Tank bn,T-72,31
        ,,Truck,4
        ,Rifle bn,T-72,10
        9th Regiment,Rifle bn,BMP-2,37
        ,Scouts,BMP-2,3
        ,,Truck,2
        ,,Total,87
    """),
    "a list under each unit": rows_in("""
        9th Regiment
        Equipment,Qty
        Tank bn
        T-72,31
        Truck,4
        Rifle bn
        T-72,10
        BMP-2,37
        Scouts
        BMP-2,3
        Truck,2
    """),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_regiment_is_the_same_however_it_is_laid_out(shape):
    assert forces(SHAPES[shape]) == REGIMENT


def test_sub_units_of_one_name_are_numbered():
    rows = changed(TURNED, B1="Rifle bn", D1="Rifle bn 1")
    assert [name for _, name, _ in forces(rows)] == ["Rifle bn 2", "Rifle bn 3", "Rifle bn 1"]


def test_each_sheet_is_a_formation_with_its_own_side():
    western = [["Equipment", "1st Bn", "HQ"], ["M1A1", 58]]
    found = result(
        as_workbook({"1 MRR": TURNED, "2 MRR": TURNED, "3 Bde": western}), answers=ACCEPT
    )
    sides = {each["name"]: each["side"] for each in found["formations"]}
    assert sides == {"1 MRR": "red", "2 MRR": "red", "3 Bde": "blue"}
    kinds = [unit["kind"] for unit in found["units"]]
    assert kinds == ["battalion", "battalion", "recon"] * 2 + ["battalion", "hq"]
    assert {unit["hex"] for unit in found["units"]} == {None}


def test_tables_below_or_beside_each_other_are_formations_of_their_own():
    other = [["2nd Brigade", "1st Bn", "2nd Bn"], ["Marder", 5, ""], ["M1A1", 1, 2]]
    second = [
        ("2nd Brigade", "1st Bn", {"Marder": 5, "M1A1": 1}),
        ("2nd Brigade", "2nd Bn", {"M1A1": 2}),
    ]
    assert forces([*TURNED, [], *other]) == REGIMENT + second
    alongside = [[*left, "", *right] for left, right in zip(TURNED, [*other, []], strict=True)]
    assert forces(alongside) == REGIMENT + second


def test_a_merged_header_names_the_parent_of_the_units_under_it():
    rows = [
        ["", "1st Bn", "", "2nd Bn", "", ""],
        ["Type", "A Coy", "B Coy", "A Coy", "B Coy", "Scouts"],
    ]

    def merge(book):
        for cells in ("B1:C1", "D1:E1"):
            book.active.merge_cells(cells)

    found = forces(as_workbook([*rows, ["M1A1", 14, 13, 12, 11, 2]], merge))
    assert [(name, held["M1A1"]) for _, name, held in found] == [
        ("A Coy, 1st Bn", 14),
        ("B Coy, 1st Bn", 13),
        ("A Coy, 2nd Bn", 12),
        ("B Coy, 2nd Bn", 11),
        ("Scouts", 2),
    ]


def test_a_clean_sheet_turned_whole_needs_no_answers():
    turned = [list(row) for row in zip(*CLEAN, strict=True)]
    assert result(turned) == result(CLEAN)


def test_a_fault_in_a_turned_table_is_named_by_the_sheets_own_cell():
    assert "cell D3: 'few' is not a count" in refusal(changed(TURNED, D3="few"), answers=ACCEPT)
    split = as_text(TURNED).replace("Truck,4", "Truck,1,200")
    assert "cell B4: the row has a cell too many" in refusal(split, answers=ACCEPT)


def test_a_total_that_does_not_add_up_is_noted():
    said = "cell E1: this column was left out as a total, but is not the sum of the columns"
    assert said in notes(beside(TURNED, 4, "Total", 41, 99, 6))


def test_a_table_that_could_be_read_either_way_is_asked_about():
    rows = [["", "Spears", "Bows"], ["Athens", 9, 1]]
    assert "not clear whether its units are in rows or columns" in refusal(rows)
    answers = Answers({Subject(Topic.LAYOUT): "rows"}, accept=True)
    assert forces(rows, answers) == [("Blue forces", "Athens", {"Spears": 9, "Bows": 1})]


def test_guns_are_not_the_total_of_as_many_trucks():
    rows = [["Equipment", "1st Bn"], ["Guns", 4], ["Truck", 4]]
    assert forces(rows) == [("Blue forces", "1st Bn", {"Guns": 4, "Truck": 4})]


def test_tables_with_no_titles_are_kept_apart():
    rows = [["Equipment", "1st Bn", "2nd Bn"], ["T-72", 4, 5]] * 2
    assert [formation for formation, _, _ in forces(rows)] == ["Table"] * 2 + ["Table (2)"] * 2
