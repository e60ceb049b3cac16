import random

import pytest

from wargame.atlas.gazetteer import gazetteer
from wargame.atlas.request import AtlasError
from wargame.atlas.search import find_place


def refusal(text):
    with pytest.raises(AtlasError) as raised:
        find_place(text)
    return raised.value


@pytest.mark.parametrize(
    ("text", "name", "latitude"),
    [
        ("  fULDA ", "Fulda", 50.6),
        ("Suwalki", "Suwałki", 54.1),
        ("Cologne", "Köln", 50.9),
        ("München", "Munich", 48.1),
        ("Москва", "Moscow", 55.8),
        ("st. petersburg", "Saint Petersburg", 59.9),
        ("Rome", "Rome", 41.9),
        ("Paris", "Paris", 48.9),
        ("Paris, FR", "Paris", 48.9),
        ("Paris Texas", "Paris", 33.7),
        ("Springfield, Illinois", "Springfield", 39.8),
        ("Springfield, MA, United States", "Springfield", 42.1),
        ("Cambridge, UK", "Cambridge", 52.2),
    ],
)
def test_a_town_is_found_as_people_write_it(text, name, latitude):
    found = find_place(text)
    assert (found.name, round(found.latitude, 1)) == (name, latitude)


@pytest.mark.parametrize("text", ["-33.9,151.2", "−33.9, 151.2", "33.9°S 151.2°E"])
def test_coordinates_are_read(text):
    found = find_place(text)
    assert (found.latitude, found.longitude, found.name) == (-33.9, 151.2, "")


def test_namesakes_are_offered_largest_first():
    error = refusal("Springfield")
    assert "towns are called Springfield" in str(error)
    assert error.choices[0].label == "Springfield, Missouri, US"


def test_a_town_in_the_wrong_country_and_a_slip_bring_suggestions():
    assert refusal("Fulda, FR").choices[0].label == "Fulda, Hesse, DE"
    assert refusal("Fullda").choices[0].label == "Fulda, Hesse, DE"


@pytest.mark.parametrize("text", ["", "|", ",,,", "x" * 5000, "91,0", "0,181", "\0"])
def test_nonsense_is_refused_with_no_suggestion(text):
    assert not refusal(text).choices


def test_every_label_finds_its_own_town_again():
    towns = gazetteer()
    for town in random.Random(1).sample(range(len(towns.population)), 60):
        location = towns.location(town)
        assert find_place(location.label) == location
