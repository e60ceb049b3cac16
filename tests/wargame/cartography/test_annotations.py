"""The shapes of a side's arrows, phase lines and notes."""

import re
from math import dist
from random import Random
from xml.etree.ElementTree import fromstring

from wargame.cartography.overlays.annotations import BROADEST, Figure, Kind, draw_figure


def drawn(kind, points, text=""):
    return fromstring(f"<g>{draw_figure(Figure(kind, tuple(points), text), 'a')}</g>")


def corners(drawing):
    numbers = [int(n) for n in re.findall(r"-?\d+", drawing.find("defs/path").get("d"))]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def test_an_arrow_is_open_at_the_tail_and_has_a_broader_head_at_its_last_point():
    outline = corners(drawn(Kind.ARROW, [(100, 500), (600, 500)]))
    (_, top), (_, bottom) = outline[0], outline[-1]
    assert max(outline) == (600, 500)
    assert 50 < bottom - top < 100
    assert max(y for _, y in outline) > bottom


def test_any_scribble_stays_near_its_points_and_is_of_bounded_size():
    random = Random(1)
    for _ in range(150):
        reach = random.choice([2, 40, 3000])
        points = [(random.randrange(reach), random.randrange(reach)) for _ in range(30)]
        points = [*points[: random.randrange(1, 30)], (reach, reach)]
        for kind in (Kind.ARROW, Kind.LINE):
            outline = corners(drawn(kind, points, "Name"))
            assert len(outline) < 140
            assert max(dist(point, (reach / 2,) * 2) for point in outline) < reach + 2 * BROADEST


def test_a_line_is_named_at_both_ends_and_an_arrow_is_never_named_upside_down():
    assert [t.text for t in drawn(Kind.LINE, [(0, 0), (9, 300)], "PL").iter("text")] == ["PL"] * 2
    assert drawn(Kind.ARROW, [(600, 0), (0, 0)], "West")[-1].get("transform").endswith("rotate(0)")


def test_a_note_is_wrapped_and_stays_text():
    text = "Hold <script> & the bridge until the engineers have crossed"
    lines = [each.text for each in drawn(Kind.NOTE, [(5, 5)], text).iter("tspan")]
    assert (len(lines), " ".join(lines)) == (3, text)
