"""A bad file is refused with the field and the cause."""

import pytest

from tests.wargame.formats.samples import LEFT_OUT, SCENARIO, TURN, changed, complaints, fields_of
from wargame.formats.faults import BadFile
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.turn_file import adjudicate

OFF = "is off the map, which runs from A1 to I7"
DIVISION = TURN["units"][3]

# The field to change, its new value, and the cause given for that field.
IN_PLACE = [
    ("format", 2, "this version of Fulda reads format 1, not 2"),
    ("format", LEFT_OUT, "is required"),
    ("rules_version", 99, "this version of Fulda has rules versions 1 to 3, not 99"),
    ("turn", 0, "should be greater than or equal to 1; found 0"),
    ("turn", "2", "should be a number, not '2'"),
    ("turn", True, "should be a number, not true"),
    ("turn", 2.5, "should be a valid integer"),
    ("surprised", "green", "should be 'red' or 'blue'; found 'green'"),
    ("seed", 7, "should be a valid string; found 7"),
    ("ordres", {}, "is not a known key"),
    ("map", [], "should be an object"),
    ("map.columns", 501, "should be less than or equal to 500"),
    ("map.water", ["J1"], f"J1 {OFF}"),
    ("map.water[0]", "B2:A1", "should run from its north-west corner"),
    ("map.roads.A7", ["A4", "C4"], "A4 and C4 are not adjacent"),
    ("map.roads.A7", ["I4", "J4"], f"J4 {OFF}"),
    ("map.sources.red", ["I8"], f"I8 {OFF}"),
    ("control", {"blue": ["A1:E1"], "red": ["D1:I7"]}, "given to both sides: D1:E1"),
    ("control.red", ["E1:Z99"], f"Z99 {OFF}"),
    ("works", {"K9": 1}, f"K9 {OFF}"),
    ("works.D4", 3, "the highest level is 2, not 3"),
    ("formations", {}, "should be a list"),
    ("formations[0].assets", -1, "should be greater than or equal to 0; found -1"),
    ("units", LEFT_OUT, "is required"),
    ("units", "b1", "should be a list"),
    ("units[2].id", "b1", "'b1' is used twice"),
    ("units[1].formation", "3AD", "unknown formation '3AD'; did you mean '3ad'?"),
    ("units[1].kind", "corps", "should be 'division', 'brigade', 'acr', 'recon' or 'hq'"),
    ("units[1].hex", LEFT_OUT, "is required"),
    ("units[1].hex", "4D", "'4D' is not a hex name such as C4"),
    ("units[1].hex", 44, 'should be a hex name such as "C4"'),
    ("units[1].hex", "D8", f"D8 {OFF}"),
    ("units[1].hex", "A1", "A1 is water"),
    ("units[3].hex", "D4", "D4 holds units of both sides: b1 and r1"),
    ("units[3].equipment", {"T-80": 3}, "unknown equipment 'T-80'; did you mean 'T80'?"),
    ("units[3].equipment", {"T80": 0}, "r1 is on the map, so it needs some equipment"),
    ("units[3].authorized", {"Zeppelin": 1}, "unknown equipment 'Zeppelin'"),
    ("units[0].equipment", {"Truck": 2}, "3ad-hq is an HQ, which has no equipment"),
    ("units[1].repulsed", "yes", "should be a valid boolean"),
    ("orders.r11", {"do": "hold"}, "unknown unit 'r11'; did you mean 'r1'?"),
    (
        "orders.r1.do",
        "charge",
        "should be 'hold', 'dig', 'replace', 'support', 'move', 'attack' or 'task'",
    ),
    ("orders.r1.path", LEFT_OUT, "attack takes one direction, or two for a road move"),
    ("orders.r1.path", ["W", "W", "W"], "attack takes one direction, or two for a road move"),
    ("orders.r1.path", "W", "should be a list"),
    ("orders.r1.path[0]", "N", "should be 'NE', 'E', 'SE', 'SW', 'W' or 'NW'; found 'N'"),
    ("orders.r1.buy", [["T80", 1]], "only a replace order buys equipment"),
    ("orders.b2.path", ["W"], "replace takes no path"),
    ("orders.b2.buy", [["Abrams", 1]], "unknown equipment 'Abrams'"),
    ("orders.b2.buy[0][1]", -5, "should be greater than or equal to 0"),
    ("buy_assets.5corps", 1, "unknown formation '5corps'"),
    ("results[0].hex", "E4", "E4 has no battle; this turn's are in D4"),
    ("results[0].winner", "nato", "should be 'red', 'blue', 'draw' or 'delay'"),
    ("results[0].losses.red", {"T-80": 1}, "unknown equipment 'T-80'"),
    ("results[0].losses.red.T80", -1, "should be greater than or equal to 0"),
    ("rules.stacking", 8, "is not a known key"),
    ("rules.stacking_limit", 0, "should be greater than or equal to 1"),
    ("rules.column_strength", float("nan"), "should be a finite number"),
    ("rules.equipment.T80.price", 0, "should be greater than or equal to 1"),
    ("rules.kinds.hq", {"stacking": 1}, "an HQ has no stacking points"),
    ("rules.calculator.hasty_attack.hasty_defense", [4, 4, 4], "all rows need one odd length"),
    ("rules.calculator.contact.hasty_attack", [4] * 7, "these two postures never face each other"),
]
# The field to change, its new value, and the whole message, which names another field.
ELSEWHERE = [
    (
        "orders.r1",
        {"do": "support", "path": ["W", "W"]},
        "orders.r1.path: support takes exactly one direction",
    ),
    (
        "formations",
        [*TURN["formations"], {"id": "8ga", "side": "red"}],
        "formations[2].id: '8ga' is used twice",
    ),
    ("units[2]", TURN["units"][0] | {"id": "b2"}, "units[2].kind: 3ad already has an HQ (G2)"),
    (
        "units",
        [DIVISION | {"id": id} for id in "xyz"],
        "units[2].hex: E4 is overstacked: more than 6 points (G3)",
    ),
    (
        "no_shows",
        [{"hex": "D4", "side": "red"}],
        "no_shows[0].hex: a second result for the battle in D4",
    ),
    (
        "no_shows",
        [{"hex": "B4", "side": "red"}],
        "no_shows[0].hex: B4 has no battle; this turn's are in D4",
    ),
    ("rules.equipment.T64", {}, "rules.equipment.T64.price: is required"),
]
IN_A_SCENARIO = [
    ("id", "Small Gap", "should be lower-case letters, digits and hyphens"),
    ("title", LEFT_OUT, "is required"),
    ("turn", 2, "should be 1; found 2"),
    ("orders", {}, "is not a known key"),
    ("units[0].name", LEFT_OUT, "is required"),
    ("units[0].label", "1st Brigade", "should have at most 8 characters"),
    ("units[0].hex", "A2", "A2 is water"),
    ("victory.objectives", [], "should have at least 1 item"),
    ("victory.objectives", ["K1"], f"K1 {OFF}"),
    ("victory.objectives", ["A1"], "A1 is water, which no one controls"),
    ("victory.objectives", ["B4", "B4"], "a hex is listed twice"),
    ("victory.red_needs", 3, "there are only 2 objectives"),
    (
        "week.zone",
        "Europe/Berln",
        "unknown time zone 'Europe/Berln'; did you mean 'Europe/Berlin'?",
    ),
    ("week.hour", 25, "should be less than or equal to 24"),
    ("week.orders_day", 8, "a turn has only 7 days"),
    ("week.results_day", 2, "orders and results cannot be due on the same day"),
    ("geography.terrain.hills", ["C2"], "C2 is already forest"),
    ("geography.terrain.hills", ["F6:F8"], f"F8 {OFF}"),
    ("geography.towns[1].hex", "D4", "D4 already has Fulda"),
    ("geography.regions[0].hex", "M1", f"M1 {OFF}"),
    ("geography.rivers[0].course", ["D3/F3"], "D3 and F3 are not adjacent"),
    ("geography.rivers[0].course", ["D3/E3", "D4/E4"], "D3/E3 and D4/E4 do not follow each other"),
    ("geography.rivers[0].course[0]", "D3", 'should be a hexside such as "C4/D4"'),
]


@pytest.mark.parametrize(("field", "value", "cause"), IN_PLACE)
def test_a_bad_turn_file_names_the_field_and_the_cause(field, value, cause):
    (found,) = complaints(adjudicate, changed(TURN, field, value))
    assert found.startswith(f"{field}: ")
    assert cause in found


@pytest.mark.parametrize(("field", "value", "message"), ELSEWHERE)
def test_a_fault_that_takes_several_fields_names_the_one_to_change(field, value, message):
    assert complaints(adjudicate, changed(TURN, field, value)) == [message]


@pytest.mark.parametrize(("field", "value", "cause"), IN_A_SCENARIO)
def test_a_bad_scenario_file_names_the_field_and_the_cause(field, value, cause):
    (found,) = complaints(read_scenario, changed(SCENARIO, field, value))
    assert found.startswith(f"{field}: ")
    assert cause in found


def test_faults_of_one_kind_are_all_listed_at_once():
    spoiled = changed(changed(TURN, "units[1].hex", "Z1"), "works.D4", 9)
    fields = [each.partition(":")[0] for each in complaints(adjudicate, spoiled)]
    assert fields == ["works.D4", "units[1].hex"]


@pytest.mark.parametrize(("read", "good"), [(adjudicate, TURN), (read_scenario, SCENARIO)])
def test_a_wrong_value_anywhere_is_read_or_refused_in_plain_words(read, good):
    refusals = []
    for field in fields_of(good):
        for value in (LEFT_OUT, None, True, -1, 10**30, 0.5, "", "x", [], [[]], {}, {"x": 1}):
            try:
                read(changed(good, field, value))
            except BadFile as error:
                refusals += error.faults
    assert len(refusals) > 500
    assert all(fault.field and fault.cause for fault in refusals)
    jargon = ("instance", "Section", "Sequence", "uple", "ictionary")
    assert {f.cause for f in refusals if any(word in f.cause for word in jargon)} == set()
