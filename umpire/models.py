"""The site's own rows: heartbeats, outages, and the owner's settings for solo games."""

from django.db import models


class Heartbeat(models.Model):
    """One row: when the clock last swept."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"heartbeat at {self.at}"


class WebHeartbeat(models.Model):
    """One row: when some web process was last able to take an order."""

    at = models.DateTimeField()
    disk_was_full = models.BooleanField(default=False, help_text="For a request, since then.")
    padding = models.BinaryField(default=b"", help_text="Written to see if there is room again.")

    def __str__(self) -> str:
        return f"web heartbeat at {self.at}"


class WebProcess(models.Model):
    """A running web process, and how far it has got with its requests."""

    key = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()
    answered_until = models.DateTimeField(help_text="It has answered all that arrived before.")

    def __str__(self) -> str:
        return f"web process {self.key}"


class Outage(models.Model):
    began_at = models.DateTimeField(help_text="The last heartbeat before it.")
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"outage from {self.began_at} to {self.ended_at}"


class SoloPlayers(models.TextChoices):
    NO_ONE = "no_one", "No one"
    MEMBERS = "members", "You, and whoever holds a post in a campaign"
    ANYONE = "anyone", "Anyone with an account"


class SoloSettings(models.Model):
    """At most one row: who may start a game against the computer, and how many may be kept."""

    players = models.CharField(
        "who may start one", max_length=10, choices=SoloPlayers, default=SoloPlayers.NO_ONE
    )
    most_each = models.PositiveSmallIntegerField("games for each person", default=3)
    most_in_all = models.PositiveSmallIntegerField("games on the whole site", default=100)

    def __str__(self) -> str:
        return f"solo games for {self.players}"

    @classmethod
    def current(cls) -> "SoloSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
