"""The costly part of an order sheet's page, drawn once for each state of the sheet."""

import sys
from collections.abc import Hashable
from dataclasses import replace

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.cache import memoized
from campaign.permissions import Seat
from orders.sheets.cache_keys import WEIGHT
from orders.sheets.worksheets import Worksheet
from wargame.rulebook.forces.orders import Orders

register = template.Library()


@register.simple_tag
def stored_rows(seat: Seat, worksheet: Worksheet, opened: str) -> SafeString:
    """With nothing typed, the rows are the same for all who may read them."""
    return _rows(seat, worksheet, opened)


def _key(seat: Seat, worksheet: Worksheet, opened: str) -> Hashable:
    """Comrades' orders count only by what they make of the forecast, which is seldom anything."""
    own = replace(worksheet.premises, others=Orders()), repr(worksheet.foresight), worksheet.laden
    shown = worksheet.prefix, opened if worksheet.lists(opened) else ""
    return own, shown, seat.campaign.slug, seat.campaign.under_fog


@memoized(lambda rows: WEIGHT + sys.getsizeof(rows), key=_key)
def _rows(seat: Seat, worksheet: Worksheet, opened: str) -> SafeString:
    *rows, spending_row = worksheet.rows()
    shared = {"seat": seat, "campaign": seat.campaign, "scenario": worksheet.scenario}
    own = {"worksheet": worksheet, "rows": rows, "spending_row": spending_row, "opened": opened}
    return render_to_string("orders/sheets/_rows.html", shared | own)
