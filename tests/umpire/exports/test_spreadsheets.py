"""Forces, losses and the ledger, as CSV and XLSX."""

import csv
import io

import pytest
from openpyxl import load_workbook

from campaign.history.overview import overview_of
from campaign.models import Role
from tests.war import SCENARIO, T80, War
from tests.wargame.area_maps import on_areas
from tests.wargame.narrow_sea import scenario_at_sea, ships, troops
from tests.wargame.rulebook.options.theater.war_economy import economy
from umpire.exports.spreadsheets import Sheet, as_csv, as_xlsx
from wargame.formats.imports.reading import read
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.spreadsheets.known import known_in
from wargame.formats.spreadsheets.merging import with_forces
from wargame.rulebook.sides import Side

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", 'a;=1;"=2', "#N/A\x07"]


def download(war, table, extension):
    return war.client("enemy").get(war.url("umpire:spreadsheet", table, extension))


def rows_of(war, table):
    """From the XLSX, once the CSV is seen to say the same."""
    book = load_workbook(io.BytesIO(download(war, table, "xlsx").content))
    header, *rows = book.active.values
    text = download(war, table, "csv").content.decode("utf-8-sig")
    in_words = [["" if value is None else str(value) for value in row] for row in (header, *rows)]
    assert list(csv.reader(io.StringIO(text))) == in_words
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_no_text_is_a_formula_and_numbers_stay_numbers():
    sheet = Sheet("Test", ["=Name", "Count"], [[text, -5] for text in FORMULAS])
    page = load_workbook(io.BytesIO(as_xlsx(sheet))).active
    assert {cell.data_type for cell in page["A"]} == {"s"}
    assert [cell.value for cell in page["B"][1:]] == [-5] * len(FORMULAS)
    assert page["A2"].value == "=1+1"
    text = as_csv(sheet).decode("utf-8-sig")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert {c for c in cells if c.lstrip(' "').startswith(tuple("=+-@＝"))} <= {"-5"}
    assert text.count(",-5\r\n") == len(FORMULAS)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("scenario", [SCENARIO, on_areas(SCENARIO)], ids=["hexes", "areas"])
def test_the_forces_read_back_as_an_order_of_battle(db, travel, scenario, extension):
    content = download(War(travel, scenario), "forces", extension).content
    found = read(content, f"forces.{extension}", known_in(scenario))
    assert not found.inquiry.faults
    for read_back, given, keys in zip(
        found.forces(),
        (scenario["formations"], scenario["units"]),
        (("name", "side", "assets", "logistics", "income"), ("name", "kind", "hex", "equipment")),
        strict=True,
    ):
        assert [[r[k] for k in keys] for r in read_back] == [[g[k] for k in keys] for g in given]


def test_the_losses_and_the_ledger_add_up_to_what_the_pages_say(war):
    war.to_battle()
    war.report("co", "red", red={T80: 2}, blue={"M1A1": 3})
    war.pass_deadline()
    camps, losses = overview_of(war.seat(None)).camps, rows_of(war, "losses")
    for side, name in ((Side.RED, "East"), (Side.BLUE, "West")):
        lost = {row["Equipment"]: row["Lost"] for row in losses if row["Side"] == name}
        assert lost
        assert lost == camps[side].losses
    entries = [row for row in rows_of(war, "ledger") if row["Formation"] == "The Guards"]
    stores = war.position.formations["guards"]
    assert (entries[-1]["Assets in hand"], entries[-1]["Points in hand"]) == (
        stores.assets,
        stores.logistics,
    )
    assert entries[1]["Assets"] == -1
    assert (
        download(war, "plans", "csv").status_code
        == download(war, "forces", "pdf").status_code
        == 404
    )


def convoy(**more):
    """Two ships of one name, in different formations."""
    units = {"b1": troops(aboard="b8"), "b2": troops(aboard="b9"), "r1": troops("J4")}
    units |= {id: ships("E4", Transport=1) for id in ("b7", "b8", "b9")}
    units["b7"] |= {"name": "Unit b9", "formation": "navy"}
    document = scenario_at_sea(units | more)
    document["formations"].append({"id": "navy", "name": "The Navy", "side": "blue"})
    return document


def test_cargo_reads_back_aboard_its_carrier(db, travel):
    war = War(travel, convoy(), cast={"enemy": (Role.CO, "red")})
    content = download(war, "forces", "csv").content
    assert b"aboard Unit b8," in content
    assert b"aboard Unit b9 (The Blue Force)," in content
    ashore = convoy(b1=troops("C4"), b2=troops("B4"))
    found = read(content, "forces.csv", known_in(ashore))
    assert not found.inquiry.faults
    assert read_scenario(with_forces(ashore, found)).opening.units == war.position.units


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ("aboard Unit r1", "its side has no unit on the map called"),
        ("aboard Unit b1", "its side has no unit on the map called"),
        ("Aboard unit B9", "several units are called"),
    ],
)
def test_a_carrier_that_cannot_be_told_is_a_fault(written, fault):
    rows = ["Side,Formation,Unit,Kind,Hex,M1A1", f"Blue,Army,Unit b1,brigade,{written},5"]
    rows += [f"Blue,{formation},Unit b9,fleet,E4,5" for formation in ("Army", "Navy")]
    rows.append("Red,Foe,Unit r1,fleet,H4,5")
    found = read("\n".join(rows).encode(), "forces.csv", known_in(convoy()))
    assert [fault in str(each) for each in found.inquiry.faults] == [True]


def test_governments_which_have_no_rows_outlast_an_import_of_the_forces(db, travel):
    document = economy(treasury=321)
    content = download(War(travel, document), "forces", "csv").content
    merged = with_forces(document, read(content, "forces.csv", known_in(document)))
    assert read_scenario(merged).opening.formations == read_scenario(document).opening.formations
