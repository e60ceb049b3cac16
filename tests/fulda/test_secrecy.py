"""Changing Red's secrets changes no byte that anyone else can get."""

import re

import pytest
from django.db import connection, transaction

from campaign.models import Stage
from orders import thread
from tests.routes import addresses
from tests.war import MONDAY, War

# The same board comes of both: a refused attack and a cut road move leave no mark.
QUIET = {"g1": "move-W", "g3": "move-E"}
BUSY = {"g1": "move-W", "g2": "dig", "g3": "move-E-NE", "ghq": "support-W", "assets": 2}
READERS = ("enemy", "webmaster", None, "ally")
TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


def everything(war, who):
    client = war.client(who)
    urls = ["/", *addresses(war).values(), war.url("campaign:map") + "?moves&supply"]
    answers = {url: client.get(url, follow=True) for url in urls}
    return {url: (r.status_code, TOKEN.sub(b"", r.content)) for url, r in answers.items()}


def world(war, orders, secret, how_far):
    """What each reader can get once Red has done this much, which is then undone."""
    war.travel(MONDAY)
    with transaction.atomic():
        if connection.vendor == "postgresql":  # whose ids a rollback does not give back
            connection.cursor().execute(
                "SELECT setval('campaign_stage_id_seq', %s)", [war.stage.pk]
            )
        Stage.objects.update(seed=secret * 8)
        thread.post_message(war.seat("co"), war.stage, secret)
        if orders is BUSY:
            war.draft("tanks", t1="dig")
        (war.draft if how_far == "drafted" else war.submit)("guards", **orders)
        if how_far == "carried out":
            war.pass_deadline()
        seen = {who: everything(war, who) for who in READERS}
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("how_far", ["drafted", "submitted", "carried out"])
def test_reds_drafts_orders_and_thread_and_the_seed_reach_no_one_else(db, travel, how_far):
    war = War(travel, public=True)
    quiet, busy = world(war, QUIET, "wait", how_far), world(war, BUSY, "go", how_far)
    changed = {
        who: [url for url in quiet[who] if quiet[who][url] != busy[who][url]] for who in READERS
    }
    assert changed.pop("ally"), "Red's own side should see the difference"
    assert changed == {"enemy": [], "webmaster": [], None: []}
