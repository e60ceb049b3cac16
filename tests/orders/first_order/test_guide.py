import re

import pytest

from accounts.models import User
from campaign.storage.situations import viewpoint
from orders.first_order.suggestion import suggested_attack
from tests.umpire.correcting import edit
from wargame.rulebook.state.edits import SetStores


@pytest.fixture
def war(war):
    User.objects.update(needs_guide=True)
    return war


def step(war, who, query=""):
    page = war.client(who).get(war.url("campaign:map") + query).text
    return next(iter(re.findall(r'<p data-step="(\w+)">', page)), None)


def test_without_a_script_the_guide_follows_the_draft_and_ends_with_the_first_submission(war):
    assert step(war, "co") == "choose"
    assert '"?unit=g1">Unit G1</a> can attack D4' in war.text("co", "campaign:map")
    assert step(war, "co", "?unit=g2") == "order"
    war.draft("guards", g2="move-W")
    assert step(war, "co") == "review"
    assert "Check the odds, and submit" in war.text("co", "orders:review", war.stage.pk, "guards")
    assert "Your CO submits" in war.text("xo", "orders:review", war.stage.pk, "guards")
    war.submit("guards")
    war.pass_deadline()
    war.pass_deadline()
    assert (step(war, "co"), step(war, "ally")) == (None, "choose")


def test_skipping_it_ends_it_for_that_commander_alone(war):
    assert "New here?" in war.client("co").get("/").text
    war.client("co").post(war.url("orders:skip-guide"))
    assert (step(war, "co"), step(war, "xo")) == (None, "choose")
    assert "New here?" not in war.client("co").get("/").text
    assert "4 of 4" not in war.text("co", "orders:review", war.stage.pk, "guards")


def test_it_suggests_no_attack_that_the_formation_cannot_pay_for(war):
    edit(war, SetStores("guards", 0, 0))
    assert suggested_attack(viewpoint(war.seat("co"), war.stage), ("guards",)) is None
    assert "or its name in the list" in war.text("co", "campaign:map")
