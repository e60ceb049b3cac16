from dataclasses import dataclass, replace

import pytest

from tests.wargame.boards import play
from tests.wargame.narrow_sea import (
    at_sea,
    hq,
    news,
    scenario_at_sea,
    ships,
    task,
    troops,
    turn_at_sea,
)
from tests.wargame.rulebook.options.theater.realms import with_nations
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.theater.sea.combat.battles import spot_percent
from wargame.rulebook.options.theater.sea.combat.gunnery import chance_of_winning
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import AtSea
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.shipping import HuntsSubmarines
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move

SURE = {"hit_percent": 100}
CONVOY = {"convoys": [{"formation": "blue", "port": "C4", "points": 10}]}


def navies_of(turn, *more):
    rules = replace(turn.rules, options=(*turn.rules.options, *more))
    return Navies(rules.option(Sea), Table(rules, turn.before))


def many(turn, times=600):
    return [move(turn.rules, turn.before, turn.orders, Dice(str(n))) for n in range(times)]


def test_the_cheapest_ships_sink_first_and_the_loser_withdraws_to_port():
    units = {
        "b1": ships("E4", Battleship=2, Destroyer=1),
        "r1": ships("E4", Carrier=1, Battleship=2),
    }
    turn = at_sea(units, sea=SURE | {"rounds": 1}, state={"damage": {"r1": 0}})
    assert not turn.after.units["b1"].hex
    assert turn.after.units["r1"].equipment == {"Carrier": 1}
    assert turn.after.state(AtSea).damage == {"r1": 1}

    units = {
        "b1": ships("E4", Battleship=1, Destroyer=1),
        "r1": ships("E4", Transport=9, Cruiser=2),
    }
    turn = at_sea(units, sea=SURE)
    assert news(turn, "b1") == ["ships_lost", "damaged", "withdrew", "repairing"]
    assert turn.after.state(AtSea).in_port == {"b1": at("C4")}


def test_a_loser_with_no_port_on_the_zone_withdraws_toward_one():
    turn = at_sea({"b1": ships("E4", Battleship=1), "r1": ships("E4", Transport=5)}, sea=SURE)
    assert turn.after.units["r1"].hex == at("H4")


def test_ships_in_port_and_ships_that_all_avoid_battle_do_not_fight():
    assert news(at_sea({"b1": ships("D4", Cruiser=1), "r1": ships("E4", Battleship=5)})) == []
    units = {"b1": ships("E4", Cruiser=1), "r1": ships("E4", Battleship=5)}
    assert news(at_sea(units, state={"avoiding": ["b1", "r1"]})) == []


def test_cargo_goes_down_with_its_ship_last_first_and_an_hq_comes_back():
    units = {
        "bt": ships("E4", Transport=3),
        "b1": troops(aboard="bt"),
        "b2": troops(aboard="bt"),
        "r1": ships("E4", Battleship=1),
    }
    turn = at_sea(units, sea=SURE)
    assert (turn.after.units["b1"].aboard, turn.after.units["b2"].equipment) == ("bt", {})
    assert news(turn, "b2") == ["drowned"]
    units = {"bt": ships("E4", Transport=1), "bhq": hq(aboard="bt"), "r1": ships("E4", Carrier=1)}
    staff = at_sea(units, sea=SURE).moved.position.units["bhq"]
    assert (staff.aboard, staff.hex, staff.returns) == (None, None, 2 + turn.rules.hq_return_turns)


def test_a_transport_beaten_at_sea_does_not_land():
    units = {
        "bt": ships("H4", Transport=6),
        "b1": troops(aboard="bt"),
        "r1": ships("H4", Battleship=1),
    }
    turn = at_sea(units, {"bt": task("land", "J2")}, sea=SURE)
    assert "beaten" in news(turn, "bt")
    assert turn.after.units["b1"].aboard == "bt"


def test_the_odds_are_even_between_equals_and_good_at_two_to_one():
    turn = at_sea({"b1": ships("E4", Battleship=2), "r1": ships("H4", Battleship=2)})
    navies = navies_of(turn)
    blue, red = (navies.squadron(turn.before.units[id]) for id in ("b1", "r1"))
    even = {Side.BLUE: [blue], Side.RED: [red]}
    chances = [chance_of_winning(navies.sea, even, side, 1000) for side in Side]
    assert abs(chances[0] - chances[1]) <= 6
    assert chance_of_winning(navies.sea, even | {Side.BLUE: [blue, blue]}, Side.BLUE) > 90


def test_a_raider_is_spotted_15_times_in_100_and_a_submarine_5_until_research_makes_it_15():
    @dataclass(frozen=True)
    class Sonar(HuntsSubmarines):
        def submarine_stealth(self, value, table, hunter):
            return 1 if hunter is Side.BLUE else value

    units = {
        "b1": ships("E4", Cruiser=1),
        "r1": ships("E4", Cruiser=1),
        "r2": ships("E4", Submarine=1),
    }
    turn = at_sea(units, state={"avoiding": ["r1"]})
    raider, submarine = (turn.before.units[id] for id in ("r1", "r2"))
    assert [spot_percent(navies_of(turn), each) for each in (raider, submarine)] == [15, 5]
    assert spot_percent(navies_of(turn, Sonar()), submarine) == 15
    spotted = [e.unit for _, events in many(turn) for e in events if e.cause == "sea.spotted"]
    assert spotted.count("r1") / 600 == pytest.approx(0.15, abs=0.04)
    assert spotted.count("r2") / 600 == pytest.approx(0.05, abs=0.025)


def test_only_four_units_raid_in_a_zone():
    units = {f"r{n}": ships("E4", Submarine=1) for n in range(6)}
    turn = at_sea(units, sea=CONVOY | {"raid_percent": 100})
    assert [e.unit for e in turn.events if e.cause == "sea.raided"] == ["r0", "r1", "r2", "r3"]
    assert turn.rules.option(Sea).convoy_points(Table(turn.rules, turn.after)) == {"blue": 2}
    assert turn.after.formations["blue"].logistics == 200


def test_an_escort_halves_what_submarines_sink():
    def sunk(units):
        turn = at_sea(units | {"r1": ships("E4", Submarine=2)}, sea=CONVOY | {"spot_percent": 0})
        return sum(10 - moved.position.state(AtSea).convoys["blue"] for moved, _ in many(turn, 300))

    assert sunk({}) / 300 == pytest.approx(4 * 0.30, abs=0.15)
    assert sunk({"b1": ships("E4", Destroyer=1)}) / 300 == pytest.approx(4 * 0.15, abs=0.15)


def test_a_convoy_does_not_sail_to_a_lost_port_and_is_safe_from_raiders_in_other_zones():
    safe = at_sea({"r1": ships("H4", Submarine=9)}, sea=CONVOY | {"raid_percent": 100})
    assert safe.after.state(AtSea).convoys == {"blue": 10}
    barred = at_sea({"r1": troops("C4")}, sea=CONVOY)
    assert (news(barred), barred.after.state(AtSea).convoys) == (["convoy_barred"], {})


@pytest.mark.parametrize("pact", [True, False])
def test_nations_with_a_pact_neither_fight_at_sea_nor_raid_each_other(pact):
    units = {"b1": troops("B2"), "b2": ships("E4", Cruiser=1), "r1": ships("E4", Battleship=3)}
    document = with_nations(scenario_at_sea(units, sea=CONVOY | {"raid_percent": 100}), ["A7"])
    pacts = [{"first": "redland", "second": "blueland"}] * pact
    document["rules"]["options"]["politics"] = {"pacts": pacts}
    scenario = read_scenario(document)
    causes = {e.cause for e in move(scenario.rules, scenario.opening, Orders(), Dice("1"))[1]}
    assert (causes == {"sea.convoy_arrived"}) == pact


def test_an_air_unit_on_the_coast_sometimes_joins_a_battle():
    units = {"b1": ships("E4", Cruiser=1), "r1": ships("E4", Cruiser=1)}
    wings = {id: troops(hex) | {"kind": "wing"} for id, hex in (("bw", "C2"), ("binland", "A2"))}
    file = turn_at_sea(units | wings)
    file["rules"]["kinds"]["wing"] = file["rules"]["kinds"]["fleet"] | {"domain": "air"}
    joined = [
        e.unit for _, events in many(play(file), 300) for e in events if e.cause == "sea.air_joined"
    ]
    assert set(joined) == {"bw"}
    assert len(joined) / 300 == pytest.approx(0.33, abs=0.08)
