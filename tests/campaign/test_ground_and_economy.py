"""Supply, morale, terrain, income and victory centers, as players meet them."""

import pytest

from campaign.models import StageKind
from campaign.refusal import Refused
from tests.war import SCENARIO, War
from umpire.desk.endings import Lengthen
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result


def war_with(travel, options, **keys):
    return War(travel, SCENARIO | {"rules": {"options": options}} | keys)


def test_a_briefing_gives_each_modifier_and_the_scale_that_keeps_the_ratio(db, travel):
    options = {"terrain_defense": {}, "forts": {}, "condition": {}}
    states = {"forts": {"hexes": ["D4"]}, "condition": {"morale": {"g1": 80}}}
    war = war_with(travel, options, states=states)
    war.to_battle()
    briefing = war.text("co", "combat:briefing", war.stage.pk, "D4")
    assert "Fort: the defense gains 6,750 (75%)" in briefing
    assert "Morale: the attack loses 3,280 (20%)" in briefing
    assert "favor the enemy by 2.19 to 1" in briefing
    assert "At a scale of 1 to 18" in briefing


def test_a_ledger_has_a_line_for_territory_and_one_for_upkeep(db, travel):
    war = war_with(travel, {"territory_income": {}, "upkeep": {}})
    war.to_battle()
    war.rule(Result(Side.RED))
    war.pass_deadline()
    page = war.text("webmaster", "campaign:formation", "guards")
    assert "The Guards gained 10 points, its share of" in page
    assert "The Guards paid 30 points for the upkeep" in page


def test_taking_enough_centers_ends_the_campaign_at_once(db, travel):
    victory = {"last_turn": 3, "objectives": ["D4", "B4", "G4"], "red_needs": 3}
    war = war_with(travel, {"victory_centers": {"needed": 2}}, victory=victory)
    for page in ("campaign:map", "campaign:overview", "campaign:rules"):
        assert "East wins at once if it ends any turn with 2" in war.text("co", page)
    war.to_battle()
    war.rule(Result(Side.RED))
    war.pass_deadline()
    assert war.stage.kind == StageKind.OVER
    assert "East has won, with 2 of 3 objectives on turn 1." in war.text("co", "campaign:overview")
    with pytest.raises(Refused, match="won outright"):
        Lengthen(last_turn=9).check(war.seat("webmaster"))
    assert "Lengthen the campaign" not in war.text("webmaster", "umpire:desk")
