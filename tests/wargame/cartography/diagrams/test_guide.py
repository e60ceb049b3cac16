import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.wargame.area_maps import on_areas
from tests.wargame.cartography.sketches import sketch, sketch_file, titled, with_class
from wargame.cartography.diagrams.guide import diagrams
from wargame.cartography.maps import draw_ground
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.rules import read_rules

SCENARIO = sketch()


def told(name, **rules):
    scenario = replace(SCENARIO, rules=read_rules(rules)) if rules else SCENARIO
    return [note.text for note in diagrams(scenario)[name].notes]


def drawings(name):
    return [ElementTree.fromstring(panel.svg) for panel in diagrams(SCENARIO)[name].panels]


@pytest.mark.parametrize(
    ("name", "lesson"),
    [
        ("road_move", "1st Brigade moved in column by road from A1 to C1"),
        ("road_move", "2nd Brigade had its road move cut"),
        ("meeting", "2nd Division was repulsed"),
        ("stacking", "2nd Division was turned back from B2"),
        ("walking_in", "2nd Division walked into B2"),
        ("attack", "3rd Division did not enter B2: a supporting attack takes no ground"),
        ("supply", "With C1 lost"),
        ("works", "1st Brigade dug the works in B1 to level 2"),
    ],
)
def test_each_diagram_shows_what_it_is_there_to_show(name, lesson):
    assert any(text.startswith(lesson) for text in told(name)), told(name)


def test_the_retreat_shows_every_preference_and_the_unit_takes_the_first():
    notes = told("retreat")
    assert len({text.partition(": ")[2] for text in notes}) == 4
    (unit,) = (
        c for c in with_class(drawings("retreat")[1], "counter") if c.get("data-unit") == "1"
    )
    assert notes[0] == f"Choice 1 is {unit.get('data-hex')}: the rear hex clear of the enemy"


def test_only_the_second_supply_line_is_broken():
    breaks = [len(titled(each, "The supply line breaks here")) for each in drawings("supply")]
    assert breaks == [0, 1]


def test_outcomes_follow_the_campaigns_numbers():
    assert told("works", most_works=1) == [
        "1st Brigade dug the works in B1 to level 1",
        "1st Brigade was ordered to dig, but added nothing, "
        "because its works were already at the highest level",
    ]
    assert "turned back" in told("stacking", stacking_limit=13)[0]
    assert "asset" not in told("attack", kinds={"division": {"pays_to_attack": False}})[0]


@pytest.mark.parametrize("limit", [1, 1_000_000])
@pytest.mark.parametrize("points", [0, 3, 50])
def test_odd_stacking_rules_still_draw(limit, points):
    assert told("stacking", stacking_limit=limit, kinds={"division": {"stacking": points}})


def test_a_scenarios_diagrams_are_drawn_once():
    assert diagrams(SCENARIO) is diagrams(SCENARIO)


def test_on_areas_the_diagrams_teach_the_same_with_areas_for_hexes():
    drawn = diagrams(read_scenario(on_areas(sketch_file())))
    assert drawn.keys() == diagrams(SCENARIO).keys() - {"directions"}
    for name, diagram in drawn.items():
        assert [n.rule for n in diagram.notes] == [n.rule for n in diagrams(SCENARIO)[name].notes]
        words = [*(note.text for note in diagram.notes), *(p.title for p in diagram.panels)]
        assert not re.search(r"\b([A-E][1-4]|hex|hexes)\b", " ".join(words))
    assert drawn["stacking"].notes[0].text.startswith("2nd Division was turned back from Birch")


def test_what_lies_in_no_area_is_shaded_and_a_map_of_hexes_has_no_such_ground():
    on_hexes, of_areas = sketch_file(), on_areas(sketch_file())
    shaded = ["off-map" in draw_ground(read_scenario(each)) for each in (on_hexes, of_areas)]
    assert shaded == [False, True]
