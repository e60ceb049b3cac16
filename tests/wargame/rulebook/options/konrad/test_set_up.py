"""Forward and rear, where commanders choose them."""

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.combat.tactical import handicaps
from wargame.rulebook.options.condition import Condition
from wargame.rulebook.options.konrad.set_up import Placed, SetUp
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.visibility.secrets import known_to

UNITS = {"b1": unit("brigade", "D4"), "b2": unit("brigade", "D4"), "r1": unit("division", "E4")}


def turn(*rear, lost=14, orders=None, kinds=None, **options):
    options = {"set_up": {"chosen_places": True}, "condition": {}} | options
    return play(
        turn_file(
            units=UNITS,
            orders={"r1": go("W")} if orders is None else orders,
            rules={"options": options, "kinds": kinds or {}},
            dispositions={id: {"place": "rear"} for id in rear},
            results=[{"hex": "D4", "winner": "draw", "losses": {"blue": {"M1A1": lost}}}]
            if orders is None
            else [],
        )
    )


def strength(played):
    return played.moved.battles[0].forces[Side.BLUE].strength


def shares(played):
    losses = (e for e in played.events if e.what is What.LOST_EQUIPMENT)
    return {e.unit: -e.equipment["M1A1"] // e.number for e in losses}


def test_a_unit_in_the_rear_is_weaker_but_fields_as_much():
    played = turn("b2")
    assert strength(played) == strength(turn()) * 1.75 / 2
    battle, position = played.moved.battles[0], played.moved.position
    assert handicaps(played.rules, position, battle) == dict.fromkeys(Side, 1)
    assert played.rules.option(SetUp).in_the_rear(position, battle, Side.BLUE) == {
        "b2": "as ordered"
    }


def test_guns_lose_no_strength_in_the_rear():
    assert strength(turn("b2", kinds={"brigade": {"assaults": False}})) == strength(turn())


def test_the_rear_loses_less_equipment_and_morale():
    played = turn("b2")
    assert shares(played) == {"b1": 10, "b2": 4}
    assert played.after.state(Condition).morale == {"b1": 80, "b2": 92, "r1": 80}


def test_losses_that_the_front_cannot_bear_fall_on_the_rear():
    assert [turn("b2", lost=200).after.units[id].hex for id in ("b1", "b2")] == [None, None]


def test_with_no_one_forward_the_rear_is_no_safer_and_the_sheet_warns():
    played = turn("b1", "b2")
    assert shares(played) == {"b1": 7, "b2": 7}
    assert played.after.state(Condition).morale["b1"] == 80
    warned = played.rules.option(SetUp).cautions(played.before, played.orders, played.moved)
    assert [event.unit for event in warned] == ["b1", "b2"]


def test_fog_hides_a_place_until_the_unit_fights():
    def seen(*rear, **keys):
        played = turn(*rear, fog={}, **keys)
        return known_to(played.rules, Side.RED, played.moved, played.events, turn_is_over=False)

    assert seen("b2", orders={}) == seen(orders={})
    assert seen("b2").position.state(Placed).rear == ("b2",)
