"""Switching optional rules on."""

import pytest

from wargame.formats.library import shipped_file
from wargame.formats.scenario.checking import check
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.state.hooks import Steps


def problems(options, **more):
    document = shipped_file("fulda-gap") | {"rules": {"options": options}} | more
    return [str(problem) for problem in check(document) if not problem.warning]


def test_steps_keep_their_places_around_one_that_is_replaced():
    steps = Steps(["a", "b", "c"])
    steps.after("b", "x")
    steps.replace("b", "y", "z")
    steps.before("b", "w")
    assert "".join(steps.up_to()) == "awyzxc"
    assert "".join(steps.up_to("b")) == "awyzx"
    with pytest.raises(AssertionError, match="must share a slot"):
        steps.replace("b", "v")


def test_names_and_letters_are_unique_and_what_an_option_needs_exists():
    names = [option.name for option in OPTIONS]
    assert len({*names}) == len({option.letter for option in OPTIONS}) == len(OPTIONS)
    assert {name for option in OPTIONS for name in option.needs} <= {*names}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"zones_of_control": {}}, "zones_of_control needs action_points, which is off"),
        ({"condition": {}, "odds_table": {}, "dice_battle": {}}, "each a kind of resolver"),
        ({"fogg": {}}, "Did you mean 'fog'?"),
        ({"fog": {"nonsense": 1}}, "rules.options.fog.nonsense: is not a known key"),
    ],
)
def test_the_check_refuses_a_conflict_or_a_mistake(options, words):
    assert any(words in problem for problem in problems(options)), problems(options)


def test_the_state_of_an_option_that_is_off_is_refused():
    (problem,) = problems({}, states={"condition": {}})
    assert problem.startswith("states.condition: the option condition is off")
