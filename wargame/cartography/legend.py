"""The key to the map, drawn with the map's own signs. Each sample fits in `SAMPLE`."""

from wargame.cartography.geometry import Box
from wargame.cartography.ground import base_map, nations, territory
from wargame.cartography.ground.terrain import covers, water
from wargame.cartography.overlays import badges, fog
from wargame.cartography.overlays import supply as supply_overlay
from wargame.cartography.overlays.arrows import Stroke, arrow
from wargame.cartography.overlays.counters import Looks, face
from wargame.cartography.overlays.sea import anchor, zone_border
from wargame.cartography.palette import recolored
from wargame.cartography.svg import FAINT, stroke
from wargame.rulebook.forces.symbols import Part
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

SAMPLE = Box(-32, -22, 64, 44)
PATCH = "M-28-18h56v36h-56z"
BEND = "M-27 6Q-12-10 0 0T27-6"

Entry = tuple[str, str]
"""A sample and what it means."""


SAMPLE_SIZES = {"cavalry": "regiment", "engineer": "battalion", "headquarters": "corps"}
"""Any other arm is shown as a brigade."""


def sections(scenario: Scenario) -> dict[str, list[Entry]]:
    """The whole key, in the scenario's own words and colors."""
    found = {
        "Forces": sides(scenario) + units(scenario),
        "Situation": situation() + nations.key(scenario, PATCH),
        **({Fog.title: fog_of_war(scenario)} if scenario.rules.option(Fog) else {}),
        **({Sea.title: at_sea()} if scenario.rules.option(Sea) else {}),
        **({Stacks.title: loose_pieces(scenario)} if scenario.rules.option(Stacks) else {}),
        "Orders": orders(),
        "Supply": supply(),
        "Last turn": last_turn(),
        "Terrain": land(scenario),
    }
    if not scenario.has_supply:
        del found["Supply"]
    unused = () if scenario.has_supply else ("Supply source", "Replacements")
    return {
        heading: [
            (recolored(sample, scenario.colors), m) for sample, m in entries if m not in unused
        ]
        for heading, entries in found.items()
    }


def sides(scenario: Scenario) -> list[Entry]:
    arm = _arms_in(scenario)[0]
    return [
        (_counter(side, _looks(scenario, arm, "division")), scenario.side_names[side])
        for side in Side
    ]


def units(scenario: Scenario) -> list[Entry]:
    arms = _arms_in(scenario)
    looks = [_looks(scenario, arm, SAMPLE_SIZES.get(arm, "brigade")) for arm in arms]
    first = _looks(scenario, arms[0], "brigade")
    return [
        *((_counter(Side.BLUE, each), each.arm.name) for each in looks),
        (_counter(Side.BLUE, first, 45), "Bar: strength left"),
        (_counter(Side.BLUE, first, repulsed=True), "Chevron: repulsed"),
        (badges.count(3), "Units in a stack"),
    ]


def situation() -> list[Entry]:
    front = territory.front(Side.BLUE, "M-4 -18 -4 18")
    front += territory.front(Side.RED, "M3 18 3 -18", "M3 12 12 7 3 2zM3 -2 12 -7 3 -12z")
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


def fog_of_war(scenario: Scenario) -> list[Entry]:
    looks = _looks(scenario, _arms_in(scenario)[0], "division")
    rough = face(Side.RED, looks, 75, rough=True)
    return [
        (fog.shade(PATCH), "Out of sight"),
        (f'<g transform="scale(.68)">{rough}</g>', "Broken bar: estimate"),
        (fog.ghost(Side.RED, looks, fog.FRESHEST, "scale(.54)"), "Last sighting"),
    ]


def loose_pieces(scenario: Scenario) -> list[Entry]:
    stack = face(Side.BLUE, _looks(scenario, _arms_in(scenario)[0], "division"), 100)
    return [(f'<g transform="scale(.68)">{stack}{badges.pieces(7)}</g>', "A stack of 7 pieces")]


def at_sea() -> list[Entry]:
    return [(anchor(), "Port"), (zone_border("M-27 0h54"), "Edge of a sea zone")]


def orders() -> list[Entry]:
    return [
        (_arrow(Stroke.MOVE), "Move"),
        (_arrow(Stroke.ROAD), "Road move"),
        (_arrow(Stroke.ROUTE), "March, in later turns"),
        (badges.destination(Side.BLUE), "Destination"),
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


def land(scenario: Scenario) -> list[Entry]:
    names, found = scenario.names, set(scenario.geography.terrain.values())
    used = (c for c in covers(scenario.geography.terrain_types) if found.intersection(c.terrains))
    sites = (base_map.site((20 * n - 21, 0), size) for n, size in enumerate(TownSize))
    return [
        *((c.fill(PATCH) + c.signs([(-11, -4), (11, 5)]), names.terrain[c.name]) for c in used),
        (water(PATCH), "Water"),
        (base_map.river(BEND, major=False), "River"),
        (base_map.border("M-27 0H27"), "Border"),
        (base_map.highways(BEND), names.highway),
        (base_map.road(BEND), "Road"),
        ("".join(sites), "Village, town, city"),
        *(_of_areas() if isinstance(scenario.opening.board.graph, AreaMap) else ()),
    ]


def _of_areas() -> list[Entry]:
    return [
        (stroke("M-27 0H27", FAINT, 7), "Edge that cannot be crossed"),
        (stroke("M-27 0H27", FAINT, 4, 'stroke-dasharray=".1 9"'), "Link between areas apart"),
    ]


def _arms_in(scenario: Scenario) -> list[str]:
    """With all that may be created, so that the key does not tell when one of them is."""
    found = {insignia.arm for insignia in scenario.insignia.values()}
    found |= {arm for option in scenario.rules.options for arm, _ in option.counters()}
    return [arm for arm in scenario.symbols.arms if arm in found] or ["infantry"]


def _looks(scenario: Scenario, arm: str, size: str) -> Looks:
    return Looks("", scenario.symbols.arms[arm], scenario.symbols.sizes[size])


def _counter(side: Side, looks: Looks, percent: int = 100, repulsed: bool = False) -> str:
    drawing = face(side, looks, None if Part.STAFF in looks.arm.parts else percent, repulsed)
    return f'<g transform="scale(.68)">{drawing}</g>'


def _arrow(kind: Stroke) -> str:
    return "".join(arrow(kind, Side.BLUE, [(-25, 0), (25, 0)]))
