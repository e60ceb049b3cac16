"""Mentions, and times in each reader's zone."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from accounts import discord as sign_in
from accounts.models import User
from campaign import times
from campaign.roster import appointments
from notices.discord import timestamps
from notices.discord.payloads import content
from notices.models import MentionSetting, Message, Notice
from tests.notices.stand_ins import HOOKS, connect, deliver
from umpire.notifications.reminders import remind
from wargame.rulebook.sides import Side

pytestmark = pytest.mark.usefixtures("quick_pictures")

PEOPLE = ("co", "xo", "ally", "player", "enemy", "enemy-ally", "webmaster")
IDS = {name: str(8 * 10**17 + number) for number, name in enumerate(PEOPLE)}


@pytest.fixture
def war(war, discord):
    connect(war, *HOOKS)
    deliver()
    discord.taken.clear()
    for user in User.objects.filter(username__in=IDS):
        MentionSetting.objects.create(user=user, discord_id=IDS[user.username], wanted=True)
    return war


def pinged(discord, channel, words):
    """By the one post with these words. A ping needs both the mention and its permission."""
    [post] = (each.payload for each in discord.posts(channel) if words in each.payload["content"])
    assert post["allowed_mentions"]["parse"] == []
    allowed = post["allowed_mentions"].get("users", [])
    assert re.findall(r"<@(\d+)>", post["content"]) == allowed
    return {name for name in IDS if IDS[name] in allowed}


def call(war, *names, words="Act"):
    users = User.objects.filter(username__in=names)
    war.seat(None).tell([], words, "/", discord=[*Side, None], mention=users)


def choose(war, who, **fields):
    return war.client(who).post(reverse("notices:mentions"), fields, follow=True).text


def test_a_post_has_discords_timestamp_while_the_inbox_and_the_log_have_words(war, discord):
    war.to_battle()
    deliver()
    seconds = int(war.stage.deadline.timestamp())
    assert f"Reports close on <t:{seconds}:F> (<t:{seconds}:R>)." in discord.texts("public")[0]
    told = Notice.objects.get(user__username="co", text__contains="Reports close").text
    assert re.search(r"close on \w{3}, \w{3} \d+, ", told)


def test_several_times_have_no_countdown_and_a_user_cannot_type_one(war, discord):
    at, typed = war.stage.deadline, "<t:1:F> \x025\x03"
    call(war, words=lambda: f"{times.moment(at)} or {times.moment(at)}. {typed}")
    deliver()
    stamp = f"<t:{int(at.timestamp())}:F>"
    assert discord.texts("red")[0].split("\n")[1] == rf"{stamp} or {stamp}. \<t:1:F\> 5"


def test_a_long_post_keeps_its_mentions_and_no_half_of_a_timestamp(war):
    ids = [str(10**19 + number) for number in range(50)]
    for length in range(700, 770, 3):
        text = timestamps.written(lambda: f"{'a' * length} {times.moment(war.stage.deadline)}")  # noqa: B023
        cut = content(Message(about="War", text=f"{text} {'b' * 99}", url="/"), [], ids)
        assert (len(cut) <= 2000, cut.count("<@"), cut.count("<")) == (True, 50, cut.count(">"))


def test_each_is_mentioned_only_in_their_own_channel_and_users_text_pings_no_one(war, discord):
    call(war, "co", "enemy", "webmaster", words=f"Act <@{IDS['xo']}> @everyone")
    deliver()
    assert [pinged(discord, each, "Act") for each in HOOKS] == [{"co"}, {"enemy"}, {"webmaster"}]


def test_a_battle_calls_its_people_and_a_report_those_who_must_answer(war, discord):
    war.to_battle()
    deliver()
    assert pinged(discord, "red", "were carried out") == set()
    assert {"co"} <= pinged(discord, "red", "find a time") <= {"co", "xo"}
    war.report("co", "red")
    deliver()
    assert pinged(discord, "blue", "Confirm the report") == {"enemy"}
    war.report("enemy", "red")
    war.pass_deadline()
    deliver()
    assert pinged(discord, "blue", "orders are due") == {"enemy", "enemy-ally"}
    assert pinged(discord, "red", "agrees with") == set()
    assert pinged(discord, "public", "orders are due") == set()


def test_a_reminder_mentions_only_those_who_still_owe_when_it_is_sent(war, discord):
    war.travel(war.stage.deadline - timedelta(hours=2))
    remind(war.campaign.pk)
    war.submit("guards")
    deliver()
    assert pinged(discord, "red", f"is <t:{int(war.stage.deadline.timestamp())}:F>") == {"ally"}
    assert pinged(discord, "blue", "not in yet") == {"enemy", "enemy-ally"}


def test_no_one_is_mentioned_who_has_since_declined_or_left(war, discord):
    call(war, "co", "xo", "ally")
    assert "will not be mentioned" in choose(war, "xo", discord_id=IDS["xo"])
    appointments.dismiss(war.seat("webmaster"), war.seat("ally").posts[0].pk)
    deliver()
    assert pinged(discord, "red", "Act") == {"co"}


@pytest.mark.parametrize("typed", [" {} ", "<@{}>", "<@!{}>", "https://discord.com/users/{}"])
def test_an_id_is_taken_as_people_copy_it(war, discord, monkeypatch, typed):
    monkeypatch.setattr(sign_in, "is_installed", lambda: False)
    MentionSetting.objects.all().delete()
    assert "will be mentioned" in choose(war, "co", discord_id=typed.format(IDS["co"]), wanted="on")
    call(war, "co", "xo")
    deliver()
    assert pinged(discord, "red", "Act") == {"co"}


def test_what_is_no_id_is_refused(war):
    for typed in ("hawk#1234", "123", "9" * 20, "٨" * 18, f"<@&{IDS['xo']}>"):
        assert "17 to 20 digits" in choose(war, "co", discord_id=typed, wanted="on")
    assert "Give your ID" in choose(war, "co", wanted="on")
    assert MentionSetting.objects.get(user__username="co").discord_id == IDS["co"]


def test_an_account_linked_for_signing_in_needs_no_typed_id_but_still_a_choice(war, discord):
    MentionSetting.objects.all().delete()
    for name in ("co", "xo"):
        sign_in.link(war.seat(name).user, IDS[name], name)
    assert "will be mentioned" in choose(war, "co", wanted="on")
    call(war, "co", "xo")
    deliver()
    assert pinged(discord, "red", "Act") == {"co"}
