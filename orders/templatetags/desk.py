"""The costly part of an order sheet's page, drawn once for each state of the sheet."""

from functools import lru_cache

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from orders.desk import Worksheet
from orders.premises import MOST_KEPT, Premises

register = template.Library()


@register.simple_tag(takes_context=True)
def stored_rows(context: Context, desk: Worksheet, opened: str) -> SafeString:
    """With nothing typed, the rows are the same for all who may read them."""
    campaign = context["campaign"]
    drawn = _drawn(desk.premises, opened, campaign.slug, campaign.under_fog)
    if not drawn:
        *rows, assets_row = desk.rows()
        given = {name: context[name] for name in ("seat", "campaign", "scenario")}
        given |= {"desk": desk, "rows": rows, "assets_row": assets_row, "opened": opened}
        drawn[:] = [render_to_string("orders/_rows.html", given)]
    return drawn[0]


@lru_cache(maxsize=MOST_KEPT)
def _drawn(premises: Premises, opened: str, slug: str, under_fog: bool) -> list[SafeString]:
    """A place for the rows, empty at first. The arguments are all that they depend on."""
    return []
