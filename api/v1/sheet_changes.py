"""A bot's changes to a draft, checked by the same forms as a page's."""

from collections.abc import Iterator

from api.errors import Invalid
from api.v1.sheet_shapes import Changes, Order
from orders.national import sheets as national
from orders.sheets.lines.spending import SpendingLine
from orders.sheets.lines.unit import UnitLine
from orders.sheets.merging import Edit, Edits
from orders.sheets.spending import Spending
from orders.sheets.worksheets import Worksheet
from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.fields import validated
from wargame.formats.sections.options import (
    DirectivesSection,
    TaskSection,
    given_in,
)
from wargame.formats.sections.regroupings import RegroupingSection
from wargame.rulebook.forces import orders as rulebook
from wargame.rulebook.forces.stacks import Regrouping
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Leg, Place
from wargame.rulebook.planning.standing_orders import Aim


def edits_in(worksheet: Worksheet, changes: Changes) -> Edits:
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


def regrouping_in(worksheet: Worksheet, changes: Changes) -> Regrouping:
    """Checked as a turn file's is."""
    assert changes.regrouping
    key, rules = worksheet.formation.key, worksheet.scenario.rules
    try:
        section = validated(RegroupingSection, changes.regrouping.model_dump(), "regrouping")
        reject(section.faults(rules, worksheet.opening, key, "regrouping"))
    except BadFile as error:
        raise Invalid(*error.faults) from None
    return section.regrouping()


def directives_in(worksheet: Worksheet, changes: Changes) -> national.Directives:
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
