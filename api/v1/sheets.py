"""Order sheets: who has submitted, what a unit may do, drafting and submitting."""

from django.http import Http404, HttpRequest
from ninja import P, PathEx, Router

from api.calls import Slug, StageId, stage_in
from api.shapes import name_of
from api.v1.sheet_changes import directives_in, edits_in, regrouping_in
from api.v1.sheet_shapes import (
    Caution,
    Changes,
    Dispositions,
    Merge,
    Option,
    Order,
    Regrouping,
    Seen,
    Sheet,
    Split,
    Standing,
    StandingState,
)
from api.v1.situations import STAGE
from campaign import clock
from campaign.models import Formation, Stage, StageKind
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.storage.situations import known
from orders.computer import advice
from orders.models import OrderSheet
from orders.national import sheets as national
from orders.plans.submissions import standings
from orders.sheets import drafting
from orders.sheets.lines.unit import UnitLine
from orders.sheets.wording import describe
from orders.sheets.worksheets import StoredWorksheet, Worksheet
from orders.stacks.drafting import regroup
from wargame.formats.sections.options import (
    TASKS,
    by_option,
    plain,
)
from wargame.rulebook.forces import orders as rulebook
from wargame.rulebook.forces import stacks
from wargame.rulebook.planning.standing_orders import Progress
from wargame.rulebook.sides import Side

SHEET = f"{STAGE}/sheets/{{slug:formation}}"
Key = PathEx[str, P(description="The formation’s `id`.", example="guards")]

router = Router(tags=["Orders"])


@router.get(f"{STAGE}/sheets", response=list[Standing], summary="Who has submitted")
def list_sheets(request: HttpRequest, slug: Slug, stage: StageId) -> list[Standing]:
    return [
        Standing(
            formation=each.formation.key,
            side=Side(each.formation.side),
            commander=name_of(each.commander.user if each.commander else None),
            computer=each.computer,
            due=each.due,
            submitted=each.submitted,
        )
        for each in standings(*_orders_stage(request, slug, stage))
    ]


@router.get(SHEET, response=Sheet, summary="An order sheet")
def get_sheet(request: HttpRequest, slug: Slug, stage: StageId, formation: Key) -> Sheet:
    """For its own side only."""
    return _sheet(StoredWorksheet(*_own(request, slug, stage, formation)))


@router.get(f"{SHEET}/options", response=dict[str, list[Option]], summary="The legal orders")
def list_options(
    request: HttpRequest, slug: Slug, stage: StageId, formation: Key
) -> dict[str, list[Option]]:
    """By unit, every order that would stand if it were the only one.

    Under action points it lists one route to each hex, and a draft takes any other that is legal.
    """
    worksheet = StoredWorksheet(*_own(request, slug, stage, formation))
    return {
        line.unit.id: [
            Option(
                order=_order(option.order),
                maneuver=option.maneuver,
                to=str(to) if (to := option.aim) else None,
                cost=option.cost,
                text=describe(worksheet.scenario, option, option.order).removesuffix(": nothing"),
            )
            for option in line.options
        ]
        for line in worksheet.unit_lines()
    }


@router.patch(SHEET, response=Sheet, summary="Change a draft")
def change_draft(
    request: HttpRequest, slug: Slug, stage: StageId, formation: Key, body: Changes
) -> Sheet:
    """All of it is saved, or none. If the draft has moved on from `revision`, the answer is 409."""
    seat, row, whose = _own(request, slug, stage, formation)
    if body.standing and not body.regrouping and seat.may_draft(whose):
        # So that the routes are found outside the lock.
        edits_in(_draft(seat, row, whose)[1], body)
    with seat.locked(at_a_glance=True) as seat:
        sheet, draft = _draft(seat, row, whose)
        regrouped = body.regrouping and regroup(seat, row, whose, regrouping_in(draft, body))
        draft = _draft(seat, row, whose)[1] if regrouped else draft
        edits = edits_in(draft, body)
        drafting.save_draft(seat, row, whose, edits)
        redirected = body.directives and national.save(seat, row, whose, directives_in(draft, body))
        # After the save, so that its refusals come first. Raising here undoes it.
        changed = regrouped or redirected or draft.changes_in_words(edits)
        if body.revision != sheet.revision and changed:
            raise Refused(
                f"Nothing was saved, because the draft is at revision {sheet.revision}, not "
                f"{body.revision}. Read it again, and send your changes with that revision."
            )
    return _sheet(StoredWorksheet(seat, row, whose))


@router.post(f"{SHEET}/computer-draft", response=Sheet, summary="Ask the computer for a draft")
def draft_by_computer(request: HttpRequest, slug: Slug, stage: StageId, formation: Key) -> Sheet:
    """It gives orders to the units that have none, keeps those that you gave, and never submits."""
    seat, row, whose = _own(request, slug, stage, formation)
    advice.draft_by_computer(seat, row, [whose])
    return _sheet(StoredWorksheet(seat, row, whose))


@router.post(f"{SHEET}/submit", response=Sheet, summary="Submit a draft")
def submit_sheet(
    request: HttpRequest, slug: Slug, stage: StageId, formation: Key, body: Seen
) -> Sheet:
    """Submitted orders are final. A repeat changes nothing, and gets the same answer."""
    seat, row, whose = _own(request, slug, stage, formation)
    try:
        drafting.submit(seat, row, whose, revision=body.revision, arrived=clock.arrival(request))
    except Refused:
        sheet = drafting.sheets_of_side(seat, row).get(whose.key)
        if not (sheet and sheet.submitted_at and sheet.revision == body.revision):
            raise
    return _sheet(StoredWorksheet(seat, row, whose))


@router.post(f"{SHEET}/at-deadline", response=Sheet, summary="Submit a draft at the deadline")
def submit_at_deadline(
    request: HttpRequest, slug: Slug, stage: StageId, formation: Key, body: Seen
) -> Sheet:
    """Until then it is secret, and those who may submit can change it. It is for this turn only."""
    seat, row, whose = _own(request, slug, stage, formation)
    arrived = clock.arrival(request)
    drafting.submit(seat, row, whose, revision=body.revision, arrived=arrived, at_deadline=True)
    return _sheet(StoredWorksheet(seat, row, whose))


@router.post(f"{SHEET}/at-deadline/cancel", response=Sheet, summary="Leave a draft unsubmitted")
def cancel_at_deadline(request: HttpRequest, slug: Slug, stage: StageId, formation: Key) -> Sheet:
    """The draft is kept, and is not submitted at the deadline after all."""
    seat, row, whose = _own(request, slug, stage, formation)
    drafting.cancel_at_deadline(seat, row, [whose])
    return _sheet(StoredWorksheet(seat, row, whose))


def _draft(seat: Seat, stage: Stage, formation: Formation) -> tuple[OrderSheet, Worksheet]:
    """No `StoredWorksheet`, which may have the computer plan: that is too slow for the lock."""
    sheet = drafting.sheets_of_side(seat, stage).get(formation.key) or OrderSheet()
    scenario, position = seat.campaign.scenario, known(seat, stage).position
    others = rulebook.Orders()
    return sheet, Worksheet(scenario, position, formation, sheet.orders, others, sheet.progress)


def _orders_stage(request: HttpRequest, slug: str, stage: str) -> tuple[Seat, Stage]:
    seat, row = stage_in(request, slug, stage)
    if row.kind != StageKind.ORDERS:
        raise Http404(f"That stage ({row}) has no order sheets. Ask for one of kind “orders”.")
    return seat, row


def _own(request: HttpRequest, slug: str, stage: str, key: str) -> tuple[Seat, Stage, Formation]:
    seat, row = _orders_stage(request, slug, stage)
    formations = {formation.key: formation for formation in seat.campaign.formations.all()}
    if key not in formations:
        raise Http404(f"There is no such formation. The ids are: {', '.join(formations)}.")
    whose = formations[key]
    require(seat.may_see_plans(whose.side), "An order sheet is for its own side’s eyes only.")
    return seat, row, whose


def _order(order: rulebook.Order) -> Order:
    task = by_option(TASKS, [order.task])
    return Order(do=order.action, path=list(order.path), buy=dict(order.buy), task=task)


def _standing(line: UnitLine, progress: Progress) -> StandingState:
    to, ended = progress.order.to, progress.ending
    return StandingState(
        do=progress.order.aim,
        to=str(to) if to else None,
        route=[] if ended else [str(hex) for hex in progress.route[1:]],
        ended=ended,
        text=line.standing_state if ended else line.in_words(),
    )


def _sheet(worksheet: StoredWorksheet) -> Sheet:
    sheet, cautions = worksheet.sheet, worksheet.foresight.cautions
    asked = worksheet.orders.regroupings.get(worksheet.formation.key, stacks.Regrouping())
    return Sheet(
        stage=worksheet.stage.pk,
        formation=worksheet.formation.key,
        revision=sheet.revision,
        orders={id: _order(order) for id, order in sorted(worksheet.orders.units.items())},
        standing={
            line.key: _standing(line, line.progress)
            for line in worksheet.unit_lines()
            if line.progress
        },
        buy_assets=worksheet.spending_line().stored.assets,
        allotments={id: dict(each) for id, each in worksheet.orders.allotments.items()},
        dispositions={
            id: Dispositions.model_validate({**own, **worksheet.orders.dispositions.get(id, {})})
            for id, own in worksheet.spending_line().standing.items()
        },
        regrouping=Regrouping(
            merges=[Merge(id=each.id, into=each.into) for each in asked.merges],
            splits=[Split(id=s.id, parent=s.parent, pieces=dict(s.pieces)) for s in asked.splits],
        ),
        stacks={
            u.id: dict(u.equipment) for u in worksheet.units if worksheet.stacks and u.equipment
        },
        directives={form.option.name: plain(form.shown) for form in worksheet.directive_forms},
        choices={form.option.name: form.choices for form in worksheet.directive_forms},
        warnings=[Caution(text=c.text, rule=c.rule, unit=c.unit) for c in cautions],
        assets_left=worksheet.assets_left,
        points_left=worksheet.points_left,
        edited_by=name_of(sheet.edited_by),
        submitted_by=name_of(sheet.submitted_by),
        submitted_at=sheet.submitted_at,
        at_deadline_by=name_of(
            sheet.at_deadline_by if sheet.submitted_at else worksheet.at_deadline_by
        ),
    )
