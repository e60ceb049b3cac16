from dataclasses import replace

import pytest

from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.rules.numbers import Equipment
from wargame.rulebook.rules.standard import STANDARD
from wargame.tactical.games import GAMES, names_in_logs
from wargame.tactical.games.unit_types import match_types

DCS = GAMES["dcs"]
AS_THEMSELVES = replace(
    STANDARD, equipment={n: replace(e, stand_in=None) for n, e in STANDARD.equipment.items()}
)


def force_of(*names):
    return TacticalForce(8, dict.fromkeys(names, 4))


def matched(rules, *names):
    found = match_types(DCS.unit_types, rules, force_of(*names))
    return {name: (match.type.name, match.stand_in) for name, match in found.items()}


def test_a_type_plays_as_itself_where_the_game_has_it_and_else_as_a_stand_in():
    assert matched(AS_THEMSELVES, "T72", "BMP2", "AMX 10P") == {
        "T72": ("T-72B", False),
        "BMP2": ("BMP-2", False),
        "AMX 10P": ("MCV-80", True),
    }


def test_an_unknown_type_gets_the_nearest_in_price_of_its_own_sort():
    rules = replace(
        STANDARD, equipment={"Tiger": Equipment(61), "Pikes": Equipment(61, None, False)}
    )
    assert matched(rules, "Tiger", "Pikes") == {
        "Tiger": ("T-80B", True),
        "Pikes": ("Soldier RPG", True),
    }


@pytest.mark.parametrize("rules", [STANDARD, AS_THEMSELVES])
def test_a_log_tells_apart_every_standard_type_even_on_one_side(rules):
    force = force_of(*rules.equipment)
    names = names_in_logs(DCS, rules, force)
    found = match_types(DCS.unit_types, rules, force)
    assert [names[match.type.name] for match in found.values()] == list(as_debriefed(rules, force))
    assert names["M-109"] is None


def test_a_game_with_no_types_of_its_own_matches_nothing():
    assert names_in_logs(GAMES["steel-beasts"], STANDARD, force_of("T72")) == {}
