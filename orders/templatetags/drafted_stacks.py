"""The stacks as an order sheet's map shows them, for the details of a place."""

from django import template

from campaign.models import Stage
from campaign.permissions import Seat
from campaign.storage.situations import known
from orders.plans.side_plans import SidePlans
from orders.stacks.positions import as_regrouped
from wargame.rulebook.state.position import Position

register = template.Library()


@register.simple_tag
def as_drafted(seat: Seat, stage: Stage) -> Position:
    """After the splits and merges that the reader may know of."""
    position, orders = known(seat, stage).position, SidePlans(seat, stage).to_show()
    return as_regrouped(seat.campaign.scenario, position, orders)
