import io

import pytest
from openpyxl import load_workbook

from tests.wargame.formats.imports.spreadsheets import (
    ACCEPT,
    CLEAN,
    KNOWN,
    MODERN,
    changed,
    reading_of,
    refusal,
    result,
)
from wargame.catalogs.catalog import known_type
from wargame.formats.library import shipped_file
from wargame.formats.spreadsheets import template
from wargame.formats.spreadsheets.findings import Answers, Subject, Topic, about
from wargame.formats.spreadsheets.known import known_in
from wargame.formats.spreadsheets.meanings.kinds import kind_in

GAP = shipped_file("fulda-gap")
SQUARE = {"outline": ["0,0 9,0 9,9"]}
AREAS = {
    "map": {
        "areas": [
            SQUARE | {"name": name, "center": [x, 0]}
            for x, name in enumerate(("Komárom", "B 4", "Lake"))
        ],
        "water": ["Lake"],
    },
    "geography": {"towns": [{"name": "Tata", "hex": "B 4"}]},
}


def test_a_modern_order_of_battle_has_no_problems_once_the_suggestions_are_taken():
    known = known_in(GAP, known_type)
    found, order = result(MODERN, known, ACCEPT), reading_of(MODERN, known, ACCEPT)
    asked = [subject.key for subject in order.inquiry.questions if subject.topic != Topic.COLUMN]
    assert asked == ["us", "battalion", "artillery", "russia", ""]
    assert [each["side"] for each in found["formations"]] == ["blue", "red"]
    towns = {town["name"]: town["hex"] for town in GAP["geography"]["towns"]}
    at = [towns.get(name) for name in ("Fulda", "Kassel", "Hünfeld", "Eisenach", "Suwalki")]
    assert [found["units"][n]["hex"] for n in (0, 1, 2, 3, 6)] == at
    assert [each["arm"] for each in found["counters"].values()] == [
        *("mechanized", "armor", "artillery", "armor", "mechanized", "mechanized", "artillery")
    ]
    assert list(found["rules"]["equipment"]) == MODERN[0][5:-1]
    assert found["rules"]["kinds"]["artillery"]["assaults"] is False


@pytest.mark.parametrize(
    ("heading", "item"),
    [
        ("Stryker", "Stryker"),
        ("T-90", "T-90"),
        ("T-80U", "T-80U"),
        ("T-72", "T72"),
        ("bmp 2", "BMP2"),
    ],
)
def test_only_case_and_punctuation_make_a_name_a_known_type(heading, item):
    assert result(changed(G1=heading), answers=ACCEPT)["units"][4]["equipment"] == {item: 6}


def test_a_new_type_says_where_its_price_is_from():
    order = reading_of(changed(F1="Abrams", G1="Zeppelin", H1="Rifle teams"), answers=ACCEPT)
    price = known_type("Abrams").equipment.price
    assert list(order.additions()) == [
        f"Adds Abrams at a price of {price}, a model’s estimate for M1A2 Abrams.",
        "Adds Zeppelin at a price of 30, the default for a vehicle.",
        "Adds Rifle teams at a price of 5, the default for men on foot.",
    ]


def test_personnel_are_not_equipment_unless_the_user_says_so():
    rows = changed(H1="Personnel")
    assert result(rows)["units"][1]["equipment"] == {"M1A1": 116}
    assert result(rows, answers=Answers({about(Topic.COLUMN, "Personnel"): "Troops"})) == result(
        CLEAN
    )


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("2nd Tank Bn", "battalion"),
        ("1st Battalion, 3rd Brigade", "battalion"),
        ("7 Armd Bde", "brigade"),
        ("A Coy", "company"),
        ("Recon Bn", "recon"),
        ("11th ACR", "acr"),
        ("Corps Artillery", "artillery"),
        ("Divine Wind", None),
    ],
)
def test_a_name_may_say_its_kind(name, kind):
    assert kind_in(name, KNOWN) == kind


def test_what_a_table_lacks_is_asked_once_for_all_its_units():
    rows = [["Unit", "T-72"], *([f"Group {n}", 5] for n in range(30))]
    assert len(refusal(rows).splitlines()) == 3
    choices = {Subject(Topic.SIDE): "blue", Subject(Topic.KIND): "company"}
    found = result(rows, answers=Answers(choices | {Subject(Topic.FORMATION): "Militia"}))
    assert found["formations"] == [{"id": "militia", "name": "Militia", "side": "blue"}]
    assert {(unit["kind"], unit["hex"]) for unit in found["units"]} == {("company", None)}
    assert list(found["rules"]["kinds"]) == ["company"]


def test_a_table_of_both_sides_is_parted_by_equipment():
    found = result([row[2:] for row in CLEAN], answers=ACCEPT)
    assert [unit["formation"] for unit in found["units"][1:]] == [
        *("blue-forces", "blue-forces", "red-forces", "red-forces")
    ]


def test_a_scenarios_own_words_are_read_and_offered():
    symbols = {"arms": {"rocket": {}}, "sizes": {"platoon": {}}}
    known = known_in({"rules": {"kinds": {"battle_group": {}}}, "symbols": symbols})
    rows = [[*CLEAN[0], "Arm", "Size"], [*CLEAN[2], "Rocket", "Platoon"]]
    found = result(changed(rows, D2="Battle group"), known)
    assert found["units"][0]["kind"] == "battle_group"
    assert found["counters"]["1-11"] == {"label": "1-11", "arm": "rocket", "size": "platoon"}
    lists = load_workbook(io.BytesIO(template.as_xlsx(known))).worksheets[1]
    assert [[*filter(None, row)][-1] for row in lists.values] == [
        "battle_group",
        "rocket",
        "platoon",
    ]


def test_on_an_area_map_a_location_is_an_area_or_a_town():
    rows, known = changed(E2="komarom", E3="Tata", E4="B4", E5="E4", E6=""), known_in(AREAS)
    places = [unit["hex"] for unit in result(rows, known, ACCEPT)["units"]]
    assert places == ["Komárom", "B 4", "B 4", None, None]
    assert "cell E5: the map has no area or town called 'E4'" in refusal(rows, known)
    assert result(template.as_csv(known), known)["units"][0]["hex"] == "Komárom"


def test_a_name_that_two_towns_share_places_no_unit():
    towns = [{"name": "Neustadt", "hex": hex} for hex in ("A1", "B2")]
    known = known_in({"map": {"columns": 9, "rows": 9}, "geography": {"towns": towns}})
    assert "'Neustadt' could be A1 or B2" in refusal(changed(E2="Neustadt"), known)


def test_a_catalogs_type_with_no_clear_count_is_not_left_out():
    assert "cell F2: '~65' is not a count" in refusal(changed(MODERN, F2="~65"), answers=ACCEPT)
