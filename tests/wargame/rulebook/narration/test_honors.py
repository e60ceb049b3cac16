"""Titles in names, and who has one to earn."""

import pytest

from tests.war import SCENARIO
from wargame.formats.faults import BadFile
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.narration.honors import with_title
from wargame.rulebook.scenario.definition import Honorific


def honorifics(**given):
    sides = {side: {"name": side, "honorific": each} for side, each in given.items()}
    return read_scenario(SCENARIO | {"sides": sides}).honorifics


@pytest.mark.parametrize(
    ("name", "titled"),
    [
        ("9th Tank Division", "9th Guards Tank Division"),
        ("7. Panzerdivision", "7. Guards Panzerdivision"),
        ("III Corps", "III Guards Corps"),
        ("Recon Battalion, 9th Tank", "Guards Recon Battalion, 9th Tank"),
        ("1st Vanguards", "1st Guards Vanguards"),
        ("16th Guards Tank Division", "16th Guards Tank Division"),
        ("Recon Battalion, 94th GUARDS", "Recon Battalion, 94th GUARDS"),
    ],
)
def test_a_title_follows_the_units_number_and_is_never_borne_twice(name, titled):
    assert with_title(name, "Guards") == titled


def test_red_alone_earns_guards_after_three_unless_the_scenario_says_otherwise():
    assert honorifics() == read_scenario(SCENARIO).honorifics == {"red": Honorific("Guards", 3)}
    assert honorifics(red={"victories": 5}) == {"red": Honorific("Guards", 5)}
    assert honorifics(red=None, blue={"title": "Royal"}) == {"blue": Honorific("Royal", 3)}


@pytest.mark.parametrize(("key", "value"), [("victories", 0), ("title", "")])
def test_a_bad_honorific_is_refused_by_its_field(key, value):
    with pytest.raises(BadFile, match=f"sides.red.honorific.{key}"):
        honorifics(red={key: value})
