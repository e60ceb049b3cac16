"""A campaign's maps, drawn from what the user may know."""

from collections.abc import Collection
from functools import lru_cache
from hashlib import sha256

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Campaign, Stage, StageKind
from campaign.seats import Seat
from campaign.situations import known
from wargame.cartography.maps import draw_excerpt, draw_ground, draw_map, draw_png
from wargame.rulebook.battle import Battle, Moved
from wargame.rulebook.events import Events
from wargame.rulebook.hexes import Hex
from wargame.rulebook.orders import Orders
from wargame.rulebook.scenario import Scenario


@lru_cache(maxsize=32)
def ground_of(scenario: Scenario) -> tuple[str, str]:
    """The terrain as SVG, and its hash. The hash is in its URL, so browsers keep it for good."""
    svg = draw_ground(scenario)
    return svg, sha256(svg.encode()).hexdigest()[:16]


def ground_url(campaign: Campaign) -> str:
    return reverse("campaign:ground", args=[campaign.slug, ground_of(campaign.scenario)[1]])


def map_of(
    seat: Seat,
    stage: Stage,
    *,
    orders: Orders | None = None,
    focus: Collection[Hex] = (),
    moves: bool = False,
    supply: bool = False,
) -> SafeString:
    campaign, moved = seat.campaign, known(seat, stage).moved
    urls = {b.hex: battle_url(campaign, stage, b) for b in moved.battles}
    svg = draw_map(
        campaign.scenario,
        moved,
        ground_url=ground_url(campaign),
        orders=orders or Orders(),
        trails=_latest_moves(seat, stage) if moves else (),
        supply=supply,
        battle_urls=urls,
        focus=focus,
    )
    return mark_safe(svg)


def sketch_of(
    campaign: Campaign, scenario: Scenario, moved: Moved, focus: Collection[Hex]
) -> SafeString:
    """A situation that is not stored, such as an edit would make. Its battles lead nowhere."""
    return mark_safe(draw_map(scenario, moved, ground_url=ground_url(campaign), focus=focus))


def excerpt_of(seat: Seat, stage: Stage, battle: Battle) -> SafeString:
    around = {*battle.hexes, *(thrust.start for thrust in battle.thrusts.values())}
    scenario, moved = seat.campaign.scenario, known(seat, stage).moved
    return mark_safe(draw_excerpt(scenario, moved, around, ground_url=ground_url(seat.campaign)))


def picture_of(seat: Seat, stage: Stage, *, moves: bool, supply: bool) -> bytes:
    return draw_png(
        seat.campaign.scenario,
        known(seat, stage).moved,
        caption=f"{seat.campaign} · {stage}",
        trails=_latest_moves(seat, stage) if moves else (),
        supply=supply,
    )


def battle_url(campaign: Campaign, stage: Stage, battle: Battle) -> str:
    return reverse("combat:battle", args=[campaign.slug, stage.battles_stage_id, str(battle.hex)])


def _latest_moves(seat: Seat, stage: Stage) -> Events:
    """This turn's events so far, or all of last turn's if this one has had none yet."""
    if stage.ending and stage.parent:
        return _latest_moves(seat, stage.parent)
    events = known(seat, stage).events
    if stage.kind in (StageKind.ORDERS, StageKind.OVER) and stage.parent:
        return known(seat, stage.parent).events + events
    return events
