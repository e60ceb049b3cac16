"""One step of a replay, and what it adds to an ordinary map. Pass only what the reader may know."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wargame.cartography.ground.lettering import Lettering
from wargame.cartography.layers import layers
from wargame.cartography.maps import backdrop_of, frame, lay_out
from wargame.cartography.overlays.operations import trail_of
from wargame.cartography.palette import recolored
from wargame.cartography.shapes import placed, shapes_of
from wargame.cartography.svg import ALARM, SIDE, WHITE, Overlay, group, width_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Event, Events, What

LOSS_SIZE = 20


class Losses(NamedTuple):
    """How many pieces of equipment each side lost in a battle."""

    hex: Place
    red: int
    blue: int


class Marks(NamedTuple):
    """What a step shows besides its situation: the battles just decided, or the hexes edited."""

    losses: tuple[Losses, ...] = ()
    edited: tuple[Place, ...] = ()


class Scene(NamedTuple):
    """`events` led to `moved`."""

    moved: Moved
    events: Events
    marks: Marks


class Still(NamedTuple):
    """A step with its caption. `score` is each side's objectives, or empty if there are none."""

    scene: Scene
    title: str
    headline: str
    score: Mapping[Side, int]


def draw_scene(scenario: Scenario, scene: Scene, ground_url: str) -> str:
    """Inline SVG for the map frame."""
    behind = backdrop_of(scenario, scene.moved, ground_url)
    drawn = lay_out(scenario, scene.moved, behind, trails=_trails(scene))
    return frame(drawn, _overlay(scenario, scene), ())


def draw_changing_parts(scenario: Scenario, scene: Scene) -> str:
    """The same with no ground and no names, which the page has. Empty groups mark their places."""
    ground, names = '<g class="ground"></g>', Lettering('<g class="hex-names"></g>', "")
    drawn = layers(scenario, scene.moved, ground, trails=_trails(scene), names=names)
    return drawn.svg(_overlay(scenario, scene), within=("<svg>", "</svg>"))


def ways(rules: Rules, events: Iterable[Event]) -> dict[str, list[Place]]:
    """The hexes that each unit went through, from the first to the last."""
    found: dict[str, list[Place]] = {}
    for event in events:
        went = event.what is What.MOVED or trail_of(rules, event)
        if went and event.unit and event.hex and event.to:
            found.setdefault(event.unit, [event.hex]).append(event.to)
    return found


def edited_ground(board: Board, hexes: Iterable[Place]) -> str:
    path = shapes_of(board).fill(hexes)
    paint = f'fill="{ALARM}" fill-opacity=".3" stroke="{ALARM}" stroke-width="4"'
    return path and f'<path class="edited" d="{path}" {paint}/>'


def loss_labels(board: Board, battles: Iterable[Losses], scale: float = 1) -> str:
    """Above each battle, Blue's losses on the left and Red's on the right."""
    labels = []
    for each in battles:
        if signs := _label(Side.BLUE, each.blue, -1) + _label(Side.RED, each.red, 1):
            sized = f'<g transform="scale({scale:.2f})"><g class="badge">{signs}</g></g>'
            labels.append(placed(board, sized, each.hex, (0, -52)))
    return group("losses", "".join(labels))


def _label(side: Side, count: int, toward: int) -> str:
    """Blue's has square corners and Red's round ones, so that color is not all that differs."""
    if not count:
        return ""
    text = f"\N{EN DASH}{count}"
    half = round(width_of(text, LOSS_SIZE) / 2) + 5
    x = toward * (half + 1)
    return (
        f'<rect x="{x - half}" y="-12" width="{2 * half}" height="24" rx="{12 * (toward > 0)}"'
        f' fill="{SIDE[side]}" stroke="{WHITE}" stroke-width="2"/>'
        f'<text x="{x}" y="7" font-size="{LOSS_SIZE}" font-weight="600" fill="{WHITE}">'
        f"{text}</text>"
    )


def _overlay(scenario: Scenario, scene: Scene) -> Overlay:
    board, marks = scene.moved.position.board, scene.marks
    labels = recolored(loss_labels(board, marks.losses), scenario.colors)
    return Overlay(edited_ground(board, marks.edited), labels)


def _trails(scene: Scene) -> Events:
    """A battle has the sign of a past one once it is decided, and not before."""
    fought = (Event(What.BATTLE_DECLARED, "", hex=each.hex) for each in scene.marks.losses)
    return (*(each for each in scene.events if each.what is not What.BATTLE_DECLARED), *fought)
