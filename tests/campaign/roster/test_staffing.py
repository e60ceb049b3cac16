"""Swaps and dismissals, and what a webmaster who plays may do to the roster alone."""

import pytest

from campaign.approvals import acts
from campaign.models import LogEntry, Role
from campaign.refusal import Refused
from tests.recruiting.staff import approve, make_webmaster, posts, relieve, user
from tests.war import War

WHY = {"reason": "They asked"}


def post_id(war, who):
    return war.seat(who).posts[0].pk


def send(war, who, name, *args, **form):
    return war.client(who).post(war.url(name, *args), WHY | form, follow=True).text


def appoint(war, who, username, role, formation=""):
    return send(war, who, "campaign:roster", username=username, role=role, formation=formation)


def state(war):
    roster = [(post.user, str(post), post.absent) for post in war.seat(None).roster]
    return roster, war.stage.marks.count()


def test_two_people_of_a_side_swap_posts_once_and_the_reason_is_logged(war):
    one, other = post_id(war, "xo"), post_id(war, "ally")
    for _ in range(2):
        send(war, "webmaster", "campaign:swap", one, other=other)
    assert (posts(war, "xo"), posts(war, "ally")) == (["CO of The Tanks"], ["XO of The Guards"])
    assert LogEntry.objects.filter(text__endswith="xo and ally. Reason: They asked").count() == 1


def test_no_one_swaps_with_the_enemy(war):
    before = state(war)
    page = send(war, "webmaster", "campaign:swap", post_id(war, "co"), other=post_id(war, "enemy"))
    assert ("Choose from the list" in page, state(war)) == (True, before)


@pytest.mark.parametrize("name", ["campaign:swap", "campaign:dismiss"])
def test_a_swap_or_a_dismissal_needs_a_reason(war, name):
    before = state(war)
    page = send(war, "webmaster", name, post_id(war, "co"), other=post_id(war, "xo"), reason=" ")
    assert ("Give a reason" in page, state(war)) == (True, before)


def drop(war, whom):
    war.stage.marks.get_or_create(user=user(whom), kind="warned", subject="Late")
    return lambda: send(war, "co", "umpire:drop", user(whom).pk)


def moves(war, one, other, key):
    """What `co`, who is also a webmaster, might do to two people and their formation."""
    return {
        "appoint": lambda: appoint(war, "co", "stranger", "deputy", key),
        "replace": lambda: appoint(war, "co", "stranger", "co", key),
        "dismiss": lambda: send(war, "co", "campaign:dismiss", post_id(war, one)),
        "swap": lambda: send(
            war, "co", "campaign:swap", post_id(war, one), other=post_id(war, other)
        ),
        "warn": lambda: send(war, "co", "umpire:warn", user(one).pk),
        "drop": drop(war, one),
        "absence": lambda: send(war, "co", "campaign:absence", key, absent="yes"),
    }


@pytest.mark.parametrize(
    "move", ["appoint", "replace", "dismiss", "swap", "warn", "drop", "absence"]
)
def test_a_webmaster_who_plays_staffs_their_own_side_but_the_enemys_only_with_approval(war, move):
    make_webmaster(war, "co")
    on_the_enemy = moves(war, "enemy", "enemy-ally", "armor")[move]
    before = state(war)
    for _ in range(2):
        assert "nothing changes until" in on_the_enemy()
    assert state(war) == before
    approve(war)
    assert state(war) != before

    user("stranger").posts.all().delete()
    on_their_own = moves(war, "ally", "xo", "tanks")[move]
    before = state(war)
    on_their_own()
    assert state(war) != before
    assert acts.waiting(war.campaign) == []


@pytest.mark.parametrize("move", ["remove", "recruit", "invent"])
def test_a_webmaster_who_plays_does_not_choose_who_approves(war, move):
    make_webmaster(war, "co")
    before = state(war)
    if move == "remove":
        send(war, "co", "campaign:dismiss", post_id(war, "webmaster"))
    elif move == "recruit":
        appoint(war, "co", "webmaster", "player", "guards")
    else:
        appoint(war, "co", "stranger", "webmaster")
    assert (state(war), len(acts.waiting(war.campaign))) == (before, 1)


def test_a_lone_webmaster_who_plays_gets_a_second_from_the_enemy_and_not_from_nowhere(war):
    assert "there is none" in appoint(war, "webmaster", "webmaster", "player", "guards")
    appoint(war, "webmaster", "stranger", "webmaster")
    appoint(war, "webmaster", "enemy", "webmaster")
    assert (posts(war, "stranger"), posts(war, "enemy")[1:]) == ([], ["webmaster"])


def test_with_no_enemy_yet_a_lone_webmaster_who_plays_names_one_second(db, travel):
    war = War(travel, cast={"webmaster": (Role.CO, "guards")})
    for name in ("first", "second"):
        appoint(war, "webmaster", user(name).username, "webmaster")
    assert (posts(war, "first"), posts(war, "second")) == (["webmaster"], [])


def test_an_approval_never_relieves_someone_who_took_the_post_after_the_asking(war):
    make_webmaster(war, "co")
    relieve(war, "enemy")
    appoint(war, "co", "stranger", "co", "armor")
    appoint(war, "webmaster", "enemy-ally", "co", "armor")
    with pytest.raises(Refused, match="enemy-ally is CO of The Armor"):
        approve(war)
