"""Where a new commander is in the guide, and the attack that it points at."""

from typing import NamedTuple

from django import template

from campaign.storage.situations import viewpoint
from orders.command_map.sheet_set import SheetSet
from orders.first_order.suggestion import Suggestion, suggested_attack

register = template.Library()


class Guide(NamedTuple):
    step: str
    attack: Suggestion | None


@register.simple_tag
def first_order_guide(sheets: SheetSet, chosen: str) -> Guide:
    if any(each.sheet.orders.units for each in sheets.open):
        return Guide("review", None)
    attack = suggested_attack(viewpoint(sheets.seat, sheets.stage), tuple(sheets.keys))
    return Guide("order" if chosen else "choose", attack)
