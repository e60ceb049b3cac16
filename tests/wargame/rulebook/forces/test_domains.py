"""Air and sea units, and cargo, under the standard rules."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import BadEdit, apply
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.losses import destroy
from wargame.rulebook.visibility.secrets import known_to

KINDS = {"wing": {"domain": "air"}, "fleet": {"domain": "sea"}}
CRAFT = {"equipment": {"Truck": 10}}


def document(units, **keys):
    file = turn_file(units={}, map={"water": ["A1", "A2"]}, rules={"kinds": KINDS}, **keys)
    for id, given in units.items():
        file["units"].append(
            {"id": id, "formation": {"b": "blue", "r": "red"}[id[0]]} | CRAFT | given
        )
    return file


def afloat(**keys):
    return document({"b1": unit("fleet", "A1"), "b2": unit("brigade", None, aboard="b1")}, **keys)


def test_a_wing_holds_no_ground_and_joins_no_battle():
    units = {"b1": unit("wing", "D4"), "r1": unit("division", "E4")}
    turn = play(document(units, orders={"r1": go("W")}))
    assert turn.moved.battles == ()
    assert turn.after.control[turn.after.units["r1"].hex] is Side.RED
    assert turn.after.units["r1"].hex == turn.after.units["b1"].hex


def test_a_wing_takes_no_room():
    units = {"b1": unit("division", "C4"), "b2": unit("division", "C4"), "b3": unit("wing", "C4")}
    assert len(play(document(units)).after.stacks()[Hex(3, 4)]) == 3


@pytest.mark.parametrize("order", [go("E"), {"do": "dig"}, {"do": "support", "path": ["E"]}])
def test_land_orders_are_refused_to_aircraft_and_ships(order):
    units = {"b1": unit("wing", "C4"), "b2": unit("fleet", "A2")}
    turn = play(document(units, orders=dict.fromkeys(units, order)))
    assert [event.cause for event in turn.move_events] == ["not_a_land_unit"] * 2


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ({"b1": unit("fleet", "C4")}, "ships stay in the water"),
        ({"b1": unit("wing", "A1")}, "is water"),
        ({"b1": unit("fleet", "C4", arrives=5)}, "ships stay in the water"),
        ({"b1": unit("brigade", None, aboard="b9")}, "is not a unit of its side"),
        (
            {"r1": unit("fleet", "A1"), "b1": unit("acr", None, aboard="r1")},
            "not a unit of its side",
        ),
        ({"b1": unit("fleet", "A1"), "b2": unit("acr", "C4", aboard="b1")}, "no hex of its own"),
    ],
)
def test_a_file_with_a_unit_out_of_its_element_is_refused(units, words):
    with pytest.raises(BadFile, match=words):
        play(document(units))


def test_a_fleet_arrives_at_sea_and_takes_no_water():
    after = play(document({"b1": unit("fleet", "A1", arrives=3)})).after
    assert after.units["b1"].hex == Hex(1, 1)
    assert Hex(1, 1) not in after.control


def test_domains_and_cargo_read_back_from_a_record():
    turn = play(afloat())
    moved, _ = read_record(turn.before.board, write_record(turn.moved, ()), turn.rules)
    assert moved == turn.moved
    assert (moved.position.units["b1"].domain, moved.position.units["b2"].aboard) == (
        Domain.SEA,
        "b1",
    )


def test_cargo_goes_down_with_its_carrier():
    turn = play(afloat())
    table = Table(turn.rules, turn.after)
    destroy(table, "b1", "R1", Why.WIPED_OUT)
    assert [(event.unit, event.equipment) for event in table.events] == [
        ("b1", {"Truck": -10}),
        ("b2", {"Truck": -10}),
    ]
    assert table.cargo_of("b1") == []


def test_a_webmaster_moves_a_fleet_only_by_sea_and_withdraws_its_cargo_with_it():
    turn = play(afloat())
    moved, _ = apply(turn.rules, Moved(turn.after), edits.Move("b1", Hex(1, 2)))
    assert moved.position.control == turn.after.control
    with pytest.raises(BadEdit, match="ships stay in the water"):
        apply(turn.rules, moved, edits.Move("b1", Hex(3, 4)))
    _, events = apply(turn.rules, moved, edits.Withdraw("b1"))
    assert [event.unit for event in events] == ["b1", "b2"]


def test_fog_shows_a_fleet_and_not_its_cargo():
    file = document(
        {"b1": unit("fleet", "A1"), "b2": unit("acr", None, aboard="b1"), "r1": unit("fleet", "A2")}
    )
    file["rules"]["options"] = {"fog": {}}
    turn = play(file)
    seen = known_to(turn.rules, Side.RED, Moved(turn.after), (), turn_is_over=True).position
    assert {id: each.domain for id, each in seen.units.items()} == {"b1": "sea", "r1": "sea"}


@pytest.mark.parametrize("options", [{}, {"supply_value": {}, "air": {}}])
def test_a_wing_on_ground_that_no_one_holds_is_cut_off(options):
    units = {"b1": unit("wing", "E4"), "b2": unit("hq", "A4") | {"equipment": {}}}
    file = document(units, control={"blue": ["A3:D7"]}, orders={"b1": {"do": "replace"}})
    file["rules"]["options"] = options
    turn = play(file)
    assert What.REPLACEMENTS_REFUSED in {event.what for event in turn.events}
    assert supply_state(turn.after, turn.rules).cut_off == {"b1"}
