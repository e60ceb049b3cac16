"""The computer's orders on the site: for whom it plans, from what, and the sheets it leaves."""

import json
import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.db.models import Exists, OuterRef
from django.utils.crypto import salted_hmac

from campaign.cache import memoized
from campaign.models import Campaign, Formation, Post, Stage
from campaign.models.people import COMMAND_ROLES
from campaign.permissions import Seat, seat_of
from campaign.storage.situations import Viewpoint
from orders.models import ComputerSheet, OrderSheet
from orders.plans.submissions import SheetStatus
from orders.sheets import at_deadline
from orders.sheets.drafting import formations_that_owe
from orders.standing.drafts import fill_in
from wargame.computer.commander import joint_orders, sheet_of
from wargame.formats.sections.orders import read_orders, write_orders
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.visibility.secrets import Known

logger = logging.getLogger(__name__)

Sheets = dict[str, Orders]
"""By formation key."""


@dataclass(frozen=True)
class Brief:
    """All that a plan depends on, so a plan made earlier is reused only if it is still right."""

    scenario: Scenario
    record_hash: bytes
    formations: tuple[str, ...]
    decided: str
    seed: str


def plan(
    campaign: Campaign, stage: Stage, side: Side, formations: Collection[str], decided: Orders
) -> Sheets | None:
    """From what the side knows, to fit what it has decided. None if the planner fails."""
    # The site's secret keeps the enemy from running the same plan, and tells nothing of the dice.
    seed = salted_hmac("computer", f"{campaign.slug}/{stage.turn}/{side}", algorithm="sha256")
    brief = Brief(
        campaign.scenario,
        sha256(stage.situation.record.encode()).digest(),
        tuple(formations),
        json.dumps(write_orders(decided), sort_keys=True),
        seed.hexdigest(),
    )
    known = _known_to(side, campaign, stage)
    try:
        return dict(_planned(brief, known))
    except Exception:
        logger.exception("The computer could not plan for campaign %s", campaign.pk)
        return None


def computer_orders(seat: Seat, stage: Stage) -> Sheets:
    """For the reader's side: what it gave or, so far, what it intends for the vacant formations."""
    if stage.closed_at or stage != seat.campaign.current:
        sheets = stage.computer_sheets.filter(formation__side=seat.side or "")
        return {sheet.formation.key: sheet.orders for sheet in sheets.select_related("formation")}
    return (seat.side and _in_default(seat.campaign, seat.side, covers=False)[1]) or {}


def is_wanted(campaign: Campaign, standings: list[SheetStatus]) -> bool:
    """Whether it would have to plan if the orders were carried out now."""
    owing = (each for each in standings if each.owes and not each.submitted)
    return any(campaign.computer_covers or not each.commander for each in owing)


def think_ahead(campaign: Campaign) -> None:
    """Planning is slow, so call this before taking the lock under which `give_orders` runs."""
    stage = campaign.current
    due = [
        fill_in(campaign, stage, each)
        for each in at_deadline.waiting(seat_of(None, campaign), stage)
    ]
    for side in Side:
        own = [sheet for sheet in due if sheet.formation.side == side]
        _in_default(campaign, side, covers=campaign.computer_covers, about_to_submit=own)


def give_orders(umpire: Seat, standings: list[SheetStatus]) -> Sheets:
    """Store a sheet for each formation that is the computer's. Hold the lock."""
    campaign, stage = umpire.campaign, umpire.campaign.current
    # A rollback that keeps a turn's orders keeps these too.
    kept = stage.computer_sheets.select_related("formation") if stage.reopened else ()
    given = {sheet.formation.key: sheet.orders for sheet in kept}
    if given or not is_wanted(campaign, standings):
        return given
    for side in Side:
        formations, sheets = _in_default(campaign, side, covers=campaign.computer_covers)
        if sheets is None:
            sheets = {formation.key: Orders() for formation in formations}
            names = joined([formation.name for formation in formations])
            umpire.log(f"The computer failed to plan for {names}, so every unit there held.")
        ComputerSheet.objects.bulk_create(
            ComputerSheet(stage=stage, formation=each, lines=write_orders(sheets[each.key]))
            for each in formations
        )
        given |= sheets
    return given


def _in_default(
    campaign: Campaign, side: Side, *, covers: bool, about_to_submit: Sequence[OrderSheet] = ()
) -> tuple[list[Formation], Sheets | None]:
    """The side's formations that get the computer's orders if no more come, and those orders."""
    every = list(campaign.formations.filter(side=side)) if covers else _vacant(campaign, side)
    if not every:
        return [], {}
    stage = campaign.current
    owing = formations_that_owe(_known_to(side, campaign, stage).position)
    submitted = [
        *stage.sheets.filter(formation__side=side, submitted_at__isnull=False),
        *about_to_submit,
    ]
    done = {sheet.formation_id for sheet in submitted}
    formations = [each for each in every if each.pk not in done and each.key in owing]
    if not formations:
        return [], {}
    decided = combined(sheet.orders for sheet in submitted)
    return formations, plan(campaign, stage, side, [each.key for each in formations], decided)


def _vacant(campaign: Campaign, side: Side) -> list[Formation]:
    in_command = Post.objects.filter(
        formation=OuterRef("pk"), ended_at=None, role__in=COMMAND_ROLES
    )
    return list(campaign.formations.filter(~Exists(in_command), side=side))


def _known_to(side: Side, campaign: Campaign, stage: Stage) -> Known:
    record = stage.situation.record
    return Viewpoint(campaign.scenario, record, side, turn_is_over=False, fog_is_lifted=False).known


@memoized(lambda sheets: 20_000 + 2000 * len(sheets), key=lambda brief, _: brief)
def _planned(brief: Brief, known: Known) -> Sheets:
    decided = read_orders(json.loads(brief.decided))
    orders = joint_orders(brief.scenario, known, brief.formations, decided, brief.seed)
    return {key: sheet_of(key, known, orders) for key in brief.formations}
