"""Counters and stacks. Blue has square counters and frames; Red has cut corners and diamonds."""

import json
from collections.abc import Container, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wargame.cartography.ground.nation_colors import formation_color
from wargame.cartography.overlays import badges
from wargame.cartography.palette import mixed
from wargame.cartography.shapes import center
from wargame.cartography.svg import INK, PALE, SIDE, WHITE, YELLOW, escape, stroke, width_of
from wargame.rulebook.forces.symbols import Arm, Part
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.regrouping import Regrouper

APP6 = json.loads((Path(__file__).with_name("symbols") / "app6.json").read_text(encoding="utf-8"))

CARDS = {
    Side.BLUE: "M-31-31h62l2 2v58l-2 2h-62l-2-2v-58z",
    Side.RED: "M-22-31h44l11 11v42l-9 9h-48l-9-9v-42z",
}
SYMBOL_PLACES = {
    Side.BLUE: "matrix(.26 0 0 .26 -26 -31)",
    Side.RED: "matrix(.22 0 0 .22 -22 -27)",
}
CRAFT = (Part.AIRCRAFT, Part.SHIP, Part.SUBMARINE, Part.CARRIER, Part.TRANSPORT)
SOLID = (Part.ARTILLERY, Part.AVIATION, Part.MOUNTAIN, *CRAFT)
APART = (*SOLID, Part.STAFF)
MARK_FEET = {Side.BLUE: 40, Side.RED: 18}
MARKS = {
    "X": (35, "m-12.5 0l25-25m0 25l-25-25"),
    "I": (20, "v-25"),
    "o": (26, "m-3-12a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
}
"""Each one's width, and its strokes from the middle of its foot."""
RAISED = 7
"""Counters stand above the middle of the hex, which leaves room for a town's name below."""
BAR = 44
LABEL_SIZE, LABEL_ROOM = 13.5, 56


class Looks(NamedTuple):
    """A unit's insignia, looked up in its scenario's symbols."""

    label: str
    arm: Arm
    marks: str
    tint: str | None = None
    """Its nation's color."""


def looks_of(scenario: Scenario, unit: Unit) -> Looks:
    insignia, symbols = scenario.insignia_of(unit), scenario.symbols
    tint = formation_color(scenario, unit.formation)
    return Looks(insignia.label, symbols.arms[insignia.arm], symbols.sizes[insignia.size], tint)


def face_of(scenario: Scenario, unit: Unit) -> str:
    percent = strength_percent(scenario.rules, unit)
    drawn = face(unit.side, looks_of(scenario, unit), percent, unit.repulsed, unit.rough)
    count = pieces_in(scenario.rules, unit)
    return drawn + badges.pieces(count) if count else drawn


def pieces_in(rules: Rules, unit: Unit) -> int:
    """How many pieces a unit has, or 0 without the option `stacks` (SK)."""
    return sum(unit.equipment.values()) if rules.option(Regrouper) else 0


def strength_percent(rules: Rules, unit: Unit) -> int | None:
    """What a unit is worth against its authorized strength. An HQ has none."""
    full = rules.worth(unit.authorized)
    return round(100 * rules.worth(unit.equipment) / full) if full else None


def description(scenario: Scenario, unit: Unit, percent: int | None) -> str:
    words = [scenario.insignia[unit.id].name, scenario.side_names[unit.side]]
    if unit.hex:
        words.append(str(unit.hex))
    elif unit.last_seen:
        words.append(f"last seen in {unit.last_seen.hex}")
    if count := pieces_in(scenario.rules, unit):
        words.append("about " * unit.rough + counted(count, "piece"))
    if percent is not None:
        words.append(
            f"about {round(percent / 5) * 5}% strength" if unit.rough else f"{percent}% strength"
        )
    if unit.repulsed:
        words.append("repulsed")
    return ", ".join(words)


@lru_cache(maxsize=2048)
def face(
    side: Side, looks: Looks, percent: int | None, repulsed: bool = False, rough: bool = False
) -> str:
    """A counter, 66 by 62, around the origin."""
    squeeze = ""
    if width_of(looks.label, LABEL_SIZE) > LABEL_ROOM:
        squeeze = f' textLength="{LABEL_ROOM}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<path class="card" d="{CARDS[side]}" fill="{SIDE[side]}" stroke="{INK}"/>'
        f"{_symbol(side, looks.arm, looks.marks, looks.tint)}"
        f'<text class="designation" y="22" font-size="{LABEL_SIZE}" font-weight="600"'
        f' fill="{WHITE}"{squeeze}>{escape(looks.label)}</text>'
        f"{'' if percent is None else _bar(percent, rough)}"
        f"{stroke('M-23-19l-5 5 5 5', YELLOW, 3) if repulsed else ''}"
    )


def stacks(scenario: Scenario, units: Mapping[Place, list[Unit]], cut_off: Container[str]) -> str:
    """The largest unit lies on top of each stack, and the edges of two more show beneath it."""
    drawn = []
    for hex, stack in units.items():
        x, y = center(scenario.opening.board, hex)
        drawn.append(f'<g class="stack" transform="translate({x} {y - RAISED})">')
        for depth, unit in piled(scenario.rules, stack):
            drawn.append(_counter(scenario, unit, depth, unit.id in cut_off))
        if len(stack) > 1:
            drawn.append('<g class="count" transform="translate(35 19)" aria-hidden="true">')
            drawn.append(f"{badges.count(len(stack))}</g>")
        drawn.append("</g>")
    return "".join(drawn)


def piled(rules: Rules, stack: list[Unit]) -> list[tuple[int, Unit]]:
    """From the bottom up, each with the number of units that lie on it."""
    in_order = sorted(stack, key=lambda u: (-rules.kinds[u.kind].stacking, not u.fights, u.is_hq))
    return list(enumerate(in_order))[::-1]


def _counter(scenario: Scenario, unit: Unit, depth: int, cut_off: bool) -> str:
    percent = strength_percent(scenario.rules, unit)
    name = description(scenario, unit, percent) + (", cut off" if cut_off else "")
    step = min(depth, 2)
    place = f' transform="translate({4 * step} {-3 * step})"' if depth else ""
    return (
        f'<g class="counter {unit.side}" data-unit="{escape(unit.id)}" data-hex="{unit.hex}"'
        f' role="img"{place}><title>{escape(name)}</title>'
        f"{face_of(scenario, unit)}</g>"
    )


@lru_cache(maxsize=512)
def _symbol(side: Side, arm: Arm, marks: str, tint: str | None) -> str:
    parts, paper = APP6[side], mixed(tint, "#ffffff", 0.42) if tint else PALE[side]
    icon = stroke(" ".join(parts[each] for each in arm.parts if each not in APART), INK, 6)
    if Part.STAFF in arm.parts:
        icon += stroke(parts[Part.STAFF], WHITE, 7)
    for solid in filter(arm.parts.__contains__, SOLID):
        icon += f'<path d="{parts[solid]}" fill="{INK}" stroke="{INK}" stroke-width="6"/>'
    if arm.letters:
        size = 62 if len(arm.letters) < 3 else 48
        icon += f'<text x="100" y="{91 + size // 2}" font-size="{size}" font-weight="600"'
        icon += f' fill="{INK}">{escape(arm.letters)}</text>'
    return (
        f'<g class="symbol"><g transform="{SYMBOL_PLACES[side]}">'
        f'<path d="{parts["frame"]}" fill="{paper}" stroke="{INK}" stroke-width="4"/>'
        f"{icon}{stroke(_marks(marks, MARK_FEET[side]), WHITE, 6)}</g></g>"
    )


def _marks(marks: str, foot: int) -> str:
    """Side by side, and centered above the frame."""
    path, left = "", 100 - sum(MARKS[mark][0] for mark in marks) / 2
    for width, shape in map(MARKS.__getitem__, marks):
        path, left = f"{path}M{left + width / 2:g} {foot}{shape}", left + width
    return path


def _bar(percent: int, rough: bool) -> str:
    """An estimate is broken into blocks."""
    color = "#9be07f" if percent >= 70 else YELLOW if percent >= 40 else "#ff9d6b"
    length = round(BAR * min(percent, 100) / 100)
    return (
        f'<path d="M-22 24.5h{BAR}v4h-{BAR}z" fill="{INK}"/>'
        f'<path class="strength" d="M-22 24.5h{length}v4h-{length}z" fill="{color}"/>'
        f"{stroke('M-16.5 25v3m11-3v3m11-3v3m11-3v3', INK, 3) if rough else ''}"
    )
