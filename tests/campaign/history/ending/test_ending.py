"""The ending page, for every way that a campaign can end, and the history."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaign.approvals import acts
from campaign.history.ending.turning_points import MOST_TURNS
from notices.models import Notice
from tests.fulda.test_fog import scenario as foggy_scenario
from tests.umpire.correcting import edit, go_back
from tests.war import SCENARIO, T80, War
from umpire.desk.endings import Concede, End, Lengthen
from umpire.setup.founding import found_campaign
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.edits import SetControl, SetHoldings


def words(war, name="ending", who="enemy"):
    page = re.sub(r"(?s)<svg.*?</svg>", "", war.text(who, f"campaign:{name}"))
    return " ".join(unescape(strip_tags(page)).split())


def summed_up(war):
    return war.client("co").get(war.url("campaign:history")).context["war"]


def turning_points(war):
    found = summed_up(war).turning_points
    return {each.entry.turn.number: [reason.title for reason in each.reasons] for each in found}


def take_altdorf(war, **more):
    war.to_battle()
    war.report("co", "red", red={T80: 5}, blue={"M1A1": 4}, **more)
    war.pass_deadline()


def play_out(war):
    while war.stage.kind != "over":
        war.pass_deadline()


def give(war, hex, side):
    edit(war, SetControl((hex_named(hex),), side))


def test_a_win_by_objectives_says_who_why_when_it_turned_and_what_it_cost(war):
    war.pass_deadline()
    war.pass_deadline()
    take_altdorf(war)
    play_out(war)
    page, lost = words(war), 240 - war.position.units["g1"].equipment["T80"]
    assert "ictory for East" in page
    assert "After turn 3, East held 1 of 2 objectives, and needed 1" in page
    assert "East went ahead, with 1 of 2 objectives, and never lost the lead." in page
    assert list(turning_points(war)) == [2]
    assert turning_points(war)[2][0] == "The decisive turn"
    assert "Altdorf, held by East, from turn 2" in page
    cost = summed_up(war).cost
    assert (cost.battles, cost.played, cost.equipment[Side.RED]) == (1, 1, [("T80", lost)])
    assert "Unit G1" in page.partition("The honors")[2]


def test_a_defender_who_was_never_attacked_wins_with_no_turning_point(war):
    play_out(war)
    page = words(war)
    assert "ictory for West" in page
    assert "East held 0 of 2 objectives, and needed 1" in page
    assert "There were none." in page


def test_a_lead_that_was_lost_again_is_the_losers_high_water_mark(war):
    take_altdorf(war)
    war.submit("guards", g1="move-E")
    war.pass_deadline()
    war.pass_deadline()
    give(war, "D4", Side.BLUE)
    play_out(war)
    found = turning_points(war)
    assert found[1][0] == "The high-water mark"
    assert "The lead changes" in found[1]
    assert found[3] == ["The decisive turn"]
    assert len(found) <= MOST_TURNS


def test_an_upset_and_a_destroyed_unit_are_remembered(war):
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.rule(Result(Side.BLUE), place="D2")
    war.pass_deadline()
    war.submit("guards", g2="hold")
    war.pass_deadline()
    war.pass_deadline()
    edit(war, SetHoldings("a2", {"M1A1": 1}, {"M1A1": 10}))
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.rule(Result(Side.RED, {Side.BLUE: {"M1A1": 1}}), place="D2")
    war.pass_deadline()
    assert turning_points(war) == {1: ["The greatest upset"], 3: ["The costliest turn"]}
    assert "1 unit destroyed Unit A2 in D2, turn 3" in words(war)


def test_an_outright_win_gives_the_optional_rules_terms(db, travel):
    victory = {"last_turn": 3, "objectives": ["D4", "B4", "G4"], "red_needs": 3}
    options = {"options": {"victory_centers": {"needed": 2}}}
    war = War(travel, SCENARIO | {"victory": victory, "rules": options})
    take_altdorf(war)
    assert "East has won, with 2 of 3 objectives on turn 1. It needed 2 (VC1)." in words(war)


@pytest.mark.parametrize(
    ("act", "headline", "why"),
    [
        (End(winner=None), "ends with no winner", "ended the campaign, with no winner."),
        (End(winner=Side.RED), "ictory for East", "ended the campaign, and East has won."),
        (Concede(side=Side.RED), "ictory for West", "West has won, because East conceded."),
    ],
)
def test_a_campaign_that_was_stopped_gives_the_reason_and_the_score(war, act, headline, why):
    war.to_battle()
    acts.perform(war.seat("webmaster"), act, "The <club> has closed")
    for page in (words(war), words(war, "history")):
        assert headline in page
        assert f"{why} It stopped in turn 1 of 3, when East held 0 of 2 objectives" in page
        assert "The <club> has closed" in page
    assert "The campaign ended before the turn did." in words(war, "history")
    assert Notice.objects.filter(user__username="co").latest("pk").url == war.url("campaign:ending")


def test_a_campaign_that_never_began_still_has_an_ending(war, travel):
    campaign = found_campaign(war.seat("webmaster").user, SCENARIO, title="Never", week=Week())
    never = War.of(campaign, travel)
    acts.perform(never.seat("webmaster"), End(winner=None), "No one came")
    assert "No one came" in words(never, who="webmaster")
    assert "No orders were carried out." in words(never, "history", who="webmaster")
    assert "Turn 1: the end" in words(never, "replay", who="webmaster")


def test_every_way_in_leads_to_the_ending_and_only_while_the_campaign_is_over(war):
    ending, overview = war.url("campaign:ending"), war.url("campaign:overview")
    assert war.client("co").get(ending).url == overview
    tabs = war.text("co", "campaign:log").count("aria-current")
    play_out(war)
    assert war.campaign.get_absolute_url() == ending
    assert Notice.objects.filter(user__username="co").latest("pk").url == ending
    for url in ("/", *(war.url(f"campaign:{name}") for name in ("turns", "map", "overview"))):
        main = war.client("co").get(url, follow=True).text.partition("<main")[2]
        assert f'href="{ending}"' in main, url
    assert war.text("co", "campaign:log").count("aria-current") == tabs
    acts.perform(war.seat("webmaster"), Lengthen(last_turn=4), "More")
    assert war.client("co").get(ending).url == overview


def test_the_history_has_each_turn_with_its_battles_narratives_and_edits_but_none_undone(war):
    first, story = war.stage, "We crossed at dawn. " * 50 + "And <b>held</b>."
    take_altdorf(war, narrative="This was undone.")
    go_back(war, first, "reopen")
    take_altdorf(war, narrative=story)
    give(war, "B4", Side.RED)
    assert "The war so far" in words(war, "history")
    play_out(war)
    page = words(war, "history")
    assert war.text("co", "campaign:history").count('class="entry"') == 3
    assert story in page
    assert "This was undone." not in page
    assert re.search(r"Altdorf\. .* East lost \d+ T80\. West lost \d+ M1A1", page)
    assert re.search("A webmaster’s edits: .*B4", page)


def test_under_fog_the_history_so_far_tells_each_side_only_what_it_knows(db, travel):
    war = War(travel, foggy_scenario())
    take_altdorf(war)
    assert "Strength leftUnknown" in words(war, "history")
    play_out(war)
    assert "Unknown" not in words(war, "history")
