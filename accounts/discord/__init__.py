"""Signing in with Discord. Only this module and `views` load without the `discord` extra.

django-allauth does the OAuth exchange and keeps the credentials and links. What follows from a
Discord identity is decided here, and never by a mail address: the site does not even ask for one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User

PROVIDER = "discord"
ORIGIN = "https://discord.com"


def is_installed() -> bool:
    return apps.is_installed("allauth.socialaccount")


def credentials() -> QuerySet[Any]:
    return _rows("SocialApp")


def links() -> QuerySet[Any]:
    return _rows("SocialAccount")


def ids_of(user_ids: list[int]) -> dict[int, str]:
    """The Discord ids of those who have linked an account."""
    linked = links().filter(user__in=user_ids).values_list("user", "uid") if is_installed() else ()
    return dict(linked)


def link(user: User, uid: str, known_as: str) -> None:
    links().create(provider=PROVIDER, uid=uid, user=user, extra_data={"username": known_as})
    user.entries.create(text=f"The Discord account {known_as} was linked.")


@dataclass
class Offer:
    """For a template that may show a Discord button."""

    request: HttpRequest

    @cached_property
    def offered(self) -> bool:
        """Asking also lets this page's forms lead to Discord: see `fulda.middleware.headers`."""
        if offered := is_installed() and credentials().exists():
            self.request.META["fulda.form_action"] = ORIGIN
        return offered

    @cached_property
    def linked(self) -> str:
        own = links().filter(user=self.request.user.pk).first() if is_installed() else None
        return str(own.extra_data.get("username") or own.uid) if own else ""


def _rows(model: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = apps.get_model("socialaccount", model).objects.filter(provider=PROVIDER)
    return rows
