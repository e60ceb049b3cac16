"""Short ways to draw on the small war's map, and to read what is on it."""

import re
from html import unescape

from campaign.maps.annotations import editing
from campaign.maps.annotations.figures import points_named
from wargame.cartography.overlays.annotations import Figure, Kind


def draw(war, who, text, hexes="D4", *, kind=None, key=""):
    """One hex makes a note, and more make an arrow."""
    seat = war.seat(who)
    points = points_named(seat.campaign.scenario.opening.board, hexes.split())
    kind = Kind(kind or ("arrow" if points[1:] else "note"))
    return editing.draw(seat, Figure(kind, points, text), key)


def texts_in(page):
    return [
        unescape(text) for text in re.findall('class="annotation"[^>]* data-text="(.*?)"', page)
    ]


def on_map(war, who="co", stage=None):
    return texts_in(war.text(who, "campaign:stage", (stage or war.stage).pk))


def send(war, who, route, *args, **fields):
    """As the map's script does."""
    url = war.url(f"campaign:{route}", *args)
    return war.client(who).post(url, fields, headers={"Accept": "application/json"}).json()
