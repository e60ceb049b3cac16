"""A page opened earlier undoes nothing newer, and no one loses a post without being asked."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from accounts import discord
from accounts.models import User
from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from recruiting import applications, people
from recruiting.models import Application, Invitation
from tests.accounts.test_discord import profile, round_trip  # noqa: F401
from tests.forms import fields_of
from tests.recruiting.staff import link_in, make_webmaster, posts, relieve, user
from tests.war import MONDAY

WHY = {"reason": "They asked"}
A_PLAYER = {"role": "player", "formation": "guards"}


class Tab:
    """The form that has a certain text, as its page first showed it."""

    def __init__(self, client, url, having):
        self.client, self.url, self.having = client, url, having
        self._read(client.get(url).text)

    def _read(self, page):
        self.page = page
        forms = re.findall(r"<form .*?</form>", page, re.DOTALL)
        self.form = next((form for form in forms if self.having in form), "")

    def send(self, **typed):
        action = re.match(r'<form [^>]*action="([^"]*)"', self.form)
        pressed = re.search(rf'<button[^>]*name="(\w+)" value="([^"]*)">{self.having}', self.form)
        self.typed = typed
        data = fields_of(self.form) | dict([pressed.groups()] if pressed else []) | typed
        self._read(self.client.post(action[1] if action else self.url, data, follow=True).text)
        return self.page

    def insist(self):
        name, value = re.search(r'type="checkbox" name="(\w+)" value="(\w+)"', self.form).groups()
        return self.send(**self.typed | {name: value})


def tab(war, who, having, name, *args):
    return Tab(war.client(who), war.url(name, *args), having)


def appoint(war, who, role, key):
    return appointments.appoint(
        war.seat("webmaster"), user(who), role, formation=war.formation(key)
    )


def apply(war, who, role, key):
    wanted = appointments.opening(war.campaign, role, war.formation(key))
    applications.apply(war.seat(who), wanted, "")
    return Application.objects.last()


def test_an_old_roster_relieves_no_co_appointed_since_until_that_very_one_is_confirmed(war):
    old = tab(war, "webmaster", "Appoint someone", "campaign:roster")
    appoint(war, "xo", Role.CO, "tanks")
    page = old.send(username="stranger", role="co", formation="tanks", **WHY)
    assert "xo became CO of The Tanks after you opened this page" in page
    appoint(war, "deputy", Role.CO, "tanks")
    assert "deputy became CO of The Tanks" in old.insist()
    assert posts(war, "stranger") == []
    old.insist()
    assert posts(war, "stranger") == ["CO of The Tanks"]


def test_the_co_whom_the_page_showed_is_replaced_at_once_whatever_else_changed(war):
    old = tab(war, "webmaster", "Appoint someone", "campaign:roster")
    appoint(war, "player", Role.XO, "tanks")
    old.send(username="stranger", role="co", formation="tanks", **WHY)
    assert (posts(war, "stranger"), posts(war, "ally")) == (["CO of The Tanks"], [])


@pytest.mark.parametrize(
    ("who", "having", "page"),
    [
        ("webmaster", "Record that the CO is absent", ["campaign:roster"]),
        ("xo", "Take over", ["recruiting:take-over", "guards"]),
    ],
)
def test_an_absence_meant_for_one_co_is_not_recorded_of_the_next(war, who, having, page):
    for other in ("enemy", "enemy-ally", "ally"):
        relieve(war, other)
    old = tab(war, who, having, *page)
    new = appoint(war, "stranger", Role.CO, "guards")
    assert "stranger has since become CO of The Guards" in old.send()
    new.refresh_from_db()
    assert not new.absent


def test_a_co_who_opens_a_players_link_keeps_command_unless_they_give_it_up(war):
    war.client("webmaster").post(war.url("recruiting:invitations"), A_PLAYER | {"after": 0})
    link = Tab(war.client("co"), Invitation.objects.get().get_absolute_url(), "Take the post")
    assert "Give up my post as CO of The Guards" in link.form
    assert "would have to give that up" in link.send()
    assert (posts(war, "co"), Invitation.objects.get().used_by) == (["CO of The Guards"], None)
    link.insist()
    assert posts(war, "co") == ["player of The Guards"]


def test_a_link_opened_before_becoming_co_does_not_take_command_away(war):
    war.client("webmaster").post(war.url("recruiting:invitations"), A_PLAYER | {"after": 0})
    link = Tab(war.client("stranger"), Invitation.objects.get().get_absolute_url(), "Take the")
    appoint(war, "stranger", Role.CO, "guards")
    assert "Give up my post as CO of The Guards" in link.send()
    assert posts(war, "stranger") == ["CO of The Guards"]


@pytest.mark.parametrize("who", ["co", "xo", "deputy"])
def test_appointing_someone_below_their_own_post_asks_first_and_tells_them(war, who):
    (held,), page = posts(war, who), tab(war, "webmaster", "Appoint someone", "campaign:roster")
    assert f"{who} would no longer be {held}" in page.send(username=who, **A_PLAYER)
    assert posts(war, who) == [held]
    page.insist()
    assert posts(war, who) == ["player of The Guards"]
    assert f"You are no longer {held}." in war.client(who).get("/inbox/").text


def test_a_promotion_asks_nothing(war):
    page = tab(war, "webmaster", "Appoint someone", "campaign:roster")
    page.send(username="xo", role="co", formation="guards", **WHY)
    assert posts(war, "xo") == ["CO of The Guards"]


def test_a_co_who_applies_to_play_is_warned_and_so_is_whoever_accepts(war):
    applying = tab(war, "co", "Apply", "recruiting:apply")
    assert "You would no longer be CO of The Guards" in applying.send(**A_PLAYER)
    applying.insist()
    accepting = tab(war, "webmaster", "Accept co", "recruiting:applications")
    assert "co would no longer be CO of The Guards" in accepting.send(**A_PLAYER)
    assert posts(war, "co") == ["CO of The Guards"]
    accepting.insist()
    assert posts(war, "co") == ["player of The Guards"]


def test_a_request_to_make_someone_a_player_is_not_approved_once_they_command(war):
    make_webmaster(war, "enemy")
    tab(war, "enemy", "Appoint someone", "campaign:roster").send(username="stranger", **A_PLAYER)
    (request,) = acts.waiting(war.campaign)
    appoint(war, "stranger", Role.CO, "guards")
    with pytest.raises(acts.Refused, match="ends their post as CO of The Guards"):
        acts.approve(war.seat("webmaster"), request.pk)


def test_a_swap_ends_no_third_post(war):
    appoint(war, "player", Role.XO, "tanks")
    xo_of_tanks, co = war.seat("player").posts[1], war.seat("deputy").posts[0]
    page = tab(war, "webmaster", "Swap posts", "campaign:post", xo_of_tanks.pk)
    assert "player is also player of The Guards" in page.send(other=co.pk, **WHY)
    assert posts(war, "player") == ["player of The Guards", "XO of The Tanks"]


@pytest.mark.parametrize(
    ("who", "role", "key", "answer"),
    [
        ("stranger", Role.XO, "tanks", "accepted"),
        ("stranger", Role.PLAYER, "armor", "accepted"),
        ("stranger", Role.WEBMASTER, "tanks", "pending"),
        ("player", Role.DEPUTY, "tanks", "accepted"),
        ("player", Role.DEPUTY, "guards", "pending"),
    ],
)
def test_an_appointment_answers_the_application_that_it_meets(war, who, role, key, answer):
    application = apply(war, who, Role.XO, "tanks")
    war.travel(MONDAY + timedelta(hours=1))
    appoint(war, who, role, key)
    application.refresh_from_db()
    assert application.answer == answer

    Application.objects.update(answer="pending")  # as an earlier release left it
    migration = "recruiting.migrations.0002_close_applications_of_the_appointed"
    import_module(migration).close(apps, None)
    assert Application.objects.get().answer == answer


def test_an_old_page_neither_replaces_nor_withdraws_a_newer_application(war):
    apply(war, "player", Role.XO, "tanks")
    changing = tab(war, "player", "Change your application", "recruiting:apply")
    withdrawing = tab(war, "player", "Withdraw", "recruiting:apply")
    newer = apply(war, "player", Role.CO, "tanks")
    assert "you have since applied to be CO of The Tanks" in withdrawing.send()
    page = changing.send(role="xo", formation="tanks", note="Weekends only")
    assert "you applied to be CO of The Tanks" in page
    assert "Weekends only" in page
    assert applications.pending(war.campaign) == [newer]
    changing.insist()
    assert [each.note for each in applications.pending(war.campaign)] == ["Weekends only"]


def test_an_old_page_does_not_quietly_renew_an_application_that_was_declined(war):
    application = apply(war, "player", Role.XO, "tanks")
    old = tab(war, "player", "Change your application", "recruiting:apply")
    acts.perform(war.seat("webmaster"), applications.Decline(application=application.pk))
    assert "XO of The Tanks was declined" in old.send(role="xo", formation="tanks")
    assert applications.pending(war.campaign) == []


def test_an_old_profile_changes_only_what_was_changed_on_it_and_asks_about_a_clash(war):
    one, other, third = (Tab(war.client("co"), "/accounts/profile/", "Save") for _ in range(3))
    one.send(name="Hawk", time_zone="")
    other.send(time_zone="Asia/Seoul")
    assert "Keep what is saved now: <strong>Hawk" in third.send(name="Dove", time_zone="")
    assert (user("co").name, user("co").time_zone) == ("Hawk", "Asia/Seoul")


def test_an_old_page_does_not_remove_a_newer_address(war):
    co = User.objects.filter(username="co")
    co.update(email="old@example.org", email_confirmed=True)
    old = Tab(war.client("co"), "/accounts/address/", "Remove it")
    co.update(email="new@example.org")
    assert "has since become new@example.org" in old.send()
    assert user("co").mail_address == "new@example.org"
    old.send()
    assert user("co").mail_address == ""


def person(war, having):
    return Tab(war.client("webmaster"), f"/site/people/{user('stranger').pk}/", having)


def test_an_old_page_does_not_take_back_the_right_to_start_campaigns(war):
    untouched, changed = person(war, "Save"), person(war, "Save")
    person(war, "Save").send(starts_campaigns="True")
    untouched.send(starts_campaigns="")
    assert "Keep what is saved now: <strong>Yes" in changed.send(starts_campaigns="False")
    assert user("stranger").starts_campaigns is True


def test_an_old_page_does_not_deactivate_someone_who_has_since_taken_a_post(war):
    old = person(war, "Deactivate stranger")
    appoint(war, "stranger", Role.CO, "tanks")
    assert "changed after you opened this page" in old.send(**WHY)
    assert user("stranger").is_active
    old.insist()
    assert not user("stranger").is_active


def test_an_old_page_does_not_undo_a_later_deactivation(war):
    owner = user("webmaster")
    people.deactivate(owner, user("stranger"), "Away")
    old = person(war, "Reactivate it")
    people.reactivate(owner, user("stranger"))
    people.deactivate(owner, user("stranger"), "Cheating")
    assert "changed after you opened this page" in old.send()
    assert not user("stranger").is_active
    old.insist()
    assert user("stranger").is_active


def discord_setup(war):
    return Tab(war.client("webmaster"), "/accounts/discord/setup/", "Client secret")


@pytest.mark.parametrize(("typed", "then"), [({"secret": "mine"}, ["mine"]), ({"off": ""}, [])])
def test_an_old_page_asks_before_it_replaces_newer_discord_credentials(war, typed, then):
    secrets = discord.credentials().values_list("secret", flat=True)
    discord_setup(war).send(client_id="1", secret="first")
    old = discord_setup(war)
    discord_setup(war).send(secret="renewed")
    assert "After you opened this page, Discord sign-in was set up" in old.send(**typed)
    assert list(secrets.all()) == ["renewed"]
    old.insist()
    assert list(secrets.all()) == then


def test_an_old_profile_neither_unlinks_nor_replaces_a_newer_discord_link(war):
    discord_setup(war).send(client_id="1", secret="hush")
    kim = User.objects.create_user("kim", password="a long passphrase")
    discord.link(kim, "1", "first")
    old = Tab(war.client("kim"), "/accounts/profile/", "Unlink Discord")
    discord.links().delete()
    discord.link(kim, "2", "second")
    assert "you have since linked second" in old.send()
    assert "second is linked already" in round_trip(old.client).text
    assert discord.links().get().uid == "2"


def test_a_reload_asks_before_it_ends_a_reset_link_but_a_double_click_does_not(war):
    url = f"/site/people/{user('co').pk}/reset-link/"
    first, second, reloaded = (Tab(war.client("webmaster"), url, "Make the link") for _ in range(3))
    first.send()
    link = link_in(second.send())
    war.travel(MONDAY + timedelta(minutes=1))
    assert "A new one would end it" in reloaded.send()
    assert war.client(None).get(link).status_code == 200
    assert link_in(reloaded.insist()) != link
