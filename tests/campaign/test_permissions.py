import pytest

from campaign import clock
from campaign.models import Post, Role
from campaign.permissions import seat_at_a_glance
from tests.war import CAST
from wargame.rulebook.sides import Side


def answers(seat, formations):
    return [
        (seat.posts, seat.side, seat.formations, seat.may_view(), seat.may_umpire()),
        [(seat.may_draft(f), seat.may_submit(f), seat.in_command(f)) for f in formations],
        [seat.holder(role, f) for role in Role for f in formations],
        (seat.commanded, [seat.is_on(s, post.user_id) for s in Side for post in seat.every_post]),
        (seat.roster, list(seat.every_post)),
    ]


@pytest.mark.parametrize("co", ["present", "absent", "gone"])
def test_a_seat_at_a_glance_answers_as_one_with_the_whole_roster(war, co):
    changes = {"absent": co == "absent", "ended_at": clock.now() if co == "gone" else None}
    Post.objects.filter(user__username="co").update(**changes)
    formations = list(war.campaign.formations.all())
    for who in (*CAST, "webmaster", "stranger", None):
        whole = war.seat(who)
        glance = seat_at_a_glance(whole.user, whole.campaign)
        assert answers(glance, formations) == answers(whole, formations), who
        assert glance.commanded == {each.pk for each in formations if whole.in_command(each)}


def test_an_xo_is_told_what_they_may_do_without_reading_the_roster(war, django_assert_num_queries):
    whole, guards = war.seat("xo"), war.formation("guards")
    with django_assert_num_queries(1):
        seat = seat_at_a_glance(whole.user, whole.campaign)
        assert (seat.may_view(), seat.may_draft(guards)) == (True, True)
        assert not seat.may_submit(guards)
