"""Fog hides whatever an option adds and does not declare visible. The option here is made up."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pytest

from tests.wargame.boards import play, turn_file, unit
from wargame.rulebook.map.places import Hex
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.visibility.secrets import known_to, rules_to_show

RED, BLUE = Side.RED, Side.BLUE
NEAR, FAR = at("E4"), at("I1")
SECRET = 4711


@dataclass(frozen=True)
class Depot:
    size: int = setting(0, "Plain to see.", Visible.TO_ALL)
    shells: int = setting(0, "Not declared.")
    guards: Mapping[str, int] = setting({}, "By unit.", Visible.BY_UNIT)


@dataclass(frozen=True)
class Agent:
    code: int


@dataclass(frozen=True)
class Spied:
    number: int = setting(0, "Not declared.")
    plain_field: int = 0
    depot: Depot = field(default_factory=Depot)
    by_unit: Mapping[str, int] = setting({}, "Not declared, though keyed by unit.")
    season: int = setting(0, "Public.", Visible.TO_ALL)
    main_depot: Depot = setting(Depot(), "Public, as far as a depot is.", Visible.TO_ALL)
    depots: Mapping[Hex, Depot] = setting({}, "By hex.", Visible.BY_HEX)
    agents: Mapping[Hex, Agent] = setting({}, "With nothing declared inside.", Visible.BY_HEX)
    watchers: Mapping[Hex, Mapping[str, int]] = setting({}, "One level short.", Visible.BY_HEX)
    targets: Mapping[Hex, frozenset[int]] = setting({}, "Of an unknown type.", Visible.BY_HEX)
    misdeclared: int = setting(0, "It has no hex.", Visible.BY_HEX)
    plans: Mapping[Side, tuple[Hex, ...]] = setting({}, "Own.", Visible.BY_SIDE, Visible.TO_ALL)
    mines: Mapping[Side, tuple[Hex, ...]] = setting({}, "Seen.", Visible.TO_ALL, Visible.BY_HEX)
    funds: Mapping[str, int] = setting({}, "By formation.", Visible.BY_FORMATION)


@dataclass(frozen=True)
class Cell:
    members: tuple[str, ...] = setting((), "Units.", of_units=True)


@dataclass(frozen=True)
class Spies(OptionHooks):
    name, State = "spies", Spied
    visible_events = ("spies.fire",)

    cells: tuple[Cell, ...] = (Cell(("b1", "r1", "r2")),)


UNITS = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4"), "r2": unit("division", "I1")}
ATTACK = {"r1": {"do": "move", "path": ["W"]}}
TURN = play(turn_file(units=UNITS, orders=ATTACK, rules={"options": {"fog": {}}}))
RULES = replace(TURN.rules, options=(Spies(), *TURN.rules.options))


def known(state=None, events=(), reader=BLUE):
    position = TURN.moved.position
    position = replace(position, states={**position.states, Spied: state or Spied()})
    return known_to(RULES, reader, Moved(position), events, turn_is_over=True)


@pytest.mark.parametrize(
    "hidden",
    [
        {"number": SECRET},
        {"plain_field": SECRET},
        {"depot": Depot(SECRET)},
        {"by_unit": {"r1": SECRET}},
        {"main_depot": Depot(shells=SECRET, guards={"r2": SECRET})},
        {"depots": {FAR: Depot(SECRET)}},
        {"agents": {NEAR: Agent(SECRET)}},
        {"watchers": {NEAR: {"r2": SECRET}}},
        {"targets": {NEAR: frozenset([SECRET])}},
        {"misdeclared": SECRET},
        {"plans": {RED: (NEAR,)}},
        {"funds": {"red": SECRET}},
    ],
    ids=lambda hidden: next(iter(hidden)),
)
@pytest.mark.parametrize("reader", [BLUE, None])
def test_state_that_is_not_declared_visible_changes_nothing_that_is_known(hidden, reader):
    assert repr(known(Spied(**hidden), reader=reader)) == repr(known(reader=reader))


def test_state_that_is_declared_visible_is_shown_as_far_as_the_reader_sees():
    depot = Depot(3, SECRET, {"b1": 1, "r2": SECRET})
    truth = Spied(
        season=2,
        depots={NEAR: depot, FAR: depot},
        plans={BLUE: (FAR,), RED: (NEAR,)},
        mines={RED: (FAR, NEAR)},
        funds={"blue": 7, "red": SECRET},
    )
    assert known(truth).position.state(Spied) == Spied(
        season=2,
        depots={NEAR: Depot(3, 0, {"b1": 1})},
        plans={BLUE: (FAR,)},
        mines={RED: (NEAR,)},
        funds={"blue": 7},
    )


PLACES = {
    "nowhere": Event(What.OPTIONAL, "SP1"),
    "in a hex in sight": Event(What.OPTIONAL, "SP1", hex=NEAR),
    "to an enemy in battle": Event(What.OPTIONAL, "SP1", RED, "red", "r1", NEAR),
    "as a standard kind": Event(What.MOVED, "SP1", RED, "red", "r1", NEAR, NEAR),
}


@pytest.mark.parametrize("place", PLACES)
def test_an_options_event_is_told_to_others_only_if_it_is_declared(place):
    secret, fire = (PLACES[place]._replace(cause=cause) for cause in ("spies.plot", "spies.fire"))
    assert known(events=(secret, fire)).events == (fire,)


def test_a_declared_event_out_of_sight_is_told_only_to_its_own_side():
    fire = Event(What.OPTIONAL, "SP1", RED, "red", "r2", FAR, cause="spies.fire")
    plot = fire._replace(cause="spies.plot")
    assert known(events=(fire, plot)).events == ()
    assert known(events=(fire, plot), reader=RED).events == (fire, plot)


def test_a_kind_of_event_that_fog_does_not_list_is_hidden_even_in_sight():
    assert known(events=(Event(What.INCOME, "SP1", RED, hex=NEAR, points=SECRET),)).events == ()


def test_units_named_deep_in_an_options_numbers_are_only_those_known():
    assert rules_to_show(RULES, known().position).option(Spies).cells == (Cell(("b1", "r1")),)
