"""Fog of war on the map: a shade over the ground out of sight, and last sightings that fade."""

from collections import defaultdict

from wargame.cartography.overlays.counters import RAISED, Looks, face, looks_of
from wargame.cartography.shapes import center, shapes_of
from wargame.cartography.svg import INK, WHITE, escape, group
from wargame.rulebook.forces.units import LastSeen, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

FRESHEST, FAINTEST = 0.7, 0.3
SIZE = 0.95
ASIDE = "translate(-33 24) scale(.45)"
"""Where a marker goes in a hex that has counters in it."""


def shade(path: str) -> str:
    return f'<path class="fog" d="{path}" fill="#4d5560" fill-opacity=".24"/>' if path else ""


def ground_out_of_sight(position: Position) -> str:
    if (in_sight := position.state(Intelligence).in_sight) is None:
        return ""
    return shade(shapes_of(position.board).fill_outside(in_sight))


def ghost(side: Side, looks: Looks, opacity: float, place: str = f"scale({SIZE})") -> str:
    """It has no bar of strength, and a question mark, so it cannot be taken for a counter."""
    return (
        f'<g opacity="{opacity:.2f}" transform="{place}">{face(side, looks, None)}'
        f'<circle cx="28" cy="-24" r="15" fill="{INK}" stroke="{WHITE}" stroke-width="2"/>'
        f'<text x="28" y="-15" font-size="26" font-weight="600" fill="{WHITE}">?</text></g>'
    )


def last_sightings(scenario: Scenario, position: Position) -> str:
    """One marker to a hex, for the latest sighting there."""
    if not (fog := scenario.rules.option(Fog)):
        return ""
    by_hex: dict[Place, list[tuple[LastSeen, Unit]]] = defaultdict(list)
    for unit in position.units.values():
        if unit.last_seen and position.turn - unit.last_seen.turn <= fog.marker_turns:
            by_hex[unit.last_seen.hex].append((unit.last_seen, unit))
    occupied, drawn = position.stacks(), []
    for hex, sightings in by_hex.items():
        seen, unit = max(sightings, key=lambda each: each[0].turn)
        age = (position.turn - seen.turn) / max(fog.marker_turns, 1)
        looks = unit.side, looks_of(scenario, unit), FRESHEST - (FRESHEST - FAINTEST) * age
        words = "; ".join(
            f"{scenario.insignia[each.id].name}, last seen in {hex} on turn {when.turn}"
            for when, each in sightings
        )
        x, y = center(position.board, hex)
        drawn.append(
            f'<g class="sighting" role="img" transform="translate({x} {y - RAISED})">'
            f"<title>{escape(words)}</title>"
            f"{ghost(*looks, ASIDE) if hex in occupied else ghost(*looks)}</g>"
        )
    return group("sightings", "".join(drawn))
