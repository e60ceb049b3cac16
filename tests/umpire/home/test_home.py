from datetime import timedelta

import pytest

from accounts.models import User
from campaign.roster import appointments
from combat.dossiers import dossiers_of
from tests.war import SCENARIO, SUNDAY_NIGHT, TUESDAY_NIGHT, War
from umpire.home.duties import duties_of


def duties(war, who):
    seat = war.seat(who)
    return [(duty.urgency, duty.text) for duty in duties_of(seat, dossiers_of(seat, war.stage))]


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("", "Tue, Jan 5, midnight CST"),
        ("Europe/Berlin", "Wed, Jan 6, 07:00 CET"),
        ("America/Los_Angeles", "Tue, Jan 5, 22:00 PST"),
    ],
)
def test_the_deadline_is_in_my_zone_or_else_the_campaigns(war, zone, shown):
    User.objects.filter(username="co").update(time_zone=zone)
    for page in (war.client("co").get("/").text, war.text("co", "campaign:map")):
        assert shown in page
        assert "1 day 12 hours left" in page


@pytest.mark.parametrize(
    ("left", "shown"),
    [(3599, "59 minutes left"), (59, "under a minute left"), (86400, "1 day left"), (0, "passed")],
)
def test_the_time_left_is_rounded_down(war, left, shown):
    war.travel(TUESDAY_NIGHT - timedelta(seconds=left))
    assert f"<span>{shown}</span>" in war.client("co").get("/").text


def test_a_co_is_asked_for_orders_then_to_submit_and_then_for_nothing(war):
    assert duties(war, "co") == [("due", "Give orders to The Guards")]
    war.draft("guards", g1="dig")
    assert duties(war, "co") == [("due", "Submit your draft for The Guards")]
    war.submit("guards")
    assert duties(war, "co") == [("done", "The orders for The Guards are in")]


def test_several_formations_make_one_duty_that_leads_to_one_page(war):
    tanks = war.formation("tanks")
    appointments.appoint(war.seat("webmaster"), war.seat("co").user, "deputy", formation=tanks)
    (duty,) = duties_of(war.seat("co"), [])
    assert (duty.text, duty.url) == ("Give orders to your 2 formations", war.url("orders:all"))
    war.submit("tanks")
    assert [text for _, text in duties(war, "co")] == [
        "Give orders to The Guards",
        "The orders for The Tanks are in",
    ]


def test_the_xo_takes_over_in_an_absence_and_the_co_is_told(war):
    assert [urgency for urgency, _ in duties(war, "xo")] == ["optional"]
    appointments.record_absence(war.seat("xo"), war.formation("guards"), absent=True)
    assert duties(war, "xo") == [("due", "Give orders to The Guards")]
    assert "You are recorded as absent" in war.client("co").get("/").text


def test_a_surprised_commander_is_told_why_there_is_nothing_to_do(db, travel):
    war = War(travel, SCENARIO | {"surprised": "blue"})
    ((urgency, text),) = duties(war, "enemy")
    assert (urgency, "surprise" in text) == ("done", True)


def test_a_battle_is_a_duty_of_those_in_it_until_the_reports_agree(war):
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    title = "Battle of Altdorf (D4)"
    assert duties(war, "co") == [("due", f"{title}: find a time, then fight it")]
    assert [urgency for urgency, _ in duties(war, "ally")] == ["optional"]
    assert duties(war, "player") == [("optional", f"{title}: your side needs players")]
    war.report("co", "red")
    assert duties(war, "enemy") == [("due", f"{title}: confirm or answer the enemy's report")]
    war.report("enemy", "blue")
    assert duties(war, "co") == [("due", f"{title}: the reports differ")]
    war.report("enemy", "red")
    assert duties(war, "co") == [("done", f"{title}: your side has reported")]


def test_a_webmaster_is_told_of_vacant_formations(db, travel):
    assert duties(War(travel, cast={}), "webmaster") == [
        ("optional", "The computer commands 4 of the 4 formations")
    ]


def test_home_lists_my_campaigns_soonest_first_and_of_the_rest_only_the_public(war, travel):
    sooner = War(travel, SCENARIO | {"title": "Sooner"})
    war.pass_deadline()
    War(travel, SCENARIO | {"title": "Open to all"}, public=True, cast={})
    War(travel, SCENARIO | {"title": "Closed"}, cast={})
    page = sooner.client("co").get("/").text
    assert page.index("Sooner") < page.index("A Small War") < page.index("Open to all")
    assert "Closed" not in page
    assert "A Small War" not in war.client(None).get("/").text


def test_a_players_home_page_leads_with_their_next_battle_and_no_one_elses_does(war):
    war.to_battle()
    war.give_a_mission()
    row, player = war.dossier().row, war.seat("player").user
    row.agreed_at, row.server, row.voice = SUNDAY_NIGHT - timedelta(hours=4), "sb.example", "Room 3"
    row.save()
    row.sign_ups.create(user=player, side="red", seat="2nd platoon")
    User.objects.filter(pk=player.pk).update(time_zone="Europe/Berlin")

    lead = war.client("player").get("/").text.partition("What you have to do")[0]
    for fact in ("Mon, Jan 11, 03:00 CET", "2nd platoon", "battle.sce", "sb.example", "Room 3"):
        assert fact in lead
    assert all("sb.example" not in war.client(who).get("/").text for who in ("ally", "webmaster"))
    war.report("co", None)
    assert "Your next battle" not in war.client("player").get("/").text


def test_a_co_is_told_of_an_absence_even_if_it_has_ended(war):
    for absent in (True, False):
        appointments.record_absence(war.seat("xo"), war.formation("guards"), absent=absent)
    assert "xo recorded that you are absent" in war.client("co").get("/").text


def test_the_map_and_the_fragment_for_the_plans_list_the_same_duties(war):
    fragment = war.text("co", "umpire:duties")
    assert "Give orders to The Guards" in fragment
    assert fragment in war.text("co", "campaign:stage", war.stage.pk)
