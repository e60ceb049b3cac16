"""With no fog, Red's treasury and national sheet change no byte that anyone else can get."""

# ruff: noqa: F811

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from tests.fulda.test_fog import KINDS, pages
from tests.fulda.test_secrecy import TOKEN
from tests.notices.conftest import discord, smtp  # noqa: F401
from tests.notices.stand_ins import connect, deliver, give_addresses
from tests.orders.national.cabinet import decide, national_war, submit
from tests.orders.sandboxes import Sandbox
from tests.war import MONDAY
from umpire.clock import stages

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")


READERS, CHANNELS = ("enemy-head", "enemy", "webmaster"), ("blue", "public")


def listen(war, smtp, discord):
    smtp.envelopes.clear()
    discord.taken.clear()
    give_addresses(*READERS)
    connect(war, *CHANNELS)


def notices(smtp, discord):
    """All that has gone to Blue and to spectators, by mail and on Discord."""
    deliver()
    parts = {who: [part for mail in smtp.mail(who) for part in mail.walk()] for who in READERS}
    sent = {w: [p.get_content() for p in parts[w] if p.get_content_type() in KINDS] for w in parts}
    sent |= {name: [(p.payload, p.picture) for p in discord.posts(name)] for name in CHANNELS}
    assert all(sent[each] for each in ("enemy-head", *CHANNELS))
    return sent


def world(travel, smtp, discord, *, busy):
    """A turn is played out. An offer of a pact that is not returned leaves no public mark."""
    travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            connection.cursor().execute(statement)
        war = national_war(travel, treasury=4321 if busy else 0)
        listen(war, smtp, discord)
        decide(war, offer_a_pact="blueland" if busy else "")
        submit(war)
        war.to_battle()
        war.pass_deadline()
        decide(war, declare_war="midland" if busy else "")
        seen = {who: pages(war, who) for who in ("enemy-head", "webmaster")}
        for who in ("enemy-head", None, "co"):
            urls = [war.url("campaign:formation", "gov-red"), war.url("campaign:turn", 1)]
            answers = {url: TOKEN.sub(b"", war.client(who).get(url).content) for url in urls}
            seen[who] = seen.get(who, {}) | answers
        seen["enemy-head"]["download"] = Sandbox(war, "enemy-head").download().content
        seen["notices"] = notices(smtp, discord)
        transaction.set_rollback(True)
    return seen


def test_reds_treasury_and_sheets_reach_no_one_else_even_after_the_turn(
    travel, smtp, discord, monkeypatch
):
    monkeypatch.setattr(stages, "new_seed", lambda: "the same dice")
    quiet, busy = (world(travel, smtp, discord, busy=busy) for busy in (False, True))
    changed = {who: [u for u in quiet[who] if quiet[who][u] != busy[who][u]] for who in quiet}
    assert len(changed.pop("co")) == 2, "Red's own side should see the difference"
    assert changed == {"enemy-head": [], "webmaster": [], None: [], "notices": []}


def test_the_secrets_are_told_once_the_campaign_is_over(travel):
    war = national_war(travel, treasury=4321)
    for _ in range(6):
        assert "4,321" not in war.text("enemy", "campaign:formation", "gov-red")
        war.pass_deadline()
    assert "4,321" in war.text("enemy", "campaign:formation", "gov-red")
    assert war.client("enemy").get(war.url("campaign:turn-file", 1)).json()["outcome"]
