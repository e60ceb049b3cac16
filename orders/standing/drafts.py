"""A sheet's standing orders: filling in its draft from them, and carrying them to the next turn.

Opening a turn only copies them. An open draft is filled in whenever it is read, from what its side
knows then, so it follows a webmaster's edits. What is stored is its last state, which stays once
the sheet is submitted or its stage is closed.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from campaign.cache import memoized
from campaign.models import Campaign, Stage
from campaign.permissions import Lookout
from campaign.storage.situations import viewpoint, whole_truth
from orders.models import ComputerSheet, OrderSheet
from orders.sheets.cache_keys import WEIGHT, ForecastKey
from orders.sheets.merging import Draft, UnitOrder
from orders.sheets.offers import Offers
from orders.sheets.spending import Spending
from orders.stacks.positions import as_regrouped
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.standing_orders import write_standing
from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.planning import standing_orders
from wargame.rulebook.planning.standing_orders import Standing, StandingOrder
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import Regrouper, of_units_that_exist, with_passing


def fill_in(campaign: Campaign, stage: Stage, sheet: OrderSheet) -> OrderSheet:
    """Bring an open draft up to date with its stage's situation. Nothing is saved."""
    if sheet.standing and not (sheet.submitted_at or stage.closed_at):
        _write(campaign, stage, sheet, sheet.orders, sheet.progress)
    return sheet


def lines_of(orders: Orders, standing: Standing) -> dict[str, UnitOrder]:
    """What each unit's line says: its standing order if it has one, or else its order."""
    return {**orders.units, **{id: each.order for id, each in standing.items() if not each.ending}}


def draft_of(sheet: OrderSheet) -> Draft:
    orders = sheet.orders
    return Draft(lines_of(orders, sheet.progress), Spending.in_sheet(orders))


def rewrite(campaign: Campaign, sheet: OrderSheet, draft: Draft, changed: Collection[str]) -> None:
    """Give a sheet a new draft. A line that has `changed` loses any standing order that it had."""
    key, stage = sheet.formation.key, sheet.stage
    standing = {id: each for id, each in sheet.progress.items() if id not in changed}
    units = {id: order for id, order in draft.units.items() if isinstance(order, Order)}
    stored, given = sheet.orders, replace(draft.spending.as_orders(key), units=units)
    given = replace(given, directives=stored.directives, regroupings=stored.regroupings)
    if campaign.scenario.rules.option(Regrouper):
        # Another page may have undone a split, or merged a stack away, since these lines were read.
        stacks = {u.id for u in _known_to(campaign, stage, sheet).units.values() if not u.merged}
        given = with_passing(of_units_that_exist(given, stacks), key, ())
        standing = {id: each for id, each in standing.items() if id in stacks}
        changed = [id for id in changed if id in stacks]
    for id in changed:
        if isinstance(order := draft.units.get(id), StandingOrder):
            offers = Offers(campaign.scenario, _known_to(campaign, stage, sheet), key)
            standing[id] = offers.begin(id, order)
    if standing:
        _write(campaign, stage, sheet, given, standing)
    else:
        sheet.lines, sheet.standing = write_orders(given), {}


def carry_over(campaign: Campaign, last: Stage, new: Stage) -> None:
    """Start the `new` turn's drafts. `last` ended the turn before. Hold the lock."""
    turn = {"stage__campaign": campaign, "stage__undone": False, "stage__turn": last.turn}
    sheets = list(OrderSheet.objects.filter(**turn).exclude(standing={}).order_by("pk"))
    if not sheets:
        return
    computers = set(ComputerSheet.objects.filter(**turn).values_list("formation", flat=True))
    moved, after = whole_truth(campaign, last)[0], whole_truth(campaign, new)[0].position
    carried: Mapping[int, Standing] = {
        sheet.formation_id: standing_orders.carried_over(
            sheet.progress, moved, after, by_computer=sheet.formation_id in computers
        )
        for sheet in sheets
    }
    # Revision 0 is a blank sheet, which someone might submit without reading it.
    OrderSheet.objects.bulk_create(
        OrderSheet(stage=new, formation_id=id, standing=write_standing(standing), revision=1)
        for id, standing in carried.items()
        if standing
    )


def _write(
    campaign: Campaign, stage: Stage, sheet: OrderSheet, orders: Orders, standing: Standing
) -> None:
    units = {id: order for id, order in orders.units.items() if id not in standing}
    position, given = _known_to(campaign, stage, sheet), replace(orders, units=units)
    key = ForecastKey(campaign.scenario, position, sheet.formation.key, given, standing=standing)
    sheet.lines, sheet.standing = _filled_in(key)


def _known_to(campaign: Campaign, stage: Stage, sheet: OrderSheet) -> Position:
    side = Lookout(None, campaign, [], Side(sheet.formation.side))
    return as_regrouped(campaign.scenario, viewpoint(side, stage).known.position, sheet.orders)


@memoized(lambda _: WEIGHT)
def _filled_in(key: ForecastKey) -> tuple[Json, Json]:
    rules = key.scenario.rules
    given = of_units_that_exist(key.orders, key.position.units)
    orders, standing = standing_orders.fill_in(rules, key.position, given, key.standing)
    if rules.option(Regrouper):
        orders = with_passing(orders, key.formation, standing_orders.under_way(orders, standing))
    return write_orders(orders), write_standing(standing)
