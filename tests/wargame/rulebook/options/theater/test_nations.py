"""Neutral ground, governments, entering the war and conquest (NA)."""

import json
from dataclasses import replace

import pytest

from tests.wargame.rulebook.options.theater.realms import MIDLAND, three_nations
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.forces.orders import Action, Order, Orders, combined
from wargame.rulebook.forces.units import DIVISION, Formation
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.theater.nations.option import CONQUERED, Nations
from wargame.rulebook.options.theater.nations.records import Standings
from wargame.rulebook.planning.long_routes import long_route
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.editing import BadEdit, apply
from wargame.rulebook.state.edits import Reinforce
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.retreat import find_refuge
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

WAR = read_scenario(three_nations())
NATIONS = WAR.rules.option(Nations)
REDLAND, BLUELAND, NEUTRAL = NATIONS.nations


def going(unit, *path):
    return Orders({unit: Order(Action.MOVE, tuple(map(at, path)))})


def after_a_turn(scenario, position):
    moved, _ = move(scenario.rules, position, Orders(), NO_DICE)
    return finish(scenario.rules, moved, {}, NO_DICE)


def test_a_webmaster_cannot_put_a_unit_inside_a_neutral():
    unit = next(iter(WAR.opening.units))
    with pytest.raises(BadEdit, match="whose border is closed"):
        apply(WAR.rules, Moved(WAR.opening), edits.Move(unit, NEUTRAL.ground[0]))


def with_midland_on(side):
    table = Table(WAR.rules, WAR.opening)
    NATIONS.join(table, NEUTRAL, side)
    return table.position(), table.events


@pytest.mark.parametrize("options", [{}, {"action_points": {}}])
def test_an_order_into_a_neutral_is_refused(options):
    scenario = read_scenario(three_nations(**options))
    moved, events = move(scenario.rules, scenario.opening, going("11acr-3", "O7"), NO_DICE)
    assert moved.position.units["11acr-3"].hex == at("O8")
    assert tell(scenario, events[0]).endswith("a neutral's border in the way")


def test_no_retreat_march_or_line_of_supply_crosses_a_neutral():
    table, closed = Table(WAR.rules, WAR.opening), set(map(at, MIDLAND))
    unit = table.units["11acr-3"]
    others = set(table.board.graph.adjacent(unit.hex)) - closed
    assert find_refuge(table, unit, 0, lambda _: False, others) is None
    route = long_route(table, unit, at("L7"))
    assert route[-1] == at("L7")
    assert closed.isdisjoint(route)
    assert closed.isdisjoint(lines_on(table).region(unit.hex))


def test_a_neutral_that_joins_opens_its_border_and_raises_its_army():
    position, events = with_midland_on(Side.RED)
    assert {position.control[at(place)] for place in MIDLAND} == {Side.RED}
    guard = position.units["midland-1"]
    assert (guard.hex, guard.side) == (at("N7"), Side.RED)
    assert NATIONS.nation_of(position, guard) is NEUTRAL
    assert tell(WAR, events[0]) == "Midland entered the war on the side of Warsaw Pact"
    stored = json.loads(json.dumps(write_record(Moved(position), tuple(events))))
    read = read_record(WAR.opening.board, stored)[0].position
    moved, _ = move(WAR.rules, read, going("11acr-3", "O7"), NO_DICE)
    assert moved.position.units["11acr-3"].hex == at("O7")
    assert WAR.opening.board.closed


def test_a_neutral_major_moves_inside_its_border_and_enters_on_its_turn():
    document = three_nations()
    red = document["rules"]["options"]["nations"]["nations"][0]
    red |= {"side": None, "enters": 2}
    scenario = read_scenario(document)
    orders = combined([going("79gtd", "R8"), going("57gmrd", "O8")])
    moved, events = move(scenario.rules, scenario.opening, orders, NO_DICE)
    assert [(e.unit, e.cause) for e in events] == [
        ("57gmrd", "nations.closed_border"),
        ("79gtd", None),
    ]
    after, _ = finish(scenario.rules, moved, {}, NO_DICE)
    assert set(after.board.closed.values()) == {"midland"}


def test_a_government_earns_its_income_with_no_hq():
    after, _ = after_a_turn(WAR, WAR.opening)
    assert after.formations["gov-red"] == Formation("gov-red", Side.RED, 0, 540, 40)


def test_ground_pays_its_own_nation_or_the_leader_of_the_side_that_holds_it():
    assert NATIONS.payee(WAR.opening, at("N7")) is None
    assert NATIONS.payee(WAR.opening, at("O8")) == "gov-blue"
    assert NATIONS.payee(with_midland_on(Side.RED)[0], at("N7")) == "gov-red"


def test_a_nation_surrenders_once_with_its_capital_and_loses_its_units_ground_and_treasury():
    control = {**WAR.opening.control, BLUELAND.capital: Side.RED}
    after, events = after_a_turn(WAR, replace(WAR.opening, control=control))
    assert not [unit for unit in after.units.values() if unit.side is Side.BLUE and unit.hex]
    assert {after.control[place] for place in BLUELAND.ground} == {Side.RED}
    assert after.formations["gov-blue"].logistics == 0
    assert list(NATIONS.governing(after)) == ["gov-red"]
    assert [tell(WAR, e) for e in events if e.cause == CONQUERED] == [
        "Blueland surrendered to Warsaw Pact"
    ]
    assert not [e for e in after_a_turn(WAR, after)[1] if e.cause == CONQUERED]


def test_a_nation_fights_on_while_it_holds_a_stronghold():
    document = three_nations()
    document["rules"]["options"]["nations"]["nations"][1]["strongholds"] = ["H16"]
    scenario = read_scenario(document)
    control = {**scenario.opening.control, BLUELAND.capital: Side.RED}
    after, _ = after_a_turn(scenario, replace(scenario.opening, control=control))
    assert after.state(Standings).conquered == ()


@pytest.mark.parametrize("options", [{}, {"fog": {}}])
@pytest.mark.parametrize("reader", [Side.BLUE, None])
def test_a_treasury_is_secret_until_the_campaign_is_over(options, reader):
    def seen(points, **when):
        document = three_nations(**options)
        document["formations"][-2] |= {"logistics": points, "income": points}
        scenario = read_scenario(document)
        after, events = after_a_turn(scenario, scenario.opening)
        return known_to(scenario.rules, reader, Moved(after), events, turn_is_over=True, **when)

    assert seen(0) == seen(77)
    assert seen(77, campaign_is_over=True).position.formations["gov-red"].logistics == 154


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "redland"}, "the id redland is given to more than one nation"),
        ({"capital": "A1"}, "A1 must fall to conquer Midland, but is not on its ground"),
        ({"government": "none"}, "Midland names the formation 'none', and there is none"),
        ({"enters": 3}, "Midland has a turn to enter the war, but no government"),
        ({"joins_red": "3ad"}, "would join 3ad as red, which is not its side"),
        ({"ground": [*MIDLAND, "O8"]}, "11acr-3 stands in O8, in neutral Midland"),
    ],
)
def test_a_nation_that_does_not_fit_is_refused_with_its_cause(change, cause):
    document = three_nations()
    document["rules"]["options"]["nations"]["nations"][2] |= change
    assert any(cause in problem.cause for problem in check(document))


def test_a_raised_unit_has_an_id_that_a_scenario_takes_whatever_its_nation_is_called():
    document = three_nations()
    numbers = document["rules"]["options"]["nations"]
    numbers["nations"][2]["id"] = numbers["armies"][0]["nation"] = "Mid Land!"
    scenario = read_scenario(document)
    table, nations = Table(scenario.rules, scenario.opening), scenario.rules.option(Nations)
    nations.join(table, nations.nations[2], Side.RED)
    assert list(table.units)[-1] == "mid-land-1"


def test_a_conquered_nations_cargo_is_lost_once():
    units = dict(WAR.opening.units)
    units["3ad-2"] = units["3ad-2"]._replace(hex=None, aboard="3ad-1")
    table = Table(WAR.rules, replace(WAR.opening, units=units))
    NATIONS.conquer(table, BLUELAND)
    assert [event.unit for event in table.events].count("3ad-2") == 1
    assert table.units["3ad-2"].aboard is None


def test_a_webmaster_gives_no_unit_to_a_government():
    edit = Reinforce("new", "gov-red", DIVISION, at("Z1"), {"T80": 1})
    with pytest.raises(BadEdit, match="a government has no units"):
        apply(WAR.rules, Moved(WAR.opening), edit)
