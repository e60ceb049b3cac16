"""The key to the map, drawn with the map's own signs. Each sample fits in `SAMPLE`."""

from collections.abc import Mapping

from wargame.cartography import badges, ground, supply_overlay, territory
from wargame.cartography.arrows import Stroke, arrow
from wargame.cartography.counters import face
from wargame.cartography.geometry import Box
from wargame.cartography.terrain import COVERS, water
from wargame.rulebook.forces import Side
from wargame.rulebook.geography import TownSize
from wargame.rulebook.scenario import Arm, Echelon, Insignia

SAMPLE = Box(-32, -22, 64, 44)
PATCH = "M-28-18h56v36h-56z"
BEND = "M-27 6Q-12-10 0 0T27-6"

Entry = tuple[str, str]
"""A sample and what it means."""


def sides(names: Mapping[Side, str]) -> list[Entry]:
    return [(_counter(side, Arm.ARMOR, Echelon.DIVISION), names[side]) for side in Side]


def units() -> list[Entry]:
    return [
        (_counter(Side.BLUE, Arm.ARMOR, Echelon.BRIGADE), "Armor"),
        (_counter(Side.BLUE, Arm.MECHANIZED, Echelon.BRIGADE), "Mechanized"),
        (_counter(Side.BLUE, Arm.INFANTRY, Echelon.BRIGADE), "Infantry"),
        (_counter(Side.BLUE, Arm.CAVALRY, Echelon.REGIMENT), "Cavalry, recon"),
        (_counter(Side.BLUE, Arm.HEADQUARTERS, Echelon.CORPS, None), "Headquarters"),
        (_counter(Side.BLUE, Arm.ARMOR, Echelon.BRIGADE, 45), "Bar: strength left"),
        (_counter(Side.BLUE, Arm.ARMOR, Echelon.BRIGADE, repulsed=True), "Chevron: repulsed"),
        (badges.count(3), "Units in a stack"),
    ]


def situation() -> list[Entry]:
    front = territory.front(Side.BLUE, [((-4, -18), (-4, 18))])
    front += territory.front(Side.RED, [((3, 18), (3, -18))])
    held = territory.tint(Side.BLUE, "M-28-18H0v36h-28z")
    held += territory.tint(Side.RED, "M0-18h28v36H0z")
    return [
        (held + front, "Front line"),
        (badges.objective(), "Objective"),
        (badges.source(Side.BLUE), "Supply source"),
        (badges.works(1), "Works, level 1"),
        (badges.works(2), "Works, level 2"),
        (f'<g transform="scale(.9)">{badges.battle()}</g>', "Battle"),
        (_arrow(Stroke.ATTACK), "Attack"),
        (_arrow(Stroke.SUPPORT), "Supporting attack"),
    ]


def orders() -> list[Entry]:
    return [
        (_arrow(Stroke.MOVE), "Move"),
        (_arrow(Stroke.ROAD), "Road move"),
        (badges.digging(Side.BLUE), "Dig in"),
        (badges.replacing(Side.BLUE), "Replacements"),
        (badges.refused(), "Refused or blocked"),
    ]


def supply() -> list[Entry]:
    hatching = "M-28 8 0-18M-17 18 22-18M5 18 28-3"
    return [
        (supply_overlay.whole_line(Side.BLUE, BEND), "HQ’s supply line"),
        (supply_overlay.broken_line(BEND) + badges.line_break(), "Break in a line"),
        (supply_overlay.pocket(PATCH, hatching), "No line to a source"),
        (badges.cut_off(), "Unit cut off"),
    ]


def last_turn() -> list[Entry]:
    return [
        (_arrow(Stroke.TRAIL), "Moved"),
        (_arrow(Stroke.RETREAT), "Fell back"),
        (badges.past_battle(), "Battle fought"),
        (badges.destroyed(Side.BLUE), "Unit lost"),
    ]


def land() -> list[Entry]:
    sites = (ground.site((20 * n - 21, 0), size) for n, size in enumerate(TownSize))
    return [
        *((c.fill(PATCH) + c.signs([(-11, -4), (11, 5)]), c.name.capitalize()) for c in COVERS),
        (water(PATCH), "Water"),
        (ground.river(BEND, major=False), "River"),
        (ground.border("M-27 0H27"), "Border"),
        (ground.autobahns(BEND), "Autobahn"),
        (ground.road(BEND), "Road"),
        ("".join(sites), "Village, town, city"),
    ]


def _counter(
    side: Side, arm: Arm, size: Echelon, percent: int | None = 100, repulsed: bool = False
) -> str:
    drawing = face(side, Insignia("", "", arm, size), percent, repulsed)
    return f'<g transform="scale(.68)">{drawing}</g>'


def _arrow(kind: Stroke) -> str:
    return "".join(arrow(kind, Side.BLUE, [(-25, 0), (25, 0)]))
