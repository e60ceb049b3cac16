"""Filters and tags that put a campaign's values into words. Every template has them."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from campaign import times
from wargame.cartography.maps import counter as draw_counter
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration import sentences
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle

register = template.Library()
register.filter("time_left", times.time_left)
register.filter("to_the_second", times.to_the_second)
register.filter("counted", sentences.counted)


@register.filter
def moment(when: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', when.isoformat(), times.moment(when))


@register.filter
def record_link(user: User | None) -> str:
    """Someone's name, leading to their service record."""
    if not user:
        return ""
    return format_html('<a href="{}">{}</a>', reverse("personnel:record", args=[user.pk]), user)


@register.filter
def of(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def uses(rules: Rules, option: str) -> bool:
    return any(each.name == option for each in rules.options)


@register.filter
def words(name: str) -> str:
    """A name such as `hasty_attack`, as people write it."""
    return name.replace("_", " ")


@register.filter
def place(hex: Place, scenario: Scenario) -> str:
    return scenario.place(hex)


@register.filter
def listed(holdings: Holdings, scenario: Scenario) -> str:
    return sentences.listed(scenario, holdings)


@register.filter
def worth(holdings: Holdings, scenario: Scenario) -> int:
    return scenario.rules.worth(holdings)


@register.filter
def counter(unit: Unit, scenario: Scenario) -> SafeString:
    return mark_safe(draw_counter(scenario, unit))


@register.simple_tag
def terms(scenario: Scenario, battle: Battle, side: Side) -> str:
    """A side's odds as the resolver has them, such as "at 2:1"."""
    return resolver_of(scenario.rules).terms(battle, side)


@register.simple_tag(takes_context=True)
def rule(context: Context, id: str) -> SafeString:
    """A rule's id, linked to the campaign's own rules guide."""
    return _link_to_rule(context["campaign"].slug, id)


@lru_cache(maxsize=1024)
def _link_to_rule(slug: str, id: str) -> SafeString:
    """Kept, since a long story cites the same few rules hundreds of times."""
    guide = reverse("campaign:rules", args=[slug])
    return format_html('<a class="rule" href="{0}#{1}" title="Rule {1}">{1}</a>', guide, id)


@register.simple_tag(takes_context=True)
def tab(context: Context, label: str, view: str, also: str = "") -> SafeString:
    """A link in the campaign's navigation. `also` names the other views or apps that it covers."""
    match = context["request"].resolver_match
    here = not {match.view_name, match.namespace}.isdisjoint([view, *also.split()])
    return _tab(label, view, context["campaign"].slug, here)


@lru_cache(maxsize=1024)
def _tab(label: str, view: str, slug: str, here: bool) -> SafeString:
    url = reverse(view, args=[slug])
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, str(here).lower(), label)


@register.filter
def unit_name(id: str, scenario: Scenario) -> str:
    return scenario.insignia[id].name


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def chance(share: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else percent(share)
