"""A head orders at plants on the national sheet, by the API and in the sandbox."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.api import calling
from tests.orders.national.cabinet import HEADS, opened, sheet_url, submit
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import broken_pages
from tests.war import CAST, War
from tests.wargame.rulebook.options.economy.plants import war_of_pieces

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")
BUNKERS = {"industry-row-0-what": "Bunker", "industry-row-0-at": "F3", "industry-row-0-count": 2}


@pytest.fixture
def war(travel):
    return War(travel, war_of_pieces(), public=True, cast=CAST | HEADS)


def at_the_works(page, **pieces):
    card = LexborHTMLParser(page).css_first(".plant")
    return {card.css_first(f"[data-piece={p}]").attributes["name"]: n for p, n in pieces.items()}


def order(war, more=(), **pieces):
    head, url = war.client("head"), sheet_url(war)
    data = opened(war) | at_the_works(head.get(url).text, **pieces) | dict(more)
    return head.post(url, data, follow=True).text


def test_what_a_head_orders_is_secret_until_it_takes_the_field(war, travel):
    assert "26 points a turn, from 26 PU (territory 19, industry 7)" in order(war)
    page = order(war, BUNKERS | {"review": ""}, Rifles=2, Tank=1)
    assert "2 Rifles and 1 Tank" in page
    assert "F3: 2 Bunker" in page
    submit(war)
    assert war.client("enemy-head").get(sheet_url(war)).status_code == 403
    war.pass_deadline()
    war.pass_deadline()
    assert "paid 12 points for 1 Tank and 2 Rifles" in war.text("head", "campaign:turn", 1)
    seen = war.text("enemy-head", "campaign:turn", 1)
    assert "with 1 Tank and 2 Rifles" in seen
    assert "paid" not in seen
    assert broken_pages(war, "head") == []
    assert imported(archive_of(war), travel).position == war.position


def test_too_much_is_warned_of_and_a_mistake_is_marked(war):
    assert "will not buy 2 Tank in H2: the limit there is 4 a turn" in order(war, Tank=6)
    assert "greater than or equal to 0" in order(war, Tank=-1)
    assert "Choose where to build it" in order(war, {"industry-row-0-what": "Bunker"})
    assert "6 Tank" in war.client("head").get(sheet_url(war)).text


def test_the_api_takes_only_what_is_on_offer(war):
    client = calling.Caller(war, "head").client
    url = f"/api/v1/campaigns/{war.campaign.slug}/stages/{war.stage.pk}/sheets/gov-red"

    def patch(*jobs):
        body = {"revision": 0, "directives": {"industry": {"jobs": jobs}}}
        return client.patch(url, body, content_type="application/json")

    wrong = {"pieces": {"Tank": 1}}, {"repair": 1}, {"plant": "Camp"}, {"formation": "armor"}
    assert {patch({"at": "E6"} | each).status_code for each in wrong} == {422}
    assert patch({"at": "B2"}).status_code == patch(*[{"at": "H2"}] * 2).status_code == 422
    sheet = patch({"at": "H2", "pieces": {"Tank": 2}}, {"at": "H5", "plant": "Works"}).json()
    assert sheet["points_left"] == 100 - 12 - 20
    assert sheet["choices"]["industry"]["jobs.pieces.E6"]["Rifles"] == "Rifles: 3 points"


def test_the_sandbox_has_the_national_sheets_of_ones_own_side_alone(war):
    url = war.url("orders:sandbox", war.stage.pk)
    page = war.client("head").get(url).text
    assert 'value="gov-blue"' not in page
    carried = {"trial": "{}", "step": "orders", "opened": "gov-red", "industry-seen": ""}
    data = carried | at_the_works(page, Tank=2) | BUNKERS | {"go": "outcome"}
    outcome = war.client("head").post(url, data).text
    assert "paid 12 points for 2 Tank" in outcome
    assert "with 2 Bunker" in outcome
    assert "paid" not in war.client("enemy").post(url, data).text
    assert not war.stage.sheets.exists()
