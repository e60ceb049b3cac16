"""Ships on the site: the sheet, the API, the reports, the guide and the archive."""

import re

from campaign.models import Role
from tests.api.calling import Caller
from tests.scenarios.authors import Author
from tests.umpire.archives.campaigns import archive_of, imported
from tests.war import War
from tests.wargame.narrow_sea import invasion, scenario_at_sea, ships, troops
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.sides import Side

UNITS = {
    "b1": troops(aboard="blift"),
    "blift": ships("H4", Transport=1),
    "bfleet": ships("E4", Battleship=9),
    "r1": troops("J4", 60),
    "rfleet": ships("I7", Cruiser=2),
}
CAST = {"admiral": (Role.CO, "blue"), "enemy": (Role.CO, "red")}


def at_war(travel, **more):
    sea = {"convoys": [{"formation": "red", "port": "J7", "points": 2}]}
    return War(travel, scenario_at_sea(UNITS | more, objectives=("B4",), sea=sea), cast=CAST)


def sheet(war):
    return war.text("admiral", "orders:sheet", war.stage.pk, "blue")


def test_the_sheet_gives_the_odds_at_sea_and_the_report_leads_with_the_battle(db, travel):
    war = at_war(travel, rfleet=ships("H4", Cruiser=2), blift=ships("E4", Transport=1))
    war.submit("blue", who="admiral", bfleet="task-sail-H4")
    assert "in H4 (East Sea) if the enemy stays: 100% to win" in sheet(war)
    war.pass_deadline()
    war.pass_deadline()
    report = war.text("enemy", "campaign:turn", 1)
    assert "The Blue Force won a sea battle in H4 (East Sea), and sank 2 Cruiser" in report
    assert "West won a sea battle in" in report or "ships of East were beaten in" in report
    red = war.client("enemy").get(war.url("campaign:overview")).context["overview"].camps[Side.RED]
    assert (red.losses, red.units_destroyed) == ({"Cruiser": 2}, 1)


def test_the_sheet_warns_of_a_landing_with_no_cover_which_the_archive_keeps(db, travel):
    war = at_war(travel)
    war.submit("blue", who="admiral", blift="task-land-J4")
    assert "has no fleet to cover its landing" in sheet(war)
    war.pass_deadline()
    assert (
        "a landing beaten"
        in war.client("enemy").get(war.battle_url("combat:briefing", place="J4")).text
    )
    assert war.position.units["b1"].is_landing
    assert imported(archive_of(war), travel).position == war.position


def test_a_bot_lands_troops_and_has_its_fleet_avoid_battle(db, travel):
    war = at_war(travel)
    change = {
        "revision": 0,
        "orders": {"blift": {"do": "task", "task": {"land": {"target": "J2"}}}},
        "dispositions": {"bfleet": {"at_sea": "avoid"}},
    }
    answer = Caller(war, "admiral").json("change_draft", change, formation="blue")
    assert answer["dispositions"]["bfleet"]["at_sea"] == "avoid"
    war.submit("blue", who="admiral")
    war.pass_deadline()
    war.pass_deadline()
    assert war.where("b1") == "J2"
    assert '<option value="avoid" selected>' in sheet(war)


def test_the_editor_changes_a_number_and_keeps_the_zones_and_convoys(db):
    author = Author(invasion())
    before, form = author.document["rules"]["options"]["sea"], author.form("option", "sea")
    (rounds,) = (name for name in form if name.endswith("rounds"))
    author.client.post(author.url("option", "sea"), form | {rounds: 5})
    assert author.document["rules"]["options"]["sea"] == before | {"rounds": 5}


def test_in_the_editor_cargo_is_not_in_the_tray_and_can_be_put_ashore(db):
    author = Author(scenario_at_sea(UNITS))
    assert author.get("map").context["tray"] == []
    unit = read_scenario(author.do("unit", unit="b1", where="C4")).opening.units["b1"]
    assert (str(unit.hex), unit.aboard) == ("C4", None)


def test_the_odds_at_sea_are_no_warning(db, travel):
    war = at_war(travel, rfleet=ships("H4", Cruiser=2), blift=ships("E4", Transport=1))
    war.draft("blue", who="admiral", bfleet="task-sail-H4")
    assert re.search(r'<p class="prospect">[^<]*100% to win', sheet(war))
    assert "<dt>Warnings</dt><dd>0</dd>" in sheet(war)


def test_a_ship_with_troops_aboard_is_marked_so_that_a_tap_on_a_coast_lands_them(db, travel):
    rows = dict(re.findall(r'(?s)id="row-(\w+)"(.*?)</details>', sheet(at_war(travel))))
    assert [id for id, row in rows.items() if "data-laden" in row] == ["blift"]
    assert "data-lands" in rows["blift"]
