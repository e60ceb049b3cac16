"""A campaign at every limit of size, with a commander for each formation and a full front."""

from accounts.models import User
from bench.worlds.central_front import submitted_sheet
from bench.worlds.large_maps import SIDE, plain
from campaign.models import Campaign, Post, Role
from orders.models import OrderSheet
from orders.sheets.wording import from_code
from wargame.formats import limits
from wargame.formats.json_text import Json
from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hex_grid import as_hex


def scenario() -> Json:
    """One unit short of the limit, to leave room for a reinforcement."""
    return plain(SIDE, limits.MOST_UNITS - 1)


def staff(campaign: Campaign) -> list[User]:
    formations = campaign.formations.all()
    users = User.objects.bulk_create(
        User(username=f"co{each.pk}", folded=f"co{each.pk}", name=f"CO {each.pk}")
        for each in formations
    )
    Post.objects.bulk_create(
        Post(campaign=campaign, user=user, role=Role.CO, side=each.side, formation=each)
        for user, each in zip(users, formations, strict=True)
    )
    return users


def submit_orders(campaign: Campaign) -> None:
    """Red's first line attacks, and every other brigade digs in."""
    sheets = []
    for post in campaign.posts.filter(role=Role.CO).select_related("formation"):
        assert post.formation
        units = campaign.scenario.opening.units_of(post.formation.key)
        orders = {unit.id: order_for(unit) for unit in units if unit.fights}
        sheets.append(submitted_sheet(campaign.current, post, Orders(orders)))
    OrderSheet.objects.bulk_create(sheets)


def order_for(unit: Unit) -> Order:
    return from_code("move-NW" if unit.hex and as_hex(unit.hex).row == SIDE // 2 + 1 else "dig")
