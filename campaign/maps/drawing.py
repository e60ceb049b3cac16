"""A campaign's maps, drawn from what the user may know."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import sha256
from sys import getsizeof
from threading import BoundedSemaphore

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign.cache import memoized
from campaign.models import Campaign, Stage, StageKind
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage.situations import VIEWPOINT, Viewpoint, known, unedited, viewpoint
from wargame.cartography.geometry import Box
from wargame.cartography.layers import NO_ORDERS, Backdrop, Layers, draw_plans
from wargame.cartography.maps import (
    backdrop_of,
    draw_excerpt,
    draw_ground,
    draw_map,
    draw_png,
    first_window,
    frame,
    lay_out,
)
from wargame.cartography.overlays.operations import Routes
from wargame.cartography.pictures.poster import FULL, Size
from wargame.cartography.svg import Overlay
from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.forces.stacks import Regrouping
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Battle, Moved
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.regrouping import regrouped

MOST_DOWNLOADS = 2
Regroupings = tuple[tuple[str, Regrouping], ...]

_downloads = BoundedSemaphore(MOST_DOWNLOADS)


@memoized(lambda found: len(found[0]))
def ground_of(scenario: Scenario) -> tuple[str, str]:
    """The terrain as SVG, and its hash. The hash is in its URL, so browsers keep it for good."""
    svg = draw_ground(scenario)
    # A large map's windows share the hash, which must change when their style does.
    sample = draw_ground(scenario, Box(0, 0, 500, 500))
    return svg, sha256((svg + sample).encode()).hexdigest()[:16]


def ground_url(campaign: Campaign) -> str:
    return reverse("campaign:ground", args=[campaign.slug, ground_of(campaign.scenario)[1]])


def map_of(
    seat: Seat,
    stage: Stage,
    *,
    orders: Orders = NO_ORDERS,
    routes: Routes = (),
    focus: Collection[Place] = (),
    moves: bool = False,
    supply: bool = False,
    window: Box | None = None,
) -> SafeString:
    """A crowded map is of a `window`, by default the one around its `focus`."""
    point, trails = viewpoint(seat, stage), _latest_moves(seat, stage) if moves else ()
    scenario, moved, windows_url = point.scenario, point.known.moved, ""
    if first := first_window(scenario, moved, focus):
        layers = {"moves": moves, "supply": supply, "plans": orders is not NO_ORDERS}
        query = {name: "on" for name, is_on in layers.items() if is_on}
        windows_url = reverse("orders:map-window", args=[seat.campaign.slug, stage.pk], query=query)
    window = first and (window or first)
    asked = ((id, replace(each, passing=())) for id, each in orders.regroupings.items())
    stacks, urls = tuple(each for each in asked if each[1]), battle_urls(seat, stage)
    kept = _laid_out(point, trails, supply, ground_url(seat.campaign), urls, stacks, window)
    bottom, middle, top = (part.decode() for part in kept)
    plans = _plans(point, tuple(orders.units.items()), routes, stacks, window)
    return mark_safe(
        frame(Layers(scenario, moved, (bottom, middle, top)), plans, focus, window, windows_url)
    )


def sketch_of(
    campaign: Campaign, scenario: Scenario, moved: Moved, focus: Collection[Place]
) -> SafeString:
    """A situation that is not stored, such as an edit would make. Its battles lead nowhere."""
    return mark_safe(draw_map(scenario, moved, ground_url=ground_url(campaign), focus=focus))


def excerpt_of(seat: Seat, stage: Stage, battle: Battle) -> SafeString:
    around = {*battle.hexes, *(thrust.start for thrust in battle.thrusts.values())}
    return map_around(seat, stage, around)


def map_around(seat: Seat, stage: Stage, around: Collection[Place]) -> SafeString:
    scenario, moved = seat.campaign.scenario, known(seat, stage).moved
    return mark_safe(draw_excerpt(scenario, moved, around, ground_url=ground_url(seat.campaign)))


def moves_around(seat: Seat, stage: Stage, around: Collection[Place]) -> SafeString:
    """Part of the map as a resolution left it, with the turn's arrows."""
    point, trails = viewpoint(seat, stage, unedited(stage)), _latest_moves(seat, stage)
    return mark_safe(_moves_around(point, trails, frozenset(around), ground_url(seat.campaign)))


def picture_of(seat: Seat, stage: Stage, *, moves: bool, supply: bool, size: Size = FULL) -> bytes:
    return _png(*_subject(seat, stage, moves), supply, size)


def picture_to_download(
    seat: Seat, stage: Stage, *, moves: bool, supply: bool, size: Size = FULL
) -> bytes:
    return _download(*_subject(seat, stage, moves), supply, size)


def battle_url(campaign: Campaign, stage: Stage, battle: Battle) -> str:
    return reverse("combat:battle", args=[campaign.slug, stage.battles_stage_id, battle.hex])


def battle_urls(seat: Seat, stage: Stage) -> tuple[str, ...]:
    battles = viewpoint(seat, stage).known.moved.battles
    return tuple(battle_url(seat.campaign, stage, battle) for battle in battles)


@memoized(lambda parts: VIEWPOINT + sum(map(getsizeof, parts)))
def _laid_out(
    point: Viewpoint,
    trails: tuple[Viewpoint, ...],
    supply: bool,
    ground: str,
    urls: tuple[str, ...],
    stacks: Regroupings,
    window: Box | None,
) -> list[bytes]:
    """Only the text is kept, and as bytes, since one Czech name would double a string's size."""
    moved, orders = point.known.moved, Orders(regroupings=dict(stacks))
    drawn = lay_out(
        point.scenario,
        replace(moved, position=regrouped(point.scenario.rules, moved.position, orders)),
        _backdrop(point, ground),
        trails=_events(trails),
        window=window,
        supply=supply,
        battle_urls={battle.hex: url for battle, url in zip(moved.battles, urls, strict=True)},
    )
    return [part.encode() for part in drawn.parts]


@memoized(lambda behind: VIEWPOINT + getsizeof(behind.svg))
def _backdrop(point: Viewpoint, ground: str) -> Backdrop:
    return backdrop_of(point.scenario, point.known.moved, ground)


@memoized(lambda svg: VIEWPOINT + getsizeof(svg))
def _moves_around(
    point: Viewpoint, trails: tuple[Viewpoint, ...], around: frozenset[Place], ground: str
) -> str:
    moved, events = point.known.moved, _events(trails)
    return draw_excerpt(
        point.scenario, moved, around, ground_url=ground, trails=events, aspect=4 / 3
    )


@memoized(lambda plans: VIEWPOINT + sum(map(len, plans)))
def _plans(
    point: Viewpoint,
    orders: tuple[tuple[str, Order], ...],
    routes: Routes,
    stacks: Regroupings,
    window: Box | None,
) -> Overlay:
    """A side's commanders all see the same, until one of them changes an order."""
    given = Orders(dict(orders), regroupings=dict(stacks))
    return draw_plans(point.scenario, point.known.position, given, routes, window)


def _subject(seat: Seat, stage: Stage, moves: bool) -> tuple[Viewpoint, tuple[Viewpoint, ...], str]:
    trails = _latest_moves(seat, stage) if moves else ()
    return viewpoint(seat, stage), trails, f"{seat.campaign} · {stage}"


@memoized(lambda png: VIEWPOINT + len(png))
def _download(
    point: Viewpoint, trails: tuple[Viewpoint, ...], caption: str, supply: bool, size: Size
) -> bytes:
    """Only a few are drawn at once, which leaves threads and memory for orders."""
    if not _downloads.acquire(blocking=False):
        raise Refused("The site is drawing other pictures. Ask again in a few seconds.")
    try:
        return _png(point, trails, caption, supply, size)
    finally:
        _downloads.release()


def _png(
    point: Viewpoint, trails: tuple[Viewpoint, ...], caption: str, supply: bool, size: Size
) -> bytes:
    return draw_png(
        point.scenario,
        point.known.moved,
        caption=caption,
        trails=_events(trails),
        supply=supply,
        size=size,
    )


def _latest_moves(seat: Seat, stage: Stage) -> tuple[Viewpoint, ...]:
    """This turn's resolutions so far, or both of last turn's if this one has had none yet."""
    if stage.ending and stage.parent:
        return _latest_moves(seat, stage.parent)
    stages = [stage]
    if stage.kind in (StageKind.ORDERS, StageKind.OVER) and stage.parent:
        stages.insert(0, stage.parent)
    return tuple(viewpoint(seat, each, unedited(each)) for each in stages)


def _events(points: tuple[Viewpoint, ...]) -> Events:
    return tuple(event for point in points for event in point.known.events)
