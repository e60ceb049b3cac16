"""Which thread of a Discord forum a post belongs in."""

from django.urls import Resolver404, resolve

from campaign.models import Stage
from campaign.permissions import seat_of
from combat.dossiers import dossiers_of
from notices.models import Message


def thread_of(message: Message) -> tuple[str, str]:
    """The key and name of the battle that it links to. A rollback leaves a battle its thread."""
    try:
        found = resolve(message.url.partition("#")[0]).kwargs
    except Resolver404:
        found = {}
    if "place" in found:
        stage = Stage.objects.get(pk=found["stage_id"])
        for dossier in dossiers_of(seat_of(None, stage.campaign), stage):
            if dossier.row.place == found["place"]:
                return f"{stage.turn}:{dossier.row.place}", f"Turn {stage.turn}: {dossier}"
    return "", "News"
