"""Searching the map for towns, units and hexes."""

import pytest

from campaign.maps.search import search
from tests.fulda.test_fog import scenario as foggy_scenario
from tests.war import SCENARIO, War
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario

FULDA_GAP = read_scenario(shipped_file("fulda-gap"))


def names(text, scenario=FULDA_GAP):
    return [match.name for match in search(scenario, scenario.opening, text)]


def page(war, who, text, **headers):
    url = war.url("campaign:search", war.stage.pk)
    return " ".join(war.client(who).get(url, {"q": text}, headers=headers).text.split())


@pytest.mark.parametrize("text", ["Hünfeld", "Hunfeld", " HUNF ", "huenfeld", "Hu\u0308nfeld"])
def test_case_and_accents_make_no_difference(text):
    assert names(text)[0] == "Hünfeld"


@pytest.mark.parametrize(
    ("town", "text"),
    [("Łódź", "lodz"), ("Gießen", "giessen"), ("Tromsø", "tromso"), ("Орёл", "ОРЕЛ")],
)
def test_so_it_is_in_other_languages(town, text):
    scenario = read_scenario(SCENARIO | {"geography": {"towns": [{"name": town, "hex": "D4"}]}})
    assert names(text, scenario) == [town]


def test_a_hex_is_found_by_its_name_if_it_is_on_the_map():
    assert names("o10")[0] == "O10 (Hünfeld)"
    assert names("zz99") == names("?!") == []


def test_a_unit_is_found_by_its_label_or_by_words_of_its_name_and_formation():
    assert names("3ad")[0] == names("hq 3rd armor")[0] == "3rd Armored Division HQ"
    army = {FULDA_GAP.insignia[unit.id].name for unit in FULDA_GAP.opening.units_of("8ga")}
    assert army <= set(names("8th guards army"))


def test_a_whole_name_comes_before_its_start_and_that_before_a_part():
    towns = zip(("Altheim", "Bad Heim", "Heimbach", "Heim"), ("A1", "A2", "A3", "A4"), strict=True)
    geography = {"towns": [{"name": name, "hex": hex} for name, hex in towns]}
    scenario = read_scenario(SCENARIO | {"geography": geography})
    assert names("heim", scenario) == ["Heim", "Heimbach", "Bad Heim", "Altheim"]


def test_a_plain_form_leads_to_the_hex_with_its_surroundings_and_to_the_units_order(war):
    assert war.url("campaign:search", war.stage.pk) in war.text("player", "campaign:map")
    link = war.url("campaign:hex", war.stage.pk) + "?hex=E4&amp;unit=g1"
    assert f'href="{link}"' in page(war, "co", "unit g1")
    details = war.client("co").get(link.replace("&amp;", "&")).text
    assert "Map around E4" in details
    assert "Give it an order" in details


def test_under_fog_a_unit_is_found_where_it_was_last_seen_or_not_at_all(db, travel):
    war = War(travel, foggy_scenario())
    war.submit("guards", g3="move-E")
    war.pass_deadline()
    assert "Last seen in F4 on turn 1" in page(war, "enemy", "unit g3")
    assert "In G4" in page(war, "co", "unit g3")
    assert "No town, hex or unit that you know of" in page(war, "enemy", "ghq")
    assert "Unit GHQ" in page(war, "co", "ghq")


def test_what_was_typed_stays_text_and_too_much_is_refused(war):
    assert "<i>" not in page(war, "co", '"><i>') + page(war, "co", '"><i>', hx_request="true")
    assert "at most 100 characters" in page(war, "co", "a" * 101)
