from datetime import UTC, datetime

from accounts.models import User
from campaign import times
from notices.models import Notice

NOON = datetime(2027, 1, 9, 12, tzinfo=UTC)


def test_each_reader_is_told_once_in_their_own_zone_and_the_actor_not_at_all(war):
    Notice.objects.all().delete()
    User.objects.filter(username="xo").update(time_zone="Asia/Tokyo")
    co, xo, player = (war.seat(who).user for who in ("co", "xo", "player"))
    war.seat("co").tell([co, xo, xo, player], lambda: times.moment(NOON), "/")
    assert sorted(Notice.objects.values_list("user__username", "text")) == [
        ("player", "Sat, Jan 9, 06:00 CST"),
        ("xo", "Sat, Jan 9, 21:00 JST"),
    ]


def test_the_inbox_shows_my_own_notices_and_opening_it_reads_them(war):
    client = war.client("xo")
    assert '<span class="count">1' in client.get("/").text
    page = client.get("/inbox/").text
    assert (page.count("You are appointed"), page.count(">New<")) == (1, 1)
    assert 'class="count"' not in client.get("/").text
    assert Notice.objects.filter(read=False, user__username="co").exists()


def test_following_a_notice_reads_it_and_only_its_owner_can(war):
    notice = Notice.objects.get(user__username="xo")
    assert war.client("co").get(f"/inbox/{notice.pk}/").status_code == 404
    assert war.client("xo").get(f"/inbox/{notice.pk}/").url == notice.url
    assert Notice.objects.get(pk=notice.pk).read
