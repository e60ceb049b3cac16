"""The dice battle, held to odds that are worked out here die by die."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.library import shipped_file
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.options.battles.dice_battle import rounds
from wargame.rulebook.options.battles.dice_battle.units import LAND_UNITS
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What

# Attack, defense and hits, from the first to fall to the last.
TABLE = {
    "Inf-Conscript": (1, 1, 1),
    "Inf-Trained": (1, 2, 1),
    "Anti-Tank": (1, 2, 1),
    "Inf-Elite": (1, 2, 1),
    "Armor-Lgt": (2, 2, 1),
    "Artillery": (2, 2, 1),
    "Inf-Motorized": (1, 2, 1),
    "Bunker": (0, 2, 2),
    "Armor-Med": (3, 3, 1),
    "Armor-Inf": (3, 3, 2),
    "Armor-Hvy": (4, 4, 2),
    "HQ-Army": (4, 4, 1),
}
PRICES = shipped_file("velna-oil")["rules"]["equipment"]
FOOT = ("Inf-Trained", "Inf-Elite", "Inf-Motorized", "Anti-Tank")

BATTLES = [
    ("Inf-Conscript", "Inf-Conscript", ""),
    ("Inf-Trained Inf-Trained Artillery", "Inf-Trained Bunker", ""),
    ("Artillery Artillery", "Inf-Conscript Artillery", ""),
    ("Inf-Motorized Armor-Med Armor-Hvy", "Anti-Tank Anti-Tank Armor-Inf", ""),
    ("Inf-Conscript Inf-Trained HQ-Army", "Inf-Elite Armor-Lgt HQ-Army", ""),
    ("Inf-Trained Armor-Lgt Armor-Med", "Inf-Conscript Anti-Tank Artillery", "forest"),
    ("Inf-Elite Inf-Elite Armor-Med", "Inf-Trained Inf-Trained", "river"),
]


def assault(attackers, defenders, ground="", option=None, **keys):
    units = {"r1": unit("division", "E4", attackers), "b1": unit("brigade", "D4", defenders)}
    rules = {"equipment": PRICES, "options": {"dice_battle": option or {}}}
    river = {"name": "River", "course": ["D4/E4"]}
    land = {"forest": {"terrain": {"forest": ["D4"]}}, "river": {"rivers": [river]}}
    given = {"orders": {"r1": go("W")}, "rules": rules, "geography": land.get(ground, {})}
    return play(turn_file(units=units, **given | keys))


def asked(played):
    return played.rules, played.moved.position, played.moved.battles[0]


def chances(played):
    return resolver_of(played.rules).chances(*asked(played), Side.RED)


def values(own, enemy, attacking, ground):
    """Each piece's value, by the printed rules."""
    found = [TABLE[item][0 if attacking else 1] for item in own]
    for place, item in enumerate(own):
        if attacking and ground:
            found[place] += (item == "Inf-Elite" and ground == "river") - (found[place] >= 2)
        elif ground == "forest":
            found[place] += item in (*FOOT, "Inf-Conscript")

    def give(number, change, kinds):
        for place in [p for p, item in enumerate(own) if item in kinds][::-1][:number]:
            found[place] += change

    armor = [item for item in TABLE if item.startswith("Armor")]
    give(5 * own.count("HQ-Army"), 1, TABLE.keys() - {"HQ-Army", "Bunker"})
    if attacking:
        give(own.count("Artillery"), 1, FOOT)
        give(sum(item in armor for item in own), 1, ["Inf-Motorized"])
        give(enemy.count("Anti-Tank"), -1, [*armor, "Inf-Motorized"])
    else:
        give(enemy.count("Artillery"), -1, ["Bunker"])
    return found


def exact(attackers, defenders, ground):
    """The attacker's chances to win and to lose, over every way in which the dice can fall."""

    def fresh(items):
        return tuple(sorted(items, key=list(TABLE).index)), sum(TABLE[i][2] - 1 for i in items)

    def struck(army, hits):
        pieces, spare = army
        return pieces[max(hits - spare, 0) :], max(spare - hits, 0)

    def fire(own, enemy, attacking, early):
        rated = zip(own, values(own, enemy, attacking, ground), strict=True)
        dice = [value / 6 for item, value in rated if (item == "Artillery") == early]
        spread = Counter()
        for hits in product((0, 1), repeat=len(dice)):
            rolled = zip(dice, hits, strict=True)
            spread[sum(hits)] += prod(p if hit else 1 - p for p, hit in rolled)
        return spread.items()

    @cache
    def from_here(ours, theirs, half_rounds):
        if not (ours[0] and theirs[0]) or half_rounds == 14:
            return bool(ours[0]) and not theirs[0], bool(theirs[0]) and not ours[0]
        early, win, loss = half_rounds % 2 == 0, 0, 0
        both = fire(ours[0], theirs[0], True, early), fire(theirs[0], ours[0], False, early)
        for (dealt, p), (suffered, q) in product(*both):
            won, lost = from_here(struck(ours, suffered), struck(theirs, dealt), half_rounds + 1)
            win, loss = win + p * q * won, loss + p * q * lost
        return win, loss

    return from_here(fresh(attackers), fresh(defenders), 0)


def test_the_land_units_have_their_printed_values_and_the_scenario_has_them_all():
    assert {item: (v.attack, v.defense, v.hits) for item, v in LAND_UNITS.items()} == TABLE
    assert sorted(PRICES, key=lambda item: (PRICES[item]["price"], item)) == list(TABLE)


@pytest.mark.parametrize(("attackers", "defenders", "ground"), BATTLES)
def test_the_chances_on_a_sheet_are_the_exact_odds(attackers, defenders, ground):
    attackers, defenders = attackers.split(), defenders.split()
    win, loss = exact(attackers, defenders, ground)
    played = assault(Counter(attackers), Counter(defenders), ground)
    assert chances(played) == pytest.approx((win, 1 - win - loss, loss), abs=1e-4)


def test_battles_that_are_fought_come_within_a_point_of_the_exact_odds():
    attackers, defenders, ground = BATTLES[1]
    attackers, defenders, battles = attackers.split(), defenders.split(), 10_000
    win, loss = exact(attackers, defenders, ground)
    played = assault(Counter(attackers), Counter(defenders), ground)
    fight = resolver_of(played.rules).fight
    won = Counter(fight(*asked(played), Dice(str(n)), None)[0].winner for n in range(battles))
    shares = [won[side] / battles for side in (Side.RED, None, Side.BLUE)]
    assert shares == pytest.approx([win, 1 - win - loss, loss], abs=0.01)


def test_sampled_chances_stay_near_those_of_every_course(monkeypatch):
    played = assault({"Inf-Trained": 12, "Armor-Med": 5, "Artillery": 3}, {"Inf-Trained": 17})
    every_course = chances(played)
    monkeypatch.setattr(rounds, "MOST_EXACT", 0)
    monkeypatch.setattr(rounds, "chances", rounds.chances.__wrapped__)
    assert chances(played) != every_course
    assert chances(played) == pytest.approx(every_course, abs=0.03)


def test_a_first_strike_kills_before_the_enemy_fires():
    played = assault({"Artillery": 1}, {"Armor-Med": 1}, option={"die": 2})
    assert played.after.units["r1"].equipment == {"Artillery": 1}
    assert str(played.after.units["r1"].hex) == "D4"
    assert [e.side for e in played.events if e.what is What.HITS_SCORED] == [Side.RED]


def test_spare_hits_go_first_then_the_cheapest_and_the_last_round_ends_in_a_draw():
    defenders = {"Armor-Hvy": 1, "Armor-Med": 1, "Inf-Trained": 1}
    played = assault({"Armor-Hvy": 2}, defenders, option={"die": 2, "rounds": 1})
    assert played.after.units["b1"].equipment == {"Armor-Hvy": 1, "Armor-Med": 1}
    assert played.after.units["r1"].equipment == {"Armor-Hvy": 1}
    assert played.after.units["r1"].repulsed
    assert "dice_battle.drawn" in [event.cause for event in played.events]


def test_bunkers_alone_cannot_attack():
    played = assault({"Bunker": 2}, {"Inf-Conscript": 1})
    assert chances(played) == (0, 0, 1)
    assert played.after.units["r1"].equipment == {"Bunker": 2}


def test_a_no_show_raises_the_other_sides_chance_to_hit():
    no_shows = [{"hex": "D4", "side": "blue"}]
    played = assault({"Armor-Hvy": 30}, {"Inf-Conscript": 40}, no_shows=no_shows)
    assert next(e.number for e in played.events if e.what is What.HITS_SCORED) == 30


def test_a_played_battle_costs_what_was_reported():
    results = [{"hex": "D4", "winner": "red", "losses": {"blue": {"Inf-Trained": 2}}}]
    played = assault({"Armor-Med": 5}, {"Inf-Trained": 5}, results=results)
    assert played.after.units["b1"].equipment == {"Inf-Trained": 3}
    assert str(played.after.units["r1"].hex) == "D4"


def test_other_equipment_in_any_amount_rolls_a_bounded_number_of_dice():
    played = assault({"T80": 900_000, "Troops": 7}, {"M1A1": 200_000, "Inf-Trained": 5000})
    assert 0 < max(e.number for e in played.events if e.what is What.HITS_SCORED) <= 120
    assert played.after.units["b1"].hex is None
    assert 0 < played.after.units["r1"].equipment["T80"] < 900_000
    assert 0.99 < chances(played).win < 1


def test_support_for_a_type_with_no_values_is_refused():
    with pytest.raises(BadFile, match="'Pikes', which has no values"):
        assault({"T80": 1}, {"T80": 1}, option={"support": [{"givers": ["Pikes"]}]})
