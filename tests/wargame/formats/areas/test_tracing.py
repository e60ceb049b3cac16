from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from wargame.formats.areas.tracing import trace


def traced(picture):
    labels = np.array([["abc".find(letter) for letter in row] for row in picture.split()])
    return {area["name"]: area for area in trace(labels, "abc", 20)}


def edges(area):
    for ring in area["outline"]:
        corners = [tuple(map(int, corner.split(","))) for corner in ring.split()]
        yield from pairwise([*corners, corners[0]])


def holds(area, x, y):
    crossed = [(a, b) for a, b in edges(area) if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2


def test_two_squares_share_one_straight_border():
    areas = traced("aaabbb aaabbb aaabbb")
    assert set(areas["a"]["outline"][0].split()) == {"0,0", "60,0", "60,60", "0,60"}
    assert (areas["a"]["center"], areas["a"]["links"]) == ([30, 30], ["b"])
    assert "c" not in areas


def test_holes_and_islands_are_rings_and_the_center_is_not_in_the_hole():
    areas = traced("aaaaa.a aabaa.. abbba.. aabaa.. aaaaa..")
    assert len(areas["a"]["outline"]) == 3
    assert holds(areas["a"], *areas["a"]["center"])
    assert not holds(areas["a"], *areas["b"]["center"])


def test_areas_that_meet_at_a_corner_are_not_linked():
    assert [area["links"] for area in traced("a. .b").values()] == [[], []]


def test_an_empty_raster_has_no_areas():
    assert traced(".. ..") == {}


@pytest.mark.parametrize("seed", range(10))
def test_even_noise_is_tiled_with_shared_corners_and_no_gaps(seed):
    labels = np.random.default_rng(seed).integers(0, 3, (12, 15))
    areas = trace(labels, "abc", 20)
    used = Counter(edge for area in areas for edge in edges(area))
    assert set(used.values()) == {1}
    for a, b in used:
        on_the_rim = (a[0] == b[0] and a[0] in (0, 300)) or (a[1] == b[1] and a[1] in (0, 240))
        assert on_the_rim or (b, a) in used
    assert all(holds(area, *area["center"]) for area in areas)
