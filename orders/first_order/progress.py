"""The guide is for a person and not a campaign: it ends for good with their first submission."""

from accounts.models import User


def end_guide(user: User) -> None:
    if user.needs_guide:
        user.needs_guide = False
        user.save(update_fields=["needs_guide"])
