from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.utils import timezone

from wargame.formats.plain_text import one_line


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """A phone capitalizes the first letter, and that should not lock anyone out."""
        return self.get(folded=(username or "").casefold(), unclaimed=False)

    def reachable(self) -> models.QuerySet["User"]:
        """Those who can sign in, and so may be named, offered a post or sent a link."""
        return self.filter(is_active=True, unclaimed=False)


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
    email_confirmed = models.BooleanField(default=False, editable=False)
    starts_campaigns = models.BooleanField(
        null=True, editable=False, help_text="The owner's word. Without it, any webmaster may."
    )
    needs_guide = models.BooleanField(
        default=True, editable=False, help_text="Until they submit an order, or skip the guide."
    )

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        # The name goes into other people's sentences, which it must not break or turn around.
        self.folded, self.name = self.username.casefold(), one_line(self.name).strip()
        super().save(*args, **kwargs)

    @property
    def mail_address(self) -> str:
        """Empty unless the user has shown that they read it."""
        return self.email if self.email_confirmed and self.is_active and not self.unclaimed else ""

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


class Purpose(models.TextChoices):
    PASSWORD = "password", "choose a new password"
    ADDRESS = "address", "confirm a mail address"


class Ticket(models.Model):
    """What a link that works once stands for. Only the hash of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, related_name="tickets")
    address = models.EmailField(blank=True, help_text="Where it was mailed, if it was.")
    maker = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Who copied it, if anyone."
    )
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"link for {self.user} to {self.get_purpose_display()}"


class AccountEntry(models.Model):
    """A line in the log of an account. Its user and the site's owner can read it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="entries")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Attempt(models.Model):
    """One try at something whose rate is limited."""

    key = models.CharField(max_length=64, db_index=True)
    counts_until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that was just posted, and its answer, for the second half of a double click."""

    key = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)
    location = models.TextField(blank=True, help_text="Where it led. Empty while it runs.")
    messages = models.JSONField(default=list)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", help_text="Whom it signed in, if anyone."
    )
    auth_hash = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.key
