import pytest

from scenarios.unfinished import read_unfinished
from tests.scenarios.authors import Author
from tests.war import SCENARIO
from tests.wargame.tactical.sheet.fixtures import ON_THE_GLOBE
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import hex_named


def test_a_place_a_calendar_and_numbers_are_typed_on_one_page(db):
    author = Author(SCENARIO | {"geography": {"km_per_hex": 10}})
    answer = author.fill(
        "missions",
        globe="on",
        globe__hex="D4",
        globe__latitude="-33.9",
        globe__longitude="18.4",
        calendar__first_day="1899-10-11",
        calendar__start_times="6:30\r\n\r\n14:00 ",
        missions__call_signs__red="Wolf\r\nBär",
        missions__tubes__usual="0",
    )
    assert answer["errors"] == {}
    scenario = read_scenario(author.document)
    assert (scenario.globe.latitude, scenario.calendar.first_day.year) == (-33.9, 1899)
    assert [each.hour for each in scenario.calendar.start_times] == [6, 14]
    assert scenario.missions.call_signs["red"] == ("Wolf", "Bär")
    assert (scenario.missions.tubes["usual"], scenario.missions.tubes["in_column"]) == (0, 2)


def test_a_wrong_line_is_marked_at_its_field_and_the_rest_is_saved(db):
    author = Author()
    answer = author.fill("missions", calendar__weather="rain\nhail", missions__box="6000")
    assert list(answer["errors"]) == ["calendar.weather"]
    assert author.document["missions"] == {"box": 6000}


@pytest.mark.parametrize(("east", "moved"), [(2, "H4"), (-4, "B4")], ids=["stays", "falls off"])
def test_resizing_keeps_each_hex_where_it_is_on_the_globe(db, east, moved):
    def place(document, hex):
        file = read_unfinished(document)
        return file.globe.globe(10).locate(file.map.board(), hex_named(hex))

    author = Author(SCENARIO | ON_THE_GLOBE)
    before = place(author.document, "F4")
    after = author.do("resize", columns=9, rows=7, east=east, south=0, hexes="pointy")
    assert place(after, moved) == pytest.approx(before, abs=0.001)
