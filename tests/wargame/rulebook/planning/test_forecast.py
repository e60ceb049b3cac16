import pytest

from orders.sheets.wording import from_code
from tests.war import SCENARIO
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.planning.forecast import Forecast


def orders(codes, **buy_assets):
    return Orders({id: from_code(code) for id, code in codes.items()}, buy_assets)


def foreseen(sheet, friends=(), assets=0, places=(), **changes):
    units = [
        unit | {"hex": dict(places).get(unit["id"], unit["hex"])} for unit in SCENARIO["units"]
    ]
    scenario = read_scenario(SCENARIO | {"units": units} | changes)
    own = orders(sheet, guards=assets)
    return Forecast(scenario, scenario.opening, combined([orders(dict(friends)), own])).of("guards")


def test_a_sound_sheet_has_no_warning_and_its_costs_are_counted():
    sight = foreseen({"g1": "move-W", "g2": "dig", "g3": "replace?T80=10"}, assets=2)
    assert (sight.cautions, sight.assets_spent, sight.points_spent) == ((), 1, 2600)
    assert [str(battle.hex) for battle in sight.battles] == ["D4"]


@pytest.mark.parametrize(
    ("given", "rule", "warning"),
    [
        (
            {"sheet": {"g1": "move-W", "g2": "move-W", "g3": "move-W"}, "places": {"g3": "E4"}},
            "O7",
            "Unit G3 will hold instead: no asset left to pay for the attack",
        ),
        (
            {"sheet": {"g3": "move-E-NE"}},
            "O4",
            "Unit G3 will have its road move cut to one step: no road along both steps",
        ),
        (
            {"sheet": {"g3": "move-W"}, "places": {"g2": "E4"}},
            "M3",
            "Unit G3 will be turned back from E4 (near Altdorf): no room under the stacking limit",
        ),
        (
            {"sheet": {"g3": "move-W"}, "friends": {"t1": "move-NE"}},
            "M3",
            "Your orders will leave no room for Unit T1, "
            "which is under orders for E4 (near Altdorf)",
        ),
        (
            {"sheet": {"g1": "replace?T80=1"}},
            "L2",
            "Unit G1 will get no replacements as things stand: an enemy unit next to it",
        ),
        (
            {"sheet": {"g3": "replace?T80=40&BMP2=30"}},
            "L3",
            "Unit G3 will go without 6 BMP2: not enough logistics points",
        ),
        (
            {"sheet": {"g3": "replace?T80=45"}},
            "L3",
            "Unit G3 asks for 5 T80 more than it now lacks",
        ),
        ({"sheet": {"g3": "replace"}}, "L3", "Unit G3 is to take replacements, but asks for none"),
        (
            {"sheet": {}, "assets": 5},
            "L4",
            "The Guards will go without 2 of the assets asked for: not enough logistics points",
        ),
        (
            {"sheet": {}, "places": {"ghq": "B2"}},
            "L5",
            "The Guards will gain no points or assets this turn: "
            "no line from the HQ to a supply source",
        ),
        (
            {"sheet": {"g1": "dig"}, "works": {"E4": 2}},
            "L1",
            "Unit G1 will add nothing: its works are at the highest level",
        ),
        (
            {"sheet": {"g3": "dig"}, "friends": {"g1": "dig"}, "places": {"g3": "E4"}},
            "L1",
            "Unit G3 will add nothing: "
            "another unit digs there, and a hex gains only one level a turn",
        ),
        (
            {"sheet": {"g2": "move-E"}, "works": {"E2": 1}},
            "L1",
            "The works in E2 will be lost: no unit there that can keep them up",
        ),
    ],
)
def test_what_can_be_foreseen_is_warned_of_in_plain_words(given, rule, warning):
    assert [(caution.rule, caution.text) for caution in foreseen(**given).cautions] == [
        (rule, warning)
    ]


def test_a_winner_that_would_not_fit_into_the_hex_is_warned_of():
    units = sorted(SCENARIO["units"], key=lambda unit: unit["id"] != "t1")
    units = [unit | {"hex": "E4"} if unit["id"] == "g3" else unit for unit in units]
    sight = foreseen({"g1": "move-W", "g3": "move-W"}, friends={"t1": "move-NW"}, units=units)
    assert [caution.text for caution in sight.cautions] == [
        "Unit G3 will have no room to advance into D4 (Altdorf) after a win"
    ]


def test_replacements_that_lack_room_are_not_taken_for_an_advance_that_does():
    crowded = {"count_stacking": {"most": 230, "pieces": {"T80": 230}, "two_hit": []}}
    units = [
        unit | {"equipment": {"T80": 200}} if unit["id"] in ("g1", "g2") else unit
        for unit in SCENARIO["units"]
    ]
    sheet = {"g1": "move-W", "g3": "replace?T80=40"}
    sight = foreseen(sheet, units=units, rules={"options": crowded})
    assert sight.battles
    assert [caution.text for caution in sight.cautions] == [
        "Unit G3 will go without 10 T80: no room under the stacking limit"
    ]
