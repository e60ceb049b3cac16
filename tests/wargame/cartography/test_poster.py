"""A picture is printed in bands, and must look as if it were not."""

import io
import struct
import zlib
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops

from tests.wargame.cartography.sketches import sketch
from wargame.cartography import poster, press
from wargame.cartography.maps import draw_png
from wargame.rulebook.battle import Moved
from wargame.rulebook.geography import Course, Geography, Town, TownSize
from wargame.rulebook.hexes import hex_named


def opened(png):
    return Image.open(io.BytesIO(png))


def noise(width, filters):
    """Whatever bytes follow a filter's number are some picture, once its alpha is left out."""
    random = Random(repr(filters))
    pixels = b"".join(bytes([each]) + random.randbytes(4 * width) for each in filters)
    packed, head = zlib.compress(pixels), struct.pack(">IIBB3x", width, len(filters), 8, 6)
    chunks = (b"IHDR", head), (b"IDAT", packed[:9]), (b"IDAT", packed[9:]), (b"IEND", b"")
    return press.SIGNATURE + b"".join(press._chunk(*each) for each in chunks)


@pytest.mark.parametrize("first", range(5))
def test_bands_are_joined_pixel_for_pixel_whatever_filter_they_begin_with(first):
    bands = [noise(7, [4, 3, 2, 1, 0]), noise(7, [first, 4, 3, 2])]
    whole = opened(b"".join(press.joined(bands, 7, 9)))
    assert (whole.mode, whole.size) == ("RGB", (7, 9))
    assert whole.tobytes() == b"".join(opened(each).convert("RGB").tobytes() for each in bands)


def test_no_counter_or_name_is_cut_where_two_bands_meet(monkeypatch):
    sides = [(f"{column}4", f"{column}5") for column in "BCDEF"]
    river = Course("W" * 40, tuple((hex_named(a), hex_named(b)) for a, b in sides))
    towns = tuple(Town("Ygg Town", hex_named(f"G{row}"), TownSize.CITY) for row in range(1, 4))
    scenario = replace(sketch(), geography=Geography(towns=towns, rivers=(river,)))

    def printed(band_pixels):
        monkeypatch.setattr(poster, "BAND_PIXELS", band_pixels)
        return opened(draw_png(scenario, Moved(scenario.opening), caption="In bands"))

    whole, banded = printed(10**8), printed(25_000)
    differences = ImageChops.difference(whole, banded).convert("L").histogram()
    # A hairline that a band's edge clips is smoothed a little differently.
    assert sum(differences[100:]) < 10
