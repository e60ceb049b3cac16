"""Nations, their armies and their politics are set up on their options' pages."""

from tests.scenarios.settings.test_options import fill, numbers, with_options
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


def test_home_ground_is_painted_filled_and_taken_from_its_last_owner(db):
    both = [{"id": id, "name": id.title()} for id in ("none", "water")]
    author = with_options(nations={"nations": both})

    def ground_after(**stroke):
        author.do("nation", **stroke)
        return [each.get("ground", []) for each in numbers(author, "nations")["nations"]]

    author.do("terrain", paint="water", where="B3:I3")
    assert ground_after(paint="nation-none", where="A1:A3 B3") == [["A1", "A2", "A3"], []]
    first, second = ground_after(paint="nation-water", brush="fill", where="C1")
    assert (first, len(second)) == (["A1", "A2", "A3"], 16)
    first, second = ground_after(paint="nation-water", where="A1")
    assert (first, len(second)) == (["A2", "A3"], 17)
    assert ground_after(paint="none", brush="fill", where="C1") == [["A2", "A3"], []]


def test_the_tool_for_nations_is_offered_only_where_there_are_some(db):
    nations = {"nations": [{"id": "mid", "name": "Midland"}]}
    assert 'data-tool="nation"' in with_options(nations=nations).get("map").text
    author = with_options()
    assert 'data-tool="nation"' not in author.get("map", tool="nation").text
