"""A scenario's own kinds of unit and terrains, and units that carry their own names."""

import json

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.sections.orders import write_orders
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.sides import Side

KINDS = {"artillery": {"assaults": False}, "fortress": {"moves": False, "stacking": 6}}
DESERT = {"terrain_types": {"desert": {"like": "marsh"}}, "terrain": {"desert": ["D4"]}}
SUPPORT = {"do": "support", "path": ["W"]}


def turn(kind, order, hex="E4", options=None, **keys):
    units = {"b1": unit("brigade", "D4"), "r1": unit("brigade", hex)}
    file = turn_file(
        units=units, orders={"r1": order}, rules={"kinds": KINDS, "options": options or {}}, **keys
    )
    file["units"][1]["kind"] = kind
    return file


@pytest.mark.parametrize(
    ("kind", "order", "refusal", "battles"),
    [
        ("artillery", go("W"), "cannot_assault", 0),
        ("artillery", SUPPORT, None, 1),
        ("artillery", go("E"), None, 0),
        ("fortress", go("E"), "immobile", 0),
        ("fortress", go("W"), "immobile", 0),
        ("fortress", SUPPORT, None, 1),
    ],
)
def test_a_kinds_traits_decide_its_orders(kind, order, refusal, battles):
    answer = adjudicate(turn(kind, order))
    assert (answer["refused"].get("r1"), len(answer["battles"])) == (refusal, battles)


def test_after_a_march_a_kind_that_does_not_assault_only_supports():
    played = play(turn("artillery", go("W", "W"), "F4", {"action_points": {}}))
    assert played.moved.battles[0].thrusts["r1"].supporting


def test_a_kind_that_the_file_does_not_have_is_named_with_those_that_it_has():
    with pytest.raises(
        BadFile, match=r"units\[1\].kind: .*'artillery' or 'fortress'; found 'cannon'"
    ):
        adjudicate(turn("cannon", go("E")))


@pytest.mark.parametrize(
    ("bonuses", "strength"), [({"marsh": 1}, 12_500), ({"marsh": 1, "desert": 0}, 10_000)]
)
def test_a_terrain_has_the_numbers_of_the_one_that_it_is_like_unless_it_is_given_its_own(
    bonuses, strength
):
    options = {"terrain_defense": {"bonuses": bonuses}}
    played = play(turn("brigade", go("W"), options=options, geography=DESERT))
    assert played.moved.battles[0].forces[Side.BLUE].strength == strength
    again = write_turn_file(played.rules, played.before) | write_orders(played.orders)
    assert play(json.loads(json.dumps(again))).moved.battles == played.moved.battles


def test_an_option_cannot_name_a_terrain_that_the_file_does_not_have():
    options = {"terrain_defense": {"bonuses": {"desert": 1}}}
    with pytest.raises(BadFile, match=r"bonuses\.desert"):
        adjudicate(turn("brigade", go("W"), options=options))


def test_a_unit_that_is_created_keeps_its_name_and_looks_from_turn_to_turn():
    looks = {"name": "Fresh Brigade", "label": "Fr", "arm": "airborne", "size": "company"}
    edit = {"do": "reinforce", "unit": "r9", "formation": "red", "kind": "artillery", "to": "G4"}
    edits = {"before_orders": [edit | {"equipment": {"T80": 9}, "insignia": looks}]}
    following = adjudicate(turn("brigade", go("E"), edits=edits))["next"]
    assert (
        adjudicate(json.loads(json.dumps(following)))["next"]["units"][-1].items() >= looks.items()
    )
