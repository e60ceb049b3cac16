"""Designs and research are set up on their options' pages."""

from scenarios.checks import balance
from tests.scenarios.authors import Author
from tests.scenarios.settings.test_options import fill, numbers, with_options
from tests.wargame.rulebook.options.theater.war_economy import economy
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


def test_the_balance_test_plays_on_with_the_units_that_its_games_build(db, monkeypatch):
    monkeypatch.setattr(balance, "SLICE_SECONDS", 0)
    draft = Author(economy()).draft
    balance.begin(draft, 1, "original")
    for _ in range(2):
        balance.play_on(draft)
    trial = balance.verdict_on(draft).trial
    assert trial.turns == 2
    assert "th Tank Corps" in trial.position
