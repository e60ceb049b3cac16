import pytest

from accounts import limits
from campaign import clock
from campaign.approvals import acts
from recruiting import applications
from recruiting.invitations import LIFE
from recruiting.models import Invitation
from tests.clients import Client
from tests.forms import fields_of
from tests.recruiting.staff import (
    PASSWORD,
    approve,
    letters_to,
    link_in,
    make_webmaster,
    posts,
    relieve,
    set_up_mail,
    user,
)

NEWCOMER = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}


def invite(war, role="", formation="", who="webmaster", **more):
    form = fields_of(war.text(who, "recruiting:invitations"))
    form |= {"role": role, "formation": formation} | more
    return war.client(who).post(war.url("recruiting:invitations"), form, follow=True).text


def use(war, who, link, **form):
    return war.client(who).post(link, form, follow=True)


def test_a_newcomer_signs_up_lands_in_the_post_and_uses_up_the_link(war):
    link, client = link_in(invite(war, "xo", "armor")), Client()
    assert "invites you to be XO of The Armor" in client.get(link).text
    assert "didn’t match" in client.post(link, NEWCOMER | {"password2": "x"}).text
    for _ in range(2):
        landed = client.post(link, NEWCOMER, follow=True)
        assert landed.request["PATH_INFO"] == war.url("umpire:catch-up")
    assert posts(war, "kim") == ["XO of The Armor"]
    assert (use(war, "stranger", link).status_code, posts(war, "stranger")) == (404, [])


def test_an_invitation_to_a_side_is_not_for_the_enemy_and_is_not_spent_by_them(war):
    link = link_in(invite(war, "player", "side:blue"))
    assert "has seen the other side" in use(war, "co", link).text
    use(war, "stranger", link)
    assert posts(war, "stranger") == ["player of West"]


def test_an_invitation_to_a_private_campaign_lets_many_apply_and_shows_them_nothing(war):
    link, client = link_in(invite(war)), Client()
    assert "Apply to join" in client.post(link, NEWCOMER, follow=True).text
    client.post(link, {"role": "player", "formation": "side:red"})
    use(war, "stranger", link, role="xo", formation="armor", note="Weekends")
    assert [each.user.username for each in applications.pending(war.campaign)] == [
        "kim",
        "stranger",
    ]
    assert client.get(war.url("campaign:map")).status_code == 404


@pytest.mark.parametrize("how", ["revoked", "expired", "its maker left", "the war ended"])
def test_a_link_stops_working(war, how):
    make_webmaster(war, "umpire")
    link = link_in(invite(war, "player", "guards", who="umpire"))
    assert Client().get(link).status_code == 200
    if how == "revoked":
        use(war, "webmaster", war.url("recruiting:revoke", Invitation.objects.get().pk))
    elif how == "expired":
        war.travel(clock.now() + LIFE)
    elif how == "its maker left":
        relieve(war, "umpire")
    else:
        war.campaign.stages.update(kind="over")
    assert (use(war, "stranger", link).status_code, posts(war, "stranger")) == (404, [])


def test_an_invitation_goes_by_mail_once_however_often_it_is_clicked(war):
    assert "sends no mail" in invite(war, "xo", "armor", address="kim@example.org")
    set_up_mail()
    for _ in range(2):
        invite(war, "xo", "armor", address="kim@example.org", after=0)
    (letter,) = letters_to("kim@example.org")
    assert link_in(letter) == Invitation.objects.get().get_absolute_url()
    assert "kim@example.org" not in war.text("co", "campaign:log")


def test_invitations_flood_no_address_and_no_one_mails_them_without_end(war):
    set_up_mail()
    answers = [invite(war, address=f"{name}@example.org") for name in ("kim", "KIM", "kim", "Kim")]
    assert ["too many invitations" in answer for answer in answers] == [False] * 3 + [True]
    for _ in range(limits.LETTERS_FROM.most):
        limits.LETTERS_FROM.allows(user("webmaster").pk)
    assert "too much mail" in invite(war, address="lee@example.org")
    assert Invitation.objects.count() == 3


def test_a_link_to_a_post_that_has_been_filled_relieves_no_one(war):
    assert "Relieve them first" in invite(war, "co", "armor")
    first, second = (link_in(invite(war, "xo", "armor")) for _ in range(2))
    use(war, "stranger", first)
    assert "You have applied" in use(war, user("late").username, second).text
    assert (posts(war, "stranger"), posts(war, "late")) == (["XO of The Armor"], [])


def test_a_playing_webmasters_link_to_an_enemy_post_is_no_way_round_approval(war):
    make_webmaster(war, "co")
    invite(war, "xo", "armor", who="co")
    assert not Invitation.objects.exists()
    approve(war)
    use(war, "stranger", link_in(war.text("co", "recruiting:invitations")))
    (application,) = applications.pending(war.campaign)
    use(war, "co", war.url("recruiting:accept", application.pk), role="xo", formation="armor")
    assert posts(war, "stranger") == []
    approve(war)
    assert posts(war, "stranger") == ["XO of The Armor"]


def test_a_playing_webmaster_neither_sees_nor_revokes_anothers_link_to_the_enemy(war):
    make_webmaster(war, "co")
    link = link_in(invite(war, "xo", "armor"))
    assert link not in war.text("co", "recruiting:invitations")
    use(war, "co", war.url("recruiting:revoke", Invitation.objects.get().pk))
    assert (Client().get(link).status_code, len(acts.waiting(war.campaign))) == (200, 1)


def test_a_link_made_while_neutral_is_no_way_in_once_its_maker_has_joined_the_other_side(war):
    to_blue, to_red = link_in(invite(war, "xo", "armor")), link_in(invite(war, "xo", "tanks"))
    use(war, "webmaster", to_red)
    use(war, "stranger", to_blue)
    assert (war.seat("webmaster").side, posts(war, "stranger")) == ("red", [])


def test_guessing_at_links_is_cut_off_for_that_client_for_a_while(war):
    link, client = link_in(invite(war)), Client()
    assert {client.get(f"/join/{guess}/").status_code for guess in range(30)} == {404}
    assert client.get(link).status_code == 429
    assert client.get(link, REMOTE_ADDR="127.0.0.2").status_code == 200
    war.travel(clock.now() + LIFE / 14)
    assert client.get(link).status_code == 200
