"""The stages of a campaign, and the situation during each."""

from datetime import datetime
from typing import Any

from django.db import models

from campaign.models.campaigns import SIDES, Campaign
from wargame.rulebook.schedule.periods import Periods


class Situation(models.Model):
    """All that changes, as a resolution or an edit left it. A row is written only once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="situations")
    record = models.TextField(help_text="JSON: the position, its battles and the events.")
    inputs = models.JSONField(default=dict, help_text="The orders or results, as in a turn file.")
    rules_version = models.PositiveSmallIntegerField()
    amends = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="+", help_text="Before an edit."
    )
    reason = models.TextField(blank=True, help_text="For an edit.")

    def __str__(self) -> str:
        return f"situation {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("a situation is never changed; write a new one")
        super().save(*args, **kwargs)


class StageKind(models.TextChoices):
    RECRUITING = "recruiting", "recruiting"
    """It becomes the first turn's orders when the campaign begins."""
    ORDERS = "orders", "orders"
    BATTLES = "battles", "battles"
    RULING = "ruling", "awaiting a ruling"
    OVER = "over", "campaign over"


class Ending(models.TextChoices):
    CALLED = "called", "ended by a webmaster"
    CONCEDED = "conceded", "conceded"


class Stage(models.Model):
    """A campaign's history is its current stage and that stage's ancestors."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stages")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="children")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=StageKind)
    situation = models.ForeignKey(Situation, models.RESTRICT, related_name="stages")
    seed = models.CharField(max_length=64, help_text="The turn's dice: secret until it ends.")
    sealed_in = models.CharField(
        max_length=64, blank=True, help_text="The identity of the database that drew the seed."
    )
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True, help_text="While it is set, no deadline passes.")
    moved_for_outage = models.BooleanField(default=False, help_text="A deadline does so only once.")
    ending = models.CharField(
        max_length=10, choices=Ending, blank=True, help_text="Of a campaign not played to its end."
    )
    winner = models.CharField(max_length=4, choices=SIDES, blank=True, help_text="With an ending.")
    undone = models.BooleanField(default=False, help_text="It is no longer in the history.")
    reopened = models.BooleanField(default=False, help_text="A rollback opened it.")
    skipped_deadline = models.DateTimeField(null=True, help_text="Before a holiday moved it.")
    fixed_periods = models.JSONField(null=True, help_text="If the campaign's have changed since.")

    class Meta:
        # Only a current stage is open, so the sweeps read no more as the years go by.
        indexes = [
            models.Index(fields=["deadline"], condition=models.Q(closed_at=None), name="still_open")
        ]

    def __str__(self) -> str:
        return f"{self.name} (undone)" if self.undone else self.name

    @classmethod
    def running(cls) -> "models.QuerySet[Stage]":
        """Those whose clock runs, in every campaign."""
        return cls.objects.filter(closed_at=None, paused_at=None)

    @property
    def name(self) -> str:
        if self.kind == StageKind.OVER:
            return "Campaign over"
        if self.kind == StageKind.RECRUITING:
            return "Recruiting"
        return f"Turn {self.turn}: {self.get_kind_display()}"

    @property
    def battles_stage_id(self) -> int | None:
        """The stage that the battles now undecided belong to, which a wait for a ruling follows."""
        return {"battles": self.pk, "ruling": self.parent_id}.get(self.kind)

    @property
    def periods(self) -> Periods:
        """Its periods of notice, which a later change to the campaign's days leaves alone."""
        if self.fixed_periods:
            return Periods(**self.fixed_periods)
        return self.campaign.scenario.periods

    def takes(self, arrived: datetime) -> bool:
        """Whether something that arrived then is in time. Ask under the campaign's lock."""
        if self.closed_at or not self.deadline:
            return False
        return bool(self.paused_at) or arrived < self.deadline
