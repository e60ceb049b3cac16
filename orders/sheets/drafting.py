"""Drafting and submitting an order sheet (W2, W3), and who may read one."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.urls import reverse

from campaign import clock, times
from campaign.models import Formation, Stage, StageKind
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.storage.situations import whole_truth
from notices.topics import Topic
from orders.first_order.progress import end_guide
from orders.models import OrderSheet
from orders.sheets import line_changes
from orders.sheets.at_deadline import submitter_of
from orders.sheets.merging import Edits, merge
from orders.standing import drafts
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

UNDONE = "This stage was rolled back, and takes nothing more. Open Orders for the current one."
SHEETS = OrderSheet.objects.select_related("formation").order_by("formation_id")
SUBMITTED_KEYS = OrderSheet.objects.exclude(submitted_at=None).values_list(
    "formation__key", flat=True
)


def sheets_of_side(seat: Seat, stage: Stage) -> dict[str, OrderSheet]:
    """The drafts and orders of the user's own side, by formation key. No page reads any other."""
    sheets = {}
    for sheet in SHEETS.filter(stage=stage.pk, formation__side=seat.side or ""):
        sheet.stage = stage
        for name in ("edited_by", "submitted_by"):  # A page names them, with no query for each.
            if person := seat.acquaintances.get(sheet.serializable_value(name)):
                setattr(sheet, name, person)
        sheets[sheet.formation.key] = drafts.fill_in(seat.campaign, stage, sheet)
    return sheets


def who_has_submitted(stage: Stage) -> set[str]:
    """Formation keys. This much is no secret."""
    return set(SUBMITTED_KEYS.filter(stage=stage.pk))


def formations_that_owe(rules: Rules, position: Position) -> set[str]:
    """Keys. A surprised side counts as having submitted (W5), as does one with nothing to order."""
    on_the_map = {unit.formation for unit in position.units.values() if unit.hex}
    active = (
        on_the_map | {k for k, f in position.formations.items() if f.secret}
    ) - rules.governments
    if (nations := rules.option(Nations)) and any(option.Directive for option in rules.options):
        active.update(nations.governing(position))
    return {key for key in active if not position.is_surprised(position.formations[key].side)}


def owes_orders(position: Position, formation: Formation) -> bool:
    return formation.key in formations_that_owe(formation.campaign.scenario.rules, position)


def submitted_orders(stage: Stage) -> Orders:
    """Both sides' orders, for resolving the stage. A draft is not an order."""
    submitted = stage.sheets.exclude(submitted_at=None).order_by("pk")
    return combined(sheet.orders for sheet in submitted)


def save_draft(seat: Seat, stage: Stage, formation: Formation, edits: Edits) -> list[str]:
    """Returns the lines in conflict. A draft is kept even when it is too late to submit it."""
    with seat.locked(at_a_glance=True) as seat:
        require(seat.may_draft(formation), f"Only the commanders of {formation} draft its orders.")
        sheet = open_sheet(seat, stage, formation)
        merged = merge(drafts.draft_of(sheet), edits, line_changes.since(sheet, edits.page))
        if merged.changed:
            line_changes.tell_the_overruled(seat, sheet, edits, merged.changed)
            drafts.rewrite(seat.campaign, sheet, merged.draft, merged.changed)
            store_revision(seat, sheet)
            line_changes.record(sheet, merged.changed, seat.actor, edits.page)
        return merged.conflicts


def store_revision(seat: Seat, sheet: OrderSheet) -> None:
    """Save a new revision of an open sheet whose lines the user has just changed."""
    # A choice that has lapsed must not come back to life over someone else's orders.
    sheet.at_deadline_by = submitter_of(seat, sheet.stage, sheet)
    sheet.revision += 1
    sheet.edited_by, sheet.edited_at = seat.actor, clock.now()
    _store(sheet, "lines", "standing", "at_deadline_by", "revision", "edited_by", "edited_at")


def submit(
    seat: Seat,
    stage: Stage,
    formation: Formation,
    *,
    revision: int,
    arrived: datetime,
    at_deadline: bool = False,
) -> OrderSheet:
    """Make the draft final, if it is still the revision that the commander reviewed.

    With `at_deadline` it stays a draft, and is submitted as it stands then.
    """
    with seat.locked(at_a_glance=True) as seat:
        _require_submitter(seat, formation)
        sheet = open_sheet(seat, stage, formation)
        stage = sheet.stage
        if stage.kind == StageKind.RECRUITING and not stage.closed_at:
            raise Refused("The campaign has not begun. Your draft is kept: submit it once it has.")
        if not stage.takes(arrived):
            raise Refused(f"Too late: {closing_of(stage)}. Your draft is kept, but it is no order.")
        if sheet.revision != revision:
            raise Refused(
                f"Nothing was submitted, because {sheet.edited_by or 'someone'} changed the draft "
                f"after you opened this summary. Check the orders for {formation} again."
            )
        if at_deadline:
            if seat.campaign.solo:
                raise Refused(
                    "A game against the computer has no deadline. Submit to play the turn."
                )
            sheet.at_deadline_by = seat.actor
            _store(sheet, "at_deadline_by")
        else:
            sheet.submitted_by, sheet.submitted_at, sheet.at_deadline_by = seat.actor, arrived, None
            _store(sheet, "lines", "standing", "at_deadline_by", "submitted_by", "submitted_at")
    end_guide(seat.actor)
    return sheet


def submit_all(
    seat: Seat,
    stage: Stage,
    revisions: Mapping[Formation, int],
    *,
    arrived: datetime,
    at_deadline: bool = False,
) -> None:
    """Several formations' sheets, or none. One that is already in as it was shown is no bar."""
    with seat.locked() as seat:
        stored = sheets_of_side(seat, require_not_undone(stage))
        for formation, revision in revisions.items():
            sheet = stored.get(formation.key)
            if not (sheet and sheet.submitted_at):
                submit(
                    seat,
                    stage,
                    formation,
                    revision=revision,
                    arrived=arrived,
                    at_deadline=at_deadline,
                )
            elif sheet.revision != revision:
                raise Refused(
                    f"Nothing was submitted, because {sheet.submitted_by} submitted other orders "
                    f"for {formation} after you opened this summary. Check the rest again."
                )


def cancel_at_deadline(seat: Seat, stage: Stage, formations: Iterable[Formation]) -> None:
    """Leave these drafts as drafts at the deadline, after all. Whoever had chosen it is told."""
    with seat.locked() as seat:
        for formation in formations:
            _require_submitter(seat, formation)
            sheet = open_sheet(seat, stage, formation)
            if chooser := submitter_of(seat, sheet.stage, sheet):
                url = reverse("orders:sheet", args=[seat.campaign.slug, stage.pk, formation.key])
                news = f"{seat.actor} chose not to have the draft for {formation} submitted at the"
                seat.tell([chooser], f"{news} deadline. It is no order yet.", url, Topic.DRAFTS)
            if sheet.at_deadline_by_id:
                sheet.at_deadline_by = None
                _store(sheet, "at_deadline_by")


def takes_drafts(stage: Stage) -> bool:
    """Turn 1 can be drafted while the campaign is still recruiting."""
    return stage.takes(clock.now()) or (stage.kind == StageKind.RECRUITING and not stage.closed_at)


def was_cut_short(stage: Stage) -> bool:
    """Whether the campaign ended before these orders could be carried out."""
    return bool(stage.closed_at) and stage.children.filter(kind=StageKind.OVER).exists()


def closing_of(stage: Stage) -> str:
    if stage.undone:
        return "a webmaster rolled this stage back"
    if was_cut_short(stage):
        return "the campaign has ended"
    assert stage.deadline
    if stage.closed_at and stage.closed_at < stage.deadline:
        how = "these orders were resolved"
        if not stage.campaign.resolves_early:
            how = "a webmaster resolved these orders"
        return f"{how} early, on {times.moment(stage.closed_at)}"
    return f"these orders were due by {times.moment(stage.deadline)}"


def require_not_undone(stage: Stage) -> Stage:
    """Returns the stage as it stands now."""
    stage = Stage.objects.get(pk=stage.pk)
    if stage.undone:
        raise Refused(UNDONE)
    return stage


def open_sheet(seat: Seat, stage: Stage, formation: Formation) -> OrderSheet:
    """The formation's sheet, with its stage as that stands now, if it can still be changed."""
    current = seat.campaign.current  # Under the lock, it has only just been read.
    standing = current if current.pk == stage.pk else require_not_undone(stage)
    if whole_truth(seat.campaign, stage)[0].position.is_surprised(Side(formation.side)):
        raise Refused("Your side is taken by surprise, and gives no orders on turn 1.")
    stored = OrderSheet.objects.filter(stage=stage.pk, formation=formation.pk)
    sheet = next(iter(stored), None) or OrderSheet(formation=formation)
    if sheet.submitted_at:
        raise Refused(
            f"{sheet.submitted_by} already submitted these orders on "
            f"{times.to_the_second(sheet.submitted_at)}. They are final, and nothing has changed."
        )
    sheet.stage, sheet.formation = standing, formation
    if chooser := submitter_of(seat, standing, sheet):
        if not takes_drafts(standing):
            raise Refused(
                f"These orders were submitted at the deadline, as {chooser} had chosen. "
                "They are final, and nothing has changed."
            )
        if not seat.may_submit(formation):
            raise Refused(
                f"{chooser} has chosen to have this draft submitted at the deadline, so only "
                "those who may submit can change it."
            )
    return drafts.fill_in(seat.campaign, standing, sheet)


def _require_submitter(seat: Seat, formation: Formation) -> None:
    require(
        seat.may_submit(formation),
        f"Only the CO of {formation}, a deputy, or the XO in the CO's absence may submit.",
    )


def _store(sheet: OrderSheet, *changed: str) -> None:
    sheet.save(update_fields=changed if sheet.pk else None)
