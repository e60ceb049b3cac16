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


@register.filter
def town_or_place(hex: Place, scenario: Scenario) -> str:
    return name_of(scenario, hex)


@register.filter
def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "\N{MINUS SIGN}")
