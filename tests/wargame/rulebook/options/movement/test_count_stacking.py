"""Stacking by count, against the Stack column of its source."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import BadEdit, apply
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

STACKS = {
    "HQ-Army": 5,
    "Inf-Conscript": 20,
    "Inf-Trained": 20,
    "Inf-Elite": 20,
    "Inf-Motorized": 20,
    "Armor-Lgt": 20,
    "Armor-Med": 20,
    "Armor-Hvy": 10,
    "Armor-Inf": 10,
    "Artillery": 20,
    "Anti-Tank": 20,
    "Bunker": 2,
}


def turn(units, **keys):
    equipment = {item: {"price": 10} for item in STACKS}
    rules = {"equipment": equipment, "options": {"count_stacking": {}}}
    return play(turn_file(units=units, rules=rules, **keys))


def joins(there, coming):
    units = {"r1": unit("division", "F4", there), "r2": unit("recon", "G4", coming)}
    return str(turn(units, orders={"r2": go("W")}).after.units["r2"].hex) == "F4"


@pytest.mark.parametrize(("item", "most"), STACKS.items())
def test_a_hex_holds_as_many_of_each_type_as_the_source_says(item, most):
    turn({"r1": unit("division", "F4", {item: most})})
    with pytest.raises(BadFile, match="overstacked"):
        turn({"r1": unit("division", "F4", {item: most + 1})})


def test_the_limits_stop_only_those_that_count_toward_them():
    assert joins({"Armor-Hvy": 9}, {"Armor-Inf": 1})
    assert not joins({"Armor-Hvy": 10}, {"Armor-Inf": 1})
    assert joins({"Armor-Hvy": 10, "Bunker": 2}, {"Artillery": 8})
    assert not joins({"Armor-Hvy": 10, "Bunker": 2}, {"Artillery": 9})


def test_a_unit_with_no_counted_equipment_is_one_whatever_its_stacking_points():
    units = {f"r{n}": unit("division", "F4") for n in range(20)}
    played = turn(
        units | {"r": unit("recon", "G4"), "rhq": unit("hq", "G4")},
        orders={"r": go("W"), "rhq": go("W")},
    )
    assert [event.unit for event in played.events if event.what is What.TURNED_BACK] == ["r"]


def test_a_bunker_does_not_move():
    assert not joins({"Artillery": 1}, {"Bunker": 1})


def test_replacements_stop_at_the_limit_and_the_rest_are_not_paid_for():
    wanted = {"Armor-Hvy": 15, "Artillery": 3}
    played = turn(
        {
            "r1": unit("division", "H4", {"Armor-Hvy": 8}, authorized=wanted),
            "rhq": unit("hq", "I4"),
        },
        formations={"red": {"logistics": 1000}},
        orders={"r1": {"do": "replace", "buy": [["Armor-Hvy", 7], ["Artillery", 3]]}},
    )
    assert played.after.units["r1"].equipment == {"Armor-Hvy": 10, "Artillery": 3}
    assert played.after.formations["red"].logistics == 950
    assert [e.tally for e in played.events if e.cause == Why.NO_ROOM] == [{"Armor-Hvy": 5}]


@pytest.mark.parametrize(
    "edit",
    [
        edits.SetHoldings("r1", {"Bunker": 3}, {"Bunker": 3}),
        edits.Move("r2", hex_named("F4")),
        edits.BringBack("r3", hex_named("F4"), {"Bunker": 1}),
    ],
)
def test_an_edit_cannot_break_a_limit(edit):
    gone = {"kind": "brigade", "hex": None, "equipment": {}, "authorized": {"Bunker": 1}}
    units = {"r1": unit("brigade", "F4", {"Bunker": 2}), "r2": unit("brigade", "G4", {"Bunker": 1})}
    played = turn(units | {"r3": gone})
    with pytest.raises(BadEdit, match="more than 2 Bunker"):
        apply(played.rules, Moved(played.before), edit)


def test_under_fog_estimates_that_overfill_a_hex_are_called_estimates_and_can_be_played():
    full = {"authorized": {"Artillery": 12}}
    units = {f"r{n}": unit("brigade", "E4", {"Artillery": n}) | full for n in (9, 11)}
    units["b1"] = unit("brigade", "D4", {"Artillery": 1})
    rules = {"equipment": {"Artillery": {"price": 4}}, "options": {"count_stacking": {}, "fog": {}}}
    played = play(turn_file(units=units, rules=rules))
    seen = known_to(played.rules, Side.BLUE, Moved(played.after), (), turn_is_over=True).position
    assert facts_about(played.rules, seen, hex_named("E4"))[0].text == "about 21 of 20 land units"
    assert adjudicate(write_turn_file(played.rules, seen))["next"]["turn"] == seen.turn + 1
