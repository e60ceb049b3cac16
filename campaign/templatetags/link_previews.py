"""The Open Graph tags from which Discord and others unfold a link to a public campaign."""

from django import template
from django.template import RequestContext
from django.urls import reverse

from accounts.views import link_to
from campaign.models import Campaign
from wargame.rulebook.sides import Side

register = template.Library()


@register.inclusion_tag("campaign/_link_preview.html", takes_context=True)
def link_preview(context: RequestContext, campaign: Campaign) -> dict[str, str]:
    """It depends on the address alone, never on the reader, and makes no query."""
    request, stage = context.request, campaign.current
    assert request.resolver_match
    where, title = request.resolver_match.kwargs, campaign.title
    if request.resolver_match.view_name == "campaign:turn":
        title = f"Turn {where['number']} report · {title}"
        picture = reverse("campaign:turn-preview", args=[campaign.slug, where["number"]])
    else:
        title = f"{context['dossier']} · {title}" if "dossier" in context else title
        picture = reverse("campaign:preview", args=[campaign.slug, where.get("stage_id", stage.pk)])
    sides = " against ".join(campaign.scenario.side_names[side] for side in Side)
    return {
        "title": title,
        "description": f"{sides}. Now: {stage}.",
        # Discord keeps a picture by its address, which so must change when the map does.
        "picture": link_to(request, f"{picture}?v={stage.situation_id}"),
    }
