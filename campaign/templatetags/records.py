"""Charts and figures for the overview and the formations' pages."""

from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import mark_safe

from campaign.history.news.highlights import name_of
from wargame.cartography.charts import Chart, draw_chart
from wargame.rulebook.map.hexes import Hex
from wargame.rulebook.scenario.definition import Scenario

register = template.Library()


@register.inclusion_tag("campaign/records/_chart.html", takes_context=True)
def chart(context: Context, chart: Chart, title: str, note: str, name: str = "") -> dict[str, Any]:
    """`name` is for a chart of one formation, which would otherwise go by its side's name."""
    names = context["scenario"].side_names
    series = [
        {"side": side, "name": name or names[side], "figures": figures}
        for side, figures in chart.series.items()
    ]
    svg = mark_safe(draw_chart(chart, f"{title}, turn by turn. A table of the figures follows."))
    return {"chart": chart, "title": title, "note": note, "series": series, "svg": svg}


@register.filter
def town_or_place(hex: Hex, scenario: Scenario) -> str:
    return name_of(scenario, hex)


@register.filter
def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "\N{MINUS SIGN}")
