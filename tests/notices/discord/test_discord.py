import re

import pytest

from bench.rig.processes import free_port
from campaign.roster import appointments
from notices import outbox
from notices.discord.payloads import content, path_of
from notices.models import Message, Notice, Webhook
from tests.notices.stand_ins import HOOKS, TOKEN, address_of, connect, deliver
from wargame.rulebook.sides import Side

HOOK = f"/api/webhooks/{HOOKS['red']}/{TOKEN}"


@pytest.fixture
def war(war, discord):
    connect(war, "red", "blue")
    deliver()
    discord.calls.clear()
    discord.taken.clear()
    return war


def post(war, *texts, side=Side.RED):
    for text in texts:
        war.seat(None).tell([], text, "/there/", discord=[side])


def heard(discord, channel="red"):
    return [text.split("\n")[1] for text in discord.texts(channel)]


def last_notice(who):
    return Notice.objects.filter(user__username=who).first().text


def test_only_discords_own_addresses_are_webhooks():
    good = ["discord.com", "discordapp.com", "canary.discord.com"]
    assert {path_of(f" https://{host}{HOOK}\n") for host in good} == {HOOK.removeprefix("/api")}
    assert path_of(f"https://discord.com{HOOK}?thread_id={'4' * 18}").endswith("4" * 18)
    hosts = [
        "discord.com.example.org",
        "discord.com@example.org",
        "notdiscord.com",
        "discord.com:8",
    ]
    bad = [f"https://{host}{HOOK}" for host in [*hosts, "example.org/discord.com"]]
    bad += [f"https://discord.com{HOOK}{end}" for end in ("/../../x", "/slack", "?a=b", "#a", "é")]
    assert [url for url in [*bad, f"http://discord.com{HOOK}", ""] if path_of(url)] == []


def test_a_users_text_pings_no_one_and_reads_as_it_was_typed(war, discord):
    post(war, "@everyone <@&12>\n# [a](b) ||c|| **d** `e`")
    deliver()
    [posted] = discord.taken
    assert (posted.path, posted.payload["allowed_mentions"]) == (f"{HOOK}?wait=true", {"parse": []})
    escaped = r"@everyone \<@&12\> \# \[a\](b) \|\|c\|\| \*\*d\*\* \`e\`"
    assert heard(discord) == [escaped.replace("@", "@\u200b")]


@pytest.mark.parametrize(
    ("text", "lines"), [("💥" * 3000, []), ("*" * 3000, []), ("", ["a"] * 999)]
)
def test_a_long_message_is_cut_to_discords_limit_and_keeps_its_link(db, text, lines):
    cut = content(Message(about="War", text=text, url="/there/"), lines)
    assert 1990 < len(cut.encode("utf-16-le")) // 2 <= 2000
    assert cut.endswith("…\n<http://localhost:8000/there/>")


def test_a_failing_webhook_keeps_its_order_and_holds_up_no_other(war, discord, wait):
    post(war, "1", "2")
    post(war, "3", side=Side.BLUE)
    discord.answers = [(502, {}, "Bad gateway")]
    deliver()
    deliver()
    assert (heard(discord), heard(discord, "blue")) == ([], ["3"])
    assert outbox.health().failing_webhooks == 1
    assert "error 502. 2 messages wait" in war.text("xo", "umpire:discord")
    wait(minutes=1)
    deliver()
    health = outbox.health()
    assert (heard(discord), health.failing_webhooks, health.waiting) == (["1", "2"], 0, 0)


def test_a_second_worker_does_not_overtake_the_first(war, discord):
    post(war, "1", "2")
    assert next(outbox.claims(outbox.due_posts)).text == "1"
    deliver()
    assert discord.calls == []


@pytest.mark.parametrize(
    ("answer", "everywhere"),
    [
        ((429, {}, {"retry_after": 2.5, "global": False}), False),
        ((429, {}, {"retry_after": 2.5, "global": True}), True),
        ((429, {"Retry-After": 3}, "<html>Banned</html>"), True),
        ((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2.5}, {}), False),
    ],
)
def test_a_rate_limit_is_waited_out(war, discord, wait, answer, everywhere):
    post(war, "1", "2")
    post(war, "3", side=Side.BLUE)
    discord.answers = [answer]
    deliver()
    wait(seconds=2)
    deliver()
    assert len(discord.calls) == (1 if everywhere else 2)
    wait(seconds=1)
    deliver()
    assert (heard(discord), heard(discord, "blue")) == (["1", "2"], ["3"])


def test_a_redirect_is_not_followed_and_no_connection_loses_nothing(war, discord, wait, settings):
    post(war, "1")
    discord.answers = [(307, {"Location": f"{discord.api}/elsewhere"}, {})]
    deliver()
    assert len(discord.calls) == 1
    for api in (f"http://127.0.0.1:{free_port()}", discord.api):
        settings.DISCORD_API = api
        wait(hours=1)
        deliver()
    assert heard(discord) == ["1"]


def test_a_message_that_discord_will_never_take_is_given_up_and_the_rest_go(war, discord, wait):
    post(war, "1", "2")
    discord.answers = [(400, {}, {})] * 5
    for _ in range(5):
        deliver()
        wait(hours=1)
    assert (heard(discord), outbox.health().given_up) == (["2"], 1)


def test_a_deleted_webhook_is_never_called_again_and_its_setter_is_told(war, discord, wait):
    post(war, "1", "2")
    discord.answers = [(404, {}, {"code": 10015})]
    deliver()
    post(war, "3")
    wait(days=1)
    deliver()
    assert len(discord.calls) == 1
    assert "was deleted" in last_notice("co")
    assert "Turned off." in war.text("co", "umpire:discord")


def test_a_webhook_ends_with_the_post_of_whoever_set_it(war, discord):
    post(war, "We attack at dawn")
    appointments.dismiss(war.seat("webmaster"), war.seat("co").posts[0].pk)
    deliver()
    assert discord.calls == []
    assert "no longer holds the post" in last_notice("xo")
    assert Webhook.objects.get(set_by__username="co").path == ""


def test_a_commander_connects_tests_and_disconnects_and_never_sees_the_address(war, discord):
    client, url = war.client("xo"), war.url("umpire:discord")
    assert "not a Discord webhook" in client.post(url, {"address": "https://example.org/"}).text
    for _ in range(2):
        page = client.post(url, {"channel": "red", "address": address_of("public")}, follow=True)
    assert "by xo" in page.text
    assert TOKEN not in page.text
    deliver()
    for _ in range(2):
        client.post(url, {"channel": "red", "do": "test"})
    deliver()
    client.post(url, {"channel": "red", "do": "disconnect"})
    post(war, "Unheard")
    deliver()
    name = "East’s Discord channel"
    assert heard(discord, "public") == [f"xo connected {name}.", f"xo is testing {name}."]
    assert "Discord" not in war.text("enemy", "campaign:log")


def test_a_webmaster_who_plays_has_their_own_side_and_the_public_and_not_the_enemys(war):
    webmaster, url = war.seat("webmaster"), war.url("umpire:discord")

    def may_set(who):
        client = war.client(who)
        answers = {name: client.post(url, {"channel": name, "do": "test"}) for name in HOOKS}
        return {name for name, answer in answers.items() if answer.status_code != 403}

    assert (may_set("webmaster"), may_set("enemy")) == ({"public"}, {"blue"})
    appointments.appoint(webmaster, webmaster.user, "xo", formation=war.formation("armor"))
    assert may_set("webmaster") == {"public", "blue"}
    assert "East’s" not in war.text("webmaster", "umpire:discord")


def test_the_site_names_itself_as_discord_requires(war, discord):
    assert re.fullmatch(r"DiscordBot \(http://localhost:8000, \d[\w.]+\)", discord.user_agent)


def test_a_typed_link_is_left_whole_and_the_markup_around_it_is_not(war, discord):
    link = "https://example.org/@co/a_b~c?d=[1]*#e_f"
    post(war, f"_See_ {link}. Or [this](https://example.org/x_y)")
    deliver()
    assert heard(discord) == [rf"\_See\_ <{link}>. Or \[this\](<https://example.org/x_y>)"]


def test_a_message_is_never_cut_in_the_middle_of_a_link(db):
    text = f"{'a' * 1900} https://example.org/{'b' * 200}"
    assert "example.org" not in content(Message(about="War", text=text, url="/there/"), [])


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (403, 160005, "thread is locked"),
        (400, 160005, "thread is locked"),
        (400, 40067, "requires a tag"),
        (400, 10003, "channel or thread was deleted"),
        (401, 50027, "URL is wrong"),
    ],
)
def test_a_channel_that_can_take_nothing_is_turned_off_with_discords_reason(
    war, discord, wait, status, code, advice
):
    post(war, "1", "2")
    discord.answers = [(status, {}, {"code": code})] * 9
    for _ in range(3):
        deliver()
        wait(hours=1)
    assert (len(discord.calls), advice in last_notice("co")) == (1, True)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ((400, {}, {"code": 200000}), "AutoMod blocked"),
        ((400, {}, {"code": 50035}), "gave error 50035"),
        ((403, {}, {"code": 40333}), "firewall"),
        ((404, {}, "<html>A proxy's page</html>"), "error 404"),
    ],
)
def test_other_refusals_say_their_cause_and_leave_the_channel_connected(
    war, discord, wait, answer, advice
):
    post(war, "1")
    discord.answers = [answer]
    deliver()
    page = war.text("co", "umpire:discord")
    assert (advice in page, "thread_id" in page) == (True, False)
    wait(minutes=1)
    deliver()
    assert heard(discord) == ["1"]


@pytest.mark.parametrize("form", [{"do": "disconnect"}, {"address": address_of("blue")}])
def test_an_old_page_leaves_a_newer_webhook_alone_until_it_is_sent_again(war, form):
    def seen(page):
        return {"seen": re.search(r'name="seen" value="(\w+)"', page.text)[1]}

    def path():
        return Webhook.objects.get(audience__endswith="red").path

    client, url = war.client("co"), war.url("umpire:discord")
    old = client.get(url)
    war.client("xo").post(url, {"address": address_of("public")})
    page = client.post(url, form | seen(old), follow=True)
    assert "xo connected another webhook after you opened" in page.text
    assert (HOOKS["public"] in path(), form.get("address", "") in page.text) == (True, True)
    client.post(url, form | seen(page))
    assert HOOKS["public"] not in path()
