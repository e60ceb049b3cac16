"""The conduct page, and warning and dropping from it (W6)."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaign.models import ConductMark, Decision, LogEntry, Role
from campaign.roster import appointments
from notices.models import Notice
from tests.war import War


def act(war, action, whom, reason="Late again", who="webmaster"):
    url = war.url(f"umpire:{action}", User.objects.get(username=whom).pk)
    return war.client(who).post(url, {"reason": reason}, follow=True)


def listed(war, who="webmaster"):
    return re.findall(r"<h2>(.*?)</h2>", war.text(who, "umpire:conduct"))


def logged_and_told(whom, words):
    told = Notice.objects.filter(user__username=whom, text__contains=words)
    return LogEntry.objects.filter(text__contains=words).count(), told.count()


def test_a_webmaster_reads_every_record_worst_first_and_a_member_only_their_own(war):
    act(war, "warn", "enemy-ally")
    war.submit("tanks")
    war.to_battle()
    war.report("co", None)
    war.pass_deadline()
    assert listed(war) == ["enemy-ally", "enemy", "ally", "co", "deputy", "player", "xo"]
    assert listed(war, "enemy") == ["enemy"]
    own = war.text("enemy", "umpire:conduct")
    assert "Missed a report:</b> Battle of Altdorf (D4)" in own
    assert "Late again" not in own
    assert "/warn/" not in own
    assert war.url("umpire:conduct") in war.text("enemy", "campaign:roster")


def test_a_warning_is_marked_logged_and_told_once_however_often_it_is_clicked(war):
    for _ in range(2):
        assert "co has been warned." in act(war, "warn", "co").text
    assert ConductMark.objects.filter(kind="warned").count() == 1
    assert Decision.objects.filter(act="warn").count() == 1
    assert logged_and_told("co", "Reason: Late again") == (1, 1)
    assert "Was warned:</b> Late again" in war.text("co", "umpire:conduct")


def test_a_second_warning_for_another_reason_is_a_decision_of_its_own(war):
    for reason in ("Late again", "Rude", "Rude"):
        act(war, "warn", "co", reason)
    assert sorted(Decision.objects.filter(act="warn").values_list("reason", flat=True)) == [
        "Late again",
        "Rude",
    ]


def test_a_drop_is_offered_only_after_a_warning_and_says_what_has_happened_since(war):
    assert "/drop/" not in war.text("webmaster", "umpire:conduct")
    assert "a warning comes first" in act(war, "drop", "co").text
    assert war.seat("co").posts
    war.pass_deadline()
    assert "No lapse has been recorded since" in act(war, "warn", "co").text
    war.pass_deadline()
    war.pass_deadline()
    page = war.text("webmaster", "umpire:conduct")
    assert "1 lapse has been recorded since the warning in turn 1" in page
    assert page.count("/drop/") == 1


def test_a_drop_ends_every_post_on_the_side_once_and_keeps_the_record(war):
    user = war.seat("co").user
    appointments.appoint(war.seat("webmaster"), user, Role.DEPUTY, formation=war.formation("tanks"))
    act(war, "warn", "co")
    for _ in range(2):
        assert "co has been dropped." in act(war, "drop", "co", "Gone quiet").text
    assert war.seat("co").posts == []
    assert Decision.objects.filter(act="drop").count() == 1
    assert logged_and_told("co", "Reason: Gone quiet") == (1, 1)
    assert Notice.objects.get(text__contains="Gone quiet").url == "/"
    assert listed(war)[-1] == "co"
    assert "no warning was given" in act(war, "warn", "co", "Still quiet").text


def test_a_dropped_player_who_is_also_a_webmaster_stays_one(war):
    appointments.appoint(war.seat("webmaster"), war.seat("co").user, Role.WEBMASTER)
    act(war, "warn", "co")
    act(war, "drop", "co")
    assert [post.role for post in war.seat("co").posts] == ["webmaster"]


def test_a_warning_needs_a_reason_and_someone_in_the_campaign(war):
    for reason in ("  ", "x" * 1001, "a\0b"):
        assert "Give a reason" in act(war, "warn", "co", reason).text
    assert act(war, "warn", "stranger").status_code == 404
    assert not ConductMark.objects.exists()


@pytest.mark.parametrize("action", ["warn", "drop"])
def test_only_a_webmaster_warns_or_drops(war, action):
    assert act(war, action, "enemy", who="co").status_code == 403


def test_a_spectator_of_a_public_campaign_reads_no_record(db, travel):
    war = War(travel, public=True, cast={})
    assert war.client(None).get(war.url("umpire:conduct")).status_code == 302
    assert war.client("stranger").get(war.url("umpire:conduct")).status_code == 403


def test_the_page_makes_as_many_queries_after_two_turns_as_after_one(war):
    client, counts = war.client("webmaster"), []
    for _ in range(2):
        war.pass_deadline()
        war.pass_deadline()
        with CaptureQueriesContext(connection) as queries:
            client.get(war.url("umpire:conduct"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
