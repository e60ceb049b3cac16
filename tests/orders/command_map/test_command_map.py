"""One page for all of a commander's sheets, through the plain forms that a browser posts."""

from html import unescape

import pytest

from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from orders.command_map import sheet_set
from orders.models import OrderSheet
from orders.sheets import drafting
from tests.forms import fields_of
from tests.fulda.test_weight import queries
from tests.orders.sheets.test_sheets import stored
from tests.umpire.webmasters import make_webmaster
from tests.war import TUESDAY_NIGHT, War
from umpire.desk.endings import Lengthen
from wargame.formats.library import shipped_file
from wargame.rulebook.planning import forecast


@pytest.fixture
def war(war):
    """The CO of the Guards commands the Tanks too, as their deputy."""
    tanks = war.formation("tanks")
    appointments.appoint(war.seat("webmaster"), war.seat("co").user, "deputy", formation=tanks)
    return war


@pytest.fixture
def folding(monkeypatch):
    monkeypatch.setattr(sheet_set, "MOST_ROWS", 4)


class Page:
    def __init__(self, war, who="co", query=""):
        self.war, self.client = war, war.client(who)
        self._show(self.client.get(war.url("campaign:map") + query))

    def save(self, changes=(), **orders):
        chosen = {f"u.{id}-order": code for id, code in orders.items()}
        return self._post("orders:all", self.fields | chosen | dict(changes))

    def confirm(self):
        return self._post("orders:review-all", self.fields)

    def units(self):
        return [name[2:-4] for name in self.fields if name[:2] == "u." and name.endswith("-was")]

    def _post(self, name, data):
        return self._show(self.client.post(self.war.url(name), data, follow=True))

    def _show(self, response):
        self.fields, self.text = fields_of(response.text), unescape(response.text)
        return self.text


def whole_side(travel, name, side):
    scenario = shipped_file(name)
    war = War(travel, scenario, cast={})
    for each in scenario["formations"]:
        if each["side"] == side:
            war.enlist({"marshal": (Role.CO, each["id"])})
    return war


def test_two_formations_are_ordered_on_the_campaigns_map_with_one_review_and_one_submission(war):
    page = Page(war)
    review = page.save({"assets.tanks-count": "1", "review": ""}, g1="move-W", t1="support-NW")
    assert (stored(), stored("tanks")) == ({"g1": "move-W"}, {"t1": "support-NW", "tanks": 1})
    for words in ("Attack W: D4", "Support NW", "Buy 1 asset", "Holding: Unit GHQ; Unit G2"):
        assert words in review
    assert drafting.who_has_submitted(war.stage) == set()
    assert "Your orders are received" in page.confirm()
    assert drafting.who_has_submitted(war.stage) == {"guards", "tanks"}


def test_the_map_takes_orders_only_from_someone_who_can_give_some_now(war):
    def takes_orders(who):
        response = war.client(who).get(war.url("campaign:map"))
        assert "Objectives" in response.text
        assert ("no-store" in response["Cache-Control"]) is ('id="sheet"' in response.text)
        return 'id="sheet"' in response.text

    everyone = ("co", "xo", "ally", "player", "webmaster")
    assert list(filter(takes_orders, everyone)) == ["co", "xo", "ally"]
    war.submit("guards")
    assert list(filter(takes_orders, everyone)) == ["co", "ally"]
    war.travel(TUESDAY_NIGHT)
    assert list(filter(takes_orders, everyone)) == []


def test_the_map_keeps_its_overlays_and_a_commanders_other_duties(war):
    make_webmaster(war, "co", "enemy")
    acts.perform(war.seat("enemy"), Lengthen(last_turn=5), "More")
    page = Page(war, query="?supply")
    assert "enemy asks to" in page.text
    assert "Give orders to" not in page.text
    assert f'hx-post="{war.url("orders:all")}?supply=on"' in page.text


def test_a_formations_address_opens_all_of_its_commanders_sheets_and_no_one_elses(war):
    def units(who):
        page = war.text(who, "orders:sheet", war.stage.pk, "tanks")
        return {id for id in ("g1", "t1") if f"u.{id}-was" in fields_of(page)}

    assert list(map(units, ("co", "ally", "xo"))) == [{"g1", "t1"}, {"t1"}, set()]


def test_a_sheet_that_was_left_alone_is_not_written(war):
    Page(war).save(t1="dig")
    assert [sheet.formation.key for sheet in OrderSheet.objects.all()] == ["tanks"]


def test_two_people_merge_sheet_by_sheet_and_a_conflict_holds_up_the_review(war):
    page = Page(war)
    war.draft("tanks", t1="dig")
    war.draft("guards", who="xo", g2="dig")
    assert "ally changed this line" in page.save({"review": ""}, g1="move-W", t1="move-E")
    assert (stored(), stored("tanks")) == ({"g1": "move-W", "g2": "dig"}, {"t1": "dig"})
    page.save({"insist": "u.t1"})
    assert stored("tanks") == {"t1": "move-E"}


def test_a_sheet_submitted_meanwhile_costs_no_other_its_changes_and_nothing_goes_unsaid(war):
    page = Page(war)
    war.submit("tanks")
    war.draft("guards", who="xo", g2="dig")
    answer = page.save(g1="dig", g2="move-E", t1="dig")
    assert "The Tanks: ally already submitted" in answer
    assert "Not applied: Unit T1: Dig in" in answer
    assert "give these again: the order for Unit G2" in answer
    assert (stored(), stored("tanks")) == ({"g1": "dig", "g2": "dig"}, {})
    assert "t1" not in page.units()


def test_a_formation_lost_meanwhile_takes_no_order_and_that_is_said(war):
    page = Page(war)
    (post,) = (each for each in war.seat("co").posts if each.role == "deputy")
    appointments.dismiss(war.seat("webmaster"), post.pk)
    assert "no longer command all" in page.save(g1="dig", t1="dig")
    assert [sheet.formation.key for sheet in OrderSheet.objects.all()] == ["guards"]


def test_pages_left_open_from_last_turn_neither_draft_nor_submit_for_this_one(war):
    sheet, review = Page(war), Page(war)
    review.save({"review": ""})
    for _ in range(2):
        war.pass_deadline()
    assert "Too late" in sheet.save(g1="dig")
    assert "Too late" in review.confirm()
    assert not war.stage.sheets.exists()
    assert not OrderSheet.objects.exclude(submitted_at=None).exists()


def test_an_xos_sheet_is_reviewed_with_the_rest_and_left_for_its_co(war):
    tanks = war.formation("tanks")
    appointments.appoint(war.seat("webmaster"), war.seat("xo").user, "deputy", formation=tanks)
    page = Page(war, "xo")
    assert "Its CO submits this one" in page.save({"review": ""}, g1="dig", t1="dig")
    page.confirm()
    assert drafting.who_has_submitted(war.stage) == {"tanks"}


def test_a_large_command_has_one_formations_rows_at_a_time_and_saves_on_the_way(war, folding):
    page = Page(war)
    assert page.units() == []
    page.save({"formation": "tanks"})
    assert page.units() == ["thq", "t1"]
    page.save({"formation": "guards"}, t1="dig")
    assert page.units() == ["ghq", "g1", "g2", "g3"]
    page.save({"review": ""}, g1="dig")
    assert (stored(), stored("tanks")) == ({"g1": "dig"}, {"t1": "dig"})
    assert Page(war, query="?unit=t1").units() == ["thq", "t1"]


def test_a_whole_front_plays_one_forecast_and_makes_no_more_queries(war, travel, monkeypatch):
    def counts(war, who):
        names = ("campaign:map", "orders:all", "orders:review-all")
        return [queries(war.client(who), war.url(name)) for name in names]

    front, played, move = whole_side(travel, "central-front", "red"), [], forecast.move
    monkeypatch.setattr(forecast, "move", lambda *given: played.append(1) or move(*given))
    for formation in front.seat("marshal").formations:
        front.draft(formation.key, who="marshal", assets=1)
    large = counts(front, "marshal")
    assert len(played) == 1
    for key in ("guards", "tanks"):
        war.draft(key, who="co", assets=1)
    assert large == counts(war, "co")
