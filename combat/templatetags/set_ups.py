"""The mission page's panel on the defender's set-up."""

from typing import Any

from django import template
from django.template import Context

from combat.missions.forms import SetUpForm
from combat.missions.set_ups import handover_of

register = template.Library()


@register.inclusion_tag("combat/missions/_set_up.html", takes_context=True)
def set_up(context: Context) -> dict[Any, Any]:
    dossier, sent = context["dossier"], context.get("set_up_form")
    handover = handover_of(dossier)
    wanted = handover and (handover.file or sent or not context["closed"])
    form = sent or SetUpForm(dossier)
    return context.flatten() | {"handover": handover if wanted else None, "set_up_form": form}
