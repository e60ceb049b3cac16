"""Every route of a campaign, filled in for the small war."""

from django.urls import get_resolver, reverse

from campaign.drawing import ground_of
from campaign.history import turns_of


def campaign_routes():
    """Each route's name, with the names of the parameters that follow the campaign's slug."""
    for namespace, (_, app) in get_resolver().namespace_dict.items():
        for pattern in app.url_patterns:
            parameters = [*app.pattern.converters, *pattern.pattern.converters]
            if "slug" in parameters:
                yield f"{namespace}:{pattern.name}", parameters[1:]


def addresses(war):
    """By route name. A route's stage is the latest of its kind, and its formation is Red's."""
    turns = turns_of(war.campaign)
    fought = [turn for turn in turns if turn.battles]
    values = {
        "key": "guards",
        "place": "D4",
        "number": 1,
        "digest": ground_of(war.campaign.scenario)[1],
        "post_id": war.seat("deputy").posts[0].pk,
    }
    found = {}
    for name, parameters in campaign_routes():
        stage = war.stage
        if "place" in parameters and fought:
            stage = fought[-1].battles
        elif name in ("orders:plans", "orders:sheet", "orders:review"):
            stage = turns[-1].orders
        given = values | {"stage_id": stage.pk}
        found[name] = reverse(name, args=[war.campaign.slug, *(given[p] for p in parameters)])
    found["campaign:hex"] += "?hex=E4"
    return found
