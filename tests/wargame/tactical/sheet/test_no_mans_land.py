"""No man's land lies between the sides, wherever they come from."""

import pytest

from tests.wargame.boards import go, play, turn_file, unit
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.no_mans_land import depths_of, ground_behind, posts_of


def battle_of(units, orders, **keys):
    placed = {id: unit("brigade", hex) for id, hex in units.items()}
    moved = play(turn_file(units=placed, orders=orders, **keys)).moved
    return moved.position, moved.battles[0]


def extent(posts, side):
    """West, east, north and south, of the side's ground behind a no man's land of 10%."""
    corners = [point for part in ground_behind(posts, side, 0.1) for point in part]
    across, down = [p.real for p in corners], [p.imag for p in corners]
    return pytest.approx((min(across), max(across), min(down), max(down)), abs=0.01)


@pytest.mark.parametrize(
    ("units", "orders"),
    [
        ({"b": "D4", "r": "E4"}, {"r": go("W")}),
        ({"b": "D4", "r": "E4"}, {"r": go("W"), "b": go("E")}),
        ({"b": "C4", "r": "E4"}, {"r": go("W"), "b": go("E")}),
    ],
    ids=["assault", "mutual attack", "meeting"],
)
def test_sides_that_face_east_and_west_have_half_the_map_each(units, orders):
    posts = posts_of(*battle_of(units, orders))
    assert extent(posts, Side.BLUE) == (-1, -0.1, -1, 1)
    assert extent(posts, Side.RED) == (0.1, 1, -1, 1)


def test_on_a_flat_map_an_attack_can_come_from_the_north():
    posts = posts_of(*battle_of({"b": "D4", "r": "D3"}, {"r": go("S")}, map={"hexes": "flat"}))
    assert extent(posts, Side.RED) == (-1, 1, -1, -0.1)


def test_a_defender_attacked_from_both_sides_holds_the_middle():
    position, battle = battle_of(
        {"b": "D4", "r1": "E4", "r2": "C4"}, {"r1": go("W"), "r2": go("E")}
    )
    assert extent(posts_of(position, battle), Side.BLUE) == (-0.4, 0.4, -1, 1)


def test_a_side_in_the_middle_of_a_mutual_attack_still_has_a_rear():
    orders = {"b1": go("E"), "b2": go("W"), "r": go("W")}
    posts = posts_of(*battle_of({"b1": "D4", "b2": "F4", "r": "E4"}, orders))
    assert not any(ground_behind(posts, Side.RED, 0.4))
    assert any(ground_behind(posts, Side.RED, depths_of(SetUp(), posts)["rear"]))


def test_a_supporting_unit_is_in_the_rear_unless_it_is_alone():
    units, support = {"b": "D4", "r1": "E4", "r2": "E5"}, {"do": "support", "path": ["NW"]}
    both = battle_of(units, {"r1": go("W"), "r2": support})
    assert SetUp().in_the_rear(*both, Side.RED) == {"r2": "only supporting"}
    assert SetUp().in_the_rear(*battle_of(units, {"r2": support}), Side.RED) == {}
