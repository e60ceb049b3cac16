"""The checker lists every problem at once, and warns of what is merely odd."""

from contextlib import suppress
from copy import deepcopy
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wargame.another_era import ERA
from tests.wargame.formats.samples import LEFT_OUT, SCENARIO, changed, fields_of
from tests.wargame.formats.test_faults import IN_A_SCENARIO
from wargame.formats.faults import MOST_FAULTS, BadFile
from wargame.formats.library import shipped_file, shipped_ids
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_playable, read_scenario

SECOND = ERA["units"][6]


def spoiled(*changes):
    return reduce(lambda document, change: changed(document, *change), changes, ERA)


def problems(document):
    return [problem for problem in check(document) if not problem.warning]


@pytest.mark.parametrize("id", [*shipped_ids(), None])
def test_a_sound_scenario_has_neither_problems_nor_warnings(id):
    assert check(shipped_file(id) if id else ERA) == []


def test_mistakes_of_shape_and_of_meaning_are_listed_together_each_once_and_in_its_place():
    crowd = [SECOND | {"id": id} for id in ("third", "fourth")]
    document = spoiled(
        ("units", ["a note", *ERA["units"], *crowd]),
        ("units[2].arm", "Infantery"),
        ("units[3].equipment", {"Cuirasier troop": 24, "Cannon": "two"}),
        ("units[7].lable", "2nd"),
        ("units[7].label", LEFT_OUT),
        ("formations[0].id", "Ducal Army"),
        *((f"units[{place}].formation", "Ducal Army") for place in (1, 2, 3, 4)),
        ("map.roads.Lane", ["C3", "E2"]),
        ("victory.objectives", ["C3", "Z9"]),
        ("rules.asset_price", 0),
    )
    before = deepcopy(document)
    found = {problem.place: problem for problem in problems(document)}
    assert sorted(problem.place for problem in problems(document)) == [
        "formations[0].id",
        "map.roads.Lane",
        "rules.asset_price",
        "units[0]",
        "units[10].hex",
        "units[2].arm",
        "units[3].equipment",
        "units[3].equipment.Cannon",
        "units[7].lable",
        "victory.objectives",
    ]
    assert found["units[2].arm"].suggestion == "Did you mean 'infantry'?"
    assert found["units[7].lable"].suggestion == "Did you mean 'label'?"
    assert found["units[3].equipment"].suggestion == "Did you mean 'Cuirassier troop'?"
    assert found["map.roads.Lane"].suggestion == "The hexes next to C3 are C2, D2, D3, C4, B3, B2."
    overstack = found["units[10].hex"]
    assert (overstack.unit, str(overstack.hex)) == ("fourth", "E5")
    assert document == before


@pytest.mark.parametrize(("field", "value", "cause"), IN_A_SCENARIO)
def test_one_mistake_is_one_problem_with_a_suggestion(field, value, cause):
    (found,) = problems(changed(SCENARIO, field, value))
    assert found.place == field
    assert cause.partition("; did you mean")[0] in found.cause
    assert found.suggestion


@pytest.mark.parametrize(
    ("field", "value", "place", "cause"),
    [
        ("units[3].hex", None, "units[3].hex", "arrives on turn 2, but has no hex"),
        ("units[3].hex", "G1", "units[3].hex", "G1 is water"),
        ("units[1].name", "Town\0Militia", "units[1].name", "holds the control code"),
        ("units[1].kind", "brigde", "units[1].kind", "found 'brigde'"),
        ("formations[0].side", "green", "formations[0].side", "should be 'red' or 'blue'"),
        ("sides.red.color", "gold", "sides.red.color", "should be a color such as"),
        ("map.roads.Lane[1]", "2D", "map.roads.Lane[1]", "is not a hex name"),
        ("map.hexes", "flat-topped", "map.hexes", "should be 'pointy' or 'flat'"),
        ("map.columns", "7", "map.columns", "should be a number"),
        ("geography.highways", ["Salt road"], "geography.highways[0]", "unknown road"),
        ("rules.equipment.Cannon", {}, "rules.equipment.Cannon.price", "is required"),
        ("units[1].equipment.M1A1", 1, "units[1].equipment", "unknown equipment 'M1A1'"),
    ],
)
def test_a_mistake_is_not_blamed_on_its_neighbors(field, value, place, cause):
    (found,) = problems(changed(ERA, field, value))
    assert (found.place, cause in found.cause) == (place, True)


@pytest.mark.parametrize(
    ("field", "value", "place", "cause"),
    [
        ("map.sources.blue", [], "map.sources.blue", "The Duchy has no supply source"),
        ("map.sources.red", ["C6", "A1"], "map.sources.red", "A1 is not held by The League"),
        ("units[4].hex", "A1", "units[4].hex", "Marshal’s Staff starts unsupplied"),
        ("units[0].formation", "league", "formations[0]", "Ducal Army has no HQ"),
        ("units[6].hex", "A3", "units[6].hex", "starts in A3, which is ground of The Duchy"),
        ("units[3].hex", "A6", "units[3].hex", "is to enter at A6, which The League holds"),
        ("units[3].arrives", 4, "units[3].arrives", "arrives after the last turn"),
        ("units[2].hex", None, "units[2].hex", "never arrives"),
        ("units[1].authorized", {"Cannon": 1}, "units[1].authorized", "more Pike company than"),
        ("map.water", ["B1", "C2", "D1"], "victory.objectives", "reach the objective in C1"),
        ("map.water", ["D2"], "map.roads.Lane", "runs through water in D2"),
        ("geography.towns[1].hex", "G1", "geography.towns[1].hex", "Eschen is in the water"),
        ("works", {"A5": 1}, "works.A5", "lost after turn 1"),
        ("sides.red.color", "#206020", "sides", "hard to tell apart"),
        ("sides.red.name", "the duchy", "sides", "the same name"),
        ("rules.most_works", 1, "rules.works_to_defend_deliberately", "cannot occur"),
        ("rules.standard_equipment", True, "rules.equipment", "includes the standard types"),
        ("periods.proposal_hours", 120, "periods.proposal_hours", "only 120 hours for battles"),
        ("rules.options", {"correspondence": {}}, "week", "by turn file need 460 hours"),
    ],
)
def test_what_is_merely_odd_earns_a_warning(field, value, place, cause):
    warnings = [each for each in check(changed(ERA, field, value)) if each.warning]
    assert [each for each in warnings if each.place == place and cause in each.cause]
    assert all(each.suggestion for each in warnings)


@pytest.mark.parametrize(
    "place", ["", "works", "map.roads", "units[1]", "units[1].equipment", "rules"]
)
@pytest.mark.parametrize("key", ["\ud800", "[key]", ""])
def test_no_key_however_strange_stops_the_checker(place, key):
    assert problems(changed(ERA, place, {key: "x"}) if place else ERA | {key: "x"})


@pytest.mark.parametrize("kept", [(), ("hq",)])
def test_a_scenario_with_no_forces_cannot_start_but_still_opens(kept):
    document = ERA | {"units": [unit for unit in ERA["units"] if unit["kind"] in kept]}
    assert [problem.cause for problem in problems(document)] == [
        "The League has no forces on the map, and none that arrive",
        "The Duchy has no forces on the map, and none that arrive",
    ]
    with pytest.raises(BadFile):
        read_playable(document)
    assert read_scenario(document).title == ERA["title"]


def test_a_scenario_that_red_has_won_at_the_start_earns_a_warning():
    document = changed(SCENARIO, "victory.objectives", ["B4", "E4"])
    [warning] = (each for each in check(document) if each.place == "victory.red_needs")
    assert warning.warning
    assert warning.cause == "Red has won at the start: it needs 1 and holds 1 already"


def test_an_empty_document_is_told_what_it_needs():
    needs = {"format", "id", "title", "map", "victory", "formations", "units"}
    assert {problem.place for problem in check({})} == needs


def test_a_flood_of_problems_is_cut_short_and_says_so():
    found = check(changed(ERA, "map.water", ["?"] * 3 * MOST_FAULTS))
    assert (len(found), found[-1].cause) == (MOST_FAULTS + 1, "there are more than these 1,000")


FIELDS = list(fields_of(ERA | {"works": {"C3": 1}, "week": {"days": 7}}))
WORDS = st.sampled_from(["A1", "C3", "G1", "ZZ99", "A1:C3", "C3/C4", "hq", "red", "ducal", "hex"])
VALUES = st.recursive(
    WORDS | st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.sampled_from(FIELDS), VALUES | st.just(LEFT_OUT)), max_size=4))
def test_whatever_is_done_to_a_file_the_checker_and_the_reader_agree_on_it(changes):
    document = ERA
    for field, value in changes:
        with suppress(LookupError, TypeError, AttributeError):
            document = changed(document, field, value)
    found = problems(document)
    assert all(each.place and each.cause and each.suggestion for each in found)
    try:
        read_playable(document)
    except BadFile:
        assert found
    else:
        assert not found
