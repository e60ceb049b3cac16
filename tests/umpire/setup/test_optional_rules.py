"""Optional rules, as a webmaster chooses them and players meet them."""

import re
from copy import deepcopy

import pytest

from bench.rig.processes import ROOT
from campaign.models import Campaign
from tests.routes import PAGES, addresses
from tests.umpire.correcting import edit, log
from tests.war import SCENARIO, War
from tests.wargame.rulebook.options.theater.war_economy import economy
from wargame.formats.library import shipped_file
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.state.edits import Move

RESOLVERS = ("odds_table", "dice_battle")


def all_but(*left_out, rivals=("weather", "contested_ground")):
    """`rivals` are left out too, since `mud` and `sectors` cannot be used with them."""
    left_out += rivals
    options = {option.name: {} for option in OPTIONS if option.name not in left_out}
    # Long enough that the hidden last turn cannot come in a test.
    victory = SCENARIO["victory"] | {"last_turn": 9}
    return SCENARIO | {"rules": {"options": options}, "victory": victory}


def found(war, **ticked):
    answers = {f"option-{name}": "on" for name in ticked} | {"title": "Chosen", "step": "name"}
    url = "/campaigns/new/?" + "&".join(f"{key}={value}" for key, value in answers.items())
    posted = {"title": "Chosen", "public": "no", "go": "found"}
    return war.client("webmaster").post(url, posted, follow=True)


def test_the_wizard_switches_on_what_is_ticked_and_explains_a_conflict(war):
    assert "needs Action points, which is off" in found(war, zones_of_control=True).text
    assert not Campaign.objects.filter(title="Chosen").exists()
    found(war, fog=True, mud=True)
    options = Campaign.objects.get(title="Chosen").scenario.rules.options
    assert [option.name for option in options] == ["mud", "fog"]


def test_the_guide_has_an_anchor_for_every_rule_that_an_option_cites(db, travel):
    anchors = set()
    most = all_but("dice_battle", "count_stacking")
    others = all_but("odds_table", rivals=("mud", "sectors"))
    for scenario in (most, others, shipped_file("velna-oil"), economy()):
        guide = War(travel, scenario, cast={})
        anchors |= set(re.findall(r'\sid="(\w+)"', guide.text("webmaster", "campaign:rules")))
    sources = [*ROOT.glob("wargame/**/*.py"), *ROOT.glob("templates/**/*.html")]
    letters = "|".join(option.letter for option in OPTIONS)
    cited = {
        id for f in sources for id in re.findall(f'"((?:{letters})\\d+)"', f.read_text("utf-8"))
    }
    assert {id[:2] for id in cited} == {option.letter for option in OPTIONS}
    assert cited <= anchors


@pytest.mark.parametrize("left_out", RESOLVERS)
def test_every_page_opens_in_a_turn_with_nearly_every_option(db, travel, left_out):
    war = War(travel, all_but(left_out, "count_stacking"))
    war.to_battle()
    war.pass_deadline()
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    client, urls = war.client("co"), addresses(war)
    statuses = {name: client.get(urls[name], follow=True).status_code for name in PAGES}
    assert {name for name, status in statuses.items() if status >= 500} == set()
    assert statuses["campaign:turn"] == statuses["campaign:map"] == 200


def test_the_guide_drops_the_standard_rules_that_options_replace(db, travel):
    standard, optional = (
        War(travel, scenario, cast={}).text("webmaster", "campaign:rules")
        for scenario in (SCENARIO, all_but("dice_battle"))
    )
    gone = ("Roads allow road moves", "change nothing in these rules", "<dt>Stacking points")
    for words in (*gone, "while it is in column", "Your HQ needs a chain of friendly hexes"):
        assert (words in standard, words in optional) == (True, False), words


def test_under_fog_the_calculators_example_is_no_hidden_units_equipment(db, travel):
    document = deepcopy(all_but("dice_battle"))
    document["units"][-1]["equipment"] = {"T80": 4321}
    page = War(travel, document).text("enemy", "campaign:calculator")
    assert ("Column" in page, "4321" in page) == (True, False)


def test_an_edit_tells_of_the_fort_and_the_engineer_points_that_it_costs(db, travel):
    states = {"forts": {"hexes": ["C2"]}, "engineering": {"points": {"g3": 4}}}
    war = War(travel, all_but("dice_battle", "fog") | {"states": states})
    edit(war, Move("g3", hex_named("C2")))
    assert "The fort in C2 was razed" in log(war)[-1]
    assert "engineer points fell from 4 to 0" in log(war)[-1]


def test_the_recommended_rules_add_to_what_is_ticked_and_the_level_is_kept(war):
    url = "/campaigns/new/?preset=recommended&option-mud=on&computer_level=hard&step=name"
    war.client("webmaster").post(url, {"title": "Chosen", "public": "no", "go": "found"})
    campaign = Campaign.objects.get(title="Chosen")
    names = {option.name for option in campaign.scenario.rules.options}
    assert names == {"mud", "fog", "terrain_defense", "support", "delay", "scoring"}
    assert campaign.computer_level == "hard"


def test_a_shorter_campaign_under_scoring_keeps_only_its_share_of_the_allowance(war):
    victory = shipped_file("fulda-gap")["victory"]
    url = "/campaigns/new/?scenario=fulda-gap&preset=recommended&last_turn=5&step=name"
    needed = 5 * victory["red_needs"] - victory["allowance"] // 2
    assert f"scoring {needed} victory points" in war.client("webmaster").get(url).text
