import re
from xml.etree import ElementTree

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from scenarios.library import shipped
from tests.umpire.solo.playing import own_scenario
from tests.war import SCENARIO, War
from umpire.home.showcase import MOST_PICTURED

FOGGY = SCENARIO | {"rules": {"options": {"fog": {}}}}


def units_in(svg):
    return set(re.findall(r'data-unit="([^"]+)"', svg))


def test_a_site_with_only_a_private_campaign_shows_a_shipped_map_and_nothing_of_it(war):
    for who in (None, "stranger"):
        page = war.client(who).get("/").text
        assert not any(word in page for word in (war.campaign.title, war.campaign.slug, "Altdorf"))
    assert "Fulda Gap 1988, before the first move" in war.client(None).get("/").text


def test_a_visitor_gets_a_live_campaigns_map_and_score(war):
    Campaign.objects.update(public=True)
    war.to_battle()
    page = war.client(None).get("/").text
    assert {"g1", "a1"} <= units_in(page)
    assert "A Small War</a>, turn 1. West is winning." in page
    assert "East holds 0 of 2 objectives" in page
    assert war.url("campaign:thumbnail") in page


def test_a_commander_gets_their_duties_before_any_picture_or_other_campaign(war, travel):
    other = War(travel, public=True, cast={})
    page = war.client("co").get("/").text
    marks = ["Orders are due by", "Give orders to", "thumbnail.svg", other.campaign.title]
    assert sorted(marks, key=page.index) == marks


def test_under_fog_each_picture_has_only_the_units_that_its_reader_knows_of(db, travel):
    war, item = War(travel, FOGGY, public=True), own_scenario("webmaster", FOGGY)
    seen = {who: units_in(war.text(who, "campaign:thumbnail")) for who in ("co", "enemy", None)}
    assert "ghq" in seen["co"] - seen["enemy"]
    assert "ahq" in seen["enemy"] - seen["co"]
    assert seen[None] == seen["co"] & seen["enemy"] != set()
    assert units_in(war.client(None).get("/").text) <= seen[None]
    assert units_in(war.client("webmaster").get(item.picture_url).text) == seen[None]


def test_a_campaigns_picture_is_kept_until_the_map_changes(war):
    client, url = war.client("co"), war.url("campaign:thumbnail")
    first = client.get(url)
    assert first["Cache-Control"] == "private, no-cache"
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
    war.to_battle()
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 200


def test_every_offer_of_a_scenario_is_a_card_with_a_picture_a_paragraph_size_and_length(war):
    owner, item = war.client("webmaster"), shipped()[0]
    parts = [item.picture_url, "open the way west", " hexes", "10 turns", "10 weeks"]
    pages = [war.client(None).get("/"), owner.get("/scenarios/"), owner.get("/campaigns/new/")]
    assert [part for page in pages for part in parts if part not in page.text] == []
    for each in shipped():
        picture = war.client(None).get(each.picture_url)
        assert ElementTree.fromstring(picture.content).get("width") == "480"
        assert "max-age" in picture["Cache-Control"]


def test_the_front_page_makes_as_many_queries_for_many_campaigns_as_for_one(db, travel):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert war.campaign.title in client.get("/").text
        return len(made)

    war = War(travel, public=True, cast={})
    client = war.client(None)
    one = queries()
    for _ in range(MOST_PICTURED):
        War(travel, public=True, cast={})
    assert queries() == one
