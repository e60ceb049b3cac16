"""What people say came of a battle. Losses are by the names in the game's debriefing."""

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models.campaigns import SIDES
from combat.models.battles import Battle
from combat.models.uploads import Upload
from wargame.formats.sections.results import read_result
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed


class Report(models.Model):
    """An after-action report. Its party points to the one that counts, and every one is kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="reports")
    side = models.CharField(max_length=4, choices=SIDES)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.JSONField(help_text="The winner, and the losses in the tactical battle.")
    left_early = models.CharField(max_length=4, choices=SIDES, blank=True)
    edition = models.PositiveIntegerField(help_text="The battle's edition that was played.")
    narrative = models.TextField(blank=True)
    log = models.ForeignKey("GameLog", models.SET_NULL, null=True, related_name="reports")
    filed_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_side_display()}'s report"

    @property
    def result(self) -> Result:
        return read_result(self.outcome)


class Ruling(models.Model):
    """A webmaster's result for a battle. Its battle points to the latest; all are kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="rulings")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.JSONField(null=True, help_text="As in a report, or null to auto-resolve.")
    no_show = models.CharField(max_length=4, choices=SIDES, blank=True)
    wrong = models.JSONField(default=list, help_text="The sides whose reports it finds wrong.")
    reason = models.TextField()
    made_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"ruling by {self.author}"

    @property
    def result(self) -> Result | Unplayed:
        if self.outcome is None:
            return Unplayed(Side(self.no_show) if self.no_show else None)
        return read_result(self.outcome)


class Screenshot(models.Model):
    """It goes with a side's report, whichever version counts."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="screenshots")
    side = models.CharField(max_length=4, choices=SIDES)
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    name = models.CharField(max_length=120)
    media_type = models.CharField(max_length=20)
    withdrawn = models.BooleanField(default=False, help_text="Kept, since it was once evidence.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "side", "upload"], name="one_of_a_picture")
        ]

    def __str__(self) -> str:
        return self.name
