"""A page that was opened earlier changes only what its user changed, and nothing in silence."""

import pytest

from campaign.roster import appointments
from notices.models import Notice
from orders.models import LineChange
from orders.sheets import drafting
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.orders.sheets.test_sheets import Tab, is_submitted, stored
from tests.umpire.correcting import edit
from tests.war import SCENARIO, War
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.state import edits


def told(who):
    notices = Notice.objects.filter(user__username=who, text__contains="replaced your order")
    return [notice.text for notice in notices]


@pytest.fixture
def overtaken(war):
    """The XO's page, on which a move for g1 has just met the CO's order to dig in."""
    xo = Tab(war, "xo")
    Tab(war, "co").save(g1="dig")
    assert "co changed this line" in xo.save(g1="move-E")
    return xo


def test_a_conflict_lasts_through_other_changes_and_holds_up_the_review(overtaken):
    assert "yours was not saved: <strong>Move E" in overtaken.save(g2="dig")
    assert "Check the orders" not in overtaken.open_review()
    assert stored() == {"g1": "dig", "g2": "dig"}


def test_keeping_the_other_order_ends_a_conflict_and_tells_no_one(overtaken):
    assert "not saved" not in overtaken.save({"keep": "u.g1"})
    assert "Check the orders" in overtaken.open_review()
    assert (stored(), told("co")) == ({"g1": "dig"}, [])


@pytest.mark.parametrize("choice", [{"insist": "u.g1"}, {"u.g1-order": "move-E"}])
def test_overruling_ends_a_conflict_and_tells_the_lines_author_once(war, overtaken, choice):
    war.draft("guards", who="deputy", g3="dig")
    overtaken.save(g2="dig")
    twice = overtaken.fields
    assert "not saved" not in overtaken.save(choice)
    overtaken.fields = twice
    assert "not saved" not in overtaken.save(choice)
    assert stored()["g1"] == "move-E"
    assert told("co") == [
        "xo replaced your order in the draft for The Guards. "
        "Unit G1 now has “Move E: F4”, not “Dig in”."
    ]
    assert told("deputy") == told("xo") == []


def test_overruling_the_assets_is_told_too(war):
    xo = Tab(war, "xo")
    Caller(war, "co").json("change_draft", {"revision": 0, "buy_assets": 1})
    xo.save({"assets-count": "2"})
    xo.save({"insist": "assets"})
    assert told("co")[0].endswith("It is now “Buy 2 assets”, not “Buy 1 asset”.")


def test_an_author_who_has_left_the_side_is_told_none_of_its_orders(war, overtaken):
    appointments.dismiss(war.seat("webmaster"), war.seat("co").posts[0].pk)
    overtaken.save({"insist": "u.g1"})
    assert (stored(), told("co")) == ({"g1": "move-E"}, [])


def test_insisting_does_not_cover_an_order_that_came_still_later(war, overtaken):
    war.draft("guards", who="deputy", g1="move-W")
    assert "deputy changed this line" in overtaken.save({"insist": "u.g1"})
    assert stored() == {"g1": "move-W"}


def test_a_conflict_names_the_lines_author_and_not_the_sheets_last_editor(war):
    xo = Tab(war, "xo")
    war.draft("guards", g1="dig")
    war.draft("guards", who="deputy", g2="dig")
    assert "co changed this line while" in xo.save(g1="move-E")


def test_a_draft_from_before_lines_had_authors_goes_by_its_last_editor(war):
    xo = Tab(war, "xo")
    war.draft("guards", g1="dig")
    LineChange.objects.all().delete()
    assert "co changed this line" in xo.save(g1="move-E")
    xo.save({"insist": "u.g1"})
    assert len(told("co")) == 1


def test_a_post_sent_again_does_not_restore_an_order_that_someone_took_back(war):
    co = Tab(war, "co")
    first = co.fields
    co.save(g1="dig")
    war.draft("guards", who="xo", g1="hold")
    co.fields = first
    assert "xo changed this line" in co.save(g1="dig")
    assert stored() == {}


def test_an_order_taken_back_on_the_page_that_gave_it_is_not_ignored(war):
    co = Tab(war, "co")
    first = co.fields
    co.save(g1="dig")
    co.fields = first
    assert "before going back, so this was not saved: <strong>Hold" in co.open_review()
    co.save({"insist": "u.g1"})
    assert stored() == {}


def test_the_review_says_what_others_changed_while_the_sheet_was_open(war):
    co = Tab(war, "co")
    war.draft("guards", who="xo", g1="move-W")
    assert "xo changed a line from another page. Unit G1: Attack W" in co.open_review()


def test_a_line_left_alone_keeps_the_order_of_its_purchases(war):
    war.draft("guards", g3="replace?BMP2=5&T80=5")
    Tab(war, "xo").save(g1="dig")
    assert stored()["g3"] == "replace?BMP2=5&T80=5"


def test_a_purchase_stays_with_its_type_when_an_edit_changes_the_units_equipment(war):
    co = Tab(war, "co")
    box = next(name for name in reversed(co.fields) if name.startswith("u.g3-buy"))
    edit(war, edits.SetHoldings("g3", {"T80": 200}, {"T80": 240, "T72": 40, "BMP2": 80}))
    co.save({box: "7"}, g3="replace")
    assert stored() == {"g3": "replace?BMP2=7"}


def test_an_order_that_an_edit_made_illegal_stands_and_holds_up_nothing(war):
    war.draft("guards", g1="move-W")
    edit(war, edits.SetStores("guards", assets=0, logistics=0))
    assert "Unit G1 will hold instead" in (page := Tab(war, "co").open_review())
    assert "Check the orders" in page


def test_a_move_that_an_edit_turned_into_an_attack_is_not_submitted_unseen(war):
    co = Tab(war, "co")
    co.save(g3="move-E")
    co.open_review()
    edit(war, edits.Move("a3", hex_named("G4")))
    assert "now read differently" in co.confirm()
    assert "Attack E" in co.text
    assert not is_submitted()
    edit(war, edits.Move("a2", hex_named("C2")))
    assert "Orders received" in co.confirm()


class TestAllYourOrders:
    @pytest.fixture
    def submit(self, db, travel):
        self.war = war = War(travel, SCENARIO)
        tanks = war.formation("tanks")
        appointments.appoint(war.seat("webmaster"), war.seat("co").user, "deputy", formation=tanks)
        war.draft("guards", g3="move-E")
        client, url = war.client("co"), war.url("orders:review-all")
        shown = fields_of(client.get(url).text)
        return lambda: client.post(url, shown, follow=True).text

    def submitted(self):
        return drafting.who_has_submitted(self.war.stage)

    def test_a_sheet_already_in_as_it_was_shown_holds_up_no_other(self, submit):
        self.war.submit("tanks")
        assert "notice flash error" not in submit() + submit()
        assert self.submitted() == {"guards", "tanks"}

    def test_other_orders_submitted_meanwhile_are_named_and_stop_the_rest(self, submit):
        self.war.submit("tanks", t1="dig")
        assert (
            "Nothing was submitted, because ally submitted other orders for The Tanks" in submit()
        )
        assert self.submitted() == {"tanks"}

    def test_a_changed_draft_is_named(self, submit):
        self.war.draft("tanks", t1="dig")
        assert "Check the orders for The Tanks again" in submit()
        assert self.submitted() == set()

    def test_an_edit_that_changes_what_an_order_means_stops_them_all(self, submit):
        edit(self.war, edits.Move("a3", hex_named("G4")))
        assert "now read differently" in submit()
        assert self.submitted() == set()

    def test_a_formation_that_is_no_longer_ones_own_is_not_left_out_in_silence(self, submit):
        (post,) = (each for each in self.war.seat("co").posts if each.role == "deputy")
        appointments.dismiss(self.war.seat("webmaster"), post.pk)
        assert "no longer command all" in submit()
        assert self.submitted() == set()
