"""When people can play, who will, and what they say to each other about it."""

import secrets

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models.campaigns import SIDES
from combat.models.battles import Battle


def new_feed_key() -> str:
    return secrets.token_urlsafe(24)


class Diary(models.Model):
    """One for a user, whatever their campaigns."""

    user = models.OneToOneField(User, models.CASCADE, related_name="diary")
    hours = models.JSONField(default=list, help_text="Free hours of the week; 0 is Monday 00:00.")
    zone = models.CharField(max_length=64, blank=True, help_text="The zone that they are in.")
    feed_key = models.CharField(max_length=64, unique=True, default=new_feed_key)

    def __str__(self) -> str:
        return f"diary of {self.user}"


class SignUp(models.Model):
    """A player's seat in a battle."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sign_ups")
    user = models.ForeignKey(User, models.PROTECT, related_name="sign_ups")
    side = models.CharField(max_length=4, choices=SIDES)
    seat = models.CharField(max_length=220)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user}: {self.seat}"


class Remark(models.Model):
    """A post in a battle's thread, which both sides read."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="remarks")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    side = models.CharField(max_length=4, choices=SIDES, blank=True)
    text = models.TextField()
    times = models.JSONField(default=list, help_text="Times that it speaks of, in ISO 8601.")
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
