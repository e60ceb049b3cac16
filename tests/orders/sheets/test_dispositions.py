"""Dispositions, from the order sheet and the API to the briefing and the turn report."""

import pytest

from orders.models import OrderSheet
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.war import SCENARIO, War

OPTIONS = {
    "condition": {},
    "sectors": {},
    "set_up": {"chosen_places": True},
    "engineering": {"defend_orders": True},
}


@pytest.fixture
def war(db, travel):
    return War(travel, SCENARIO | {"rules": {"options": OPTIONS}})


def post(war, **chosen):
    client, url = war.client("co"), war.url("orders:sheet", war.stage.pk, "guards")
    typed = {f"assets-{name.replace('_', '.', 1)}": each for name, each in chosen.items()}
    return client.post(url, fields_of(client.get(url).text) | typed, follow=True).text


def drafted(war):
    sheet = OrderSheet.objects.filter(stage=war.stage).first()
    return sheet.orders.dispositions if sheet else {}


def test_a_choice_is_drafted_carried_out_and_shown_on_the_next_sheet(war):
    post(war, g1_place="rear", g2_if_beaten="withdraw")
    assert drafted(war) == {"g1": {"place": "rear"}, "g2": {"if_beaten": "withdraw"}}
    war.submit("guards", g1="move-W")
    assert "Unit G1 is to set up in the rear" in war.text(
        "co", "orders:sheet", war.stage.pk, "guards"
    )
    war.pass_deadline()
    assert "Unit G1: as ordered" in war.client("co").get(war.battle_url("combat:briefing")).text
    war.pass_deadline()
    page = war.text("co", "orders:sheet", war.stage.pk, "guards")
    assert page.count('<option value="rear" selected>') == 1
    post(war, g1_place="rear")
    assert drafted(war) == {}
    post(war, g1_place="forward")
    assert drafted(war) == {"g1": {"place": "forward"}}


def test_a_choice_that_is_not_offered_is_refused(war):
    assert "Choose forward or rear." in post(war, g1_place="sideways")
    assert drafted(war) == {}


def test_the_sheet_the_briefing_and_the_report_tell_of_a_battle_that_goes_on(war):
    war.draft("guards", g1="move-W")
    assert "Unit A1 could hold on" in war.text("co", "orders:sheet", war.stage.pk, "guards")
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "red")
    war.pass_deadline()
    assert "held on in D4" in war.text("co", "campaign:turn", 1)
    war.draft("guards", g1="move-W")
    page = war.text("co", "orders:sheet", war.stage.pk, "guards")
    assert "day 2 of the battle" in page
    assert "could hold on" not in page
    war.to_battle()
    briefing = war.client("co").get(war.battle_url("combat:briefing")).text
    assert "day 2 of the battle" in briefing
    assert "Unit A1 breaks" in briefing
    assert "day 2 of the battle" in war.text("enemy", "campaign:turn", 2)


def test_a_bot_changes_one_disposition_and_leaves_the_rest(war):
    bot = Caller(war, "co")
    bot.json("change_draft", {"revision": 0, "dispositions": {"g1": {"place": "rear"}}})
    sheet = bot.json("change_draft", {"revision": 1, "dispositions": {"g1": {"duty": "rest"}}})
    assert sheet["dispositions"]["g1"] == {"place": "rear", "duty": "rest", "if_beaten": "hold"}
    with pytest.raises(AssertionError, match="Name a combat unit"):
        bot.json("change_draft", {"revision": 2, "dispositions": {"a1": {"place": "rear"}}})
