"""A picture is printed in bands, and must look as if it were not."""

import io
from dataclasses import replace
from math import dist

import pytest
from PIL import Image, ImageChops, ImageColor

from tests.wargame.cartography.sketches import sketch, vast, with_geography
from wargame.cartography.maps import draw_png
from wargame.cartography.pictures import fonts, png, poster
from wargame.cartography.shapes import center, sheet
from wargame.cartography.svg import ALARM, PAPER, SIDE, WATER, YELLOW
from wargame.formats.library import shipped_scenario
from wargame.rulebook.map.geography import Course, Geography, Town, TownSize
from wargame.rulebook.map.hex_grid import Layout
from wargame.rulebook.map.places import Hex, hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved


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

    picture = opened(png.printed([band(PAPER, ALARM), band(WATER, YELLOW)]))
    assert (picture.mode, picture.size) == ("P", (500, 200))
    for at, color in {(99, 9): PAPER, (12, 12): ALARM, (99, 109): WATER, (12, 112): YELLOW}.items():
        assert dist(picture.convert("RGB").getpixel(at), ImageColor.getrgb(color)) < 12


def test_no_counter_or_name_is_cut_where_two_bands_meet(monkeypatch):
    sides = [(f"{column}4", f"{column}5") for column in "BCDEF"]
    river = Course("W" * 40, tuple((hex_named(a), hex_named(b)) for a, b in sides))
    towns = tuple(Town("Ygg Town", hex_named(f"G{row}"), TownSize.CITY) for row in range(1, 4))
    scenario = with_geography(sketch(), Geography(towns=towns, rivers=(river,)))

    def printed(bands):
        monkeypatch.setattr(poster, "BANDS", bands)
        return opened(draw_png(scenario, Moved(scenario.opening), caption="In bands")).convert(
            "RGB"
        )

    whole, banded = printed(1), printed(9)
    differences = ImageChops.difference(whole, banded).convert("L").histogram()
    # A hairline that a band's edge clips is smoothed a little differently.
    assert sum(differences[100:]) < 10


@pytest.fixture
def host_fonts(monkeypatch, tmp_path):
    """An empty folder in place of the host's."""
    monkeypatch.setattr(fonts, "HOST_FOLDERS", [str(tmp_path)])
    fonts.fonts_for.cache_clear()
    yield tmp_path
    fonts.fonts_for.cache_clear()


def with_town(name):
    scenario = sketch(geography={"towns": [{"name": name, "hex": "B2", "size": "city"}]})
    png = draw_png(scenario, Moved(scenario.opening), caption="", size=poster.Size(300_000))
    return opened(png).convert("L")


def ink(one, other):
    return sum(ImageChops.difference(one, other).histogram()[80:])


@pytest.mark.parametrize("letters", ["ЖЩ", "ΩΨ", "ệở"])
def test_cyrillic_greek_and_vietnamese_are_drawn_with_no_font_of_the_hosts(host_fonts, letters):
    one, other = (with_town(letter * 4) for letter in letters)
    assert (one.size == with_town("Latin").size, ink(one, other) > 20) == (True, True)


def test_a_name_that_no_font_can_draw_is_spelled_in_latin_letters_under_a_note(host_fonts):
    spelled, latin = with_town("北京"), with_town("BeiJing")
    assert spelled.height > latin.height
    assert ink(spelled.crop((0, 0, 400, 300)), latin.crop((0, 0, 400, 300))) == 0


def test_the_hosts_font_draws_what_the_bundled_ones_lack(host_fonts, monkeypatch):
    *barlow, roboto = fonts.BUNDLED
    (host_fonts / "broken.ttf").write_text("not a font")
    (host_fonts / "other.ttf").write_bytes(roboto.read_bytes())
    monkeypatch.setattr(fonts, "BUNDLED", barlow)
    one, other = with_town("fi ЖЖЖЖ"), with_town("fi ЩЩЩЩ")
    assert (one.size == with_town("Latin").size, ink(one, other) > 20) == (True, True)


def test_a_mark_that_needs_no_spelling_leaves_no_question_mark(host_fonts):
    assert fonts.fonts_for(frozenset("दिल्ली")).spelled("दिल्ली") == "dilli"


def test_a_name_written_from_right_to_left_stays_on_one_line():
    """Its digits stand left of its letters, which no bundled font has."""
    name = fonts.Fonts(fonts.BUNDLED, {}, frozenset()).markup("עיר 888")

    def drawn(place):
        text = f'<text x="9" {place} font-family="Roboto Condensed" font-size="30">{name}</text>'
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80">'
        paper = f'<path d="M0 0h200v80h-200z" fill="{PAPER}"/>'
        return opened(png.printed([f"{svg}{paper}{text}</svg>"])).convert("L")

    hung, level = drawn('y="30" dy="30"'), drawn('y="60"')
    assert (ink(hung, level), ink(hung, drawn('y="30"')) > 20) == (0, True)


def test_a_turns_two_pictures_for_33_commanders_fit_in_15_megabytes_of_mail():
    scenario = shipped_scenario("central-front")
    png = draw_png(scenario, Moved(scenario.opening), caption="Turn 1", size=poster.FOR_MAIL)
    in_base64, words = len(png) * 78 / 57, 15_000
    assert (2 * 33 * (in_base64 + words) < 15e6, opened(png).width > 700) == (True, True)


@pytest.mark.parametrize("layout", Layout)
def test_a_large_maps_picture_shows_each_sides_ground_and_units_where_they_are(layout):
    scenario = vast(120)
    board = replace(
        scenario.opening.board, graph=replace(scenario.opening.board.graph, layout=layout)
    )
    position = replace(scenario.opening, board=board)
    scenario = with_geography(replace(scenario, opening=position), Geography())
    picture = opened(draw_png(scenario, Moved(position), caption="Vast")).convert("RGB")
    zoom = poster.zoom_for(sheet(board), poster.FULL)

    def color_at(hex):
        x, y = center(board, hex)
        return picture.getpixel((x * zoom, y * zoom + poster.HEADING * poster.SMALLEST_KEY))

    for hex in (Hex(column, row) for column in range(55, 70) for row in range(100, 110)):
        red, _, blue = color_at(hex)
        assert (red > blue) == (position.control[hex] is Side.RED)
    assert dist(color_at(hex_named("H2")), ImageColor.getrgb(SIDE[Side.RED])) < 20
