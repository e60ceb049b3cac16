import csv
import io
import json
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from combat.missions.sheets import on_the_globe, sheet_of
from tests.combat.mission_files import assign, shelve
from tests.war import SCENARIO, War
from tests.wargame.tactical.sheet.fixtures import DUG_IN, ON_THE_GLOBE
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario

RED_PLAN, BLUE_PLAN = ("Volga 1", "18 tubes"), ("Alpha 1", "Minefield 1", "12 tubes")


@pytest.fixture
def war(db, travel):
    return at_war(travel)


def at_war(travel, **keys):
    war = War(travel, SCENARIO | ON_THE_GLOBE | DUG_IN | keys, public=True)
    war.to_battle()
    return war


def fetch(war, who, view="combat:sheet-files", **query):
    return war.client(who).get(war.battle_url(view), query)


def files(war, who="webmaster", **query):
    with ZipFile(io.BytesIO(fetch(war, who, **query).content)) as packed:
        return {name: packed.read(name).decode("utf-8-sig") for name in packed.namelist()}


def plans_seen(war, who, **query):
    """In the briefing and in every file. Nothing of a plan is seen without the rest."""
    texts = [fetch(war, who, "combat:briefing", **query).text, str(files(war, who, **query))]
    seen = [{each in text for each in plan for text in texts} for plan in (RED_PLAN, BLUE_PLAN)]
    return [each for (each,) in seen]


@pytest.mark.parametrize("options", [{}, {"fog": {}}], ids=["in the open", "under fog"])
def test_a_side_sees_its_own_plan_a_spectator_none_and_a_webmaster_both(db, travel, options):
    war = at_war(travel, rules={"options": options})
    seen = [plans_seen(war, who) for who in ("player", "enemy", None, "webmaster")]
    assert seen == [[True, False], [False, True], [False, False], [True, True]]
    assert len({repr(sheet_of(war.dossier(who))) for who in ("co", "enemy", None)}) == 1


def test_a_builder_who_plays_sees_the_enemys_plan_only_by_asking(war):
    for view in ("combat:briefing", "combat:sheet-files"):
        assert fetch(war, "player", view, whole="true").status_code == 403
    assign(war, "player")
    assert plans_seen(war, "player") == [True, False]
    assert plans_seen(war, "player", whole="true") == [True, True]


def test_campaigns_with_different_seeds_have_the_same_sheet(war, travel):
    assert sheet_of(war.dossier()) == sheet_of(at_war(travel).dossier())
    assert fetch(war, "co").content == fetch(war, "xo").content


def test_the_download_has_the_same_platoons_in_every_file(war):
    got = files(war)
    rows = list(csv.DictReader(io.StringIO(got["forces.csv"])))
    features = {f["properties"]["name"]: f for f in json.loads(got["overlay.geojson"])["features"]}
    marks = ElementTree.fromstring(got["overlay.kml"]).findall(".//{*}Placemark")
    in_kml = {mark.findtext("{*}name"): mark.findtext(".//{*}coordinates") for mark in marks}
    assert in_kml.keys() == features.keys()
    assert sum(int(row["count"]) for row in rows) == 30 + 10 + 10 + 5
    for row in rows:
        sign, at = row["call_sign"], [float(row["longitude"]), float(row["latitude"])]
        assert features[sign]["geometry"]["coordinates"] == at
        assert list(map(float, in_kml[sign].split(","))) == at
        assert row["grid"] in got["sheet.txt"]
        assert row["grid"] in got["sheet.html"]
    assert features["Objective Altdorf"]["geometry"]["coordinates"] == [9.7, 50.5]
    (ring,) = features["Zone A"]["geometry"]["coordinates"]
    assert (len(ring), ring[0]) == (5, ring[-1])
    assert got["order-red.txt"].startswith("1. SITUATION\nEnemy: West holds")
    assert "/static/" not in got["sheet.html"]


def test_without_the_globe_there_is_no_overlay_and_all_else_is_there(db, travel):
    got = files(at_war(travel, globe=None), "co")
    assert sorted(got) == ["forces.csv", "order-red.txt", "sheet.html", "sheet.txt"]
    assert "E 6000 N 6000" in got["order-red.txt"]


def test_a_scenarios_names_stay_text_in_every_file(db, travel):
    name = "=1+<b>&"
    geography = {"km_per_hex": 10, "towns": [{"name": name, "hex": "D4"}]}
    got = files(at_war(travel, sides={"red": {"name": name}}, geography=geography))
    assert "<b>" not in got["sheet.html"] + got["overlay.kml"]
    assert f"\n'{name}," in got["forces.csv"]


@pytest.mark.parametrize(("change", "borrows"), [({}, True), ({"km_per_hex": 20}, False)])
def test_an_unchanged_shipped_map_that_lacks_a_globe_borrows_the_shipped_one(change, borrows):
    old = shipped_file("fulda-gap")
    del old["globe"], old["calendar"]
    for town in old["geography"]["towns"]:
        del town["latitude"], town["longitude"]
    old["geography"] |= change
    placed = on_the_globe(read_scenario(old))
    gained = (placed.globe, placed.calendar.first_day, placed.geography.towns[0].position)
    assert list(map(bool, gained)) == [borrows] * 3


def test_a_library_mission_lists_what_to_add_and_remove(war):
    mission = shelve(war)
    for page in (
        fetch(war, "webmaster", "combat:mission").text,
        war.client("webmaster").get(war.battle_url("combat:use-mission", mission.pk)).text,
    ):
        assert "East: add 30 Leopard 2A4, 10 BMP2; remove 20 Leopard 2A4 (no TIS), 10 BMP1." in page
