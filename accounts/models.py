from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """A phone capitalizes the first letter, and that should not lock anyone out."""
        return self.get(folded=(username or "").casefold())


class User(AbstractUser):
    """A superuser is the site's owner."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(
        "name or call sign", max_length=80, blank=True, help_text="What other players see."
    )
    folded = models.CharField(max_length=450, unique=True, editable=False)
    """The username in one case. The databases' own case rules differ beyond ASCII."""
    time_zone = models.CharField(max_length=64, blank=True)
    unclaimed = models.BooleanField(
        default=False, editable=False, help_text="A name from an archive, which no one signs in as."
    )

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded = self.username.casefold()
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)
