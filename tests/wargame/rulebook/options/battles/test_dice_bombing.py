"""Bombing raids on industry, and support that only some nations give."""

from collections import Counter

import pytest

from tests.wargame.rulebook.options.battles.pieces import HARMLESS
from tests.wargame.rulebook.options.economy.plants import CAMP, WORKS, war_of_pieces
from tests.wargame.rulebook.options.theater.war_economy import Game
from wargame.computer.commander import joint_orders
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.options.battles.dice_battle.muster import Clash, Muster
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.battles.dice_battle.rounds import Match
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.theater.air.missions import Bomb
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import move
from wargame.rulebook.visibility.secrets import known_to

BOMBER = HARMLESS | {"bombing_die": 1, "bombing_bonus": 1}
FIGHTER = HARMLESS | {"air_attack": 2, "air_defense": 2, "intercepts": True, "escorts": True}


def war(wings, *, flak=0, bomber=BOMBER, **dice):
    """`wings` are tuples of a formation, a place and what it holds. A bomber does 2 damage."""
    types = {"Tank": FIGHTER, "Plane": bomber, "Rifles": {}}
    dice = {"die": 2, "units": types, "support": [], "suppression": []} | dice
    plants = {"types": [CAMP, WORKS | {"anti_air": flak, "destroyed_at": 90}]}
    document = war_of_pieces(industry=plants, air={}, dice_battle=dice)
    document["units"] += [
        {"id": f"w{n}", "name": f"Wing {n}", "label": "W", "arm": "aircraft", "size": "brigade"}
        | {"formation": formation, "kind": "wing", "hex": hex, "equipment": held}
        for n, (formation, hex, held) in enumerate(wings)
    ]
    return Game(document)


def raid(game, *ids, target="B2", seed=""):
    """The damage to the plant, what the first wing has left, and the causes of the events."""
    orders = Orders({id: Order(Action.TASK, task=Bomb(at(target))) for id in ids})
    moved, events = move(game.rules, game.position, orders, Dice(f"raid {seed}"))
    plant = game.rules.option(Industry).factories(game.rules, moved.position)[at("B2")]
    return plant.damage, moved.position.units["w0"].equipment, [e.cause for e in events]


def test_each_bomber_that_the_flak_spares_rolls_its_die():
    wings = [("tanks", "F2", {"Plane": 3})]
    assert raid(war(wings), "w0")[:2] == (6, {"Plane": 3})
    assert raid(war(wings, flak=12), "w0")[:2] == (0, {})
    assert raid(war(wings, bomber=BOMBER | {"suicide": True}), "w0")[:2] == (6, {})


def test_a_die_with_a_penalty_does_each_damage_alike_and_never_less_than_none():
    game = war([("tanks", "F2", {"Plane": 1})], bomber={"bombing_die": 4, "bombing_bonus": -2})
    damage = Counter(raid(game, "w0", seed=n)[0] for n in range(400))
    assert [damage[n] / 400 for n in range(3)] == pytest.approx([0.5, 0.25, 0.25], abs=0.07)


def test_escorts_take_the_interceptors_fire_and_shoot_them_down():
    wings = [("tanks", "F2", {"Plane": 2}), ("tanks", "F2", {"Tank": 1})]
    game = war([*wings, ("armor", "B2", {"Tank": 1})])
    assert raid(game, "w0")[:2] == (0, {})
    assert raid(game, "w0", "w1")[:2] == (4, {"Plane": 2})


def test_only_enemy_plants_are_offered_and_only_to_wings_that_bomb_or_escort():
    game = war([("tanks", "F2", {"Plane": 1}), ("tanks", "F2", {"Rifles": 1})])
    table, air = Table(game.rules, game.position), game.rules.option(Air)

    def offered(id):
        return [str(t.target) for t in air.tasks_for(table, table.units[id]) if isinstance(t, Bomb)]

    assert (offered("w0"), offered("w1")) == (["B2", "D6"], [])
    assert "air.no_plant" in raid(game, "w0", target="H2")[2]
    assert "air.no_bombs" in raid(game, "w1")[2]


def test_only_the_nations_that_an_effect_names_give_it():
    helps = {"givers": ["Plane"], "receivers": ["Tank"], "attack": 1, "defense": 1}
    both = {"Plane": 1, "Tank": 1}
    game = war(
        [("tanks", "F2", both), ("armor", "B2", both)], support=[helps | {"nations": ["blueland"]}]
    )
    wings = [game.position.units[id] for id in ("w0", "w1")]
    clash = Clash(Domain.LAND, at("B2"), (Side.RED,), wings)
    match = Match(Muster(game.rules.option(DiceBattle), game.rules, game.position, clash).armies, 1)
    red, blue = match.volleys(match.start, match.phases[0])
    assert (red, [shots.chances for shots in blue]) == ((), [(0.5,)])


@pytest.mark.parametrize(
    ("flak", "guarded", "bombs"), [(0, (), True), (11, (), False), (0, ("B2", "D6"), False)]
)
def test_the_computer_bombs_unguarded_plants_when_it_pays(flak, guarded, bombs):
    guards = [("armor", place, {"Tank": 1}) for place in guarded]
    game = war([("tanks", "H5", {"Plane": 2}), *guards], flak=flak)
    known = known_to(game.rules, Side.RED, Moved(game.position), (), turn_is_over=True)
    order = joint_orders(game.scenario, known, ["tanks"], Orders(), "seed").units.get("w0")
    assert bool(order and isinstance(order.task, Bomb)) is bombs
