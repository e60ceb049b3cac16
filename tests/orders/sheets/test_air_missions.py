"""Tasks with a target, on the sheet and through the API."""

import pytest

from orders.sheets.wording import from_code, full_code
from tests.air_war import air_war
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.umpire.archives.campaigns import archive_of, imported
from tests.war import War
from wargame.rulebook.map.places import Hex
from wargame.rulebook.options.theater.air.missions import Skies, Strike

STRIKE = {"do": "task", "task": {"strike": {"target": "D4"}}}


@pytest.fixture
def war(db, travel):
    return War(travel, air_war(weather={}))


def post(war, fields, who="co", formation="guards"):
    client, url = war.client(who), war.url("orders:sheet", war.stage.pk, formation)
    return client.post(url, fields_of(client.get(url).text) | fields, follow=True).text


def test_a_code_carries_the_target_and_junk_is_no_code():
    assert from_code("task-strike-D4").task == Strike(Hex(4, 4))
    assert full_code(from_code("task-strike-D4")) == "task-strike-D4"
    for junk in ("task", "task-strike", "task-strike-", "task-strike-D4-D5"):
        with pytest.raises(ValueError):  # noqa: PT011
            from_code(junk)


def test_a_strike_is_drafted_flown_briefed_and_reported(war):
    page = post(war, {"u.gw-order": "task-strike-D4"})
    assert "Strike: D4 (Altdorf)" in page
    assert "none of these orders attacks" in page
    assert "none of these orders attacks" not in post(war, {"u.g1-order": "move-W"})
    war.submit("guards")
    war.pass_deadline()
    assert war.position.state(Skies).disrupted["a1"] > 10
    war.pass_deadline()
    report = war.text("enemy", "campaign:turn", 1)
    assert "intercepted a raid on D4" in report
    assert "struck D4 (Altdorf)" in report


def test_a_target_that_is_not_offered_is_refused(war):
    assert "This unit cannot do that" in post(war, {"u.gw-order": "task-strike-Z99"})


def test_a_bot_finds_a_strike_among_its_options_and_gives_it(war):
    bot = Caller(war, "co")
    (option,) = (each for each in bot.json("list_options")["gw"] if each["to"] == "D4")
    assert option["order"]["task"] == STRIKE["task"]
    changes = {
        "revision": 0,
        "orders": {"gw": STRIKE},
        "dispositions": {"gw": {"if_raided": "ignore"}},
    }
    assert bot.json("change_draft", changes)["orders"]["gw"] == option["order"]
    war.submit("guards")
    war.pass_deadline()
    assert war.position.state(Skies).grounded == ("gw",)


def test_the_guide_has_the_campaigns_cover_paratroops_and_chances(war):
    guide = war.text("co", "campaign:rules")
    assert "These kinds of unit can drop: paratroops" in guide
    assert "50 mud, 20 snow" in guide


def test_an_archive_keeps_wings_and_their_missions(travel, db):
    war = War(travel, air_war(weather={}, fog={}), public=True)
    post(war, {"u.gw-order": "task-strike-D4", "u.g1-order": "move-W"})
    war.submit("guards")
    for _ in range(4):
        war.pass_deadline()
    copy = imported(archive_of(war), travel)
    assert copy.position.units == war.position.units
    assert "disrupted from the air" in copy.text("webmaster", "campaign:turn", 1)
