"""Drafts that a commander has chosen to have submitted at the deadline (W3)."""

from copy import copy
from datetime import datetime

from django.db.models import Q

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Post, Stage
from campaign.permissions import Seat
from campaign.storage import slow_work
from orders.models import OrderSheet
from orders.standing import drafts


def submitter(
    seat: Seat, stage: Stage, formation: Formation, chooser_id: int | None
) -> User | None:
    """Whoever chose it, if they may still submit. Else the choice has lapsed, or was never made."""
    if not chooser_id:
        return None
    now, posts = clock.now(), seat.every_post
    if stage.deadline and not stage.takes(now):
        # It counts as submitted at the deadline, whatever has become of the roster since.
        posts = [_as_held(post) for post in posts if post.was_held_at(min(now, stage.deadline))]
    elif seat.user and seat.user.pk == chooser_id:
        return seat.user if seat.may_submit(formation) else None
    user = next((post.user for post in posts if post.user_id == chooser_id), None)
    return user if user and Seat(user, seat.campaign, posts).may_submit(formation) else None


def submitter_of(seat: Seat, stage: Stage, sheet: OrderSheet) -> User | None:
    """The same, for a sheet that is still a draft."""
    if sheet.submitted_at or stage.closed_at:
        return None
    return submitter(seat, stage, sheet.formation, sheet.at_deadline_by_id)


def waiting(umpire: Seat, stage: Stage) -> list[OrderSheet]:
    """Both sides' drafts that will be submitted. For the clock, never for a page."""
    return [each for each in _chosen(stage) if submitter_of(umpire, stage, each)]


def lapsed(umpire: Seat, stage: Stage) -> list[OrderSheet]:
    """Those that will not be after all, since whoever chose it may no longer submit."""
    return [each for each in _chosen(stage) if not submitter_of(umpire, stage, each)]


def close_drafts(umpire: Seat, now: datetime) -> None:
    """As the orders are resolved, under the lock: submit those drafts, and store all as they stand.

    A stage that is resolved before its deadline submits them then.
    """
    campaign, stage = umpire.campaign, umpire.campaign.current
    if not (sheets := _open_drafts(stage)):
        return
    if any(sheet.standing for sheet in sheets):
        slow_work.outside_the_lock("standing orders", lambda: _fill_in_ahead(campaign, sheets))
    for sheet in sheets:
        drafts.fill_in(campaign, stage, sheet)
        sheet.submitted_by = sheet.at_deadline_by = submitter_of(umpire, stage, sheet)
        if sheet.submitted_by:
            sheet.submitted_at = now if stage.takes(now) else stage.deadline
    changed = ["lines", "standing", "at_deadline_by", "submitted_by", "submitted_at"]
    OrderSheet.objects.bulk_update(sheets, changed)


def _chosen(stage: Stage) -> list[OrderSheet]:
    sheets = stage.sheets.filter(submitted_at=None, at_deadline_by__isnull=False)
    return list(sheets.select_related("formation").order_by("pk"))


def _open_drafts(stage: Stage) -> list[OrderSheet]:
    sheets = stage.sheets.filter(
        Q(at_deadline_by__isnull=False) | ~Q(standing={}), submitted_at=None
    )
    return list(sheets.select_related("formation").order_by("pk"))


def _fill_in_ahead(campaign: Campaign, sheets: list[OrderSheet]) -> None:
    """It leaves the answers in the cache."""
    for sheet in sheets:
        drafts.fill_in(campaign, campaign.current, sheet)


def _as_held(post: Post) -> Post:
    held = copy(post)
    held.ended_at = None
    return held
