"""Sectors change hands only when the defender leaves."""

from dataclasses import replace

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.combat.postures import defender_in
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.konrad.sectors import Contested
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Engagement, Moved, Result
from wargame.rulebook.state.editing import BadEdit, apply
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

C4, D4, E4 = map(hex_named, ("C4", "D4", "E4"))
UNITS = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
WITHDRAW = {"b1": {"if_beaten": "withdraw"}}


def file(winner="red", *, units=UNITS, orders=None, options=None, kinds=None, **keys):
    rules = {"options": {"condition": {}, "sectors": {}} | (options or {}), "kinds": kinds or {}}
    results = [{"hex": "D4", "winner": winner}] if winner else []
    orders = {"r1": go("W")} if orders is None else orders
    return turn_file(units=units, orders=orders, rules=rules, results=results, **keys)


def turn(*args, **keys):
    return play(file(*args, **keys))


def hexes(position):
    return {id: each.hex and str(each.hex) for id, each in position.units.items()}


def next_day(played, position, winner):
    moved, moves = move(played.rules, position, played.orders, played.dice)
    return moved, moves, finish(played.rules, moved, {D4: Result(winner)}, played.dice)[0]


def test_a_beaten_defender_holds_and_the_winner_returns_without_being_repulsed():
    after = turn().after
    assert hexes(after) == {"b1": "D4", "r1": "E4"}
    assert after.control[D4] is Side.BLUE
    assert not after.units["r1"].repulsed


def test_a_beaten_attacker_returns_to_where_it_came_from():
    after = turn("blue").after
    assert hexes(after) == {"b1": "D4", "r1": "E4"}
    assert after.units["r1"].repulsed


def test_a_second_defeat_breaks_the_defender_on_day_two():
    first = turn()
    moved, moves, after = next_day(first, first.after, Side.RED)
    assert [e.number for e in moves if e.cause == "sectors.goes_on"] == [2]
    facts = facts_about(first.rules, moved.position, moved.battles[0])
    assert any(fact.text.startswith("day 2 of the battle") for fact in facts)
    assert hexes(after) == {"b1": "C4", "r1": "D4"}
    assert after.state(Contested).days == {}


def test_a_day_with_no_battle_ends_the_count():
    first = turn("draw")
    assert first.after.state(Contested).days == {D4: 1}
    moved, _ = move(first.rules, first.after, Orders(), first.dice)
    assert moved.position.state(Contested).days == {}


@pytest.mark.parametrize(("winner", "ends_in"), [("red", "C4"), ("draw", "D4"), ("blue", "D4")])
def test_a_unit_ordered_to_withdraw_leaves_only_after_a_defeat(winner, ends_in):
    assert hexes(turn(winner, dispositions=WITHDRAW).after)["b1"] == ends_in


def test_the_order_to_withdraw_stands_on_later_turns():
    first = turn(None, orders={}, dispositions=WITHDRAW)
    attack = replace(first, orders=turn().orders)
    assert hexes(next_day(attack, first.after, Side.RED)[2])["b1"] == "C4"


def test_one_unit_that_holds_keeps_the_sector():
    after = turn(units=UNITS | {"b2": unit("brigade", "D4")}, dispositions=WITHDRAW).after
    assert hexes(after) == {"b1": "C4", "b2": "D4", "r1": "E4"}


def test_no_one_retreats_onto_enemy_ground_so_the_encircled_hold_and_then_fall():
    pocket = {"blue": ["D4"], "red": ["A1:C7", "D1:D3", "D5:D7", "E1:I7"]}
    first = turn(dispositions=WITHDRAW, control=pocket, formations={"blue": {"assets": 0}})
    assert hexes(first.after)["b1"] == "D4"
    assert hexes(next_day(first, first.after, Side.RED)[2]) == {"b1": None, "r1": "D4"}


def test_a_kind_that_does_not_move_never_withdraws_or_retreats():
    kinds, poor = {"brigade": {"moves": False}}, {"blue": {"assets": 0}}
    first = turn(dispositions=WITHDRAW, kinds=kinds, formations=poor)
    assert hexes(first.after)["b1"] == "D4"
    assert hexes(next_day(first, first.after, Side.RED)[2])["b1"] is None


@pytest.mark.parametrize("options", [{}, {"action_points": {}}])
def test_the_holder_reaches_an_empty_sector_first_and_defends_it(options):
    units = UNITS | {"b1": unit("brigade", "C4")}
    played = turn(units=units, orders={"r1": go("W"), "b1": go("E")}, options=options)
    (battle,) = played.moved.battles
    assert (battle.engagement, defender_in(battle)) == (Engagement.ASSAULT, Side.BLUE)
    assert hexes(played.after) == {"b1": "D4", "r1": "E4"}


def test_of_two_attacks_on_each_other_only_the_stronger_is_made():
    played = turn(orders={"r1": go("W"), "b1": go("E")})
    (battle,) = played.moved.battles
    assert (battle.hexes, list(battle.thrusts)) == ((D4,), ["r1"])


def test_neutral_ground_is_refused_in_a_file_and_in_an_edit():
    with pytest.raises(BadFile, match="no one holds D7"):
        turn(control={"blue": ["A1:C7", "D1:D6"], "red": ["E1:I7"]})
    played = turn()
    with pytest.raises(BadEdit, match="SE1"):
        apply(played.rules, Moved(played.before), edits.SetControl((C4,), None))


def test_a_disposition_that_the_rules_do_not_ask_for_is_refused():
    with pytest.raises(BadFile, match="chosen_places"):
        adjudicate(file(dispositions={"b1": {"place": "rear"}}))


def test_a_surprised_side_changes_no_disposition():
    assert hexes(play(file(dispositions=WITHDRAW, turn=1, surprised="blue")).after)["b1"] == "D4"


def test_fog_hides_the_order_to_withdraw_even_in_battle():
    def seen(side, **keys):
        played = turn(options={"fog": {}}, **keys)
        return known_to(played.rules, side, played.moved, played.move_events, turn_is_over=False)

    assert seen(Side.RED) == seen(Side.RED, dispositions=WITHDRAW)
    assert seen(Side.BLUE) != seen(Side.BLUE, dispositions=WITHDRAW)
