"""A campaign on a map of areas, through the site's pages, API and files."""

import re

import pytest
from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from orders.sheets.wording import choice_code
from tests.api.calling import Caller
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import edit, go_back, record, verifies
from tests.war import SCENARIO, War
from tests.wargame.area_maps import area_for, on_areas
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.state.edits import Move

D4, E4, F4, G4 = map(area_for, ("D4", "E4", "F4", "G4"))
EVERY_OPTION = "fog terrain_defense forts supply_value condition engineering set_up support delay"
MARCHING = "action_points terrain_costs zones_of_control count_stacking territory_income"
ABOUT_HEXES = re.compile(r"[^.\n]{0,40}\bhex(?:es|side)?\b[^.\n]{0,40}", re.IGNORECASE)


def code(*path):
    return choice_code(Order(Action.MOVE, path))


def at_war(travel, options=""):
    scenario = on_areas(SCENARIO | {"rules": {"options": {name: {} for name in options.split()}}})
    scenario["map"]["roads"] = {"Highway": scenario["map"]["roads"].popitem()[1]}
    scenario["geography"] |= {
        "km_per_hex": 5,
        "rivers": [{"name": "Alt", "course": [f"{D4}/{E4}"]}],
    }
    scenario["globe"] = {"hex": D4, "latitude": 47.6, "longitude": 18.4}
    return War(travel, scenario)


def tour(war, who, seen):
    """Every page of the campaign that links lead to, one of each kind. Yields its words."""
    client, waiting = war.client(who), [war.campaign.get_absolute_url()]
    for url in waiting:
        kind = who, war.stage.kind, resolve(url.partition("?")[0]).route
        if kind not in seen:
            seen.add(kind)
            response = client.get(url, follow=True)
            assert response.status_code == 200, url
            if response["Content-Type"].startswith("text/html"):
                page = LexborHTMLParser(response.text)
                links = (each.attributes["href"].partition("#")[0] for each in page.css("a[href]"))
                waiting += (link for link in links if link.startswith(waiting[0]))
                page.strip_tags(["script", "svg", "figure"])
                yield url, page.body.text()


@pytest.mark.parametrize("options", [EVERY_OPTION, MARCHING])
def test_every_page_opens_and_none_speaks_of_hexes(db, travel, quick_pictures, options):
    war, seen = at_war(travel, options), set()
    war.submit("guards", g1=code(D4), g3=code(G4))
    war.pass_deadline()
    pages = [page for who in ("co", "webmaster") for page in tour(war, who, seen)]
    war.pass_deadline()
    pages += tour(war, "co", seen)
    assert len(pages) > 40
    found = {(url, words.strip()) for url, text in pages for words in ABOUT_HEXES.findall(text)}
    assert found == set()


def test_a_turn_is_told_verified_rolled_back_and_archived(db, travel):
    war = at_war(travel)
    edit(war, Move("g2", F4))
    war.submit("guards", g1=code(D4), g3=code(G4, area_for("H4")))
    war.pass_deadline()
    assert war.where("g3") == area_for("H4")
    assert (
        f"from the east ({E4}), across the Alt"
        in war.client("co").get(war.battle_url("combat:briefing", place=D4)).text
    )
    war.report("co", "red", place=D4)
    war.pass_deadline()
    assert f"advanced into {D4} (Altdorf)" in war.text("enemy", "campaign:turn", 1)
    assert record(war)["orders"]["g1"] == {"do": "move", "path": [D4]}
    assert verifies(record(war))
    go_back(war, war.stage.parent)
    assert war.where("g1") == E4
    assert imported(archive_of(war), travel).position == war.position


def test_the_api_lists_the_areas_and_takes_orders_that_name_them(db, travel):
    war = at_war(travel)
    api, base = Caller(war, "co"), f"/api/v1/campaigns/{war.campaign.slug}"
    assert D4 in api.client.get(base).json()["areas"][E4]
    changes = {"revision": 0, "orders": {"g1": {"do": "move", "path": [D4]}}}
    assert api.json("change_draft", changes)["orders"]["g1"]["path"] == [D4]
    changes = {"revision": 1, "orders": {"g2": {"do": "move", "path": ["W"]}}}
    assert api.call("change_draft", changes).status_code == 422


def test_on_hexes_the_api_takes_a_hex_for_its_direction(war):
    changes = {"revision": 0, "orders": {"g1": {"do": "move", "path": ["D4"]}}}
    assert Caller(war, "co").json("change_draft", changes)["orders"]["g1"]["path"] == ["W"]
