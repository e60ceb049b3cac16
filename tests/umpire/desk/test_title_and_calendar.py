"""Changing a running campaign's title, zone and days."""

from datetime import UTC, datetime, timedelta

from campaign.history.timeline import turn_file, turns_of
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.webmasters import inbox, make_webmaster, use
from tests.war import TUESDAY_NIGHT, War
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.schedule.periods import STANDARD_PERIODS

BRISK = {"days": "2", "orders_day": "1", "results_day": "2"}


def test_a_new_title_keeps_the_address_and_is_told_to_everyone(war):
    slug = war.campaign.slug
    use(war, "rename", title="Autumn Forge")
    assert (war.campaign.title, war.campaign.slug) == ("Autumn Forge", slug)
    assert "from “A Small War” to “Autumn Forge”" in inbox(war, "enemy")[0]
    assert "You already run" in use(War(war.travel), "rename", title="Autumn Forge").text


def test_a_new_zone_and_days_hold_from_the_next_stage_as_the_form_showed(war):
    new = {"zone": "Europe/Berlin", "results_day": "6", "hour": "20"}
    following = "Then come results by Sat, Jan 9, 13:00 CST and orders by Tue, Jan 12, 13:00 CST."
    assert following in use(war, "calendar", preview="1", **new).text
    assert war.campaign.scenario.week.zone == "America/Chicago"
    use(war, "calendar", **new)
    assert "results by Sat, Jan 9, 20:00 CET" in inbox(war, "enemy")[0]
    assert war.stage.deadline == TUESDAY_NIGHT
    war.pass_deadline()
    assert war.stage.deadline == datetime(2027, 1, 9, 19, tzinfo=UTC)


def test_days_that_do_not_fit_the_turn_are_explained(war):
    assert "A turn has only 3 days." in use(war, "calendar", days="3").text
    assert war.campaign.scenario.week.days == 7


def test_a_webmaster_who_plays_must_ask_for_new_days_but_not_for_a_title(war):
    make_webmaster(war, "co")
    use(war, "calendar", "co", **BRISK)
    use(war, "rename", "co", title="Ours")
    assert (war.campaign.scenario.week.days, war.campaign.title) == (7, "Ours")


def test_past_turns_verify_and_keep_their_periods_of_notice_through_an_archive(war):
    war.to_battle()
    war.pass_deadline()
    before = turn_file(war.seat(None), turns_of(war.campaign)[0])
    use(war, "calendar", **BRISK)
    war.pass_deadline()
    assert war.stage.deadline - war.stage.opened_at < timedelta(days=3)
    for each in (war, imported(archive_of(war), war.travel)):
        first = turns_of(each.campaign)[0]
        assert turn_file(each.seat(None), first) == before
        assert verify(before).verdict == Verdict.VERIFIED
        assert first.battles.periods == STANDARD_PERIODS
        assert each.stage.periods.proposal_hours == 12
