"""A group with its own game, equipment, sides and map sees nothing of the standard setting."""

import html
import re

import pytest
from django.urls import reverse

from campaign.history.strength import strength_of
from campaign.models import Role
from tests.orders.sandboxes import Sandbox
from tests.war import War
from tests.wargame.another_era import ERA
from wargame.cartography.palette import inks
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.schedule.week import Week

CAST = {"marshal": (Role.CO, "league"), "duke": (Role.CO, "ducal")}
SETTING = (
    r"steel ?beasts|esim|\.sce\b|\b1988\b|\bnato\b|(?<!europe/)warsaw|\bguards\b|autobahn|stand-in"
)
ITS_ARMS = r"platoon|artillery|minefield|armored|\bforest\b|\bmarsh\b"
NAMES = "|".join(map(re.escape, ["Red", "Blue", "ACR", *STANDARD.equipment]))
FOREIGN = re.compile(rf"(?i:{SETTING}|{ITS_ARMS})|\b(?:{NAMES})\b")
NOT_FOR_READERS = re.compile(r' (?:d|class|value|name|id|for|href|action)="[^"]*"')
PENCILS = re.compile(
    r'<input type="radio" name="pencil-color"[^>]*>|(?s:<select name="color".*?</sel)'
)
"""Their Red and Blue are colors, and not sides."""


@pytest.fixture
def war(db, travel):
    return War(travel, ERA, cast=CAST, week=Week(days=3, orders_day=1, results_day=3))


def crawl(war, who):
    """Every page of the campaign that someone can reach by links, but for variations of one."""
    client, home, pages = war.client(who), war.url("campaign:map"), {}
    waiting, kinds = ["/", home, war.url("campaign:hex", war.stage.pk) + "?hex=C3"], set()
    while waiting:
        url = waiting.pop()
        if (kind := url.partition("?")[0]) in kinds or url.partition("?")[0].endswith(".png"):
            continue
        kinds.add(kind)
        response = client.get(url, follow=True)
        assert response.status_code < 500, url
        if response.status_code == 200 and "text/html" in response["Content-Type"]:
            pages[url] = response.text
            links = re.findall(r'<a [^>]*href="([^"#]+)', response.text)
            waiting += [html.unescape(link) for link in links if link.startswith(home)]
    return pages


def foreign_words(pages):
    return {
        url: found
        for url, page in pages.items()
        if (found := set(FOREIGN.findall(NOT_FOR_READERS.sub("", PENCILS.sub("", page)))))
    }


def test_no_page_of_a_whole_turn_speaks_of_the_standard_setting(war):
    war.submit("league", who="marshal", first="move-N")
    pages = crawl(war, "duke")
    war.pass_deadline()
    war.report("marshal", "red", place="C3", blue={"Cannon": 1})
    pages |= {f"{url} in battle": page for url, page in crawl(war, "webmaster").items()}
    for name in ("combat:schedule", "combat:report"):
        pages[name] = war.client("duke").get(war.battle_url(name, place="C3")).text
    war.pass_deadline()
    pages["report"] = war.text("duke", "campaign:turn", 1)
    pages["inbox"] = war.client("duke").get(reverse("notices:inbox")).text

    assert len(pages) > 30
    assert foreign_words(pages) == {}
    everything = "".join(pages.values())
    for own in (
        "Battles are played in Matchlock",
        "The host picks fair weather.",
        "ending in .field, .zip",
        "Amber 1",
        "Wing of ",
        "Hex C3 is oakwood, with the town of Salzfurt",
        "Advances on C3 from the south (C4), across the Sole",
        "six neighbors: N, NE, SE, S, SW and NW",
        "Tercios and brigades spend an",
        "You proposed a time at least 24 hours before",
        "Salt road</li>",
        "Late Levy arrived in B1",
    ):
        assert own in everything, own


def test_the_search_for_foreign_words_finds_them_in_the_standard_setting(db, travel):
    found = foreign_words({"rules": War(travel).text("co", "campaign:rules")})["rules"]
    assert found >= {"Steel Beasts", "Guards", "M1A1", "ACR", "platoon"}


def test_a_reinforcement_is_announced_and_is_neither_strength_nor_loss_until_it_comes(war):
    page = war.text("duke", "campaign:formation", "ducal")
    assert "Arrives on turn 2" in page
    assert "Destroyed" not in page
    rules = war.campaign.scenario.rules
    assert strength_of(rules, war.position.units_of("ducal")) == (1848, 1848)
    war.pass_deadline()
    war.pass_deadline()
    assert strength_of(rules, war.position.units_of("ducal")) == (3096, 3096)
    war.submit("ducal", who="duke", levy="move-S")
    war.pass_deadline()
    assert war.where("levy") == "B2"


def test_the_sandbox_plays_flat_hexes_and_reinforcements_as_its_turn_file_does(war):
    sandbox = Sandbox(war, "marshal").order("league", first="move-N", second="move-NE")
    answer = sandbox.send(go="outcome").adjudicated()
    assert (answer["battles"][0]["hexes"], answer["after_movement"]["second"]) == (["C3"], "F4")
    assert "Late Levy arrived in B1" in sandbox.words


def test_pages_link_a_stylesheet_with_the_sides_colors_for_both_themes(war, client):
    (url,) = re.findall(r'href="(/colors/[^"]+)"', war.text("duke", "campaign:overview"))
    light, dark = client.get(url).text.split("prefers-color-scheme: dark")
    assert f"--red: {inks('#ffd700').deep};" in light
    assert f"--blue: {inks('#1b5e20').on_dark};" in dark
    assert client.get("/colors/red;x-standard.css").status_code == 404
