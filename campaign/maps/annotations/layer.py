"""A side's annotations as the contents of an SVG layer over the map."""

from sys import getsizeof

from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from campaign.cache import memoized
from campaign.maps.annotations import reading
from campaign.models import Stage
from campaign.permissions import Seat
from wargame.cartography.overlays.annotations import Color, Figure, Kind, draw_figure
from wargame.cartography.shapes import shapes_of
from wargame.cartography.svg import escape


def layer_of(seat: Seat, stage: Stage) -> SafeString:
    """Read as bare values, since a full map's models would take longer than its page."""
    columns = ("key", "revision", "author", "edited_by", "kind", "points", "text", "color")
    rows = list(reading.shown_at(seat, stage).values_list(*columns))
    people = User.objects.in_bulk({pk for row in rows for pk in row[2:4] if pk})
    drawn, lap = [], shapes_of(seat.campaign.scenario.opening.board).lap
    for key, revision, author, editor, kind, points, text, color in rows:
        figure = Figure(Kind(kind), tuple(map(tuple, points)), text, Color(color))
        by = credit(people[author], people.get(editor))
        drawn.append(_drawn(key, revision, figure, by, lap))
    return mark_safe("".join(drawn))


def credit(author: User, editor: User | None) -> str:
    return f"Drawn by {author}" + (f", changed by {editor}" if editor and editor != author else "")


@memoized(lambda svg: 3 * getsizeof(svg))
def _drawn(key: str, revision: int, figure: Figure, by: str, lap: int) -> str:
    """The data is for the page's script, which changes it."""
    data = figure._asdict() | {"key": key, "revision": revision, "by": by}
    data["points"] = " ".join(f"{x},{y}" for x, y in figure.points)
    attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
    body = draw_figure(figure, f"annotation-{key}")
    if lap and any(x > lap for x, _ in figure.points):
        body += f'<g transform="translate({-lap})">{draw_figure(figure, f"lapped-{key}")}</g>'
    return f'<g class="annotation"{attributes}>{body}</g>'
