"""A campaign at every limit of size, with a commander for each formation and a full front."""

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Post, Role
from orders.models import OrderSheet
from orders.sheets.wording import from_code
from wargame.formats import limits
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.hexes import Hex

SIDE, FORMATIONS = limits.LONGEST_SIDE, limits.MOST_FORMATIONS
UNITS = limits.MOST_UNITS - 1
"""One short, to leave room for a reinforcement."""


def scenario() -> Json:
    """Red has the south half. Each formation is an HQ and four brigades, in file from the front."""
    middle, last, size = SIDE // 2, Hex(SIDE, SIDE), limits.MOST_UNITS // FORMATIONS

    def unit(number: int) -> Json:
        formation, place = divmod(number, size)
        echelon, column = divmod(formation // 2, SIDE)
        depth = echelon * size + (place - 1) % size
        hex = Hex(column + 1, middle + 1 + depth if formation % 2 else middle - depth)
        kind = {"kind": "brigade", "equipment": {"T80": 90}} if place else {"kind": "hq"}
        named = {"id": f"u{number}", "name": f"Unit {number}", "label": str(number)}
        looks = {"arm": "armor", "size": "brigade"}
        return named | kind | looks | {"formation": f"f{formation}", "hex": str(hex)}

    return {
        "format": 1,
        "id": "largest",
        "title": "Largest",
        "victory": {"last_turn": 499, "objectives": ["A1", str(last)], "red_needs": 2},
        "map": {"columns": SIDE, "rows": SIDE, "sources": {"blue": ["A1"], "red": [str(last)]}},
        "control": {"blue": [f"A1:{Hex(SIDE, middle)}"], "red": [f"A{middle + 1}:{last}"]},
        "geography": {"terrain": {"forest": [f"A1:{last}"]}},
        "formations": [
            {"id": f"f{n}", "name": f"Formation {n}", "side": "red" if n % 2 else "blue"}
            | {"assets": 4, "logistics": 9000}
            for n in range(FORMATIONS)
        ],
        "units": [unit(number) for number in range(UNITS)],
    }


def staff(campaign: Campaign) -> None:
    users = User.objects.bulk_create(
        User(username=f"co{n}", folded=f"co{n}", name=f"CO {n}") for n in range(FORMATIONS)
    )
    Post.objects.bulk_create(
        Post(campaign=campaign, user=user, role=Role.CO, side=each.side, formation=each)
        for user, each in zip(users, campaign.formations.all(), strict=True)
    )


def submit_orders(campaign: Campaign) -> None:
    """Red's first line attacks, and every other brigade digs in."""
    sheets = []
    for post in campaign.posts.filter(role=Role.CO).select_related("formation"):
        assert post.formation
        units = campaign.scenario.opening.units_of(post.formation.key)
        orders = {unit.id: order_for(unit) for unit in units if unit.fights}
        given = {"submitted_by_id": post.user_id, "submitted_at": clock.now(), "revision": 1}
        lines = write_orders(Orders(orders))
        sheets.append(
            OrderSheet(stage=campaign.current, formation=post.formation, lines=lines, **given)
        )
    OrderSheet.objects.bulk_create(sheets)


def order_for(unit: Unit) -> Order:
    return from_code("move-NW" if unit.hex and unit.hex.row == SIDE // 2 + 1 else "dig")
