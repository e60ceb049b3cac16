"""Moves of several hexes, from the order sheet to the turn report."""

import re

import pytest

from tests.api.calling import Caller
from tests.orders.sandboxes import Sandbox
from tests.orders.sheets.test_sheets import Tab, stored
from tests.war import SCENARIO, War
from tests.wargame.cartography.sketches import drawn, orders, sketch, with_class

OPTIONS = {"action_points": {}, "zones_of_control": {}, "mud": {"first_turn": 2}}


@pytest.fixture
def war(db, travel):
    return War(travel, SCENARIO | {"rules": {"options": OPTIONS}})


def test_a_long_move_is_chosen_from_a_list_and_reported_as_one(war):
    tab = Tab(war, "co")
    assert "mud comes on turns 2 to 3" in tab.text
    assert "D4 Altdorf: support, 2\N{NO-BREAK SPACE}AP, by E4" in tab.text
    assert not re.search('type="radio" name="u.g', tab.text)
    tab.save(g1="hold", g2="move-E-E", g3="support-W-W", ghq="hold")
    assert stored() == {"g2": "move-E-E", "g3": "support-W-W"}
    assert "Move E, E: G2, 2\N{NO-BREAK SPACE}AP" in tab.text

    war.submit("guards")
    war.pass_deadline()
    sandbox = Sandbox(war, "enemy", war.stage.parent).send(unit="g2")
    assert "<strong>Seen:</strong> Unit G2 moved from E2 to G2" in sandbox.text
    war.pass_deadline()
    report = war.text("enemy", "campaign:turn", 1)
    assert "moved from E2 to G2, by way of F2" in report
    assert "The ground turned to mud for turn 2" in report
    assert "Action points: 2 of 3" in Tab(war, "co").text


def test_the_api_gives_costs_and_takes_any_legal_route(war):
    def order(*path):
        return {"revision": 0, "orders": {"g3": {"do": "move", "path": path}}}

    red = Caller(war, "co")
    assert [each["cost"] for each in red.json("list_options")["g3"] if each["to"] == "H4"] == [2]
    assert red.call("change_draft", order("NE", "E", "E", "SE")).status_code == 422
    assert red.json("change_draft", order("NE", "E", "SE"))["warnings"] == []
    assert 'value="move-NE-E-SE" data-maneuver="move" data-to="H4" data-cost="3" selected' in (
        Tab(war, "co").text
    )


def test_a_march_is_one_arrow():
    scenario = sketch(rules={"options": {"action_points": {}}})
    svg = drawn(scenario, orders=orders(r4="move W W SW SW"))
    assert (len(with_class(svg, "arrow")), len(with_class(svg, "arrow move"))) == (1, 1)
