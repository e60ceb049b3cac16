"""The small signs that stand beside counters. Each is drawn around the origin."""

from math import cos, pi, sin

from wargame.cartography.geometry import polyline
from wargame.cartography.svg import ALARM, EARTH, FLAME, INK, PAPER, SIDE, WHITE, YELLOW, stroke
from wargame.rulebook.sides import Side

SPADE = "M-2.5-11h5v2h-1.5v12h2.5v5l-3.5 4-3.5-4v-5h2.5v-12h-1.5z"
CROSS = "M-5-5 5 5M5-5-5 5"


def _star(points: int, outer: float, inner: float) -> str:
    reaches = enumerate([outer, inner] * points)
    return polyline((r * sin(n * pi / points), -r * cos(n * pi / points)) for n, r in reaches) + "z"


STAR = _star(5, 16, 7)
BURST = _star(10, 21, 14)


def _disc(fill: str, rim: str, radius: int = 11) -> str:
    return f'<circle r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="1.5"/>'


def _titled(title: str, drawing: str) -> str:
    return f'<g class="badge"><title>{title}</title>{drawing}</g>'


def count(number: int) -> str:
    figure = f'<text y="5.5" font-size="16" font-weight="600" fill="{WHITE}">{number}</text>'
    return f'<g class="badge">{_disc(INK, WHITE)}{figure}</g>'


def pieces(number: int) -> str:
    """A tab in the top right corner of a counter."""
    width = 9 + 9 * len(str(number))
    return (
        f'<path d="M33-31v20h-{width}v-20z" fill="{WHITE}" stroke="{INK}"/>'
        f'<text x="{33 - width / 2:g}" y="-14.5" font-size="19" font-weight="600"'
        f' fill="{INK}">{number}</text>'
    )


def works(level: int) -> str:
    """One entrenching tool, or two crossed."""
    turns = (45, -45) if level > 1 else (0,)
    tools = "".join(f'<path d="{SPADE}" fill="{EARTH}" transform="rotate({t})"/>' for t in turns)
    return _titled(f"Works, level {level}", _disc("#f3e2b8", EARTH, 14) + tools)


def _tag(side: Side, sign: str) -> str:
    return (
        f'<rect x="-11" y="-11" width="22" height="22" rx="4" fill="{WHITE}"'
        f' stroke="{SIDE[side]}" stroke-width="2"/>{sign}'
    )


def digging(side: Side) -> str:
    spade = f'<path d="{SPADE}" fill="{SIDE[side]}" transform="rotate(40)scale(.85)"/>'
    return _titled("Ordered to dig in", _tag(side, spade))


def replacing(side: Side) -> str:
    plus = stroke("M-6 0H6M0-6V6", SIDE[side], 3.5)
    return _titled("Ordered to take replacements", _tag(side, plus))


def destination(side: Side) -> str:
    pennant = f'<path d="M-4-7 7-3-4 1z" fill="{SIDE[side]}"/>' + stroke("M-4-7V7", SIDE[side], 2)
    return _titled("Destination of a march", _disc(WHITE, SIDE[side], 12) + pennant)


def refused() -> str:
    bar = stroke("M-5 0H5", WHITE, 3.5)
    return _titled("This order will not be carried out", _disc("#555", WHITE) + bar)


def objective() -> str:
    star = f'<path d="{STAR}" fill="{YELLOW}" stroke="{EARTH}" stroke-width="1.5"/>'
    return _titled("Objective", star)


def source(side: Side) -> str:
    """The map sign of a supply point, in its side's frame."""
    frame = "M-14-11h28v22h-28z" if side is Side.BLUE else "M0-17 17 0 0 17-17 0z"
    plate = f'<path d="{frame}" fill="{SIDE[side]}" stroke="{PAPER}" stroke-width="1.5"/>'
    sign = stroke("M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0M-6 3H6", WHITE, 2)
    return _titled("Supply source", plate + sign)


def battle() -> str:
    burst = f'<path d="{BURST}" fill="{FLAME}" stroke="{INK}" stroke-width="1.5"/>'
    swords = stroke("M-7-8 7 7M7-8-7 7M2 6 6 2M-2 6-6 2", INK, 2.2)
    return f'<g class="badge">{burst}{swords}</g>'


def past_battle() -> str:
    burst = f'<path d="{BURST}" fill="{PAPER}" stroke="{FLAME}" stroke-width="4"'
    return _titled("A battle was fought here", f'{burst} transform="scale(.65)"/>')


def destroyed(side: Side) -> str:
    return _titled("Unit lost", _disc(SIDE[side], WHITE) + stroke(CROSS, WHITE, 2.5))


def cut_off() -> str:
    mark = stroke("M0-6V1M0 6v.1", WHITE, 3.5)
    return _titled("Cut off", _disc(ALARM, WHITE, 12) + mark)


def line_break() -> str:
    cross = stroke(CROSS, ALARM, 3.5)
    return _titled("The supply line breaks here", _disc(WHITE, ALARM, 12) + cross)
