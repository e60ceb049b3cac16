"""What webmasters have done, or asked to do."""

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models.stages import Stage

TAKE_ARCHIVE = "take-archive"
"""The act of one who has taken a running campaign's archive, which holds both sides' secrets."""
TAKE_LAST_ARCHIVE = "take-last-archive"
"""The same after the end, when it gives away only the seeds."""


class Verdict(models.TextChoices):
    WAITING = "waiting", "waiting"
    DONE = "done", "done"
    DECLINED = "declined", "declined"
    WITHDRAWN = "withdrawn", "withdrawn"
    LAPSED = "lapsed", "lapsed"


class Decision(models.Model):
    """One `campaign.approvals.acts.Act`, with who asked for it and who else had a say."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="decisions")
    act = models.CharField(max_length=30)
    arguments = models.JSONField()
    wording = models.TextField(help_text="What follows “asks to”.")
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=clock.now)
    verdict = models.CharField(max_length=10, choices=Verdict)
    second = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    announced_at = models.DateTimeField(null=True, help_text="When everyone was told of it.")
    due_at = models.DateTimeField(null=True, help_text="When it goes through, unless opposed.")
    opposed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["stage"], condition=models.Q(verdict="waiting"), name="waiting")
        ]

    def __str__(self) -> str:
        return f"{self.author}’s request to {self.wording}"
