"""The odds table as a resolver: every cell, through whole turns."""

from functools import cache
from itertools import count, pairwise

import pytest

from tests.wargame.boards import go, play, shown, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.options.battles.odds_table.option import part_worth
from wargame.rulebook.options.condition import Condition
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What

# For each column: the attackers that reach it against 100, then each roll's result and morale.
TABLES = {
    "<1-2": (50, "a2 a2 a2 a1 a1 a1 a1 a1 - -",
             "10/95 10/95 12/94 12/91 20/90 20/90 32/78 44/66 56/54 60/50"),
    "1-2": (100, "a2 a1 a1 a1 a1 a1 - - d1 d1",
            "10/90 22/84 30/80 30/80 34/76 40/70 46/67 52/62 58/53 66/50"),
    "1-1": (200, "a1 a1 a1 - - a1/d1 d1 d1 d1 d1",
            "20/90 38/84 48/78 42/72 44/70 50/70 62/64 72/58 78/52 80/50"),
    "2-1": (300, "a1 - - - - a1/d1 d1 dr dr dr",
            "30/90 48/81 62/74 68/71 62/66 50/60 62/60 72/53 78/50 80/50"),
    "3-1": (400, "a1 - - - - dr dr dr dr dr",
            "40/80 52/68 62/60 68/60 70/60 70/60 82/54 90/50 90/50 90/50"),
    "4-1": (500, "a1 - - d1 dr dr dr dr dr dr",
            "50/70 62/64 72/58 80/52 80/50 80/50 86/50 90/50 90/50 90/50"),
    "5-1": (1000, "- d1 dr dr dr dr dr dr dr dr",
            "50/70 62/58 72/56 80/50 80/50 80/50 80/50 82/50 88/50 90/50"),
    "10-1": (1001, "dr " * 10, "90/50 " * 10),
}  # fmt: skip


@cache
def seed_for(die):
    return next(s for s in map(str, count()) if int(Dice(s).roll("OT2", 2, "D4") * 10) + 1 == die)


def assault(attackers, die=1, table=None, **keys):
    """So many T80s against 100. A strength point is ten of them."""
    options = {"condition": {}, "odds_table": {"strength_point": 600} | (table or {})}
    units = {
        "r1": unit("division", "E4", {"T80": attackers}),
        "b1": unit("brigade", "D4", {"T80": 100}),
    }
    given = {"orders": {"r1": go("W")}, "seed": seed_for(die), "rules": {"options": options}}
    return play(turn_file(units=units, **given | keys))


def said(played):
    return [event.cause for event in played.events if event.rule in ("OT1", "OT2")]


def left(played):
    return [played.after.units[id].equipment["T80"] for id in ("r1", "b1")]


def winner(played):
    return next(event.side for event in played.events if event.what is What.BATTLE_DECIDED)


@pytest.mark.parametrize("heading", TABLES)
def test_every_cell_of_a_column_gives_its_losses_retreat_and_morale(heading):
    attackers, results, morale = TABLES[heading]
    for die, result, kept in zip(range(1, 11), results.split(), morale.split(), strict=True):
        with shown(assault(attackers, die)) as played:
            assert said(played) == [f"odds_table.{heading}", f"odds_table.{result}"]
            lost = 10 * ("a1" in result) + 20 * ("a2" in result), 10 * ("d" in result)
            assert left(played) == [attackers - lost[0], 100 - lost[1]]
            assert (str(played.after.units["b1"].hex) != "D4") == (result == "dr")
            assert "{r1}/{b1}".format(**played.after.state(Condition).morale) == kept


@pytest.mark.parametrize(("below", "above"), list(pairwise(TABLES)))
def test_a_ratio_must_exceed_a_columns_line(below, above):
    assert said(assault(TABLES[below][0] + 1))[0] == f"odds_table.{above}"


def test_morale_is_rounded_up_and_sets_the_column():
    played = assault(79, states={"condition": {"morale": {"r1": 63}}})
    assert said(played)[0] == "odds_table.<1-2"
    assert played.after.state(Condition).morale["r1"] == 7


def test_the_chances_are_the_faces_of_the_die():
    played = assault(300)
    ask = played.rules, played.moved.position, played.moved.battles[0]
    assert resolver_of(played.rules).chances(*ask, Side.RED) == (0.3, 0.6, 0.1)
    assert resolver_of(played.rules).chances(*ask, Side.BLUE) == (0.1, 0.6, 0.3)


def test_a_deliberate_defense_takes_off_a_column():
    assert said(assault(400, works={"D4": 2}))[0] == "odds_table.2-1"


def test_a_no_show_moves_the_column_for_losses_and_for_morale():
    played = assault(300, die=5, no_shows=[{"hex": "D4", "side": "blue"}])
    assert said(played) == ["odds_table.4-1", "odds_table.dr"]
    assert played.after.state(Condition).morale == {"r1": 80, "b1": 50}


def test_in_a_mutual_attack_the_stronger_side_attacks_and_is_never_driven_back():
    played = assault(40, orders={"r1": go("W"), "b1": go("E")})
    assert said(played) == ["odds_table.2-1", "odds_table.a1"]
    assert left(played) == [40, 90]
    assert winner(played) is None


def test_a_played_battle_costs_what_was_reported_up_to_two_points():
    losses = {"red": {"T80": 7}, "blue": {"T80": 64}}
    played = assault(300, results=[{"hex": "D4", "winner": "red", "losses": losses}])
    assert left(played) == [293, 80]
    assert winner(played) is Side.RED
    assert played.after.state(Condition).morale == {"r1": 72, "b1": 53}


def test_without_a_price_a_point_is_a_quarter_of_the_largest_unit():
    assert left(assault(200, die=6, table={"strength_point": None})) == [150, 75]


def test_a_point_falls_evenly_on_the_types_and_always_costs_something():
    held = {"M1A1": 30, "M113": 40, "Troops": 200}
    assert part_worth(STANDARD, held, 500) == {"M1A1": 3, "M113": 4, "Troops": 20}
    assert sum(part_worth(STANDARD, held, 1).values()) == 1
    assert part_worth(STANDARD, held, 9000) == held


@pytest.mark.parametrize(
    ("table", "cause"),
    [({"columns": []}, "needs 8 entries"), ({"played_win": 11}, "more than the die's 10 faces")],
)
def test_tables_that_cannot_be_read_are_refused(table, cause):
    with pytest.raises(BadFile, match=cause):
        assault(100, table=table)
