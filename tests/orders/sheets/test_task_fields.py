"""A task order on the sheet, in the sandbox and through the API."""

import pytest

from orders.sheets.drafting import sheets_of_side
from orders.sheets.wording import from_code, full_code
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.orders.sandboxes import Sandbox
from tests.war import SCENARIO, War
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered, Fieldworks, Labor

CODE = "task-engineering?build.trench=2&build.bunker=1"
TYPED = {"u.g1-order": "task-engineering", "u.g1-engineering.build.trench": "2"}


@pytest.fixture
def war(db, travel):
    return War(travel, SCENARIO | {"rules": {"options": {"engineering": {"earned": 2}}}})


def post(war, fields):
    client, url = war.client("co"), war.url("orders:sheet", war.stage.pk, "guards")
    return client.post(url, fields_of(client.get(url).text) | fields, follow=True).text


def drafted(war):
    sheet = sheets_of_side(war.seat("co"), war.stage).get("guards")
    return dict(sheet.orders.units) if sheet else {}


def test_a_code_carries_the_whole_task():
    assert from_code(CODE).task == Labor(Fieldworks(trench=2, bunker=1))
    assert full_code(from_code(CODE)) == CODE
    with pytest.raises(ValueError, match="has no task"):
        from_code("task-mud")


def test_a_list_is_drafted_warned_of_and_built(war):
    page = post(war, TYPED | {"u.g1-engineering.build.bunker": "1"})
    assert drafted(war) == {"g1": from_code(CODE)}
    assert "Engineer work: build 1 bunker, 2 trenches" in page
    review = war.text("co", "orders:review", war.stage.pk, "guards")
    assert "too few engineer points for the bunkers" in review
    war.submit("guards")
    war.pass_deadline()
    assert war.position.state(Engineered).built == {hex_named("E4"): Fieldworks(trench=2)}
    assert "built 2 trenches in E4" in war.text("enemy", "campaign:turn", 1)
    sandbox = Sandbox(war, "enemy", war.stage.parent).send(unit="g1")
    assert "built 2 trenches in E4" in sandbox.text
    assert "Engineer work: build 2 trenches" in sandbox.send(TYPED).text


def test_a_bot_finds_the_task_among_its_options_and_fills_it_in(war):
    bot = Caller(war, "co")
    (order,) = (o["order"] for o in bot.json("list_options")["g1"] if o["maneuver"] == "task")
    order["task"]["engineering"]["build"] |= {"trench": 2, "bunker": 1}
    assert (
        bot.json("change_draft", {"revision": 0, "orders": {"g1": order}})["orders"]["g1"] == order
    )
    assert drafted(war) == {"g1": from_code(CODE)}
    for bad in ({"do": "task"}, order | {"do": "dig"}, order | {"task": {"engineering": {"x": 1}}}):
        refused = bot.call("change_draft", {"revision": 1, "orders": {"g1": bad}})
        assert refused.status_code == 422
        assert "orders.g1.task" in refused.text


def test_a_bad_number_is_refused_but_holds_up_no_other_order(war):
    bad = {"u.g1-engineering.remove.block": "-1"}
    assert "Remove block: give a whole number from 0 to 999" in post(war, TYPED | bad)
    assert drafted(war) == {}
    post(war, bad | {"u.g1-order": "dig"})
    assert drafted(war) == {"g1": from_code("dig")}
