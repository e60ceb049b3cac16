"""Short ways to press the buttons of a battle's schedule page."""

from datetime import UTC, datetime
from html import unescape

from django.contrib.messages import get_messages

from accounts.models import User
from combat.models import Diary
from combat.scheduling import arrangements
from notices.models import Notice

FRIDAY = datetime(2027, 1, 8, 19, tzinfo=UTC)
SATURDAY = datetime(2027, 1, 9, 19, tzinfo=UTC)


def press(war, who, action, **data):
    """The answer, or the page if it comes back, or None if it is forbidden."""
    if "words" in data:
        data[f"{action}-words"] = data.pop("words")
    response = war.client(who).post(_url(war), {"do": action, **data})
    if response.status_code == 302:
        return " ".join(map(str, get_messages(response.wsgi_request)))
    assert response.status_code in (200, 403)
    return unescape(response.text) if response.status_code == 200 else None


def look(war, who):
    return unescape(war.client(who).get(_url(war)).text)


def offer(war, who, *times):
    arrangements.propose(war.dossier(who), times)


def agree(war, time=SATURDAY):
    offer(war, "co", time)
    arrangements.accept(war.dossier("enemy"), time)


def live_in(zone, *people):
    User.objects.filter(username__in=people).update(time_zone=zone)


def mark(who, zone, day, hours):
    marked = [day * 24 + hour for hour in hours]
    return Diary.objects.create(user=User.objects.get(username=who), zone=zone, hours=marked)


def told(who, words):
    return Notice.objects.filter(user__username=who, text__contains=words).count()


def _url(war):
    return war.url("combat:schedule", war.stage.battles_stage_id or war.stage.parent_id, "D4")
