"""Charts and figures for the overview and the formations' pages."""

from collections.abc import Hashable
from sys import getsizeof
from typing import NamedTuple

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.cache import memoized
from campaign.history.news.highlights import name_of
from campaign.history.war_diary import WarDiary
from campaign.models import Campaign
from campaign.storage.situations import VIEWPOINT
from wargame.cartography.charts import Chart, draw_chart
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

register = template.Library()


class Series(NamedTuple):
    side: Side
    name: str
    figures: tuple[int, ...]


@register.simple_tag(takes_context=True)
def chart(context: Context, chart: Chart, title: str, note: str, name: str = "") -> SafeString:
    """`name` is for a chart of one formation, which would otherwise go by its side's name."""
    names = context["scenario"].side_names
    series = tuple(
        Series(side, name or names[side], tuple(figures)) for side, figures in chart.series.items()
    )
    return _panel(chart, series, title, note)


def _content(chart: Chart, *rest: Hashable) -> Hashable:
    return chart.last_turn, chart.bars, chart.benchmark, rest


@memoized(lambda html: 2 * getsizeof(html), _content)
def _panel(chart: Chart, series: tuple[Series, ...], title: str, note: str) -> SafeString:
    svg = mark_safe(draw_chart(chart, f"{title}, turn by turn. A table of the figures follows."))
    context = {"chart": chart, "title": title, "note": note, "series": series, "svg": svg}
    return render_to_string("campaign/records/_chart.html", context)


@register.simple_tag(takes_context=True)
def diary_part(context: Context, name: str) -> SafeString:
    """Like `{% include %}`, for the parts of a formation's page that grow with every turn."""
    return _diary_part(name, context["campaign"], context["diary"])


@memoized(
    lambda html: VIEWPOINT + getsizeof(html),
    lambda name, campaign, diary: (name, campaign.slug, diary.content),
)
def _diary_part(name: str, campaign: Campaign, diary: WarDiary) -> SafeString:
    context = {"campaign": campaign, "scenario": campaign.scenario, "diary": diary}
    return render_to_string(
        name, context | {"ledger": diary.ledger, "stores": diary.standing.stores}
    )


@register.filter
def town_or_place(hex: Place, scenario: Scenario) -> str:
    return name_of(scenario, hex)


@register.filter
def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "\N{MINUS SIGN}")
