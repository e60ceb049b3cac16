"""With no fog, Red's treasury and national sheet change no byte that anyone else can get."""

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from tests.fulda.test_fog import pages
from tests.fulda.test_secrecy import TOKEN
from tests.orders.national.cabinet import decide, national_war, submit
from tests.orders.sandboxes import Sandbox
from tests.war import MONDAY
from umpire.clock import stages

pytestmark = pytest.mark.usefixtures("db", "quick_pictures")


def world(travel, *, busy):
    """A turn is played out. An offer of a pact that is not returned leaves no public mark."""
    travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            connection.cursor().execute(statement)
        war = national_war(travel, treasury=4321 if busy else 0)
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
        transaction.set_rollback(True)
    return seen


def test_reds_treasury_and_sheets_reach_no_one_else_even_after_the_turn(travel, monkeypatch):
    monkeypatch.setattr(stages, "new_seed", lambda: "the same dice")
    quiet, busy = world(travel, busy=False), world(travel, busy=True)
    changed = {who: [u for u in quiet[who] if quiet[who][u] != busy[who][u]] for who in quiet}
    assert len(changed.pop("co")) == 2, "Red's own side should see the difference"
    assert changed == {"enemy-head": [], "webmaster": [], None: []}


def test_the_secrets_are_told_once_the_campaign_is_over(travel):
    war = national_war(travel, treasury=4321)
    for _ in range(6):
        assert "4,321" not in war.text("enemy", "campaign:formation", "gov-red")
        war.pass_deadline()
    assert "4,321" in war.text("enemy", "campaign:formation", "gov-red")
    assert war.client("enemy").get(war.url("campaign:turn-file", 1)).json()["outcome"]
