import html
import re
import subprocess
import sys

import pytest
from django.urls import reverse

from scenarios.models import Draft
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side

SMALL = {"place": "Suwałki", "km": 20, "columns": 12, "rows": 10}


def shown(author, **query):
    response = author.client.get(reverse("scenarios:place"), SMALL | query)
    assert response.status_code == 200
    return response


def document(author, **query):
    return shown(author, **query).context["sketch"].document


def make(author, **query):
    return author.client.post(reverse("scenarios:place", query=SMALL | query), {"token": "page"})


@pytest.mark.parametrize("shape", ["pointy", "flat", "areas"])
def test_the_draft_is_the_scenario_that_was_shown_and_is_ready_to_play(author, shape):
    seen = document(author, shape=shape)
    assert "Ready to play" in author.client.get(make(author, shape=shape).url).text
    assert Draft.objects.latest("pk").document == seen
    assert check(seen) == []


def test_a_double_click_makes_one_draft_and_other_choices_make_another(author):
    assert make(author).url == make(author).url != make(author, era="1944").url


def test_an_ambiguous_town_offers_choices_that_each_lead_to_a_map(author):
    page = shown(author, place="Springfield")
    assert page.context["sketch"].document is None
    address = html.unescape(re.search(r'href="(\?[^"]*Illinois[^"]*)"', page.text)[1])
    chosen = author.client.get(reverse("scenarios:place") + address)
    assert chosen.context["sketch"].document["map"]["columns"] == 12


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"place": "0,-140"}, "sea"),
        ({"place": "<b>Qqqzzz</b>"}, "&lt;b&gt;Qqqzzz"),
        ({"km": "500"}, "Km a hex: Ensure this value is less than or equal to 100"),
        ({"km": "100", "columns": "100"}, "10,000 km across"),
        ({"era": "1066"}, "Era: Select a valid choice"),
    ],
)
def test_what_cannot_be_mapped_is_explained_and_makes_no_draft(author, query, words):
    answer = make(author, **query)
    assert words in answer.text
    assert Draft.objects.count() == 1


def test_countries_are_given_to_sides_and_bring_their_own_armies(author):
    made = document(author, **{"side-PL": "red", "side-BY": "blue", "side-LT": "neutral"})
    armies = {(each["side"], each["name"].split()[1]) for each in made["formations"]}
    assert armies == {("red", "Polish"), ("blue", "Belarusian")}


def test_a_chosen_army_names_its_side_and_one_of_another_era_is_dropped(author):
    made = document(author, era="1944", red_army="japan", blue_army="ukraine")
    assert made["sides"]["red"]["name"] == "Japan"
    assert "Ukrainian" not in str(made["formations"])


def test_clicks_draw_a_front_whose_sides_can_be_swapped(author):
    def holder(**query):
        made = document(author, division="front", front="50,3 junk 50,3", point="50,97", **query)
        return read_scenario(made).opening.control[hex_named("K5")]

    assert (holder(), holder(swap="on")) == (Side.RED, Side.BLUE)


def test_a_point_can_be_taken_back_and_a_new_place_forgets_the_front(author):
    drawn = {"division": "front", "front": "10,10 50,50"}
    assert shown(author, point="back", **drawn).context["form"].points == [(10, 10)]
    assert shown(author, of="Fulda", **drawn).context["form"].points == []


def test_the_site_starts_without_numpy():
    code = "import sys, django; django.setup(); import fulda.urls; exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_until_a_front_is_drawn_there_is_a_map_to_draw_on_but_nothing_to_make(author):
    page = shown(author, division="front", front="50,50").text
    assert ('class="squares"' in page, "Make this scenario" in page) == (True, False)
