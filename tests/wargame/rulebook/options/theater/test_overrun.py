"""Blue's cavalry in D4, with 7 action points, faces a Red unit in E4."""

from tests.wargame.boards import go, play, turn_file, unit
from tests.wargame.rulebook.options.theater.realms import with_a_pact
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.options.theater.overrun import Overrun, Overrunning
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to


def overrun(target, enemy="r1"):
    return {"do": "task", "task": {"overrun": {"unit": enemy, "target": target}}}


def played(orders, units=None, winner="blue", points=7, also=None, **keys):
    units = {"b1": unit("acr", "D4"), "r1": unit("recon", "E4", {"BRDM2": 1})} | (units or {})
    options = {"action_points": {"units": {"b1": points}}, "overrun": {}} | (also or {})
    if winner:
        losses = {"red": {"BRDM2": 1}} if winner == "blue" else {}
        keys["results"] = [{"hex": "E4", "winner": winner, "losses": losses}]
    return play(turn_file(units=units, orders=orders, rules={"options": options}, **keys))


def fate(turn):
    causes = (e.cause for e in turn.events if e.unit == "b1" and e.rule.startswith("OV"))
    return str(turn.after.units["b1"].hex), *filter(None, causes)


def test_the_attack_costs_one_point_and_the_winner_drives_on_with_the_rest():
    turn = played({"b1": overrun("I4")}, points=4)
    assert fate(turn) == ("G4",)
    assert [turn.after.control[hex_named(f"{c}4")] for c in "FGH"] == [*[Side.BLUE] * 2, Side.RED]
    assert turn.moved.position.formations["blue"].assets == 5 - turn.rules.attack_cost(
        turn.before.units["b1"]
    )
    assert Overrunning not in turn.after.states


def test_it_stops_at_its_goal():
    assert fate(played({"b1": overrun("G3")})) == ("G3",)


def test_terrain_is_paid_for_in_the_gap_and_beyond():
    ground = {"terrain": {"marsh": ["E1:F7"]}}
    turn = played({"b1": overrun("I4")}, points=6, also={"terrain_costs": {}}, geography=ground)
    assert fate(turn) == ("G4",)


def test_one_that_is_beaten_goes_nowhere():
    assert fate(played({"b1": overrun("G4")}, winner="red")) == ("D4", "overrun.not_through")


def test_one_that_had_help_only_advances_and_its_commander_is_warned():
    turn = played({"b1": overrun("G4"), "b2": go("E")}, {"b2": unit("brigade", "D4")})
    assert fate(turn) == ("E4", "overrun.helped")
    cautions = turn.rules.option(Overrun).cautions(turn.before, turn.orders, turn.moved)
    assert [(e.unit, e.cause) for e in cautions] == [("b1", "overrun.not_alone")]


def test_it_drives_on_if_the_enemy_has_left():
    assert fate(played({"b1": overrun("G4"), "r1": go("NE", "NE")}, winner=None)) == ("G4",)


def test_it_goes_around_other_enemies_and_starts_no_second_battle():
    turn = played({"b1": overrun("G4")}, {"r2": unit("division", "F4"), "r3": unit("hq", "G4")})
    assert turn.after.board.distance(turn.after.units["b1"].hex, hex_named("G4")) == 1
    assert [str(turn.after.units[id].hex) for id in ("r2", "r3")] == ["F4", "G4"]


def test_it_needs_an_adjacent_enemy_and_a_point_to_spare():
    far = {"r2": unit("division", "H4")}
    assert fate(played({"b1": overrun("I4", "r2")}, far, None)) == ("D4", "overrun.no_enemy")
    assert fate(played({"b1": overrun("G4")}, None, None, 2)) == ("D4", "overrun.no_points")


def test_the_sheet_offers_the_places_beyond_the_enemy():
    turn = played({}, winner=None, points=3)
    offered = options_for(turn.rules, turn.before, [turn.before.units["b1"]])["b1"]
    assert {str(o.order.task.target) for o in offered if o.order.task} == {"F3", "F4", "F5"}


def test_the_defender_learns_of_the_overrun_but_not_of_its_goal():
    turn = played({"b1": overrun("G4")}, also={"fog": {}})
    known = known_to(turn.rules, Side.RED, turn.moved, turn.move_events, turn_is_over=False)
    facts = facts_about(turn.rules, known.position, known.moved.battles[0])
    assert "after a win, the attacker drives on with 5 points" in [fact.text for fact in facts]
    assert not known.moved.pending.units


def test_it_drives_no_further_than_a_pact_allows():
    ground = [f"G{row}" for row in range(1, 8)]
    assert fate(played({"b1": overrun("H4")}, **with_a_pact(ground))) == ("F4",)
