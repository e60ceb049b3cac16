"""Changing Red's secrets changes no byte that anyone else can get, but for the dice's hash."""

import re

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Value
from django.db.models.functions import Replace

from campaign.models import Campaign, LogEntry, Situation, Stage
from notices.models import Notice
from orders.plans import thread
from tests.campaign.maps.annotations.pencil import draw
from tests.orders.sandboxes import Sandbox
from tests.orders.standing.giving import give, submit
from tests.routes import READERS, addresses
from tests.war import MONDAY
from wargame.rulebook.state.dice import Dice

# The same board comes of both: a refused attack and a cut road move leave no mark.
QUIET = {"g1": "move-W", "g3": "move-E"}
BUSY = {"g1": "move-W", "g2": "dig", "g3": "move-E-NE", "ghq": "support-W", "assets": 2}
OTHERS = ("enemy", "webmaster", None)
TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


pytestmark = pytest.mark.usefixtures("quick_pictures")


def everything(war, who):
    """Every byte but the form tokens and the published hash."""
    published = Dice(war.stage.seed).hash.encode()
    return {
        url: (response.status_code, TOKEN.sub(b"", response.content).replace(published, b""))
        for url, response in responses(war, who).items()
    }


def responses(war, who, *more):
    client = war.client(who)
    urls = [url for name, url in addresses(war).items() if name in READERS]
    urls += ["/", war.url("campaign:map") + "?moves&supply", *more]
    return {url: client.get(url, follow=True) for url in urls}


def reseed(war, seed):
    """As if the turn had opened with this seed."""
    old, new = Dice(war.stage.seed).hash, Dice(seed).hash
    LogEntry.objects.update(text=Replace("text", Value(old), Value(new)))
    Stage.objects.update(seed=seed)


def played_out(war, who):
    """The sandbox's outcome page and its download."""
    sandbox = Sandbox(war, who)
    if not war.stage.battles_stage_id:
        sandbox.order("guards", g1="move-W")
    return sandbox.send(go="outcome").text, sandbox.download().text


def world(war, orders, secret, how_far):
    """What each reader can get once Red has done this much, which is then undone."""
    war.travel(MONDAY)
    with transaction.atomic():
        # On PostgreSQL a rollback does not give back the ids that were used.
        for statement in connection.ops.sequence_reset_sql(no_style(), [Stage, Situation, Notice]):
            connection.cursor().execute(statement)
        reseed(war, secret * 8)
        thread.post_message(war.seat("co"), war.stage, secret)
        if orders is BUSY:
            war.draft("tanks", t1="dig")
            draw(war, "co", secret, "F4 E4 D4", key="k")
            give(war, "tanks", thq="march?to=G1")
            if how_far != "carried out":
                submit(war, "tanks", at_deadline=True)
        (war.draft if how_far == "drafted" else war.submit)("guards", **orders)
        if how_far == "carried out":
            war.pass_deadline()
        seen = {who: everything(war, who) for who in OTHERS}
        plans = war.client("ally").get(addresses(war)["orders:plans"]).content
        seen["ally"] = {"plans": TOKEN.sub(b"", plans)}
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("how_far", ["drafted", "submitted", "carried out"])
def test_reds_drafts_orders_thread_and_annotations_and_the_seed_reach_no_one_else(war, how_far):
    Campaign.objects.update(public=True)
    quiet, busy = world(war, QUIET, "wait", how_far), world(war, BUSY, "go", how_far)
    changed = {
        who: [url for url in quiet[who] if quiet[who][url] != busy[who][url]] for who in quiet
    }
    assert changed.pop("ally"), "Red's own side should see the difference"
    assert changed == {"enemy": [], "webmaster": [], None: []}


@pytest.mark.parametrize("how_far", ["ruling", "next turn"])
def test_an_unrevealed_seed_is_in_no_response(war, how_far):
    war.to_battle()
    if how_far == "ruling":
        war.report("co", "red")
        war.report("enemy", "blue")
    war.pass_deadline()
    assert (war.stage.kind, war.stage.turn) in {("ruling", 1), ("orders", 2)}
    seed = war.stage.seed.encode()
    own = [war.url(name, war.stage.turn) for name in ("campaign:turn", "campaign:turn-file")]
    for who in ("co", "webmaster"):
        answers = responses(war, who, *own)
        assert [url for url, response in answers.items() if seed in response.serialize()] == []


@pytest.mark.parametrize("declared", [False, True])
def test_the_sandbox_fights_a_battle_alike_whatever_the_seed(war, declared):
    if declared:
        war.to_battle()
    seen = []
    for seed in ("wait", "go"):
        reseed(war, seed * 8)
        seen.append([TOKEN.sub(b"", text.encode()) for text in played_out(war, "co")])
    assert seen[0] == seen[1]
    assert b"round by round" in seen[0][0]
    assert b'"seed": "sandbox 1"' in seen[0][1]
