"""A head buys and researches on the national sheet, and the campaign plays on with the result."""

import pytest

from tests.api import calling
from tests.orders.national.arsenal import HEADS, buy, industrial_war
from tests.orders.national.cabinet import sheet_url, submit
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import broken_pages
from tests.war import CAST, War
from tests.wargame.rulebook.options.theater.war_economy import economy

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")


def test_a_bought_unit_takes_orders_is_named_everywhere_and_survives_an_archive(travel):
    war = industrial_war(travel, research={})
    rows = ("Tank Corps", "tanks", "H2"), ("Rifle Corps", "guards", "G4")
    buy(war, *rows, research_points_1=3)
    assert "The Tanks" in submit(war).text
    war.pass_deadline()
    war.pass_deadline()
    (unit,) = (unit for unit in war.position.units.values() if unit.insignia)
    assert f"{unit.insignia.name}" in war.text("enemy", "campaign:turn", 1)
    assert "paid 10 points for Tank Corps" in war.text("head", "campaign:turn", 1)
    assert "Rifle Corps: due at G4ton" in war.text("co", "campaign:formation", "guards")
    assert "Rifle Corps" not in war.text("enemy", "campaign:formation", "guards")
    assert "3 points for a chance of 14%" in war.client("head").get(sheet_url(war)).text
    war.submit("tanks", **{unit.id: "move-W"})
    war.pass_deadline()
    assert war.where(unit.id) == "G2"
    assert broken_pages(war, "head") == []
    assert imported(archive_of(war), travel).position == war.position


def test_the_sheet_warns_of_what_the_treasury_cannot_pay_for(travel):
    war = industrial_war(travel, treasury=15)
    page = buy(war, *[("Tank Corps", "", "")] * 2).text
    assert "will not buy Tank Corps: the price is 10" in page


def test_a_lost_unit_is_offered_by_its_name(travel):
    document = economy()
    next(unit for unit in document["units"] if unit["id"] == "g1")["equipment"] = {"T80": 1}
    war = War(travel, document, cast=CAST | HEADS)
    war.submit("armor", a1="move-E")
    war.pass_deadline()
    war.pass_deadline()
    assert "Unit G1: 1 point, ready for turn 3" in war.client("head").get(sheet_url(war)).text
    assert "Rebuild: Unit, Unit G1" in buy(war, production_rebuild_0_unit="g1", review="").text


def test_the_api_offers_the_same_choices_and_takes_a_purchase(travel):
    war = industrial_war(travel)
    client = calling.Caller(war, "head").client
    url = f"/api/v1/campaigns/{war.campaign.slug}/stages/{war.stage.pk}/sheets/gov-red"

    def patch(**purchase):
        body = {"revision": 0, "directives": {"production": {"build": [purchase]}}}
        return client.patch(url, body, content_type="application/json").status_code

    assert patch(design="Zeppelin") == patch(design="Wing", at="B4") == patch(at="G4") == 422
    assert patch(design="Wing", at="G4") == 200
    choices = client.get(url).json()["choices"]["production"]
    assert choices["build.formation"] == {"guards": "The Guards", "tanks": "The Tanks"}
    assert (
        choices["build.design"]["Rifle Corps"] == "Rifle Corps: 4 points, ready for turn 4, 2 left"
    )
