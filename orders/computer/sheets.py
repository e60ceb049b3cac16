"""For whom the computer plans, what pages show of that, and the sheets that it leaves."""

from collections.abc import Sequence

from campaign.models import Campaign, Formation, Stage
from campaign.models.people import COMMAND_ROLES
from campaign.permissions import HELD, Seat, seat_of
from orders.computer import plans
from orders.computer.plans import Brief, Sheets
from orders.models import ComputerSheet, OrderSheet
from orders.plans.submissions import SheetStatus
from orders.sheets import at_deadline
from orders.sheets.drafting import formations_that_owe
from orders.standing.drafts import fill_in
from wargame.computer.levels import Level
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.sides import Side

COMMANDED_KEYS = HELD.filter(role__in=COMMAND_ROLES).values_list("formation__key", flat=True)


def computer_orders(seat: Seat, stage: Stage) -> tuple[Sheets, bool]:
    """For the reader's side: what it gave or, so far, what it intends for the vacant formations.

    The flag says that a slow plan is still being made, so that each of its sheets is blank.
    """
    if stage.closed_at or stage != seat.campaign.current:
        sheets = stage.computer_sheets.filter(formation__side=seat.side or "")
        return {
            each.formation.key: each.orders for each in sheets.select_related("formation")
        }, False
    if not (seat.side and (brief := _brief(seat.campaign, seat.side, covers=False))):
        return {}, False
    if brief.is_quick or plans.is_stored(brief):
        return plans.plan(brief) or {}, False
    return {key: Orders() for key in brief.formations}, True


def is_wanted(campaign: Campaign, standings: list[SheetStatus]) -> bool:
    """Whether it would have to plan if the orders were carried out now."""
    owing = (each for each in standings if each.owes and not each.submitted)
    return any(campaign.computer_covers or not each.commander for each in owing)


def think_ahead(campaign: Campaign) -> None:
    """Planning is slow, so call this before taking the lock under which `give_orders` runs."""
    for brief in _briefs_at_the_deadline(campaign):
        plans.plan(brief)


def plan_ahead(campaign: Campaign) -> None:
    """Store the plans that the deadline would need as things stand, and the slow ones of pages."""
    for_pages = (_brief(campaign, side, covers=False) for side in Side)
    slow = [brief for brief in for_pages if brief and not brief.is_quick]
    plans.store(campaign, slow + _briefs_at_the_deadline(campaign))


def give_orders(umpire: Seat, standings: list[SheetStatus]) -> Sheets:
    """Store a sheet for each formation that is the computer's. Hold the lock."""
    campaign, stage = umpire.campaign, umpire.campaign.current
    # A rollback that keeps a turn's orders keeps these too.
    kept = stage.computer_sheets.select_related("formation") if stage.reopened else ()
    given = {sheet.formation.key: sheet.orders for sheet in kept}
    if given or not is_wanted(campaign, standings):
        return given
    by_key = {each.formation.key: each.formation for each in standings}
    for side in Side:
        if not (brief := _brief(campaign, side, covers=campaign.computer_covers)):
            continue
        if (sheets := plans.plan(brief)) is None:
            sheets = {key: Orders() for key in brief.formations}
            names = joined([by_key[key].name for key in sheets])
            umpire.log(f"The computer failed to plan for {names}, so every unit there held.")
        ComputerSheet.objects.bulk_create(
            ComputerSheet(stage=stage, formation=by_key[key], lines=write_orders(orders))
            for key, orders in sheets.items()
        )
        given |= sheets
    return given


def _briefs_at_the_deadline(campaign: Campaign) -> list[Brief]:
    stage, covers = campaign.current, campaign.computer_covers
    waiting = at_deadline.waiting(seat_of(None, campaign), stage)
    due = [fill_in(campaign, stage, each) for each in waiting]
    briefs = (_brief(campaign, side, covers=covers, about_to_submit=due) for side in Side)
    return list(filter(None, briefs))


def _brief(
    campaign: Campaign, side: Side, *, covers: bool, about_to_submit: Sequence[OrderSheet] = ()
) -> Brief | None:
    """For the side's formations that get the computer's orders if no more come, if any do."""
    every = list(campaign.formations.filter(side=side)) if covers else _vacant(campaign, side)
    if not every:
        return None
    stage = campaign.current
    position = plans.known_to(side, campaign, stage).position
    owing = formations_that_owe(campaign.scenario.rules, position)
    submitted = [
        *stage.sheets.filter(formation__side=side, submitted_at__isnull=False),
        *(sheet for sheet in about_to_submit if sheet.formation.side == side),
    ]
    done = {sheet.formation_id for sheet in submitted}
    if not (keys := [each.key for each in every if each.pk not in done and each.key in owing]):
        return None
    decided = combined(sheet.orders for sheet in submitted)
    return Brief(campaign, stage, side, keys, decided, Level(campaign.computer_level))


def _vacant(campaign: Campaign, side: Side) -> list[Formation]:
    commanded = set(COMMANDED_KEYS.filter(campaign=campaign.pk, side=side))
    formations = campaign.scenario.opening.formations.values()
    if all(each.id in commanded for each in formations if each.side is side):
        return []
    return [each for each in campaign.formations.filter(side=side) if each.key not in commanded]
