"""A battle played by turn file (TF): its files, and the times at which its clock stood still."""

from django.db import models

from accounts.models import User
from campaign.models import Stage
from campaign.models.campaigns import SIDES
from combat.models.battles import Battle
from combat.models.uploads import Upload

LONGEST_NOTE = 2000


class TurnFile(models.Model):
    """One side's move. The latest for a move counts unless it was sent back, and all are kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="turn_files")
    edition = models.PositiveIntegerField(help_text="The battle's edition that is being played.")
    move = models.PositiveSmallIntegerField(help_text="From 1. A game turn has two.")
    side = models.CharField(max_length=4, choices=SIDES)
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    note = models.TextField(blank=True)
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField()
    owed_since = models.DateTimeField(null=True, help_text="Null if its side's clock did not run.")
    hours = models.PositiveSmallIntegerField(help_text="What a move was allowed then.")
    fetched_at = models.DateTimeField(null=True, help_text="When the enemy first downloaded it.")
    returned_at = models.DateTimeField(null=True, help_text="When the enemy sent it back.")
    fault = models.TextField(blank=True, help_text="Why the enemy sent it back.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.filename

    @property
    def game_turn(self) -> int:
        return (self.move + 1) // 2


class ClockStop(models.Model):
    """A time that counts against no move in a stage, such as a pause (TF6)."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="clock_stops")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"stop from {self.began_at} to {self.ended_at}"
