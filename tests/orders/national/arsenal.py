"""A campaign with production and research, and its heads' sheets as a browser would post them."""

from tests.orders.national.cabinet import HEADS, opened, sheet_url
from tests.war import CAST, War
from tests.wargame.rulebook.options.theater.war_economy import economy


def industrial_war(travel, **keys):
    return War(travel, economy(**keys), public=True, cast=CAST | HEADS)


def buy(war, *rows, **more):
    """Each row is a design, a formation and a place."""
    data = opened(war) | {name.replace("_", "-"): value for name, value in more.items()}
    for n, row in enumerate(rows):
        cells = zip(("design", "formation", "at"), row, strict=True)
        data |= {f"production-build-{n}-{key}": value for key, value in cells}
    return war.client("head").post(sheet_url(war), data, follow=True)
