"""Telling people of the medals that have just come by themselves."""

from django.urls import reverse

from campaign.permissions import Seat
from notices.topics import Topic
from personnel.records.reading import services_in
from wargame.rulebook.narration.sentences import joined


def tell_of_medals_earned(seat: Seat, turn: int | None = None) -> None:
    """Those of a turn that has just ended, and those of the campaign's end if it is over."""
    members = {post.user_id for post in seat.roster}
    for service in services_in(seat):
        earned = (each for each in service.decorations if each.medal.automatic)
        names = [f"the {each.name}" for each in earned if each.turn in (turn, None)]
        if names and service.user.pk in members:
            url = reverse("personnel:record", args=[service.user.pk])
            seat.tell([service.user], f"You have earned {joined(names)}.", url, Topic.POSTS)
