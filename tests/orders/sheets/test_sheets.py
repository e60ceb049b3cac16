"""Drafting and submitting, through the same plain forms that a browser posts."""

from datetime import timedelta
from html import unescape

import pytest
from django.core.exceptions import PermissionDenied

from campaign.refusal import Refused
from campaign.roster import appointments
from orders.models import OrderSheet
from orders.sheets import drafting
from orders.sheets.wording import full_code
from tests.forms import fields_of
from tests.war import SCENARIO, TUESDAY_NIGHT, War
from umpire.clock import deadlines

SECOND = timedelta(seconds=1)


class Tab:
    """An order sheet that someone has open."""

    def __init__(self, war, who, key="guards"):
        self.client = war.client(who)
        self.sheet = war.url("orders:sheet", war.stage.pk, key)
        self.review = war.url("orders:review", war.stage.pk, key)
        self._show(self.client.get(self.sheet))

    def save(self, changes=(), **orders):
        chosen = {f"u.{id}-order": code for id, code in orders.items()}
        return self._show(
            self.client.post(self.sheet, self.fields | chosen | dict(changes), follow=True)
        )

    def open_review(self):
        return self.save({"review": ""})

    def confirm(self):
        return self._show(self.client.post(self.review, self.fields, follow=True))

    def _show(self, response):
        self.fields = fields_of(response.text) or getattr(self, "fields", {})
        self.text = unescape(response.text)
        return self.text


def stored(key="guards"):
    orders = OrderSheet.objects.get(formation__key=key).orders
    return {id: full_code(order) for id, order in orders.units.items()} | dict(orders.buy_assets)


def is_submitted():
    return OrderSheet.objects.filter(submitted_at__isnull=False).exists()


def test_a_draft_is_saved_summed_up_submitted_and_receipted(war):
    tab = Tab(war, "co")
    tab.save({"u.g3-buy.T80": "10", "assets-count": "1"}, g1="move-W", g2="dig", g3="replace")
    assert stored() == {"g1": "move-W", "g2": "dig", "g3": "replace?T80=10", "guards": 1}

    summary = tab.open_review()
    for line in ("Attack W: D4 (Altdorf)", "Dig in", "Take replacements: 10 T80", "Buy 1 asset"):
        assert line in summary
    assert not is_submitted()
    assert "Mon, Jan 4, 2027, 12:00:00 CST" in tab.confirm()
    assert "Orders received" in Tab(war, "xo").text


def test_a_draft_is_there_in_a_new_tab(war):
    Tab(war, "co").save({"u.g3-buy.BMP2": "7"}, g3="replace")
    fields = Tab(war, "co").fields
    assert (fields["u.g3-order"], fields["u.g3-buy.BMP2"]) == ("replace", "7")


def test_fill_up_asks_for_all_that_the_unit_lacks_and_saves_the_other_lines_too(war):
    Tab(war, "co").save({"fill": "g3"}, g1="dig")
    assert stored() == {"g1": "dig", "g3": "replace?T80=40&BMP2=80"}


def test_the_sheet_counts_what_is_left_and_warns_in_plain_words(war):
    page = Tab(war, "co").save({"fill": "g3"}, g1="move-W")
    assert "<dd>1 <small>of 2</small>" in page
    assert "<dd>0 <small>of 3,000</small>" in page
    assert "Unit G3 will go without 56 BMP2: not enough logistics points" in page


def test_an_attack_shows_its_odds_with_a_friends_submitted_support_but_not_a_draft(war):
    war.draft("tanks", t1="support-NW")
    page = Tab(war, "co").save(g1="move-W")
    assert "hasty attack on a hasty defense at <strong>1:1</strong>" in page
    assert "Your losses count ×4, and theirs ×3" in page
    war.submit("tanks")
    assert "at <strong>2:1</strong>" in Tab(war, "co").text


def test_the_co_and_the_xo_can_change_different_lines_from_old_pages(war):
    co, xo = Tab(war, "co"), Tab(war, "xo")
    co.save(g1="move-W")
    xo.save({"assets-count": "2"}, g2="dig")
    co.save(g3="move-E")
    assert stored() == {"g1": "move-W", "g2": "dig", "g3": "move-E", "guards": 2}


@pytest.mark.parametrize(
    ("first", "second", "mine", "kept", "insisted"),
    [
        (
            {"u.g1-order": "dig"},
            {"u.g1-order": "move-E"},
            "Move E: F4",
            {"g1": "dig"},
            {"g1": "move-E"},
        ),
        (
            {"assets-count": "1"},
            {"assets-count": "2"},
            "Buy 2 assets",
            {"guards": 1},
            {"guards": 2},
        ),
    ],
)
def test_the_second_to_change_one_line_is_told_and_may_insist(
    war, first, second, mine, kept, insisted
):
    co, xo = Tab(war, "co"), Tab(war, "xo")
    co.save(first)
    page = xo.save(second)
    assert "co changed this line" in page
    assert f"yours was not saved: <strong>{mine}" in page
    assert stored() == kept
    xo.save({"insist": page.partition('name="insist" value="')[2].partition('"')[0]})
    assert stored() == insisted


@pytest.mark.parametrize(
    ("junk", "error"),
    [
        ({"u.g3-order": "replace", "u.g3-buy.T80": "lots"}, "whole number of T80 from 0 to 240"),
        ({"u.g3-order": "replace", "u.g3-buy.T80": "-1"}, "whole number of T80 from 0 to 240"),
        ({"u.g3-order": "support-W"}, "This unit cannot do that"),
        ({"u.g3-order": "dig", "u.g3-was": "fly?x=y"}, "out of date"),
        ({"assets-count": "1e99"}, "whole number of assets"),
    ],
)
def test_a_line_at_fault_is_named_and_the_rest_are_saved(war, junk, error):
    tab = Tab(war, "co")
    assert error in tab.save(junk | {"review": ""}, g1="dig")
    assert stored() == {"g1": "dig"}
    assert all(tab.fields[name] == typed for name, typed in junk.items() if "order" not in name)


def test_a_sheet_cannot_order_another_formations_units(war):
    Tab(war, "co").save({"u.t1-was": "hold", "u.a1-was": "hold"}, g1="dig", t1="dig", a1="dig")
    assert stored() == {"g1": "dig"}


def test_what_is_submitted_is_what_was_reviewed(war):
    co = Tab(war, "co")
    co.open_review()
    Tab(war, "xo").save(g1="move-W")
    assert "xo changed the draft after you opened this summary" in co.confirm()
    assert not is_submitted()
    assert "Attack W" in co.text
    assert "Orders received" in co.confirm()


def test_a_repeated_submission_is_answered_and_changes_nothing(war):
    tab = Tab(war, "co")
    tab.open_review()
    confirmation = tab.fields
    tab.confirm()
    war.travel(timedelta(hours=1))
    tab.fields = confirmation
    assert "co already submitted these orders on Mon, Jan 4, 2027, 12:00:00" in tab.confirm()
    assert OrderSheet.objects.get().submitted_at.hour == 18


def test_submitted_orders_are_final_and_a_change_that_came_too_late_is_shown(war):
    xo = Tab(war, "xo")
    war.submit("guards", g1="dig")
    assert "Not applied: Unit G2: Move E: F2" in xo.save(g2="move-E")
    assert stored() == {"g1": "dig"}


@pytest.mark.parametrize(("moment", "counted"), [(-SECOND, True), (0 * SECOND, False)])
def test_the_deadline_is_exact_and_a_late_draft_is_kept(war, moment, counted):
    tab = Tab(war, "co")
    tab.save(g3="move-E")
    tab.open_review()
    war.travel(TUESDAY_NIGHT + moment)
    answer = tab.confirm()
    assert ("Too late: these orders were due by Tue, Jan 5, midnight CST" in answer) is not counted
    assert "Move E: G4" in answer
    war.pass_deadline()
    assert war.where("g3") == ("G4" if counted else "F4")


def test_orders_that_arrived_in_time_count_though_they_waited_for_the_lock(war):
    war.travel(TUESDAY_NIGHT + 5 * SECOND)
    guards, arrived = war.formation("guards"), TUESDAY_NIGHT - SECOND
    drafting.submit(war.seat("co"), war.stage, guards, revision=0, arrived=arrived)
    assert is_submitted()


def test_a_page_left_open_from_last_turn_cannot_submit_for_this_one(war):
    tab = Tab(war, "co")
    tab.open_review()
    for _ in range(2):
        deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Ready")
    assert "a webmaster resolved these orders early" in tab.confirm()
    assert not is_submitted()


def test_the_xo_submits_only_in_the_cos_absence_and_a_deputy_at_any_time(war):
    with pytest.raises(PermissionDenied):
        war.submit("guards", who="xo")
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    assert war.submit("guards", who="xo").submitted_by.username == "xo"
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=False)
    war.pass_deadline()
    war.pass_deadline()
    assert war.submit("guards", who="deputy").submitted_by.username == "deputy"


def test_a_surprised_side_has_no_sheet_to_fill_in(db, travel):
    war = War(travel, SCENARIO | {"surprised": "blue"})
    assert "taken by surprise" in Tab(war, "enemy", "armor").text
    with pytest.raises(Refused, match="surprise"):
        war.submit("armor", a1="dig")


def test_a_bad_purchase_does_not_hold_up_an_order_that_buys_nothing(war):
    Tab(war, "co").save({"u.g3-buy.T80": "999"}, g3="dig")
    assert stored() == {"g3": "dig"}
