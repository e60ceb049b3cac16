"""Nations, their armies and their politics are set up on their options' pages."""

from tests.scenarios.test_options import fill, numbers, with_options
from wargame.formats.scenario.checking import check


def test_a_neutral_with_an_army_and_an_attitude_is_typed_in(db):
    author = with_options(nations={}, politics={})
    nation = {"id": "mid", "name": "Midland", "ground": "c1:d1", "capital": "C1"}
    army = {"nation": "mid", "name": "Guard", "hex": "D1", "equipment": "5 M2A2 Bradley, 2 T80"}
    assert fill(author, "nations", **{f"nations[0].{k}": v for k, v in nation.items()}) == {}
    assert fill(author, "nations", **{f"armies[0].{k}": v for k, v in army.items()}) == {}
    assert (
        fill(author, "politics", **{"attitudes[0].nation": "mid", "attitudes[0].level": 40}) == {}
    )
    assert numbers(author, "nations") == {
        "nations": [nation | {"ground": ["C1", "D1"]}],
        "armies": [army | {"equipment": {"M2A2 Bradley": 5, "T80": 2}}],
    }
    assert numbers(author, "politics") == {"attitudes": [{"nation": "mid", "level": 40}]}
    assert [problem for problem in check(author.document) if not problem.warning] == []


def test_a_nation_whose_row_is_emptied_is_removed(db):
    both = [{"id": id, "name": id.title()} for id in ("east", "west")]
    author = with_options(nations={"nations": both})
    assert fill(author, "nations", **{"nations[0].id": "", "nations[0].name": ""}) == {}
    assert numbers(author, "nations") == {"nations": both[1:]}
