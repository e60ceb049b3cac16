import re
from copy import deepcopy
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaign import cache, clock
from campaign.history.news import own_units
from combat.reports import reporting
from combat.uploads import Sent
from orders.sheets import drafting
from tests.umpire.correcting import edit, go_back
from tests.war import SCENARIO, T80, War
from umpire.notifications.source import summary
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state import supply
from wargame.rulebook.state.edits import SetControl

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def news(war, who="co", turn=1):
    return war.client(who).get(war.url("campaign:turn", turn)).context["news"]


def highlights(war, who="co", turn=1):
    return " ".join(each.text for each in news(war, who, turn).highlights)


def on_top(war, who="co", turn=1):
    """The words that are there with no click."""
    page = war.text(who, "campaign:turn", turn).partition('id="events"')[0]
    return " ".join(unescape(strip_tags(re.sub(r"(?s)<svg.*?</svg>", "", page))).split())


def take_altdorf(war, **more):
    war.to_battle()
    war.report("co", "red", red={T80: 5}, blue={"M1A1": 4}, **more)
    war.pass_deadline()


def changed(**units):
    document = deepcopy(SCENARIO)
    for unit in document["units"]:
        unit |= units.get(unit["id"], {})
    return document


def test_an_objective_that_fell_leads_the_report_with_the_score_and_the_arrows(war):
    take_altdorf(war)
    told, page = news(war, "enemy"), war.text("enemy", "campaign:turn", 1)
    assert "Altdorf" in told.headline
    assert "East" in told.headline
    assert "Altdorf" in highlights(war)
    assert told.score.tallies == [(Side.RED, 1, 1), (Side.BLUE, 1, -1)]
    assert "East is winning. East holds 1 of 2 objectives." in on_top(war)
    order = ['class="headline"', 'class="score"', 'class="trails"', "What mattered", "Your units"]
    assert sorted(order, key=page.index) == order


def test_a_report_in_mid_turn_tells_of_the_battles_to_come_and_no_result(war):
    war.to_battle()
    assert "Altdorf" in news(war).headline
    assert "West is winning" in on_top(war)
    assert "Undecided" in on_top(war)


def test_each_reader_is_told_of_their_own_units_and_a_spectator_of_none(war):
    take_altdorf(war)
    assert "Unit G1. It attacked Altdorf, lost 20 T80, and advanced. 3 others stayed" in on_top(war)
    assert "Unit A1. It defended Altdorf, lost 12 M1A1, and fell back to C4" in on_top(war, "enemy")
    assert "Your units They all stayed in place" in on_top(war, "ally")
    assert "Your units" not in on_top(war, "webmaster")


def test_a_failed_order_is_told_to_its_commander_with_the_cause(war):
    war.submit("guards", g1="replace?T80=1")
    war.pass_deadline()
    war.pass_deadline()
    assert "Unit G1. It got no replacements: an enemy unit next to it." in on_top(war)


def test_a_battle_has_its_narratives_as_text_and_its_screenshots_for_members(db, travel):
    war = War(travel, public=True)
    war.to_battle()
    reporting.keep_screenshots(war.dossier("co"), [Sent("ridge.png", PNG)], [], arrived=clock.now())
    war.report("co", "red", narrative="A first draft.")
    war.report("co", "red", narrative="Over the <b>ridge</b>.")
    war.report("enemy", "red", narrative="We ran. " * 200)
    war.pass_deadline()
    member, visitor = (war.text(who, "campaign:turn", 1) for who in ("enemy", None))
    for page in (member, visitor):
        assert "Over the &lt;b&gt;ridge&lt;/b&gt;." in page
        assert ("A first draft" in page, page.count("Read the rest")) == (False, 1)
    (address,) = re.findall(r'<img src="([^"]+)" alt="ridge.png"', member)
    assert war.client("enemy").get(address).content == PNG
    assert "ridge.png" not in visitor


def test_a_weak_defender_who_wins_is_an_upset_and_an_even_one_is_not(db, travel):
    found = []
    for tanks in (10, 80):
        war = War(travel, changed(a1={"equipment": {"M1A1": tanks, "M113": 40}}))
        war.to_battle()
        war.report("enemy", "blue")
        war.pass_deadline()
        found.append((" to 1" in highlights(war), "Altdorf Upset" in on_top(war)))
    assert found == [(True, True), (False, False)]


def test_an_objective_that_was_attacked_and_held_is_news(war):
    war.to_battle()
    war.report("enemy", None)
    war.pass_deadline()
    assert re.search("held Altdorf|failed to take Altdorf|Altdorf was attacked", highlights(war))


def test_a_long_list_is_cut_in_the_headline_and_among_ones_own_units(db, travel, monkeypatch):
    monkeypatch.setattr(own_units, "MOST_UNITS", 1)
    document = changed(g2={"hex": "E3"})
    towns = {"D3": "Oberniedertiefenbach am Walde", "D5": "Unterhohenschwarzenau im Tale"}
    document["geography"]["towns"] += [{"name": name, "hex": hex} for hex, name in towns.items()]
    war = War(travel, document)
    war.submit("guards", g2="move-W", g3="move-E")
    war.submit("tanks", t1="move-W")
    war.pass_deadline()
    assert " and 1 more" in news(war).headline
    assert all(name in highlights(war) for name in towns.values())
    assert "For 1 more, see Every event and rule" in on_top(war)


def test_a_destroyed_unit_is_named(db, travel):
    war = War(travel, changed(a2={"equipment": {"M1A1": 1}}))
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.pass_deadline()
    assert "Unit A2" in news(war).headline
    assert re.search(r"destroyed.* Its last fight was in D2\.", highlights(war))


def test_a_unit_cut_off_is_news_once_and_is_read_from_what_was_stored(war, monkeypatch):
    ring = tuple(war.position.board.neighbors(hex_named("D2")))
    edit(war, SetControl(ring, Side.RED))
    for _ in range(4):
        war.pass_deadline()
    cache.store.clear()
    monkeypatch.delattr(supply.Traced, "_trace")
    assert re.search("Unit A2 .*cut off", highlights(war))
    assert highlights(war, turn=2) == ""
    assert "It ended the turn cut off in D2: no line to its HQ." in on_top(war, "enemy", 2)


def test_an_objective_that_a_webmaster_gave_is_no_capture(war):
    edit(war, SetControl((hex_named("B4"),), Side.RED))
    war.pass_deadline()
    war.pass_deadline()
    assert highlights(war) == ""
    assert "East holds 1 of 2" in on_top(war)


def test_the_last_report_says_who_won_and_earlier_ones_read_as_they_did(war):
    take_altdorf(war)
    first = news(war)
    for _ in range(4):
        war.pass_deadline()
    assert re.search("(?i)victory for East", news(war, turn=3).headline)
    assert "East has won. East holds 1 of 2 objectives." in on_top(war, turn=3)
    assert "has won" not in on_top(war, turn=2)
    assert news(war) == first


def test_a_turn_played_again_after_a_rollback_has_its_own_news(war):
    start = war.stage
    take_altdorf(war)
    go_back(war, start)
    drafting.sheets_of_side(war.seat("co"), war.stage)["guards"].delete()
    war.pass_deadline()
    war.pass_deadline()
    assert "Altdorf" not in news(war).headline
    assert "West is winning" in on_top(war)


def test_mail_and_discord_get_the_reports_own_summary(war):
    assert list(summary(war.seat("enemy"), war.stage)) == []
    take_altdorf(war)
    told, lines = news(war, "enemy"), list(summary(war.seat("enemy"), war.stage))
    assert lines[:3] == [
        told.headline,
        f"{told.score.standing} {told.score.terms}",
        told.highlights[0].text,
    ]


@pytest.mark.parametrize(("who", "knows"), [("co", True), ("enemy", False), (None, False)])
def test_under_fog_a_capture_out_of_sight_is_news_only_to_those_who_saw_it(db, travel, who, knows):
    document = deepcopy(SCENARIO) | {"rules": {"options": {"fog": {"scouts": ["recon"]}}}}
    document["geography"]["towns"].append({"name": "Hinterau", "hex": "H1"})
    document["victory"]["objectives"] = ["H1", "B4"]
    document["control"] = {"blue": ["A1:D7", "H1"], "red": ["E1:G7", "H2:H7", "I1:I7"]}
    document["units"].append(SCENARIO["units"][7] | {"id": "g4", "name": "Unit G4", "hex": "I1"})
    war = War(travel, document, public=True)
    war.submit("guards", g4="move-W")
    war.pass_deadline()
    war.pass_deadline()
    page, mail = war.text(who, "campaign:turn", 1), " ".join(summary(war.seat(who), war.stage))
    assert ("Hinterau" in news(war, who).headline, "Hinterau" in mail) == (knows, knows)
    assert ("East seems to be winning" in page, "Unit G4" in page) == (knows, knows)
