"""Designs and research are set up on their options' pages."""

from tests.scenarios.test_options import fill, numbers, with_options
from wargame.formats.scenario.checking import check


def test_a_design_and_a_head_start_in_research_are_typed_in(db):
    author = with_options(nations={}, production={}, research={})
    design = {"name": "Tank Corps", "price": 10, "equipment": "90 T80", "arm": "armor"}
    row = {f"designs[0].{key}": value for key, value in design.items()}
    assert fill(author, "production", resources="H6", **row) == {}
    assert fill(author, "research", **{"red_start.jets": 2}) == {}
    assert numbers(author, "production") == {
        "designs": [design | {"equipment": {"T80": 90}}],
        "resources": ["H6"],
    }
    assert numbers(author, "research") == {"red_start": {"jets": 2}}
    assert [problem for problem in check(author.document) if not problem.warning] == []
