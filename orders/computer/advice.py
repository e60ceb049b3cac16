"""Have the computer draft orders for a commander's idle units. It submits nothing."""

from collections.abc import Sequence

from campaign.models import Formation, Stage
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from orders.computer.plans import Brief, plan
from orders.models import OrderSheet
from orders.national import sheets as national
from orders.sheets import drafting
from orders.sheets.merging import Edit, Edits
from orders.sheets.spending import Spending
from orders.stacks.drafting import regroup
from wargame.computer.levels import Level
from wargame.rulebook.forces.orders import HOLD, Orders, combined


def draft_by_computer(seat: Seat, stage: Stage, formations: Sequence[Formation]) -> int:
    """Give orders to the units that hold, to fit the side's other sheets. Counts the new lines."""
    require(all(map(seat.may_draft, formations)), "Only its commanders draft a formation's orders.")
    if not drafting.takes_drafts(stage):
        raise Refused(f"Nothing was drafted: {drafting.closing_of(stage)}.")
    # Asked twice, it would take its own draft for a person's, and pile on.
    keys = [each.key for each in formations if _is_new(drafting.open_sheet(seat, stage, each))]
    if not (keys and seat.side):
        return 0
    decided = combined(sheet.orders for sheet in drafting.sheets_of_side(seat, stage).values())
    # Someone is waiting for it, so the campaign's level has no say.
    advice = plan(Brief(seat.campaign, stage, seat.side, keys, decided, Level.NORMAL))
    if advice is None:
        raise Refused("The computer could not make a plan. Your draft is as you left it.")
    with seat.locked() as seat:
        return sum(_fill(seat, stage, f, advice[f.key]) for f in formations if f.key in advice)


def _is_new(sheet: OrderSheet) -> bool:
    return sheet.advised_revision != sheet.revision


def _fill(seat: Seat, stage: Stage, formation: Formation, advice: Orders) -> int:
    """A line that someone wrote while the computer was thinking is in conflict, and so is kept."""
    before = drafting.open_sheet(seat, stage, formation).orders
    if directives := advice.directives.get(formation.key):
        blank = (each for each in directives if not before.directive(formation.key, type(each)))
        return national.save(seat, stage, formation, tuple(blank))
    if wanted := advice.regroupings.get(formation.key):
        if before.regroupings:
            return 0
        regroup(seat, stage, formation, wanted)
    units = {id: Edit(HOLD, order) for id, order in advice.units.items()}
    # The advice leaves alone what the commander has bought and allotted.
    spending = Edit(Spending.in_sheet(before), Spending.in_sheet(combined([advice, before])))
    drafting.save_draft(seat, stage, formation, Edits(units, spending))
    sheet = drafting.open_sheet(seat, stage, formation)
    if sheet.pk:
        sheet.advised_revision = sheet.revision
        sheet.save(update_fields=["advised_revision"])
    return _lines(sheet.orders) - _lines(before)


def _lines(orders: Orders) -> int:
    return len(orders.units) + bool(orders.buy_assets or orders.allotments or orders.dispositions)
