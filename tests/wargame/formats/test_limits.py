"""A scenario past a limit is refused with the limit named, before any work is done on it."""

import json

import pytest

from tests.wargame.another_era import ERA
from tests.wargame.formats.samples import changed, complaints
from wargame.formats import limits
from wargame.formats.json_text import parse
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


@pytest.mark.parametrize(
    ("field", "make", "limit"),
    [
        ("map.columns", lambda: 501, "500 columns"),
        ("map.rows", lambda: 1e9, "500 rows"),
        ("units", lambda: [{}] * 10_001, "10,000"),
        ("formations", lambda: [{}] * 2_001, "2,000"),
        ("rules.equipment", lambda: dict.fromkeys(map(str, range(1_001))), "1,000"),
        ("map.water", lambda: ["A1:ZZZ9999"], "1,000,000"),
        ("geography.terrain.hills", lambda: ["A1:SF500"] * 4, "1,000,000"),
        ("control.red", lambda: ["A1:A1"] * 100_001, "100,000"),
        ("credits", lambda: nested(limits.DEEPEST), "20 levels"),
        ("credits", lambda: [""] * limits.MOST_VALUES, "1,000,000 values"),
    ],
)
def test_each_limit_is_named_and_nothing_else_is_looked_at(field, make, limit):
    document = changed(ERA | {"title": None}, field, make())
    (problem,) = check(document)
    assert problem.cause.endswith(f"the limit of {limit}")
    assert complaints(read_scenario, document)[0].endswith(problem.cause)


def test_text_is_refused_for_its_bulk_before_it_is_parsed():
    assert complaints(parse, "not JSON" + "," * 1_000_001) == [str(limits.TOO_MANY_VALUES)]


def test_nesting_is_allowed_up_to_the_limit_and_no_further():
    assert parse(json.dumps({"a": nested(limits.DEEPEST - 1)}))
    assert complaints(parse, json.dumps({"a": nested(limits.DEEPEST)})) == [str(limits.TOO_DEEP)]
