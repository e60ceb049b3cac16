"""Order sheets: who has submitted, what a unit may do, drafting and submitting."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

from django.http import Http404, HttpRequest
from ninja import P, PathEx, Router
from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, StrictInt, model_serializer

from api.calls import Slug, StageId, stage_in
from api.errors import Invalid
from api.shapes import MOMENT, Given, about, name_of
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
from orders.sheets.forms import LONGEST_DESTINATION, MOST_ASSETS
from orders.sheets.lines import UnitLine
from orders.sheets.merging import Edit, Edits
from orders.sheets.spending import Spending
from orders.sheets.spending_line import SpendingLine
from orders.sheets.wording import describe
from orders.sheets.worksheets import StoredWorksheet, Worksheet
from wargame.formats.faults import BadFile, Fault
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.sections.options import (
    TASKS,
    DirectivesSection,
    TaskSection,
    by_option,
    given_in,
    plain,
)
from wargame.formats.sections.orders import LegName
from wargame.rulebook.forces import orders as rulebook
from wargame.rulebook.forces.orders import SupportType
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Leg, Place
from wargame.rulebook.planning.legal_orders import Maneuver
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.planning.standing_orders import Aim, Ending, Progress
from wargame.rulebook.sides import Side

SHEET = f"{STAGE}/sheets/{{slug:formation}}"
Key = PathEx[str, P(description="The formation’s `id`.", example="guards")]
Name = Annotated[str, Field(max_length=200)]
Count = Annotated[StrictInt, Field(ge=0, le=10**6)]

router = Router(tags=["Orders"])


class Standing(BaseModel):
    """Whether a formation's orders are in. This much is no secret."""

    formation: str = about("Its id.", "guards")
    side: Side = about("Whose it is.", "red")
    commander: str | None = about("Who answers for it now.", "Anvil")
    computer: bool = about("Whether the computer gives its orders.", False)
    due: bool = about("False if it is surprised, or has nothing to order.", True)
    submitted: bool = about("Whether they are in.", False)


class Order(Given):
    """A unit's order. An attack is a `move` into a hex that the enemy stands in."""

    do: rulebook.Action = about("What to do.", "move")
    path: list[LegName] = about(
        "For a move or support, each step: the place that it enters or, on hexes, its direction.",
        ["W"],
        default=[],
        max_length=LONGEST,
    )
    buy: dict[Name, Count] = about("With `replace`, how many of each type.", {}, default={})
    task: Json = about(
        "With `task`, what to do, under the name of the optional rule that allows it.",
        {},
        default={},
    )


class StandingOrder(Given):
    """An order that fills in its unit's line of each turn's draft, until it ends."""

    do: Aim = about("What to keep doing.", "march")
    to: str | None = about(
        "With `march`, a hex or a town.", "I2", default=None, max_length=LONGEST_DESTINATION
    )


class Dispositions(Given):
    """A unit's standing choices, each only where an optional rule leaves it to commanders."""

    place: Literal["forward", "rear"] | None = about("Where it sets up.", "rear", default=None)
    duty: Literal["defend", "rest"] | None = about("What it does in place.", None, default=None)
    if_beaten: Literal["hold", "withdraw"] | None = about("After a defeat.", None, default=None)
    if_raided: Literal["intercept", "ignore"] | None = about("A wing’s.", None, default=None)
    at_sea: Literal["seek", "avoid"] | None = about("Battle, for a warship.", None, default=None)

    @model_serializer(mode="wrap")
    def _only_those_open_to_it(self, usual: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """With a return type, the schema would lose the fields."""
        return {key: choice for key, choice in usual(self).items() if choice}


class StandingState(BaseModel):
    """How a standing order is getting on. This turn's part of it is among the sheet's `orders`."""

    do: Aim = about("What it keeps doing.", "march")
    to: str | None = about("A march’s destination.", "I2")
    route: list[str] = about("The hexes that a march has yet to enter.", ["F2", "G2", "H2", "I2"])
    ended: Ending | None = about("Why it has ended, if it has. Next turn it is gone.", None)
    text: str = about("In plain words.", "March to I2. This turn: Move E: F2")


class Option(BaseModel):
    """An order that a unit may be given."""

    order: Order = about("To put in a draft as it is. Add `buy` to a `replace`.")
    maneuver: Maneuver = about("What it amounts to on this board.", "attack")
    to: str | None = about("The hex that it aims for.", "D4")
    cost: int | None = about("In action points, if the campaign has them.", None)
    text: str = about("In plain words.", "Attack W: D4 (Fulda)")


class Caution(BaseModel):
    """A way in which the sheet will do less than it says, if the enemy holds still."""

    text: str = about("In plain words.", "The works in E4 will be lost: no unit mans them")
    rule: str = about("The rule’s id.", "L1")
    unit: str | None = about("The unit that it concerns, if it is about one.", "g1")


class Sheet(BaseModel):
    """A formation's draft, or its orders once they are submitted."""

    stage: int = about("The id of its stage.", 7)
    formation: str = about("The formation’s id.", "guards")
    revision: int = about("Goes up with each change. Give it back to change or submit.", 1)
    orders: dict[str, Order] = about(
        "By unit. A unit that is not listed holds.", {"g1": {"do": "move", "path": ["W"]}}
    )
    standing: dict[str, StandingState] = about("By unit, its standing order.", {})
    buy_assets: int = about("How many offensive assets to buy.", 0)
    allotments: dict[str, dict[SupportType, int]] = about("By unit, its combat support.", {})
    dispositions: dict[str, Dispositions] = about("By unit, as this sheet would leave them.", {})
    directives: Json = about("A government’s national sheet, by optional rule.", {})
    choices: dict[str, dict[str, dict[str, str]]] = about(
        "By optional rule and field of `directives`, what it may hold, with the words for each.", {}
    )
    warnings: list[Caution] = about("The same as on the order sheet’s page.")
    assets_left: int = about("After paying for its attacks.", 1)
    points_left: int = about("After paying for its purchases.", 3000)
    edited_by: str | None = about("Who changed it last.", "Anvil")
    submitted_by: str | None = about("Null while it is a draft.", None)
    submitted_at: datetime | None = about("When the submission arrived.", MOMENT)
    at_deadline_by: str | None = about("Who is having it submitted at the deadline, or had.", None)


class Seen(Given):
    """Which draft you mean."""

    revision: StrictInt = about("The sheet’s `revision` as you last read it. It starts at 0.", 0)


class Changes(Seen):
    """Changes to a draft. What is left out stays as it is."""

    orders: dict[Name, Order] = about(
        "By unit. Each cancels any standing order. `hold` takes an order back.",
        {"g1": {"do": "move", "path": ["W"]}, "g3": {"do": "replace", "buy": {"T80": 20}}},
        default={},
        max_length=5000,
    )
    standing: dict[Name, StandingOrder] = about(
        "By unit, in place of its order.",
        {"g2": {"do": "march", "to": "I2"}},
        default={},
        max_length=5000,
    )
    buy_assets: StrictInt | None = about(
        "How many offensive assets to buy.", 1, default=None, ge=0, le=MOST_ASSETS
    )
    allotments: dict[Name, dict[SupportType, Count]] | None = about(
        "By unit, its combat support, in place of all that the draft allots.",
        {},
        default=None,
        max_length=5000,
    )
    dispositions: dict[Name, Dispositions] = about(
        "By unit, those to change. They stand from turn to turn.", {}, default={}, max_length=5000
    )
    directives: Json = about(
        "For a government, by optional rule. Each replaces that rule’s part of the national sheet.",
        {},
        default={},
    )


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
    if body.standing and seat.may_draft(whose):
        _edits(_draft(seat, row, whose)[1], body)  # So that the routes are found outside the lock.
    with seat.locked(at_a_glance=True) as seat:
        sheet, draft = _draft(seat, row, whose)
        edits = _edits(draft, body)
        drafting.save_draft(seat, row, whose, edits)
        redirected = body.directives and national.save(seat, row, whose, _directives(draft, body))
        # After the save, so that its refusals come first. Raising here undoes it.
        if body.revision != sheet.revision and (redirected or draft.changes_in_words(edits)):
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


def _edits(worksheet: Worksheet, changes: Changes) -> Edits:
    """Each order goes through the line of the page's own form."""
    lines = {line.unit.id: line for line in worksheet.unit_lines()}
    edits, faults = Edits(), []
    for id, order in changes.orders.items():
        if id not in lines:
            faults.append(
                Fault(f"orders.{id}", f"{worksheet.formation} has no such unit on the map.")
            )
            continue
        stored = lines[id]
        try:
            task = _task(order, f"orders.{id}.task")
        except BadFile as error:
            faults += error.faults
            continue
        path = _as_written(worksheet.position.board, stored.unit.hex, order.path)
        wanted = rulebook.Order(order.do, path, tuple(order.buy.items()), task)
        data = stored.as_stored() | stored.values_for(wanted)
        typed = worksheet.unit_line(stored.unit, data, route=wanted)
        faults += [Fault(f"orders.{id}", cause) for cause in _causes(typed, order)]
        if typed.is_valid():
            edits.units[id] = typed.edit()
    for id, standing in changes.standing.items():
        if id not in lines or id in changes.orders:
            cause = f"Name a unit of {worksheet.formation} that is on the map, and not in `orders`."
            faults.append(Fault(f"standing.{id}", cause))
            continue
        stored = lines[id]
        given = {"order": standing.do.value, "destination": standing.to or ""}
        data = stored.as_stored() | {stored.name_of(name): text for name, text in given.items()}
        typed = worksheet.unit_line(stored.unit, data)
        causes = [str(cause) for causes in typed.errors.values() for cause in causes]
        if standing.to and standing.do is not Aim.MARCH:
            causes.append("Only a march has a destination.")
        faults += [Fault(f"standing.{id}", cause) for cause in causes]
        if not causes:
            edits.units[id] = typed.edit()
    if changes.buy_assets is not None or changes.allotments is not None or changes.dispositions:
        edits.spending = _spending(worksheet.spending_line(), changes, faults)
    if faults:
        raise Invalid(*faults)
    return edits


def _directives(worksheet: Worksheet, changes: Changes) -> national.Directives:
    """Each is checked by the page's own form."""
    try:
        given = given_in(validated(DirectivesSection, changes.directives, "directives"))
    except BadFile as error:
        raise Invalid(*error.faults) from None
    key = worksheet.formation.key
    sheet = rulebook.Orders(directives={key: given})
    forms = {
        form.option.name: form
        for form in national.forms_of(worksheet.scenario, worksheet.position, key, sheet)
    }
    unknown = ["This is no government’s sheet, or the campaign lacks that rule."]
    if faults := [
        Fault(f"directives.{name}", cause)
        for name in changes.directives
        for cause in (forms[name].faults() if name in forms else unknown)
    ]:
        raise Invalid(*faults)
    return given


def _spending(line: SpendingLine, changes: Changes, faults: list[Fault]) -> Edit[Spending]:
    wanted = line.stored
    if changes.buy_assets is not None:
        wanted = wanted._replace(assets=changes.buy_assets)
    if (allotments := changes.allotments) is not None:
        counts = [(id, kind, n) for id, each in allotments.items() for kind, n in each.items()]
        wanted = Spending.of(wanted.assets, counts, wanted.changes)
        for id, each in allotments.items():
            if not line.option:
                faults.append(Fault(f"allotments.{id}", "This campaign has no combat support."))
            elif id not in line.units:
                cause = "Name a combat unit of this formation that is on the map."
                faults.append(Fault(f"allotments.{id}", cause))
            elif max(each.values(), default=0) > line.most:
                cause = f"A unit takes at most {line.most} of one type."
                faults.append(Fault(f"allotments.{id}", cause))
    chosen = {(id, key): choice for id, key, choice in wanted.changes}
    for id, given in changes.dispositions.items():
        for name, choice in given.model_dump(exclude_none=True).items():
            if (key := rulebook.Disposition(name)) in line.standing.get(id, ()):
                chosen[id, key] = choice
            elif key in line.asking:
                cause = "Name a combat unit of this formation that is on the map, and can do this."
                faults.append(Fault(f"dispositions.{id}.{key}", cause))
            else:
                faults.append(Fault(f"dispositions.{id}.{key}", "This campaign does not use it."))
    new = ((id, k, c) for (id, k), c in chosen.items() if c != line.standing.get(id, {}).get(k))
    return Edit(line.stored, wanted._replace(changes=frozenset(new)))


def _task(order: Order, place: str) -> object:
    tasks = given_in(validated(TaskSection, order.task, place))
    if len(tasks) != (order.do is rulebook.Action.TASK) or (tasks and order.path):
        raise BadFile(Fault(place, "A task order has one task and no path. No other has a task."))
    return next(iter(tasks), None)


def _causes(line: UnitLine, order: Order) -> Iterator[str]:
    yield from (str(cause) for causes in line.errors.values() for cause in causes)
    if order.buy and order.do is not rulebook.Action.REPLACE:
        yield "Only a replace order buys equipment."
    elif order.buy.keys() - set(line.items):
        yield f"This unit can buy only: {', '.join(line.items) or 'nothing'}."


def _as_written(board: Board, start: Place | None, path: list[Leg]) -> tuple[Leg, ...]:
    """As the sheet offers it. A path that leads nowhere stays as it is, to be refused."""
    entered = board.entered(start, path) if start else ()
    return board.legs(start, entered) if start and len(entered) == len(path) else tuple(path)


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
