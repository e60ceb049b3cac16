from collections import Counter

import pytest

from wargame.catalogs.catalog import ERAS, catalog, known_type
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side

every_era = pytest.mark.parametrize("era", ERAS)


@every_era
def test_every_army_has_priced_battalions_brigades_and_divisions(era):
    for army in catalog(era).armies.values():
        assert {unit.kind for unit in army.units.values()} >= {
            "battalion",
            "brigade",
            "division",
            "recon",
        }
        assert all(catalog(era).worth(unit.equipment) > 0 for unit in army.units.values())


def test_a_type_costs_the_same_in_every_era_and_on_the_standard_list():
    prices = dict(STANDARD.equipment)
    for era in ERAS:
        for name, each in catalog(era).types.items():
            assert prices.setdefault(name, each.equipment).price == each.equipment.price, name
    assert STANDARD.equipment.keys() <= catalog("1988").types.keys()


@every_era
def test_no_spelling_means_two_types_in_one_era(era):
    for each in catalog(era).types.values():
        assert all(known_type(name, era) is each for name in (each.name, *each.aliases))


@every_era
def test_a_country_has_one_army_on_each_side(era):
    for side in Side:
        armies = [army for army in catalog(era).armies.values() if army.side in (None, side)]
        assert max(Counter(code for army in armies for code in army.countries).values()) == 1


def test_a_country_that_no_army_lists_is_lightly_equipped():
    assert catalog("today").army_of("td", Side.RED).name == "Lightly equipped"


def test_germany_in_1988_has_an_army_for_each_side():
    assert [catalog("1988").army_of("DE", side).id for side in (Side.RED, Side.BLUE)] == [
        "east-germany",
        "west-germany",
    ]


def test_a_unit_adds_up_its_parts_with_its_own_armys_vehicles():
    regiment = catalog("1988").armies["east-germany"].units["Tank Regiment"]
    assert regiment.equipment == {"T72": 93, "BMP1": 43, "Troops": 36}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("stryker", "Stryker"), ("Striker", "Striker"), ("bmp 3", "BMP-3"), ("T-34/85", "T-34-85")],
)
def test_a_type_is_known_however_it_is_punctuated(typed, name):
    assert known_type(typed).name == name


def test_a_name_that_is_merely_like_a_type_is_unknown():
    assert known_type("Strykker") is None
    assert known_type("") is None


def test_the_era_settles_which_abrams_is_meant():
    assert (known_type("Abrams", "1988").name, known_type("Abrams").name) == ("M1A1", "M1A2 Abrams")
