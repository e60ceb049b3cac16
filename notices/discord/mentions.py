"""Who is mentioned in a post: those who have something to do, and have asked for it."""

from accounts import discord
from notices.models import MentionSetting, Message
from notices.source import source

MOST = 50
"""Discord allows 100, but they would fill the message."""


def ids_for(message: Message) -> list[str]:
    """As things stand when it is sent. A sign-in's id, which Discord vouched for, comes first."""
    if not (message.mentions and message.webhook):
        return []
    willing = MentionSetting.objects.filter(
        user__in=message.mentions, user__is_active=True, wanted=True
    )
    signed_in = discord.ids_of(message.mentions)
    ids = (
        signed_in.get(each.user_id, each.discord_id)
        for each in willing.select_related("user").order_by("pk")
        if source().admits(message.webhook.audience, each.user)
    )
    return list(dict.fromkeys(filter(None, ids)))[:MOST]
