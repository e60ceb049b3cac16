from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models import Hex, Stage, Unit
from campaign.models.campaigns import SIDES
from wargame.formats.results_section import read_result
from wargame.rulebook.battle import Result, Unplayed
from wargame.rulebook.forces import Side


class Battle(models.Model):
    """What people attach to a declared battle. Its odds and postures are in the situation."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="battles")
    place = models.ForeignKey(Hex, models.RESTRICT, related_name="battles")
    units = models.ManyToManyField(Unit, related_name="battles")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "place"], name="one_battle_per_hex")
        ]

    def __str__(self) -> str:
        landmark = self.place.landmark
        if not landmark:
            return f"Battle in {self.place}"
        return f"Battle {'' if landmark.startswith('near ') else 'of '}{landmark} ({self.place})"


class Leader(models.Model):
    """A player named to lead one side of a battle, who may file its report (W4)."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="leaders")
    side = models.CharField(max_length=4, choices=SIDES)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_leader_a_side")]

    def __str__(self) -> str:
        return str(self.user)


class Report(models.Model):
    """An after-action report. A side's latest is the one that counts, and every one is kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="reports")
    side = models.CharField(max_length=4, choices=SIDES)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.JSONField(help_text="The winner, and the losses in the tactical battle.")
    narrative = models.TextField(blank=True)
    filed_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_side_display()}'s report"

    @property
    def result(self) -> Result:
        return read_result(self.outcome)


class Ruling(models.Model):
    """A webmaster's result for a battle. The latest counts, and every one is kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="rulings")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.JSONField(null=True, help_text="As in a report, or null to auto-resolve.")
    no_show = models.CharField(max_length=4, choices=SIDES, blank=True)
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
