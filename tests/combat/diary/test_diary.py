from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from accounts.models import User
from campaign.roster import appointments
from combat.battles import picking
from combat.diary.availability import is_free
from combat.models import Diary
from tests.combat.arranging import FRIDAY, SATURDAY, agree, live_in, press
from tests.forms import fields_of, inputs_of
from tests.war import SUNDAY_NIGHT, TUESDAY_NIGHT

DIARY, RENEW = "/diary/", "/diary/renew/"
BATTLE = "A Small War: Battle of Altdorf (D4)"


def feed_url(who):
    diary = Diary.objects.get_or_create(user=User.objects.get(username=who))[0]
    return reverse("diary:feed", args=[diary.feed_key])


def events(war, who):
    response = war.client(None).get(feed_url(who))
    assert response["Content-Type"].startswith("text/calendar")
    return {str(e["summary"]): e for e in Calendar.from_ical(response.content).walk("VEVENT")}


def ticked(page):
    return [int(each["value"]) for each in inputs_of(page) if "checked" in each]


def test_hours_are_saved_with_their_zone_and_a_new_profile_zone_does_not_shift_them(war):
    client = war.client("co")
    client.post(DIARY, {"zone": "Europe/Berlin", "hours": [167, 0, 0]})
    live_in("Asia/Tokyo", "co")
    page = client.get(DIARY).text
    assert (ticked(page), Diary.objects.get().zone) == ([0, 167], "Europe/Berlin")
    assert "your profile says Asia/Tokyo" in page


def test_the_shortcuts_need_no_script(war):
    client, form = war.client("co"), {"zone": "UTC", "hours": [0]}
    assert len(ticked(client.post(DIARY, form | {"preset": "evenings"}, follow=True).text)) == 21
    assert ticked(client.post(DIARY, form | {"preset": "none"}, follow=True).text) == []


def test_a_rejected_week_keeps_its_marks(war):
    for junk in ({"zone": ""}, {"zone": "Mars"}, {"zone": "UTC", "hours": [5, 168, "x"]}):
        page = war.client("co").post(DIARY, {"hours": [5]} | junk).text
        assert (ticked(page), "errorlist" in page, Diary.objects.get().hours) == ([5], True, [])


@pytest.mark.parametrize(
    ("zone", "hours", "start", "free"),
    [
        ("Europe/Berlin", [140, 141], "2027-03-27T19:00Z", True),
        ("Europe/Berlin", [140, 141], "2027-04-03T19:00Z", False),
        ("Europe/Berlin", [140, 141], "2027-04-03T18:00Z", True),
        ("Europe/Berlin", [140, 141], "2027-04-03T18:31Z", False),
        ("Europe/Berlin", [145, 147], "2027-03-28T00:30Z", True),
        ("Asia/Kolkata", [140, 141], "2027-01-09T15:00Z", True),
        ("Asia/Kolkata", [140, 141], "2027-01-09T14:00Z", False),
        ("UTC", [167, 0], "2027-01-10T23:00Z", True),
    ],
)
def test_free_hours_follow_the_wall_clock_and_must_cover_the_battle(zone, hours, start, free):
    diary, length = Diary(zone=zone, hours=hours), timedelta(minutes=90)
    assert is_free(diary, datetime.fromisoformat(start), length) is free


def test_the_diary_needs_a_sign_in_and_the_feed_only_its_key(war):
    visitor = war.client(None)
    for response in (visitor.get(DIARY), visitor.post(DIARY), visitor.post(RENEW)):
        assert response.url.startswith(reverse("accounts:sign-in"))
    assert war.client("co").get(RENEW).status_code == 405
    assert events(war, "stranger") == {}
    assert visitor.get("/diary/wrong.ics").status_code == 404
    User.objects.filter(username="co").update(is_active=False)
    assert visitor.get(feed_url("co")).status_code == 404


def test_renewing_the_address_retires_the_old_one_once(war):
    client, old = war.client("co"), feed_url("co")
    assert old in client.get(DIARY).text
    form = fields_of(client.get(DIARY).text) | {"key": Diary.objects.get().feed_key}
    client.post(RENEW, form)
    new = feed_url("co")
    client.post(RENEW, form)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


def test_the_feed_has_the_deadline_and_forecasts_the_next_under_the_same_id(war):
    before = events(war, "player")
    assert [event["dtstart"].dt for event in before.values()] == [TUESDAY_NIGHT, SUNDAY_NIGHT]
    war.to_battle()
    after, title = events(war, "player"), "A Small War: turn 1 reports due"
    assert after[title]["uid"] == before[title]["uid"]
    assert (before[title]["status"], after[title]["status"]) == ("TENTATIVE", "CONFIRMED")
    next_orders = after["A Small War: turn 2 orders due"]
    assert next_orders["dtstart"].dt == datetime(2027, 1, 13, 6, tzinfo=UTC)


def test_a_battle_keeps_its_id_when_it_is_moved_or_canceled(war):
    war.to_battle()
    assert BATTLE not in events(war, "co")
    agree(war)
    first = events(war, "co")[BATTLE]
    agree(war, FRIDAY)
    moved = events(war, "co")[BATTLE]
    for who in ("co", "enemy"):
        picking.waive(war.dossier(who), waives=True)
    off = events(war, "co")[f"{BATTLE}, canceled"]
    assert (first["dtstart"].dt, moved["dtend"].dt) == (SATURDAY, FRIDAY + timedelta(minutes=90))
    assert (first["uid"], first["uid"], off["status"]) == (moved["uid"], off["uid"], "CANCELLED")
    assert first["sequence"] < moved["sequence"] < off["sequence"]


def test_a_battle_that_was_played_stays_in_the_feed_after_the_turn(war):
    war.to_battle()
    agree(war)
    war.pass_deadline()
    assert events(war, "co")[BATTLE]["status"] == "CONFIRMED"


def test_the_feed_has_only_ones_own_battles_and_never_the_server(war):
    war.to_battle()
    agree(war)
    press(war, "co", "venue", server="tanks.example")
    assert BATTLE not in events(war, "player")
    press(war, "player", "sit", seat="Reserve")
    event = events(war, "player")[BATTLE]
    assert "Your seat: Reserve" in event["description"]
    assert "tanks.example" not in str(dict(event))
    appointments.dismiss(war.seat("webmaster"), war.seat("player").posts[0].pk)
    assert events(war, "player") == {}
