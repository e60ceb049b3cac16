"""The key `medals`."""

from xml.etree import ElementTree

import pytest

from tests.wargame.formats.samples import SCENARIO
from wargame.cartography.medals import draw_medal, draw_ribbon
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.scenario.medals import STANDARD_MEDALS
from wargame.rulebook.sides import Side


def medals_of(given):
    return read_scenario(SCENARIO | {"medals": given}).medals


def test_a_scenario_that_says_nothing_has_the_standard_medals():
    assert read_scenario(SCENARIO).medals == STANDARD_MEDALS


def test_a_scenarios_medals_are_laid_over_the_standard_ones_with_the_awarded_first():
    own = {"lion": {"name": "Lion"}, "ace": None, "victor": {"count": 2, "names": {"red": "Oak"}}}
    medals = medals_of(own)
    assert list(medals)[:5] == ["valor", "command", "merit", "lion", "victor"]
    assert [medals["victor"].name_for(side) for side in (Side.RED, Side.BLUE)] == [
        "Oak",
        "Battle Cross",
    ]
    assert medals["victor"].purpose == "For winning 2 battles."


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"valour": {"count": 2}}, "Did you mean 'valor'?"),
        ({"ase": None}, "unknown medal 'ase'"),
        ({"ace": {"ribbon": ['"/><script>']}}, "should be a color"),
        ({"ace": {"ribbon": ["white\n"]}}, "should be a color"),
        ({"ace": {"count": 0}}, "medals.ace.count"),
        ({f"m{n}": {"name": "M"} for n in range(41)}, "at most 40"),
    ],
)
def test_a_mistake_in_a_medal_is_named(given, words):
    assert words in str(check(SCENARIO | {"medals": given})[0])


@pytest.mark.parametrize("id", shipped_ids())
def test_each_shipped_scenario_names_every_medal_for_each_side(id):
    for medal in shipped_scenario(id).medals.values():
        assert medal.names.keys() == set(Side)


def test_a_ribbon_is_mirrored_about_its_last_stripe_and_every_medal_is_sound_svg():
    medal = medals_of({"ace": {"ribbon": ["#112233", "side"]}})["ace"]
    outer, inner, *_ = ElementTree.fromstring(draw_ribbon(medal, Side.RED, {Side.RED: "#445566"}))
    assert (outer.get("fill"), inner.get("fill")) == ("#112233", "#445566")
    assert inner.get("points").startswith("16,0 32,0")
    drawings = {draw_medal(each, side, {}) for each in STANDARD_MEDALS.values() for side in Side}
    assert len([ElementTree.fromstring(each) for each in drawings]) == 2 * len(STANDARD_MEDALS)
