"""Template filters and tags for a battle's pages."""

from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat import permissions
from combat.battles import comparing, outcomes
from combat.battles.versions import Subject, version_of
from combat.dossiers import Dossier
from combat.scheduling import claims
from wargame.rulebook.sides import Side

register = template.Library()
register.filter("url_of", Dossier.url_of)
register.filter("span", Dossier.span)
register.filter(comparing.stakes_of)
register.filter(comparing.warnings_of)
register.filter(comparing.balance_of)
register.filter(comparing.turnouts_of)
register.filter(permissions.may_lead)
register.filter(permissions.may_waive)
register.filter(permissions.takes_part)
register.filter(permissions.may_build)
register.filter(permissions.may_look_inside)
register.filter("may_claim_now", claims.may_claim_now)
register.filter("offers_to_waive", Dossier.offers_to_waive)


@register.filter
def time_to_hold(dossier: Dossier) -> str:
    goal = dossier.delaying_goal
    return dossier.span(goal.until(dossier.time_limit)) if goal else ""


@register.filter
def units_of(dossier: Dossier, side: Side) -> list[Any]:
    return [dossier.position.units[id] for id in dossier.battle.forces[side].units]


@register.simple_tag(takes_context=True)
def battle_tab(context: Context, label: str, view: str) -> SafeString:
    here = context["request"].resolver_match.view_name == view
    url = context["dossier"].url_of(view)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, str(here).lower(), label)


@register.simple_tag(takes_context=True)
def version(context: Context, subject: str) -> SafeString:
    """The hidden input by which a form says what its page showed."""
    shown = version_of(context["dossier"], Subject(subject))
    return format_html('<input type="hidden" name="version" value="{}">', shown)


@register.inclusion_tag("combat/reports/_reports.html", takes_context=True)
def reports(context: Context) -> dict[Any, Any]:
    """Both sides' reports side by side, with their pictures and earlier versions."""
    dossier: Dossier = context["dossier"]
    pictures = list(dossier.row.screenshots.all()) if dossier.seat.is_member() else []
    earlier, kept = outcomes.earlier_versions(dossier), [p for p in pictures if not p.withdrawn]
    set_aside = {report.side for report, _ in earlier}.difference(dossier.reports)
    return context.flatten() | {
        "compared": outcomes.compared(dossier),
        "earlier": earlier,
        "shown": [picture for picture in kept if picture.side in dossier.reports],
        "set_aside": [picture for picture in kept if picture.side in set_aside],
        "withdrawn": [picture for picture in pictures if picture.withdrawn],
    }
