"""Blue has columns A to D and Red the rest, and a road runs along row 4 where a test lays one."""

from dataclasses import replace
from random import Random

import pytest

from tests.wargame.boards import play, turn_file, unit
from tests.wargame.rulebook.options.test_mixes import a_valid_mix
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Direction, hex_named
from wargame.rulebook.planning.legal_orders import Maneuver, OrderChecker
from wargame.rulebook.planning.standing_orders import (
    Aim,
    Ending,
    Progress,
    StandingOrder,
    carried_over,
    fill_in,
)
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

ROAD = {"roads": {"A4": [f"{column}4" for column in "ABCDEFGHI"]}}
HQ = {"rhq": unit("hq", "I4")}
DIG, REPLACE = StandingOrder(Aim.DIG), StandingOrder(Aim.REPLACE)
POINTS = {"rules": {"options": {"action_points": {}}}}


def to(name):
    return StandingOrder(Aim.MARCH, hex_named(name))


class Game:
    """Turns in which Red has only its standing orders, and any that are `given`."""

    def __init__(self, standing, **keys):
        played = play(turn_file(**keys))
        self.rules, self.position = played.rules, played.before
        self.standing = {id: Progress(each, self.position.turn) for id, each in standing.items()}

    def draft(self, given=None):
        self.orders, self.standing = fill_in(
            self.rules, self.position, given or Orders(), self.standing
        )
        return self.orders.units

    def turn(self):
        self.draft()
        moved, _ = move(self.rules, self.position, self.orders, Dice(""))
        self.position, _ = finish(self.rules, moved, {}, Dice(""))
        self.standing = carried_over(self.standing, moved, self.position, by_computer=False)

    def to_the_end(self, id="r1"):
        """The hexes in which it began each turn, and why it ended."""
        hexes = []
        for _ in range(20):
            self.draft()
            hexes.append(str(self.position.units[id].hex))
            if ending := self.standing[id].ending:
                return " ".join(hexes), ending
            self.turn()
        raise AssertionError(f"it never ended: {hexes}")


def test_a_march_takes_the_road_on_its_own_ground_and_ends_on_arriving():
    game = Game({"r1": to("B4")}, units={"r1": unit("division", "I4")}, map=ROAD)
    assert game.to_the_end() == ("I4 G4 E4 D4 C4 B4", Ending.ARRIVED)
    game.turn()
    assert game.standing == {}


def test_a_march_stops_at_contact_out_of_column_and_never_attacks():
    units = {"r1": unit("division", "I4"), "b1": unit("brigade", "D4")}
    assert Game({"r1": to("D4")}, units=units, map=ROAD).to_the_end() == (
        "I4 G4 F4 E4",
        Ending.CONTACT,
    )


def test_a_march_given_in_contact_withdraws_but_does_not_attack():
    units = {"r1": unit("division", "E4"), "b1": unit("brigade", "D4")}
    assert Game({"r1": to("H4")}, units=units).to_the_end() == ("E4 F4 G4 H4", Ending.ARRIVED)
    assert Game({"r1": to("D4")}, units=units).to_the_end() == ("E4", Ending.CONTACT)


def test_a_march_keeps_clear_of_an_enemy_that_is_easy_to_pass():
    units = {"r1": unit("division", "E1"), "b1": unit("brigade", "D4")}
    assert Game({"r1": to("E7")}, units=units).to_the_end()[1] is Ending.ARRIVED


def test_a_march_goes_around_water_and_has_no_route_across_it():
    units, river = {"r1": unit("division", "H1")}, [f"F{row}" for row in range(1, 8)]
    hexes, ending = Game({"r1": to("D1")}, units=units, map={"water": river[:-1]}).to_the_end()
    assert ("F7" in hexes, ending) == (True, Ending.ARRIVED)
    game = Game({"r1": to("D1")}, units=units, map={"water": river})
    assert game.to_the_end() == ("H1", Ending.NO_ROUTE)


def test_under_action_points_a_march_spends_them_all_and_stops_at_contact():
    units = {"r1": unit("division", "I4"), "b1": unit("brigade", "C4")}
    game = Game({"r1": to("C4")}, units=units, **POINTS)
    assert game.to_the_end() == ("I4 F4 D4", Ending.CONTACT)


def test_a_march_waits_out_mud_that_leaves_it_no_points():
    options = {"action_points": {}, "mud": {"first_turn": 2, "lasts": 1, "points": 0}}
    game = Game({"r1": to("F1")}, units={"r1": unit("division", "I1")}, rules={"options": options})
    assert game.to_the_end() == ("I1 I1 F1", Ending.ARRIVED)


def test_a_march_finds_another_route_if_it_is_moved_off_its_own():
    game = Game({"r1": to("E1")}, units={"r1": unit("division", "I1")})
    game.draft()
    moved = game.position.units["r1"].at(hex_named("G3"))
    game.position = replace(game.position, units={"r1": moved})
    hexes, ending = game.to_the_end()
    assert (len(hexes.split()), ending) == (4, Ending.ARRIVED)


def crowd(hex, count=6):
    """As many divisions as the hex has room for."""
    rules = play(turn_file(units={})).rules
    one = play(turn_file(units={"r1": unit("division", hex)})).before.units["r1"]
    fit = min(count, rules.limits[0].most // rules.limits[0].size(one))
    return {f"r{hex}{number}": unit("division", hex) for number in range(fit)}


def test_a_march_steps_around_a_full_hex_and_waits_before_a_full_destination():
    units = {"r1": unit("division", "I3"), **crowd("H3")}
    hexes, ending = Game({"r1": to("F3")}, units=units).to_the_end()
    assert ("H3" in hexes, ending) == (False, Ending.ARRIVED)
    game = Game({"r1": to("H3")}, units=units)
    assert (game.draft(), game.standing["r1"].ending) == ({}, None)


def test_a_march_takes_the_room_that_the_sheets_other_orders_make():
    game = Game({"r1": to("H3")}, units={"r1": unit("division", "I3"), **crowd("H3")})
    leaving = Orders({"rH30": Order(Action.MOVE, (Direction.W,))})
    assert game.draft(leaving)["r1"] == Order(Action.MOVE, (Direction.W,))


def test_digging_goes_on_until_the_works_are_complete_and_then_to_a_fort():
    units = {"r1": unit("division", "G2")}
    game = Game({"r1": DIG}, units=units)
    assert game.to_the_end() == ("G2 G2 G2", Ending.WORKS_COMPLETE)
    assert game.position.works[hex_named("G2")] == game.rules.most_works
    game = Game({"r1": DIG}, units=units, rules={"options": {"terrain_defense": {}, "forts": {}}})
    assert game.to_the_end() == ("G2 G2 G2 G2", Ending.WORKS_COMPLETE)


def worn(hex="G4", points=10**5, income=0, **others):
    tired = unit("division", hex, {"T80": 200}, authorized={"T80": 300})
    stores = {"red": {"logistics": points, "income": income}}
    return Game({"r1": REPLACE}, units={"r1": tired, **HQ, **others}, map=ROAD, formations=stores)


def test_replacements_are_bought_as_the_points_come_in_until_the_unit_is_full():
    price = worn().rules.equipment["T80"].price
    game = worn(points=60 * price, income=60 * price)
    assert game.draft()["r1"].buy == (("T80", 60),)
    assert game.to_the_end() == ("G4 G4 G4", Ending.FULL_STRENGTH)


def test_replacements_end_with_no_points_in_contact_or_out_of_supply():
    assert worn(points=0).to_the_end()[1] is Ending.NO_POINTS
    assert worn("E4", b1=unit("brigade", "D4")).to_the_end()[1] is Ending.CONTACT
    assert worn(rhq=unit("hq", "B2")).to_the_end()[1] is Ending.CUT_OFF


def test_standing_replacements_leave_the_points_that_other_lines_ask_for():
    rules = worn().rules
    game = worn(points=rules.asset_price + 7 * rules.equipment["T80"].price)
    assert game.draft(Orders(buy_assets={"red": 1}))["r1"].buy == (("T80", 7),)
    game = worn(points=rules.asset_price)
    assert (game.draft(Orders(buy_assets={"red": 1})), game.standing["r1"].ending) == ({}, None)


def test_a_battle_ends_a_march_and_a_retreat_ends_digging():
    units = {"r1": unit("recon", "E4"), "r2": unit("recon", "E4"), "b1": unit("brigade", "D4")}
    attack, won = {"b1": {"do": "move", "path": ["E"]}}, [{"hex": "E4", "winner": "blue"}]
    played = play(turn_file(units=units, orders=attack, results=won))
    standing = {"r1": Progress(to("I1"), 2), "r2": Progress(DIG, 2)}
    carried = carried_over(standing, played.moved, played.after, by_computer=False)
    orders, standing = fill_in(played.rules, played.after, Orders(), carried)
    assert orders == Orders()
    assert [each.ending for each in standing.values()] == [Ending.BATTLE, Ending.DRIVEN_BACK]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_options_each_order_would_stand_and_none_is_an_attack(seed):
    scenario, random, given = a_valid_mix(seed), Random(seed), 0
    rules, position = scenario.rules, replace(scenario.opening, turn=2)
    land = [hex for hex in position.board.graph if position.board.is_land(hex)]
    standing = {
        id: Progress(
            random.choice([StandingOrder(Aim.MARCH, random.choice(land)), DIG, REPLACE]), 2
        )
        for id, each in position.units.items()
        if each.side is Side.RED and each.formation == min(u.formation for u in reds(position))
    }
    moved, _ = move(rules, position, Orders(), Dice(""))
    for _ in range(3):
        seen = known_to(rules, Side.RED, replace(moved, position=position), (), turn_is_over=False)
        orders, standing = fill_in(rules, seen.position, Orders(), standing)
        assert fill_in(rules, seen.position, Orders(), standing) == (orders, standing)
        checker = OrderChecker(rules, seen.position)
        for id, order in orders.units.items():
            option = checker.option(seen.position.units[id], order)
            assert option.maneuver not in (Maneuver.ATTACK, Maneuver.SUPPORT)
            given += 1
        moved, _ = move(rules, position, orders, Dice(""))
        assert moved.battles == ()
        position, _ = finish(rules, moved, {}, Dice(""))
        standing = carried_over(standing, moved, position, by_computer=False)
    assert given


def reds(position):
    return [each for each in position.units.values() if each.side is Side.RED and each.hex]
