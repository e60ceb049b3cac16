"""The entry points for drawing maps. They hide nothing, so pass only what the reader may know."""

from collections.abc import Callable, Collection, Mapping
from math import dist
from statistics import median_high
from urllib.parse import urlencode

from wargame.cartography import legend
from wargame.cartography.crowding import WIDEST_WINDOW, is_crowded, stacks_beyond, window_around
from wargame.cartography.geometry import Box, Point, xy
from wargame.cartography.ground.base_map import DARK_STYLE, ground
from wargame.cartography.ground.lettering import Lettering, lettering, town_names
from wargame.cartography.ground.nations import colors_key
from wargame.cartography.layers import (
    NO_ORDERS,
    PEN,
    Backdrop,
    Layers,
    backdrop,
    draw_plans,
    layers,
)
from wargame.cartography.overlays.counters import description, face_of, strength_percent
from wargame.cartography.palette import recolored
from wargame.cartography.pictures import overview
from wargame.cartography.pictures.poster import FULL, Size, poster, zoom_for
from wargame.cartography.shapes import bounds, center, is_large, shapes_of, sheet
from wargame.cartography.svg import Overlay, escape
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events

CLOSE = 0.38
"""Pixels to the unit below which a picture's small print could not be read."""
MOST_COUNTERS = 1000
LARGEST_WINDOW = 2400
MOST_NAMED = 12


def draw_ground(scenario: Scenario, window: Box | None = None) -> str:
    """A standalone SVG of all that never changes, to be served at `ground_url`.

    A large map has its detail only in a window, for which pages add `?window=x+y+width+height`.
    """
    board = scenario.opening.board
    body = (
        ground(scenario, window) if window or not is_large(board) else overview.far_ground(scenario)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {_size(window or sheet(board))} {PEN}>'
        f"<style>{DARK_STYLE}</style>{body}</svg>"
    )


def draw_map(
    scenario: Scenario,
    moved: Moved,
    *,
    ground_url: str,
    orders: Orders = NO_ORDERS,
    trails: Events = (),
    supply: bool = False,
    battle_urls: Mapping[Place, str] = {},
    focus: Collection[Place] = (),
) -> str:
    """`lay_out` and `frame` in one, for a map that is drawn only once."""
    drawn = lay_out(
        scenario,
        moved,
        backdrop_of(scenario, moved, ground_url),
        trails=trails,
        supply=supply,
        battle_urls=battle_urls,
    )
    return frame(drawn, draw_plans(scenario, moved.position, orders), focus)


def backdrop_of(scenario: Scenario, moved: Moved, ground_url: str) -> Backdrop:
    return backdrop(scenario, moved, _ground_image(sheet(moved.position.board), ground_url))


def lay_out(
    scenario: Scenario,
    moved: Moved,
    behind: Backdrop,
    *,
    trails: Events = (),
    supply: bool = False,
    battle_urls: Mapping[Place, str] = {},
    window: Box | None = None,
) -> Layers:
    """The slow part of a map, which is the same for everyone who knows the same."""
    names = lettering(scenario, window, hex_names=not is_large(moved.position.board))
    if window:
        beyond = recolored(stacks_beyond(moved.position, window), scenario.colors)
        names = names._replace(features=names.features + beyond)
    return layers(
        scenario,
        moved,
        behind,
        trails=trails,
        supply=supply,
        battle_urls=battle_urls,
        window=window,
        names=names,
    )


def first_window(scenario: Scenario, moved: Moved, focus: Collection[Place]) -> Box | None:
    """None unless the map is crowded."""
    return window_around(_heart(moved, focus)) if is_crowded(scenario, moved.position) else None


def frame(
    drawn: Layers,
    plans: Overlay,
    focus: Collection[Place],
    window: Box | None = None,
    windows_url: str = "",
) -> str:
    """Inline SVG for the map frame. The first view frames `focus`, or else the whole map.

    If it is only of a `window`, the page gets others by adding `&window=x+y+width+height` to a URL.
    """
    board, title = drawn.moved.position.board, escape(drawn.scenario.title)
    box, (measures, shapes) = sheet(board), shapes_of(board).for_scripts()
    if window:
        measures += f' data-window="{window}" data-windows="{escape(windows_url)}"'
    root = (
        f'<svg class="chart" {_size(box)} {PEN} role="group" aria-label="Map of {title}"'
        f' data-focus="{bounds(board, focus, 150, 140) if focus else box}"'
        f' data-heart="{xy(_heart(drawn.moved, focus))}"{measures}>{shapes}'
    )
    return drawn.svg(plans, within=(root, "</svg>"))


def draw_excerpt(
    scenario: Scenario,
    moved: Moved,
    around: Collection[Place],
    *,
    ground_url: str,
    trails: Events = (),
    aspect: float | None = None,
) -> str:
    """A still, inline SVG of some hexes and their neighbors. `aspect` is width over height."""
    box = sheet(moved.position.board)
    window = bounds(moved.position.board, around, 200, 140) if around else box
    if max(window.width, window.height) > WIDEST_WINDOW:
        window = first_window(scenario, moved, around) or window
    if aspect:
        lap = shapes_of(moved.position.board).lap
        window = _reshaped(window, aspect, box._replace(x=-lap, width=box.width + 2 * lap))
    image, names = _ground_image(box, ground_url), None
    if is_large(moved.position.board):
        if max(window.width, window.height) <= LARGEST_WINDOW:
            image = _ground_image(window, f"{ground_url}?{urlencode({'window': str(window)})}")
        else:
            names = lettering(scenario, window, hex_names=False)
    body = ""
    for shift in _laps_in(window, shapes_of(moved.position.board).lap):
        part = window._replace(x=window.x - shift)
        drawn = layers(scenario, moved, image, trails=trails, window=part, names=names).svg()
        body += f'<g transform="translate({shift})">{drawn}</g>' if shift else drawn
    places = ", ".join(map(scenario.place, sorted(around)[:MOST_NAMED])) or scenario.title
    return (
        f'<svg class="chart excerpt" {_size(window)} {PEN} role="img"'
        f' aria-label="Map around {escape(places)}">{body}</svg>'
    )


def draw_png(
    scenario: Scenario,
    moved: Moved,
    *,
    caption: str,
    trails: Events = (),
    supply: bool = False,
    size: Size = FULL,
) -> bytes:
    """The whole map in its light colors, with a caption and a key, in the detail that will show."""
    position, box = moved.position, sheet(moved.position.board)
    zoom = zoom_for(box, size)
    sheet_drawn: Callable[[Box], str] | str
    if is_large(position.board) or sum(map(len, position.stacks().values())) > MOST_COUNTERS:
        key = overview.key(scenario, moved, trails=bool(trails), supply=supply)
        sheet_drawn = overview.far_map(scenario, moved, zoom, trails=trails, supply=supply)
    else:
        key = legend.sides(scenario) + colors_key(scenario, legend.PATCH) + legend.situation()
        if position.state(Intelligence).in_sight is not None:
            key += legend.fog_of_war(scenario)
        key += (legend.last_turn() if trails else []) + (legend.supply() if supply else [])
        names = None if zoom >= CLOSE else Lettering("", town_names(scenario, zoom))

        def draw(window: Box) -> str:
            land = ground(scenario, window, plain=zoom < CLOSE)
            return layers(
                scenario, moved, land, trails=trails, supply=supply, window=window, names=names
            ).svg()

        sheet_drawn = draw

    key = [(recolored(sample, scenario.colors), meaning) for sample, meaning in key]
    return poster(sheet_drawn, box, size, caption, key)


def counter(scenario: Scenario, unit: Unit) -> str:
    """One counter as inline SVG, for lists."""
    percent = strength_percent(scenario.rules, unit)
    drawing = face_of(scenario, unit)
    return (
        f'<svg class="counter-icon" viewBox="-34 -32 68 64" width="51" height="48" {PEN}'
        f' role="img" aria-label="{escape(description(scenario, unit, percent))}">'
        f"{recolored(drawing, scenario.colors)}</svg>"
    )


def _reshaped(window: Box, aspect: float, within: Box) -> Box:
    """Grown about its middle to that shape, as far as the sheet allows."""
    width = min(max(window.width, round(window.height * aspect)), within.width)
    height = min(max(window.height, round(window.width / aspect)), within.height)
    x, y = window.x + (window.width - width) // 2, window.y + (window.height - height) // 2
    x = max(within.x, min(x, within.x + within.width - width))
    y = max(within.y, min(y, within.y + within.height - height))
    return Box(x, y, width, height)


def _laps_in(window: Box, lap: int) -> list[int]:
    """How far east to draw the sheet, once for each side of the seam that a window shows."""
    ends = (window.x, window.x + window.width - 1)
    return sorted({lap * (x // lap) for x in ends}) if lap else [0]


def _size(box: Box) -> str:
    return f'viewBox="{box}" width="{box.width}" height="{box.height}"'


def _ground_image(box: Box, url: str) -> str:
    return f'<image class="ground" href="{escape(url)}" {box.attributes}/>'


def _heart(moved: Moved, focus: Collection[Place]) -> Point:
    """Where a screen too small for the whole focus should look: at its most central hex."""
    position = moved.position
    places = focus or [b.hex for b in moved.battles] or position.stacks()
    centers = sorted(center(position.board, place) for place in places) or [(0, 0)]
    middle = [median_high(axis) for axis in zip(*centers, strict=True)]
    return min(centers, key=lambda at: dist(at, middle))
