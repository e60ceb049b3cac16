"""Draw a medal, or its ribbon alone, as SVG. Words beside a drawing say what it is."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import cos, pi, sin

from wargame.cartography.svg import SIDE
from wargame.rulebook.scenario.medals import OWN_SIDE, RIBBON_COLORS, Medal, Metal, Shape
from wargame.rulebook.sides import Side

WIDTH = 48
METALS = {
    Metal.GOLD: ("#f7df8b", "#d4a531", "#7d5a10"),
    Metal.SILVER: ("#f4f6f8", "#b3bbc4", "#59626c"),
    Metal.BRONZE: ("#e2b383", "#b0763f", "#5f3a17"),
}
"""In the light, in the shade, and at the edge."""
OUTLINE = 'fill="none" stroke="#000" stroke-opacity=".35" stroke-width=".6"'
MOST_DEVICES = 4


def draw_ribbon(medal: Medal, side: Side, colors: Mapping[Side, str], times: int = 1) -> str:
    """It bears a small star for each award after the first."""
    devices = min(times - 1, MOST_DEVICES)
    stars = "".join(
        _star(WIDTH / 2 + 10 * (place - (devices - 1) / 2), 7.4, 4.6, Metal.GOLD)
        for place in range(devices)
    )
    cloth = _cloth(medal, colors.get(side, SIDE[side]), 14, 0)
    return _svg("ribbon", f"0 0 {WIDTH} 14", cloth + stars)


def draw_medal(medal: Medal, side: Side, colors: Mapping[Side, str]) -> str:
    color, (light, shade, edge) = colors.get(side, SIDE[side]), METALS[medal.metal]
    ring = f'<circle cx="24" cy="53" r="3.4" fill="none" stroke="{shade}" stroke-width="1.6"/>'
    bar = f'<rect x="-2" y="-3" width="52" height="5" rx="1" fill="{light}" stroke="{edge}" '
    pendant = PENDANTS[medal.shape](medal.metal, color)
    drawing = (
        f'{ring}{_cloth(medal, color, 38, 13)}{bar}stroke-width=".6"/>'
        f'<g transform="translate(24 78)">{pendant}</g>'
    )
    return _svg("medal", "-4 -4 56 108", drawing)


def _svg(kind: str, box: str, drawing: str) -> str:
    width, height = box.split()[2:]
    return (
        f'<svg class="{kind}" viewBox="{box}" width="{width}" height="{height}" '
        f'aria-hidden="true">{drawing}</svg>'
    )


def _cloth(medal: Medal, own: str, height: float, point: float) -> str:
    """A ribbon whose lower edge comes to a `point` so far below its corners."""

    def band(left: float, right: float) -> str:
        middle = [WIDTH / 2] if left < WIDTH / 2 < right else []
        lower = [(x, height + point * (1 - abs(2 * x / WIDTH - 1))) for x in (right, *middle, left)]
        return _points([(left, 0), (right, 0), *lower])

    # Each stripe lies on the one outside it, so that no seam shows between them.
    stripes = "".join(
        f'<polygon points="{band(inset, WIDTH - inset)}" fill="{color}"/>'
        for inset, color in _stripes(medal, own)
    )
    ribs = "".join(f"M0 {y}h{WIDTH}" for y in range(1, int(height), 2))
    return (
        f'{stripes}<path d="{ribs}" stroke="#000" stroke-opacity=".09" stroke-width=".7"/>'
        f'<polygon points="{band(0, WIDTH)}" {OUTLINE}/>'
    )


def _stripes(medal: Medal, own: str) -> Iterator[tuple[float, str]]:
    """Each one's distance from the edge, and its color. The last is not doubled by the mirror."""
    width, colors = WIDTH / (2 * len(medal.ribbon) - 1), RIBBON_COLORS | {OWN_SIDE: own}
    for word, run in groupby(enumerate(medal.ribbon), lambda each: each[1]):
        yield next(run)[0] * width, colors.get(word, word)


def _star(x: float, y: float, radius: float, metal: Metal) -> str:
    light, shade, edge = METALS[metal]
    corners = [
        (x + reach * sin(n * pi / 5), y - reach * cos(n * pi / 5))
        for n, reach in enumerate([radius, radius * 0.42] * 5)
    ]
    facets = "".join(f"M{_points([(x, y), *corners[n : n + 2]])}z" for n in range(0, 10, 2))
    return (
        f'<polygon points="{_points(corners)}" fill="{light}"/><path d="{facets}" fill="{shade}"/>'
        f'<polygon points="{_points(corners)}" fill="none" stroke="{edge}" stroke-width=".6"/>'
    )


def _boss(metal: Metal, color: str, radius: float) -> str:
    light, _, edge = METALS[metal]
    return (
        f'<circle r="{radius}" fill="{light}" stroke="{edge}" stroke-width=".6"/>'
        f'<circle r="{radius - 1.6:g}" fill="{color}"/>'
    )


def _hung_star(metal: Metal, color: str) -> str:
    return f'<g transform="translate(0 2)">{_star(0, 0, 25, metal)}{_boss(metal, color, 5.5)}</g>'


def _cross(metal: Metal, color: str) -> str:
    light, shade, edge = METALS[metal]
    arm = (
        f'<path d="M0 0L-4-4-6.5-19 0-23z" fill="{light}"/>'
        f'<path d="M0 0L4-4 6.5-19 0-23z" fill="{shade}"/>'
        f'<path d="M-4-4L-6.5-19 0-23 6.5-19 4-4" fill="none" stroke="{edge}" stroke-width=".6"/>'
    )
    wreath = (
        f'<circle r="13.5" fill="none" stroke="{edge}" stroke-width="4.2"/>'
        f'<circle r="13.5" fill="none" stroke="{shade}" stroke-width="3" stroke-dasharray="3 .6"/>'
    )
    arms = "".join(f'<g transform="rotate({angle})">{arm}</g>' for angle in range(0, 360, 90))
    return wreath + arms + _boss(metal, color, 6.5)


def _disc(metal: Metal, color: str) -> str:
    light, shade, edge = METALS[metal]
    return (
        f'<circle r="21.5" fill="{light}" stroke="{edge}" stroke-width=".7"/>'
        f'<circle r="19" fill="{shade}" stroke="{edge}" stroke-width=".4"/>'
        f'<circle r="16" fill="none" stroke="{light}" stroke-width="1.6" '
        'stroke-linecap="round" stroke-dasharray="0 3.351"/>'
        f"{_boss(metal, color, 12.5)}{_star(0, 0.3, 9.5, metal)}"
    )


def _points(corners: list[tuple[float, float]]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in corners)


PENDANTS = {Shape.STAR: _hung_star, Shape.CROSS: _cross, Shape.DISC: _disc}
