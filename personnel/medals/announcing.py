"""Telling people of the medals that have come by themselves."""

from django.urls import reverse

from campaign import clock
from campaign.permissions import Seat
from notices.inbox import first_tellings
from notices.topics import Topic
from personnel.medals.decorations import Decoration
from personnel.records.reading import services_in
from personnel.records.service import Service
from wargame.rulebook.narration.sentences import joined


def tell_of_medals_earned(seat: Seat) -> None:
    """Of each only once, though a rollback may take it back and give it again. Hold the lock."""
    members = {post.user_id for post in seat.roster}
    earned = {
        service: {_key(service, each): each for each in service.decorations if each.medal.automatic}
        for service in services_in(seat)
        if service.user.pk in members
    }
    new = first_tellings([key for medals in earned.values() for key in medals], clock.now())
    for service, medals in earned.items():
        if names := [f"the {each.name}" for key, each in medals.items() if key in new]:
            url = reverse("personnel:record", args=[service.user.pk])
            seat.tell([service.user], f"You have earned {joined(names)}.", url, Topic.POSTS)


def _key(service: Service, held: Decoration) -> str:
    return f"medal:{service.campaign.pk}:{service.user.pk}:{held.precedence[1]}"
