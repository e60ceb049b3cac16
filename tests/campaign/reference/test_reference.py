"""The players' guide."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.war import SCENARIO, War
from wargame.rulebook.rules.standard import PRICES
from wargame.rulebook.schedule.week import Week

ROOT = Path(__file__).parents[3]
LAST_RULES = {"G": 6, "O": 7, "M": 5, "B": 6, "R": 6, "L": 6, "W": 7, "T": 3, "V": 1}
RULES = {"P"} | {f"{part}{n + 1}" for part, last in LAST_RULES.items() for n in range(last)}


def guide(war):
    return war.text("co", "campaign:rules")


def prose(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", html)).split())


def anchors(html):
    return re.findall(r'\sid="([^"]+)"', html)


def cited(pattern, files):
    return {id for file in files for id in re.findall(pattern, file.read_text(encoding="utf-8"))}


def test_every_rule_has_one_anchor_and_every_link_within_the_guide_lands(war):
    html = guide(war)
    ids = anchors(html)
    assert len(ids) == len(set(ids))
    assert set(ids) >= RULES
    assert set(re.findall(r'href="[^"#]*#([^"]+)"', html)) <= set(ids)


def test_every_rule_that_an_event_a_caution_or_a_page_cites_has_an_anchor(war):
    in_code = cited(r'"([A-Z]\d+)"', ROOT.glob("wargame/rulebook/**/*.py")) - set(PRICES)
    in_pages = cited(r"""{% rule ["'](\w+)["'] %}""", ROOT.glob("templates/**/*.html"))
    # Those of optional rules have two letters, and test_optional_rules.py follows them.
    in_pages = {id for id in in_pages if not re.match("[A-Z]{2}", id)}
    assert in_code >= {"R3", "L3", "B2"}
    assert "W4" in in_pages
    assert in_code | in_pages <= set(anchors(guide(war)))


def test_the_first_screen_says_how_to_win_and_when_things_are_due(war):
    brief = prose(guide(war)).partition("Contents")[0]
    assert "East wins by holding at least 1 of the 2 objectives when turn 3 ends" in brief
    assert "Give orders by midnight at the end of Tuesday" in brief
    assert "Fight and report by midnight at the end of Sunday" in brief


def test_the_guide_credits_its_source_and_disclaims_the_war_and_esim(war):
    text = prose(guide(war))
    assert "derive from the Steel Beasts Online campaign rules (2001)" in text
    assert "is hypothetical" in text
    assert "not affiliated with eSim Games" in text


def test_the_numbers_are_the_campaigns_own(db, travel):
    rules = {
        "equipment": {"T80": {"price": 61, "stand_in": "T-72B"}, "Mule": {"price": 1}},
        "kinds": {"recon": {"digs": True}, "brigade": {"pays_to_attack": False}},
        "stacking_limit": 11,
        "most_works": 5,
        "works_to_attack_deliberately": 3,
        "works_to_defend_deliberately": 4,
        "column_strength": 0.625,
        "calculator": {"contact": {"contact": [19, 18, 17, 16, 15, 14, 13]}},
        "highest_multiplier": 19,
        "asset_price": 1234,
        "assets_per_turn": 3,
        "hq_return_turns": 4,
        "tactical": {"scale": 9, "most_vehicles": 55, "fewest_vehicles": 6, "walkover_ratio": 12},
        "auto_resolver": {
            "rounds": 13,
            "attrition": 0.07,
            "luck": 0.3,
            "friction": 0.15,
            "winning_margin": 1.4,
            "no_show_advantage": 1.75,
            "postures": {"deliberate_defense": 3.1},
        },
    }
    victory = {"last_turn": 17, "objectives": ["D4", "B4", "A1"], "red_needs": 2}
    changed = SCENARIO | {"rules": rules, "victory": victory, "surprised": "red"}
    week = Week("Europe/Berlin", days=5, orders_day=1, results_day=4, hour=18, ruling_hours=7)
    text = prose(guide(War(travel, changed, week=week)))
    expected = [
        "T80 61 T-72B",
        "Mule 1",
        "Only divisions, brigades, ACRs and recon units can dig",
        "Divisions pay one",
        "add up to 11 stacking points",
        "up to level 5",
        "starts from works of level 3",
        "works are of level 4",
        "62.5% of its strength",
        "against contact 19 18 17 16 15 14 13",
        "multiplier was 19 or more",
        "1,234 points each",
        "and 3 assets",
        "again on turn 5",
        "is 1 to 9",
        "more than 55 vehicles",
        "fewer than 6 vehicles",
        "12 or more times",
        "13 rounds",
        "toll is 7% times",
        "less than 1.35",
        "as much as 15%",
        "more than 1.4 times",
        "multiplied by 1.75",
        "Deliberate defense ×3.1",
        "end of turn 17. If East then controls 2 or more",
        "D4 (Altdorf) B4 A1",
        "East is the surprised side",
        "takes 5 days",
        "due by 18:00 on day 1, and reports by 18:00 on day 4",
        "Europe/Berlin",
        "for 7 hours at most",
    ]
    assert [phrase for phrase in expected if phrase not in text] == []
    standard = (
        r"\b(at 50%|50% of|1,000|Tuesday|Sunday|Chicago|1\.5|80 vehicles|6 stacking|Red|Blue|NATO)"
    )
    assert re.findall(standard, text) == []


def test_a_rule_that_the_campaign_does_without_says_so(db, travel):
    kinds = {k: {"digs": False, "pays_to_attack": False} for k in ("division", "brigade", "acr")}
    changed = SCENARIO | {"rules": {"kinds": kinds, "auto_resolver": {"luck": 0}}}
    text = prose(guide(War(travel, changed, week=Week(ruling_hours=0))))
    assert "Neither side is surprised" in text
    assert "No unit can dig" in text
    assert "Attacks cost no assets" in text
    assert "no roll for luck" in text
    assert "does not wait for rulings" in text


def test_the_battle_weeks_hours_are_the_rulebooks(war):
    text = prose(guide(war))
    assert "proposed a time at least 48 hours before the deadline" in text
    assert "attached at least 24 hours before the deadline" in text
    assert "from 15 minutes after the battle was due to start until 12 hours after" in text
    assert "Each pick may take 12 hours" in text
    assert "East picks first on odd turns, and West on even ones" in text
    assert "A unit of East earns the title Guards with 3 streamers" in text


def test_a_sides_name_is_never_taken_for_markup(db, travel):
    sides = {"red": {"name": '"><i>East'}, "blue": {"name": "West"}}
    assert "<i>East" not in guide(War(travel, SCENARIO | {"sides": sides}))


@pytest.mark.parametrize("page", ["campaign:rules", "campaign:calculator"])
def test_anyone_may_read_a_public_campaigns_pages_and_no_outsider_a_private_ones(war, page):
    assert war.client(None).get(war.url(page)).status_code == 302
    assert war.client("stranger").get(war.url(page)).status_code == 404
    public = War(war.travel, public=True, cast={})
    assert public.client(None).get(public.url(page)).status_code == 200
