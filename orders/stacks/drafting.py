"""Splitting and merging the stacks of a stored draft."""

from campaign.models import Formation, Stage
from campaign.permissions import Seat, require
from campaign.storage.situations import known
from orders.models import OrderSheet
from orders.sheets import drafting
from orders.stacks.changes import Press, Regrouped
from orders.standing import drafts
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.stacks import Regrouping


def press(seat: Seat, stage: Stage, formation: Formation, button: Press, *, seen: str) -> str:
    """`seen` is the digest of the stacks on the page. Returns the id of the stack to show."""
    with seat.locked(at_a_glance=True) as seat:
        sheet, now = _open(seat, stage, formation)
        if seen != now.digest:
            return now.already_done(button)
        wanted, shown = now.pressed(button)
        _store(seat, sheet, now, wanted)
        return shown


def regroup(seat: Seat, stage: Stage, formation: Formation, wanted: Regrouping) -> bool:
    """In place of all the draft's merges and splits. Returns whether that changed it."""
    with seat.locked(at_a_glance=True) as seat:
        return _store(seat, *_open(seat, stage, formation), wanted)


def _open(seat: Seat, stage: Stage, formation: Formation) -> tuple[OrderSheet, Regrouped]:
    require(seat.may_draft(formation), f"Only the commanders of {formation} draft its orders.")
    sheet, position = drafting.open_sheet(seat, stage, formation), known(seat, stage).position
    return sheet, Regrouped(seat.campaign.scenario, position, formation.key, sheet.orders)


def _store(seat: Seat, sheet: OrderSheet, now: Regrouped, wanted: Regrouping) -> bool:
    if (wanted.merges, wanted.splits) == (now.asked.merges, now.asked.splits):
        return False
    sheet.lines = write_orders(now.changed_to(wanted))
    drafts.rewrite(seat.campaign, sheet, drafts.draft_of(sheet), ())
    drafting.store_revision(seat, sheet)
    return True
