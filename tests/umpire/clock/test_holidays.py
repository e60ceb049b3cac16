"""No deadline enters a holiday, and resolving a stage does not end a pause."""

from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import inbox, make_webmaster, open_control, use
from tests.war import CO_OF, MONDAY, SUNDAY_NIGHT, TUESDAY_NIGHT, War
from umpire.clock import deadlines, early_resolution, resolution
from umpire.corrections.rollback import Inputs
from wargame.rulebook.schedule.week import Week

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(days=7)


def resolve_now(war):
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "All are ready")


def test_a_stage_that_is_resolved_early_leads_to_a_deadline_after_the_holiday(war):
    use(war, "options", resolves_early="on")
    use(war, "skip")
    for key in CO_OF:
        war.submit(key)
    assert early_resolution.resolve_if_done(war.pk)
    assert war.stage.deadline == SUNDAY_NIGHT + WEEK


def test_resolve_now_shows_the_deadline_after_the_holiday_and_sets_it(war):
    war.pass_deadline()
    use(war, "skip")
    shown = war.text("webmaster", "umpire:desk")
    assert "The next turn’s orders will be due by Tue, Jan 19, midnight CST." in shown
    resolve_now(war)
    assert war.stage.deadline == TUESDAY_NIGHT + 2 * WEEK


@pytest.mark.parametrize("inputs", [Inputs.KEEP, Inputs.REOPEN])
def test_a_rollback_shows_the_deadline_after_the_holiday_and_sets_it(war, inputs):
    orders = war.stage
    war.to_battle()
    use(war, "skip")
    form = war.client("webmaster").get(war.url("umpire:rollback"), {"to": orders.pk})
    assert "They are due by Tue, Jan 19, midnight CST." in form.text
    go_back(war, orders, inputs)
    assert war.stage.deadline == TUESDAY_NIGHT + 2 * WEEK


def test_a_turn_that_is_resolved_again_leads_to_a_deadline_after_the_holiday(war):
    orders = war.stage
    war.play_at_random(1)
    use(war, "skip")
    form = war.client("webmaster").get(war.url("umpire:rollback"), {"to": orders.pk})
    assert "orders will be due by Tue, Jan 19, midnight CST." in form.text
    go_back(war, orders, Inputs.REPLAY)
    assert war.stage.deadline == TUESDAY_NIGHT + 2 * WEEK


def test_a_wait_for_a_ruling_lasts_until_the_holiday_is_over(war):
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    use(war, "skip")
    assert "wait for a ruling until Sun, Jan 17, midnight" in war.text("webmaster", "umpire:desk")
    resolve_now(war)
    assert (war.stage.kind, war.stage.deadline) == ("ruling", SUNDAY_NIGHT + WEEK)


def test_resuming_does_not_bring_a_deadline_into_the_holiday(war, travel):
    use(war, "skip")
    use(war, "pause")
    resolve_now(war)
    travel(MONDAY + 2 * DAY)
    use(war, "resume")
    assert war.stage.deadline == SUNDAY_NIGHT + WEEK


def test_a_deadline_cannot_be_moved_into_the_holiday(war):
    use(war, "skip")
    assert "That is in the holiday" in use(war, "extend", to="2027-01-08T12:00").text
    assert war.stage.deadline == TUESDAY_NIGHT + WEEK


def test_lengthening_a_finished_campaign_shows_the_deadline_after_the_holiday(war):
    war.play_at_random(2)
    war.pass_deadline()
    use(war, "skip")
    resolve_now(war)
    assert war.stage.kind == "over"
    assert "due by Tue, Feb 2, midnight" in war.text("webmaster", "umpire:control", "lengthen")
    use(war, "lengthen")
    assert war.stage.deadline == TUESDAY_NIGHT + 4 * WEEK


def test_a_holiday_keeps_the_rhythm_of_short_turns(db, travel):
    war = War(travel, week=Week(days=3, orders_day=2, results_day=3))
    use(war, "skip")
    resolve_now(war)
    assert war.stage.deadline == TUESDAY_NIGHT + 10 * DAY


def test_players_see_the_holiday_until_it_is_over_and_an_archive_keeps_it(war, travel):
    use(war, "skip")
    words = "on holiday. No deadline falls before Tue, Jan 12, midnight CST."
    assert words in strip_tags(war.text("enemy", "campaign:map"))
    assert words in strip_tags(war.client("enemy").get("/").text)
    copy = imported(archive_of(war), travel)
    assert copy.campaign.holiday_until == TUESDAY_NIGHT + WEEK
    assert copy.stage.skipped_deadline == TUESDAY_NIGHT
    war.pass_deadline()
    assert "on holiday" not in war.text("enemy", "campaign:map")


def test_calling_off_a_holiday_gives_back_the_deadline_that_it_moved(war):
    use(war, "extend", to="2027-01-08T00:00")
    use(war, "skip")
    use(war, "skip")
    assert "will be Thu, Jan 7, midnight" in war.text(
        "webmaster", "umpire:control", "call-off-holiday"
    )
    post = open_control(war, "call-off-holiday")
    post()
    assert (war.stage.deadline, war.campaign.on_holiday) == (TUESDAY_NIGHT + 2 * DAY, False)
    assert "called off the holiday" in inbox(war, "enemy")[0]
    assert "There is no holiday now" in post().text


def test_calling_off_a_holiday_leaves_a_day_at_least(war, travel):
    use(war, "skip")
    travel(TUESDAY_NIGHT - HOUR)
    use(war, "call-off-holiday")
    assert war.stage.deadline == TUESDAY_NIGHT + DAY


def test_calling_off_a_holiday_brings_back_a_later_stages_deadline_and_keeps_a_pause(war):
    use(war, "skip")
    use(war, "pause")
    resolve_now(war)
    use(war, "call-off-holiday")
    assert war.stage.paused_at
    use(war, "resume")
    assert war.stage.deadline == SUNDAY_NIGHT


def test_a_webmaster_who_plays_must_ask_to_call_off_a_holiday(war):
    make_webmaster(war, "co")
    use(war, "skip", "co")
    use(war, "call-off-holiday", "co")
    assert war.stage.deadline == TUESDAY_NIGHT + WEEK


def test_a_stage_that_is_resolved_in_a_pause_leads_to_one_that_is_paused(war, travel):
    war.submit("guards", g1="move-W")
    use(war, "pause")
    assert "The campaign stays paused" in war.text("webmaster", "umpire:desk")
    for kind in ("battles", "ruling", "orders"):
        resolve_now(war)
        assert (war.stage.kind, bool(war.stage.paused_at)) == (kind, True)
        if kind == "battles":
            war.report("co", "red")
            war.report("enemy", "blue")
    assert inbox(war, "enemy")[0] == "Turn 1 has ended. The campaign is still paused."
    travel(MONDAY + 3 * WEEK)
    assert not resolution.resolve_if_due(war.pk)
