"""The order in which a position is laid over the ground."""

from collections.abc import Mapping
from typing import NamedTuple

from wargame.cartography.crowding import cropped, cropped_supply, places_shown
from wargame.cartography.geometry import Box
from wargame.cartography.ground import nations, territory
from wargame.cartography.ground.lettering import Lettering, lettering
from wargame.cartography.overlays import fog, operations
from wargame.cartography.overlays.counters import stacks
from wargame.cartography.overlays.groundworks import groundworks
from wargame.cartography.overlays.marks import option_marks
from wargame.cartography.overlays.sea import sea_chart
from wargame.cartography.overlays.supply import supply_overlay
from wargame.cartography.palette import recolored
from wargame.cartography.shapes import center, sheet
from wargame.cartography.svg import FONT, PAPER, Overlay, group
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply_routes import supply_state

NO_ORDERS, NO_PLANS = Orders(), Overlay()
PEN = (
    f'font-family="{FONT}, Arial Narrow, sans-serif" text-anchor="middle"'
    ' stroke-linecap="round" stroke-linejoin="round"'
)
"""Attributes that every drawing expects of its root."""
DECORATIVE = 'aria-hidden="true"'


class Backdrop(NamedTuple):
    """The ground and all that covers the whole map, which is the same for every window."""

    svg: str


class Layers(NamedTuple):
    """A situation, drawn. It parts at the two places where someone's plans go in."""

    scenario: Scenario
    moved: Moved
    parts: tuple[str, str, str]

    def svg(self, plans: Overlay = NO_PLANS, *, within: tuple[str, str] = ("", "")) -> str:
        """`within` is a pair of tags, given here because a large map is slow to copy."""
        bottom, middle, top = self.parts
        return "".join([within[0], bottom, plans.under, middle, plans.over, top, within[1]])


def draw_plans(
    scenario: Scenario,
    position: Position,
    orders: Orders,
    routes: operations.Routes = (),
    window: Box | None = None,
) -> Overlay:
    shown = places_shown(scenario, position, window)
    routes = tuple(route for route in routes if any(hex in shown for hex in route[1]))
    drawn = (
        operations.routes_ahead(position, routes),
        operations.plans(scenario, position, orders, shown),
    )
    return Overlay(
        *(recolored("".join(parts), scenario.colors) for parts in zip(*drawn, strict=True))
    )


def backdrop(scenario: Scenario, moved: Moved, ground: str) -> Backdrop:
    position = moved.position
    svg = "".join(
        [
            f'<rect class="paper" {sheet(position.board).attributes} fill="{PAPER}"/>',
            territory.held_ground(scenario, position),
            ground,
            groundworks(position.board),
            nations.countries(scenario, position),
            fog.ground_out_of_sight(position),
            sea_chart(scenario.rules, position.board),
            operations.battle_hexes(moved),
            territory.objective_rings(scenario),
            territory.front_line(position),
        ]
    )
    return Backdrop(svg)


def layers(
    scenario: Scenario,
    moved: Moved,
    ground: str | Backdrop,
    *,
    trails: Events = (),
    supply: bool = False,
    battle_urls: Mapping[Place, str] = {},
    window: Box | None = None,
    names: Lettering | None = None,
) -> Layers:
    """Names and counters outside any `window` are left out. `names` replace the usual ones."""
    shown = places_shown(scenario, moved.position, window)
    near, names = cropped(moved, shown), names or lettering(scenario, window)
    position, units = near.position, near.position.stacks()
    state = cropped_supply(supply_state(moved.position, scenario.rules), shown) if supply else None
    if window:
        units = {
            h: each for h, each in units.items() if window.holds(center(position.board, h), 40)
        }
    trails = tuple(event for event in trails if event.hex in shown or event.to in shown)
    overlays = [
        operations.last_moves(scenario.rules, position, trails),
        supply_overlay(position, state) if state else Overlay(),
    ]
    bottom = [
        f'<g class="under" {DECORATIVE}>',
        (ground if isinstance(ground, Backdrop) else backdrop(scenario, moved, ground)).svg,
        names.features,
        *(overlay.under for overlay in overlays),
    ]
    middle = [
        "</g>",
        fog.last_sightings(scenario, position),
        stacks(scenario, units, state.cut_off if state else ()),
        f'<g class="over" {DECORATIVE}>',
        operations.thrusts(near),
        territory.hex_badges(scenario, position),
        option_marks(scenario, moved.position, shown),
        *(overlay.over for overlay in overlays),
    ]
    top = [
        "</g>",
        operations.battle_markers(scenario, near, battle_urls),
        group("names", names.towns, DECORATIVE),
    ]

    def inked(part: list[str]) -> str:
        return recolored("".join(part), scenario.colors)

    return Layers(scenario, moved, (inked(bottom), inked(middle), inked(top)))
