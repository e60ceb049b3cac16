"""Resolving early once everyone is done."""

from datetime import timedelta

import pytest

from campaign.models import StageKind
from campaign.roster import appointments
from combat.battles.volunteering import last_call
from tests.umpire.webmasters import log, use
from tests.war import CO_OF
from umpire.clock import early_resolution, resolution
from wargame.rulebook.state.battle import Unplayed


def look(war):
    """What the sweep does."""
    for campaign in early_resolution.stirred_campaigns():
        early_resolution.resolve_if_done(campaign.pk)
    return war.stage.kind


def submit_all(war):
    war.submit("guards", g1="move-W")
    for key in CO_OF.keys() - {"guards"}:
        war.submit(key)


@pytest.fixture
def hasty(war):
    use(war, "options", resolves_early="on")
    return war


def test_by_default_a_stage_runs_to_its_deadline(war):
    submit_all(war)
    assert not early_resolution.resolve_if_done(war.pk)


def test_the_last_sheet_ends_the_orders_and_agreed_reports_end_the_turn(hasty):
    for key in CO_OF.keys() - {"guards"}:
        hasty.submit(key)
    hasty.draft("guards", g1="move-W")
    assert look(hasty) == StageKind.ORDERS
    assert not early_resolution.stirred_campaigns().exists()
    hasty.submit("guards")
    assert look(hasty) == look(hasty) == StageKind.BATTLES
    assert "Everyone is done with Turn 1: orders, so it ends early." in log(hasty)

    hasty.report("co", "red")
    assert look(hasty) == StageKind.BATTLES
    hasty.report("enemy", "red")
    assert look(hasty) == look(hasty) == StageKind.ORDERS


def test_a_dispute_waits_for_its_ruling(hasty):
    submit_all(hasty)
    look(hasty)
    hasty.report("co", "red")
    hasty.report("enemy", "blue")
    assert look(hasty) == StageKind.BATTLES
    hasty.rule(Unplayed())
    assert look(hasty) == StageKind.ORDERS


def test_a_paused_campaign_waits_until_it_resumes(hasty):
    use(hasty, "pause")
    submit_all(hasty)
    assert look(hasty) == StageKind.ORDERS
    use(hasty, "resume")
    assert look(hasty) == StageKind.BATTLES


def test_a_campaign_with_no_commanders_does_not_race_to_its_end(hasty):
    for post in hasty.seat(None).roster:
        if post.side:
            appointments.dismiss(hasty.seat("webmaster"), post.pk)
    assert look(hasty) == StageKind.ORDERS


def test_a_week_that_waits_only_for_volunteers_ends_by_itself_when_their_time_is_up(hasty, travel):
    submit_all(hasty)
    appointments.dismiss(hasty.seat("webmaster"), hasty.seat("enemy").posts[0].pk)
    assert look(hasty) == look(hasty) == StageKind.BATTLES
    travel(last_call(hasty.dossier()))
    assert not early_resolution.stirred_campaigns().exists()
    travel(timedelta(seconds=1))
    assert look(hasty) == StageKind.ORDERS
    look(hasty)
    assert not early_resolution.stirred_campaigns().exists()


def test_an_early_end_that_fails_is_tried_again_and_logged_once(hasty, monkeypatch):
    submit_all(hasty)
    with monkeypatch.context() as broken:
        broken.setattr(resolution, "open_week", lambda *_: 1 / 0)
        assert look(hasty) == look(hasty) == StageKind.ORDERS
    assert look(hasty) == StageKind.BATTLES
    assert sum("so it ends early" in line for line in log(hasty)) == 1
