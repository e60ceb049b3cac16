"""A picture is printed in bands, and must look as if it were not."""

import io
from dataclasses import replace
from math import dist

from PIL import Image, ImageChops, ImageColor

from tests.wargame.cartography.sketches import sketch
from wargame.cartography import poster, press
from wargame.cartography.ink import ALARM, PAPER, WATER, YELLOW
from wargame.cartography.maps import draw_png
from wargame.rulebook.battle import Moved
from wargame.rulebook.geography import Course, Geography, Town, TownSize
from wargame.rulebook.hexes import hex_named


def opened(png):
    return Image.open(io.BytesIO(png))


def test_a_picture_in_few_colors_keeps_the_rare_ones_and_the_order_of_its_bands():
    def band(wash, speck):
        shades = "".join(
            f'<path d="M{x} 50h1v50h-1z" fill="rgb({x // 2},{x % 256},200)"/>' for x in range(500)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="500" height="100">'
            f'<path d="M0 0h500v50h-500z" fill="{wash}"/>{shades}'
            f'<path d="M9 9h6v6h-6z" fill="{speck}"/></svg>'
        )

    picture = opened(press.printed([band(PAPER, ALARM), band(WATER, YELLOW)], 500, 200))
    assert (picture.mode, picture.size) == ("P", (500, 200))
    for at, color in {(99, 9): PAPER, (12, 12): ALARM, (99, 109): WATER, (12, 112): YELLOW}.items():
        assert dist(picture.convert("RGB").getpixel(at), ImageColor.getrgb(color)) < 12


def test_no_counter_or_name_is_cut_where_two_bands_meet(monkeypatch):
    sides = [(f"{column}4", f"{column}5") for column in "BCDEF"]
    river = Course("W" * 40, tuple((hex_named(a), hex_named(b)) for a, b in sides))
    towns = tuple(Town("Ygg Town", hex_named(f"G{row}"), TownSize.CITY) for row in range(1, 4))
    scenario = replace(sketch(), geography=Geography(towns=towns, rivers=(river,)))

    def printed(band_pixels):
        monkeypatch.setattr(poster, "BAND_PIXELS", band_pixels)
        return opened(draw_png(scenario, Moved(scenario.opening), caption="In bands")).convert(
            "RGB"
        )

    whole, banded = printed(10**8), printed(25_000)
    differences = ImageChops.difference(whole, banded).convert("L").histogram()
    # A hairline that a band's edge clips is smoothed a little differently.
    assert sum(differences[100:]) < 10
