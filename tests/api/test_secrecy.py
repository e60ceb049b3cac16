"""What the API gives away of a side's secrets: nothing."""

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction

from campaign.models import Campaign, LogEntry, Stage
from combat.models import Report
from orders.plans import thread
from tests.api.calling import BODIES, Caller, addresses
from tests.fulda.test_secrecy import BUSY, QUIET, reseed
from tests.war import MONDAY
from wargame.rulebook.state.dice import Dice

pytestmark = pytest.mark.usefixtures("quick_pictures")


def world(war, callers, orders, secret, how_far):
    """What each caller can get once Red has done this much, which is then undone."""
    war.travel(MONDAY)
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), [Stage, LogEntry, Report]):
            connection.cursor().execute(statement)
        reseed(war, secret * 8)
        thread.post_message(war.seat("co"), war.stage, secret)
        (war.draft if how_far == "drafted" else war.submit)("guards", **orders)
        if how_far == "carried out":
            war.pass_deadline()
        urls = addresses(war) | {
            f"own {n}": u for n, u in addresses(war, formation="armor").items()
        }
        published, seen = Dice(war.stage.seed).hash.encode(), {}
        for who, caller in callers.items():
            for name, (method, url) in urls.items():
                if name.startswith("own") and "/armor" not in url:
                    continue
                response = caller.send(method, f"{url}?moves=true", BODIES.get(name.split()[-1]))
                seen[who, name] = response.status_code, response.content.replace(published, b"")
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("how_far", ["drafted", "submitted", "carried out"])
def test_changing_reds_secrets_changes_no_byte_that_anyone_else_gets(war, how_far):
    Campaign.objects.update(public=True)
    callers = {who: Caller(war, who) for who in ("enemy", "webmaster", None, "ally")}
    quiet = world(war, callers, QUIET, "wait", how_far)
    busy = world(war, callers, BUSY, "go", how_far)
    assert {who for who, name in quiet if quiet[who, name] != busy[who, name]} == {"ally"}
