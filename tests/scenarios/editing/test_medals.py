"""The editor's page of medals."""

import pytest

from tests.scenarios.authors import Author, Tab
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.scenario.medals import STANDARD_MEDALS


@pytest.fixture
def author(db):
    return Author()


def medals(author):
    return read_scenario(author.document).medals


def test_saving_the_page_as_it_is_changes_nothing(author):
    before = author.document
    assert author.fill("medals")["errors"] == {}
    assert author.document == before


def test_a_standard_medal_is_renamed_recolored_switched_off_and_brought_back(author):
    tab = Tab(author, "medals")
    tab.fill(medals__ace__names__red="Sharp Eye", medals__ace__ribbon="navy\nside")
    ace = medals(author)["ace"]
    assert (ace.name_for("red"), ace.ribbon, ace.count) == ("Sharp Eye", ("navy", "side"), 10)
    assert "should be a color" in str(tab.fill(medals__ace__ribbon="pink")["errors"]).lower()
    author.fill("medals", medals__ace=None)
    assert "ace" not in medals(author)
    author.fill("medals", medals__ace="on")
    assert medals(author) == STANDARD_MEDALS


def test_a_medal_of_ones_own_is_added_given_a_condition_and_removed(author):
    assert "Remove a medal" not in author.get("medals").text
    author.do("add-medal", name="Valor")
    assert "already has" in author.refusal("add-medal", name="valor")
    author.fill("medals", **{"medals.valor-2d-2.earned_by": "wins", "medals.valor-2d-2.count": 7})
    assert medals(author)["valor-2"].purpose == "For winning 7 battles."
    author.do("remove-medal", medal="valor-2")
    assert medals(author) == STANDARD_MEDALS
