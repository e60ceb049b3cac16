"""Mail addresses, reset links, and the owner's hand on accounts."""

import pytest
from django.utils import timezone

from accounts import discord
from accounts.models import User
from accounts.tickets import LIFE
from api import tokens
from campaign.approvals import acts
from campaign.models import Role
from campaign.refusal import Refused
from campaign.roster import appointments
from notices.models import Notice
from tests.clients import Client
from tests.recruiting.staff import (
    NEW_PASSWORD,
    PASSWORD,
    letters_to,
    link_in,
    make_webmaster,
    posts,
    set_up_mail,
    user,
)
from tests.war import War

ADDRESS = "kim@example.org"


@pytest.fixture
def kim(db, travel):
    set_up_mail()
    return User.objects.create_user("kim", ADDRESS, "old", email_confirmed=True)


def ask_by_mail(who):
    return Client().post("/accounts/reset/", {"who": who}, follow=True).text


def make_link(war, maker, whom):
    return war.client(maker).post(f"/site/people/{user(whom).pk}/reset-link/")


def manage(war, whom, who="webmaster", **form):
    return war.client(who).post(f"/site/people/{user(whom).pk}/", form, follow=True)


def test_a_new_address_takes_the_password_and_counts_only_once_its_link_is_used(kim, client):
    client.force_login(kim)
    form = {"address": "new@example.org", "password": "wrong"}
    assert "not your password" in client.post("/accounts/address/", form).text
    client.post("/accounts/address/", form | {"password": "old"})
    link = link_in(letters_to("new@example.org")[0])
    Client().get(link)
    assert user("kim").mail_address == ADDRESS
    assert [Client().post(link).status_code for _ in range(2)] == [302, 404]
    assert user("kim").mail_address == "new@example.org"
    assert "address became new@example.org" in letters_to(ADDRESS)[0]


def test_confirmations_flood_no_address_and_expire(kim, client, travel):
    client.force_login(kim)
    form = {"address": "new@example.org", "password": "old"}
    answers = [client.post("/accounts/address/", form, follow=True).text for _ in range(4)]
    assert ["Too much mail" in answer for answer in answers] == [False] * 3 + [True]
    travel(timezone.now() + LIFE)
    links = map(link_in, letters_to("new@example.org"))
    assert [Client().post(link).status_code for link in links] == [404] * 3


def test_a_mailed_link_resets_the_password_once_and_signs_out_everywhere_else(kim, client):
    client.force_login(kim)
    ask_by_mail("KIM")
    ask_by_mail(ADDRESS.upper())
    first, second = map(link_in, letters_to(ADDRESS))
    assert "you are signed in" in Client().post(first, NEW_PASSWORD, follow=True).text
    assert user("kim").check_password(PASSWORD)
    assert client.get("/accounts/profile/").status_code == 302
    assert [Client().get(link).status_code for link in (first, second)] == [404, 404]


def test_a_reset_ends_the_tokens_and_the_discord_link_of_that_account_alone(kim):
    own, others = (tokens.make(each, "Bot", read_only=True) for each in (kim, user("lee")))
    discord.link(kim, "42", "intruder")
    ask_by_mail("kim")
    Client().post(link_in(letters_to(ADDRESS)[0]), NEW_PASSWORD)
    assert (tokens.use(own), tokens.use(others).user.username) == (None, "lee")
    assert not discord.links().exists()
    assert "revoked the account’s API tokens" in " ".join(letters_to(ADDRESS))


@pytest.mark.parametrize("how", ["expired", "address removed", "password changed"])
def test_a_mailed_link_stops_working(kim, client, travel, how):
    client.force_login(kim)
    ask_by_mail("kim")
    if how == "expired":
        travel(timezone.now() + LIFE)
    elif how == "address removed":
        client.post("/accounts/address/", {"remove": ""})
    else:
        client.post("/accounts/password/", NEW_PASSWORD | {"old_password": "old"})
    assert Client().get(link_in(letters_to(ADDRESS)[0])).status_code == 404


@pytest.mark.parametrize(
    "state", [{"email_confirmed": False}, {"is_active": False}, {"unclaimed": True}]
)
def test_no_link_is_mailed_to_an_account_that_is_not_reachable_and_no_one_can_tell(kim, state):
    User.objects.update(**state)
    assert "a link is on its way" in ask_by_mail("kim")
    assert letters_to(ADDRESS) == []


def test_asking_again_and_again_floods_no_one(kim):
    answers = [ask_by_mail("kim") for _ in range(31)]
    assert len(letters_to(ADDRESS)) == 3
    assert ["Too much mail" in answer for answer in answers[-2:]] == [False, True]


def test_a_copied_link_works_once_is_logged_and_told_and_bars_its_maker_from_the_enemy(war):
    make_webmaster(war, "umpire")
    link = link_in(make_link(war, "umpire", "enemy").text)
    assert "umpire made a link to reset the password of enemy" in war.text("co", "campaign:log")
    assert Notice.objects.filter(user__username="enemy", text__contains="made a link").exists()
    assert [Client().post(link, NEW_PASSWORD).status_code for _ in range(2)] == [302, 404]
    assert user("enemy").check_password(PASSWORD)
    assert "was reset by umpire’s link" in war.client("enemy").get("/accounts/profile/").text
    with pytest.raises(Refused, match="has seen the other side"):
        appointments.appoint(war.seat("webmaster"), user("umpire"), Role.PLAYER, side="red")


def test_who_may_make_a_link_for_whom(war, travel):
    for who in ("co", "umpire"):
        make_webmaster(war, who)
    War(travel, cast={"ally": (Role.CO, "armor")})
    everyone = ["webmaster", "umpire", "co", "xo", "ally", "enemy", "stranger"]

    def within_reach(maker):
        return {who for who in everyone if "Reset link" in make_link(war, maker, who).text}

    assert within_reach("webmaster") == set(everyone) - {"webmaster"}
    assert within_reach("umpire") == {"xo", "enemy"}
    assert within_reach("co") == {"xo"}
    assert within_reach("xo") == set()
    appointments.appoint(war.seat("webmaster"), user("webmaster"), Role.PLAYER, side="red")
    assert within_reach("webmaster") == {"co", "xo", "ally", "stranger"}
    war.campaign.applications.create(user=user("stranger"), role=Role.PLAYER, side="blue")
    assert "Reset link" not in make_link(war, "webmaster", "stranger").text


def test_a_link_dies_when_its_maker_joins_the_other_side(war):
    link = link_in(make_link(war, "webmaster", "enemy").text)
    appointments.appoint(war.seat("webmaster"), user("webmaster"), Role.PLAYER, side="red")
    assert Client().post(link, NEW_PASSWORD).status_code == 404


def test_only_the_owner_sees_the_sites_people_and_no_names_from_archives(war):
    make_webmaster(war, "co")
    User.objects.create(username="enemy-ghost", unclaimed=True)
    page = war.client("webmaster").get("/site/people/", {"q": "ENEMY\0"}).text
    assert ("enemy-ally" in page, "ghost" in page, "stranger" in page) == (True, False, False)
    assert war.client("co").get("/site/people/").status_code == 403
    assert manage(war, "xo", "co", do="deactivate", reason="Mine").status_code == 403


def test_the_owner_says_who_may_start_campaigns(war):
    make_webmaster(war, "co")
    for who, choice, status in [("stranger", True, 200), ("co", False, 403), ("co", "", 200)]:
        manage(war, who, do="starting", starts_campaigns=choice)
        assert war.client(who).get("/campaigns/new/").status_code == status


def test_a_deactivated_user_is_signed_out_and_relieved_until_reactivated(war):
    client = war.client("enemy")
    manage(war, "enemy", do="deactivate", reason="Abuse")
    assert (client.get("/accounts/profile/").status_code, posts(war, "enemy")) == (302, [])
    assert "reactivated the account" in manage(war, "enemy", do="reactivate").text
    assert war.client("enemy").get("/accounts/profile/").status_code == 200
    manage(war, "webmaster", do="deactivate", reason="Oops")
    assert user("webmaster").is_active


def test_an_owner_who_plays_does_not_deactivate_the_enemy(war):
    appointments.appoint(war.seat("webmaster"), user("webmaster"), Role.PLAYER, side="red")
    assert "must first be relieved" in manage(war, "enemy", do="deactivate", reason="Ha").text
    assert (user("enemy").is_active, acts.waiting(war.campaign)) == (True, [])
