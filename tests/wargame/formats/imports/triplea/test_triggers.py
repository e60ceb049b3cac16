from dataclasses import replace

import pytest

from tests.wargame.formats.imports.triplea.games import (
    attachment,
    converted,
    game,
    left_of,
    options_of,
    owned,
    placed,
    setting,
)
from wargame.formats.scenario.scenario_file import read_playable
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import Area
from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish, move


def condition(name, *options, of="Marl"):
    return attachment("Rules", of, *options, name=name)


def trigger(name, *options, of="Marl"):
    return attachment("Trigger", of, *options, name=name)


def events_of(*attachments, **more):
    reading = converted(game(attachmentList=attachments, **more))
    read_playable(reading.document)
    return options_of(reading).get("events"), left_of(reading)


def turns_of(count, *attachments, **more):
    """The position after each turn in which no one gives an order."""
    scenario = read_playable(converted(game(attachmentList=attachments, **more)).document)
    positions = [scenario.opening]
    for turn in range(count):
        dice = Dice(str(turn))
        moved, _ = move(scenario.rules, positions[-1], Orders(), dice)
        positions.append(finish(scenario.rules, moved, {}, dice)[0])
    return positions[1:]


def test_research_by_chance_offers_the_design_that_waits_for_it():
    events, left = events_of(
        condition("has", "techs=Armor#1"),
        condition("lacks", "conditions=has", "invert=true"),
        condition("late", "turns=3-+"),
        trigger("sell", "conditions=has", "productionRule=for_Marl:buy_tank", "notification=x"),
        trigger(
            "try", "conditions=lacks:late", "tech=Armor", "chance=1:4", "chanceIncrementOnFailure=1"
        ),
    )
    odds = {"from_turn": 3, "chance": 25, "chance_per_turn": 25}
    assert events == {
        "events": [{"name": "Marl: Armor"} | odds],
        "effects": [{"event": "Marl: Armor", "does": "offer", "nation": "marl", "design": "tank"}],
    }
    assert "sell (Marl): only its notification" in left
    assert "try" not in left.split()


def test_placed_units_arrive_in_their_round():
    placing = trigger("aid", "conditions=third", "placement=Hold:tank#2")
    positions = turns_of(2, condition("third", "rounds=3"), placing)
    tanks = [
        [u.hex for u in each.units.values() if u.equipment == {"tank": 2}] for each in positions
    ]
    assert tanks == [[None], ["Hold"]]


def test_an_objective_pays_every_turn_while_its_ground_is_held():
    aims = [
        condition("home", "objectiveValue=5", "alliedOwnershipTerritories=Hold:March"),
        condition("abroad", "objectiveValue=50", "directOwnershipTerritories=Keep:Ford#1"),
    ]
    positions = turns_of(3, *aims, propertyList=[setting("National Objectives")])
    treasuries = [each.formations["marl-government"].logistics for each in positions]
    assert treasuries == [12 + (8 + 5) * turn for turn in (1, 2, 3)]


def test_a_neutral_whose_land_is_handed_over_joins_with_its_units():
    neutral = {
        "playerList": ['<player name="Neutrals"/>'],
        "ownerInitialize": [owned("Free", "Neutrals")],
        "unitInitialize": [placed("Free", "Neutrals", "gun", 2)],
    }
    handing = trigger("join", "conditions=second", "changeOwnership=Free:Neutrals:Dorn:true")
    (position,) = turns_of(1, condition("second", "rounds=2"), handing, **neutral)
    assert position.control["Free"] == "blue"
    assert [u.equipment for u in position.units.values() if u.hex == "Free"] == [{"gun": 2}]


def test_land_that_is_handed_over_in_the_first_round_begins_so():
    handing = trigger("take", "conditions=first", "changeOwnership=Isle:Dorn:Marl:true")
    reading = converted(game(attachmentList=[condition("first", "rounds=1"), handing]))
    assert "Isle" in reading.document["control"]["red"]
    assert "Triggers" not in reading.not_taken


def test_enemies_at_peace_have_a_pact_only_if_a_trigger_ends_it():
    truce = attachment("RelationshipType", "Truce", "archeType=neutral")
    peace = {
        "relationshipInitialize": ['<relationship type="Truce" player1="Marl" player2="Dorn"/>']
    }
    events, left = events_of(truce, **peace)
    assert not events
    assert "<relationship>: Truce Marl Dorn" in left
    war = trigger("war", "conditions=late", "relationshipChange=Marl:Dorn:Truce:War", "chance=1:2")
    events, _ = events_of(truce, condition("late", "rounds=4-+"), war, **peace)
    assert events["events"] == [
        {"name": "War between Dorn and Marl", "from_turn": 4, "chance": 50},
        {"name": "Pact of Dorn and Marl", "until": "War between Dorn and Marl"},
    ]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["isAI=true"], "it is only for TripleA's computer players"),
        (["rounds=2:8"], "an event has only one run of turns"),
        (["rounds=2-+"], "units arrive only once"),
        (["battle=Marl:Dorn"], "no event can test battle"),
        (["gameProperty=Aid"], "the property Aid rules it out"),
        (["techs=Magic#1"], "no event gives the technology Magic"),
        (
            ["directPresenceTerritories=March", "unitPresence=foot"],
            "no event can test where units are",
        ),
        (["conditions=if"], "it has more than 30 conditions"),
    ],
)
def test_a_trigger_that_no_event_can_follow_is_listed_with_the_reason(options, reason):
    placing = trigger("aid", "conditions=if", "placement=Hold:tank")
    events, left = events_of(condition("if", *options), placing)
    assert not events
    assert f"aid (Marl): conditions, placement; {reason}" in left


def test_a_switch_that_one_trigger_throws_is_an_event_that_others_wait_for():
    throw = ("playerAttachmentName=RulesAttachment#untried", "playerProperty=switch#false")
    events, left = events_of(
        condition("untried", "switch=true"),
        trigger("sell", "conditions=untried", "invert=true", "productionRule=for_Marl:buy_tank"),
        trigger("trials", "conditions=untried", "chance=1:2", *throw),
        trigger("grant", "conditions=untried", "resource=PUs", "resourceCount=5"),
    )
    assert events["events"] == [{"name": "Marl: trials", "chance": 50}]
    assert [(e["event"], e["design"]) for e in events["effects"]] == [("Marl: trials", "tank")]
    assert "trials" not in left
    assert "grant (Marl): conditions, resource, resourceCount; another trigger changes" in left


def test_a_new_price_does_not_withdraw_the_design():
    cheap = (
        '<productionRule name="cheap_sub"><cost resource="PUs" quantity="4"/>'
        '<result resourceOrUnit="sub" quantity="1"/></productionRule>'
    )
    swap = ("productionRule=for_Marl:-buy_sub", "productionRule=for_Marl:cheap_sub")
    third = condition("third", "rounds=3")
    events, left = events_of(third, trigger("yards", "conditions=third", *swap), production=[cheap])
    assert events is None
    assert "yards (Marl): conditions, productionRule" in left


@pytest.mark.parametrize(
    ("opens", "shuts"),
    [
        ("productionRule=for_Marl:buy_tank", "productionRule=for_Marl:-buy_tank"),
        ("frontier=tanks", "frontier=for_Marl"),
    ],
)
def test_a_design_that_a_trigger_takes_back_is_on_offer_only_while_its_ground_is_held(opens, shuts):
    tanks = '<productionFrontier name="tanks"><frontierRules name="buy_tank"/></productionFrontier>'
    road = (
        condition("road", "directOwnershipTerritories=March"),
        trigger("open", "conditions=road", opens),
        trigger("shut", "conditions=road", "invert=true", shuts),
    )
    scenario = read_playable(converted(game(attachmentList=road, production=[tanks])).document)
    rules, position, barred = scenario.rules, scenario.opening, []
    for holder in (Side.RED, Side.RED, Side.BLUE):
        start = replace(position, control={**position.control, Area("March"): holder}, units={})
        position = finish(rules, move(rules, start, Orders(), Dice("1"))[0], {}, Dice("1"))[0]
        barred.append(
            "tank" in rules.option(ScenarioEvents).withheld(Table(rules, position), "marl")
        )
    assert barred == [False, False, True]


def test_impassable_land_is_never_held():
    gift = ("resource=PUs", "resourceCount=5", "uses=1")
    events, left = events_of(
        condition("peak", "directOwnershipTerritories=Peak"),
        trigger("always", "conditions=peak", "invert=true", *gift),
        trigger("never", "conditions=peak", *gift),
    )
    assert events["events"] == [{"name": "Marl: 5 PU more"}]
    assert "no one can hold its places" in left


def test_all_that_is_earned_is_multiplied():
    gift = trigger("gift", "resource=PUs", "resourceCount=5")
    upkeep = attachment("Unit", "sub", "createsResourcesList=-1:PUs")
    first, second = turns_of(2, gift, upkeep, propertyList=[setting("Multiply PUs", 3)])
    before, after = (each.formations["marl-government"].logistics for each in (first, second))
    assert after - before == 3 * (8 + 5 - 1)
