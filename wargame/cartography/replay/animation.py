"""A campaign as an animated GIF. Import it late, so that a server starts without Pillow.

The ground is drawn once. Each step is drawn once too, in three panels: what lies under the
counters, what lies over them, and their faces. The frames between are pasted together from those.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple
from unicodedata import normalize

from PIL import Image

from wargame.cartography.geometry import Point, between
from wargame.cartography.layers import PEN
from wargame.cartography.overlays import operations
from wargame.cartography.overlays.counters import RAISED, face_of, piled
from wargame.cartography.palette import recolored
from wargame.cartography.pictures.fonts import fonts_for
from wargame.cartography.pictures.overview import far_markers
from wargame.cartography.pictures.png import rendered
from wargame.cartography.pictures.poster import TEXT, fitted_text, in_their_fonts
from wargame.cartography.replay import sketch
from wargame.cartography.replay.gif import MOST_BYTES_A_PIXEL, Gif
from wargame.cartography.replay.scenes import Still, loss_labels, ways
from wargame.cartography.shapes import center, shapes_of, sheet
from wargame.cartography.svg import (
    ALARM,
    BRIGHT,
    FLAME,
    INK,
    PALE,
    PAPER,
    SIDE,
    WHITE,
    YELLOW,
    width_of,
)
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

MOST_BYTES = 8_000_000
"""Within what Discord accepts."""
PIXELS, LONGEST, NARROWEST, HEADING, EDGE = 700_000, 1100, 640, 70, 12
"""The map's area and longest side, the picture's least width, and its caption: all in pixels."""
FACES_FROM, MOST_FACES = 0.19, 600
"""Counters are plain squares at fewer pixels to the unit, or when there are more of them."""
ENLARGED, COUNTER = 1.15, 72
BETWEEN = 5
"""Frames from one step to the next."""
SLIDE, HOLD, LAST_HOLD = 80, 1300, 5000
"""Milliseconds."""


class Piece(NamedTuple):
    face: Image.Image
    hex: Place
    at: Point


class Plate(NamedTuple):
    """A step, drawn. Its `pieces` are by unit, in the order in which they are laid."""

    under: Image.Image
    over: Image.Image
    pieces: dict[str, Piece]
    ways: dict[str, list[Place]]


def draw_animation(scenario: Scenario, stills: Iterable[Still], count: int) -> bytes:
    """It holds two of the `count` stills at a time. To fit `MOST_BYTES` it leaves out frames."""
    canvas, gif, before = Canvas(scenario), None, None
    room = MOST_BYTES - 2 * MOST_BYTES_A_PIXEL * canvas.width * canvas.height
    for number, still in enumerate(stills, 1):
        plate, share = canvas.plate(still, number / count), room * number / count
        frame = canvas.frame(plate, plate, 1)
        gif = gif or Gif(canvas.sample(frame), _inks(scenario))
        for step in range(1, BETWEEN + 1):
            if before and gif.size <= share:
                gif.add(canvas.frame(before, plate, step / (BETWEEN + 1)), SLIDE)
        if gif.size <= share or number == count:
            gif.add(frame, LAST_HOLD if number == count else HOLD)
        before = plate
    assert gif
    return gif.finished()


class Canvas:
    """The picture's measures, and its ground."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.board = scenario, scenario.opening.board
        box = sheet(self.board)
        fitting = (PIXELS / (box.width * box.height)) ** 0.5
        self.zoom: float = min(0.8, fitting, LONGEST / max(box.width, box.height))
        self.width = max(NARROWEST, ceil(box.width * self.zoom))
        self.height = HEADING + ceil(box.height * self.zoom)
        self.left = (self.width - box.width * self.zoom) / 2
        paper = f'<rect width="{self.width}" height="{self.height}" fill="{PAPER}"/>'
        land = paper + self._on_the_map(sketch.land(scenario, self.zoom))
        names = self._on_the_map(sketch.landmarks(scenario, self.zoom))
        self.ground, self.names = self._panels([land, names])

    def plate(self, still: Still, progress: float) -> Plate:
        scenario, scene, zoom = self.scenario, still.scene, self.zoom
        stacks = scene.moved.position.stacks()
        detailed = zoom >= FACES_FROM and sum(map(len, stacks.values())) <= MOST_FACES
        looks, places = {}, {}
        for hex, stack in stacks.items():
            for depth, unit in piled(scenario.rules, stack):
                places[unit.id] = hex, self._place(hex, min(depth, 2))
                if detailed:
                    looks[unit.id] = face_of(scenario, unit)
                else:
                    looks[unit.id] = far_markers(unit.side, [(0, 0)], sketch.marker_size(zoom))
        scale = zoom * ENLARGED
        cell = 2 * ceil(scale * (COUNTER if detailed else sketch.marker_size(zoom) * 1.2) / 2)
        across = self.width // cell
        corners = {
            look: (cell * (n % across), cell * (n // across))
            for n, look in enumerate(dict.fromkeys(looks.values()))
        }
        faces = "".join(
            f'<g transform="translate({x + cell // 2} {y + cell // 2})scale({scale})">{look}</g>'
            for look, (x, y) in corners.items()
        )
        signs = sketch.signs(scenario, scene, zoom)
        if detailed:
            labels = loss_labels(self.board, scene.marks.losses, max(1, 0.55 / zoom))
            signs = recolored(operations.thrusts(scene.moved) + labels, scenario.colors) + signs
        under, over, cut = self._panels(
            [
                self._on_the_map(sketch.held_ground(scenario, scene, zoom)),
                self._on_the_map(signs) + self._caption(still, progress),
                recolored(faces, scenario.colors),
            ],
            last_height=cell * (len(corners) // across + 1),
        )
        images = {look: cut.crop((x, y, x + cell, y + cell)) for look, (x, y) in corners.items()}
        pieces = {id: Piece(images[looks[id]], *place) for id, place in places.items()}
        under = Image.alpha_composite(self.ground, under).convert("RGB")
        return Plate(under, over, pieces, ways(scenario.rules, scene.events))

    def frame(self, before: Plate, after: Plate, share: float) -> Image.Image:
        """So far from one step to the next. Units come and go, and signs appear, at its end."""
        frame, eased = Image.blend(before.under, after.under, share), share**2 * (3 - 2 * share)
        laid = [
            (each.face, each.at) for id, each in before.pieces.items() if id not in after.pieces
        ]
        for id, piece in after.pieces.items():
            if start := before.pieces.get(id):
                way = after.ways.get(id, [])
                via = way[1:-1] if way[:1] + way[-1:] == [start.hex, piece.hex] else []
                points = [start.at, *map(self._place, via), piece.at]
                laid.append((piece.face, self.along(points, eased)))
        for image, (x, y) in laid:
            frame.paste(image, (round(x) - image.width // 2, round(y) - image.height // 2), image)
        frame.paste(self.names, mask=self.names)
        over = after.over if share == 1 else after.over.crop((0, 0, self.width, HEADING))
        frame.paste(over, mask=over)
        return frame

    def sample(self, frame: Image.Image) -> Image.Image:
        """For choosing colors: a frame, at half its size."""
        return frame.resize((self.width // 2, self.height // 2), Image.Resampling.NEAREST)

    def _place(self, hex: Place, depth: int = 0) -> Point:
        x, y = center(self.board, hex)
        return (
            self.left + (x + 4 * depth) * self.zoom,
            HEADING + (y - RAISED - 3 * depth) * self.zoom,
        )

    def along(self, points: Sequence[Point], share: float) -> Point:
        """Across the seam, it leaves one edge and enters the other."""
        leg = min(int(share * (len(points) - 1)), len(points) - 2)
        start, (x, y) = points[leg], points[leg + 1]
        if lap := shapes_of(self.board).lap * self.zoom:
            x += lap * round((start[0] - x) / lap)
        x, y = between(start, (x, y), share * (len(points) - 1) - leg)
        return self.left + (x - self.left) % lap if lap else x, y

    def _on_the_map(self, drawing: str) -> str:
        return f'<g transform="translate({self.left} {HEADING})scale({self.zoom})">{drawing}</g>'

    def _caption(self, still: Still, progress: float) -> str:
        names, right, tallies = self.scenario.side_names, self.width - EDGE, []
        for side, held in reversed(list(still.score.items())):
            words = f"{names[side]}  {held}"
            room = min(ceil(width_of(words, 16)), self.width // 5)
            right -= room + 26
            text = fitted_text(words, right + 20, 23, 16, room)
            tallies.append(f'<path d="M{right + 3} 11h12v12h-12z" fill="{SIDE[side]}"/>{text}')
        return recolored(
            f'<rect width="{self.width}" height="{HEADING}" fill="{PAPER}"/>'
            f'<path d="M0 {HEADING - 3}h{round(self.width * progress)}v3H0z" fill="{INK}"/>'
            f"{fitted_text(still.title, EDGE, 23, 16, right - 2 * EDGE)}"
            f'<g font-weight="600">{"".join(tallies)}'
            f"{fitted_text(still.headline, EDGE, 55, 28, self.width - 2 * EDGE)}</g>",
            self.scenario.colors,
        )

    def _panels(self, drawings: Sequence[str], last_height: int | None = None) -> list[Image.Image]:
        """Each on clear film. They are rendered as one, since each rendering starts a process."""
        heights = [*[self.height] * len(drawings[1:]), last_height or self.height]
        tops = [self.height * number for number in range(len(drawings))]
        body = "".join(
            f'<svg y="{top}" width="{self.width}" height="{height}">{drawing}</svg>'
            for drawing, top, height in zip(drawings, tops, heights, strict=True)
        )
        svg = normalize(
            "NFC",
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}"'
            f' height="{sum(heights)}" {PEN}>{body}</svg>',
        )
        fonts = fonts_for(frozenset("".join(text for _, text in TEXT.findall(svg))))
        whole = rendered(in_their_fonts(svg, fonts), fonts.files, background=None).convert("RGBA")
        return [
            whole.crop((0, top, self.width, top + height))
            for top, height in zip(tops, heights, strict=True)
        ]


def _inks(scenario: Scenario) -> list[str]:
    """Those that the first frame may lack, or have too little of to earn a place."""
    inks = [PAPER, INK, WHITE, FLAME, YELLOW, ALARM]
    inks += (each[side] for each in (SIDE, PALE, BRIGHT) for side in Side)
    return [recolored(f'="{ink}"', scenario.colors)[2:-1] for ink in inks]
