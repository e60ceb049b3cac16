"""Files from the tactical game that go with a report, and what they say of each player."""

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models.campaigns import SIDES
from combat.models.battles import Battle, Party
from combat.models.uploads import Upload


class GameLog(models.Model):
    """A log or a table of losses. It is its side's own until a report points to it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="logs")
    side = models.CharField(max_length=4, choices=SIDES)
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    edition = models.PositiveIntegerField(help_text="The battle's, when it was first sent.")
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    answers = models.JSONField(
        default=dict, help_text="What its names and columns mean. The campaign remembers these."
    )
    read_at = models.DateTimeField(default=clock.now)
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of what it says.")
    losses = models.JSONField(default=dict, help_text="As it fills in a report.")
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "side", "upload"], name="one_of_a_log")
        ]

    def __str__(self) -> str:
        return self.filename


class ScoreQuerySet(models.QuerySet["Score"]):
    def counting(self) -> "ScoreQuerySet":
        """Those of reports that stand. Where both sides' logs have a user, their own side's."""
        stands = models.Exists(Party.objects.filter(report__log=models.OuterRef("log")))
        own = models.Q(side=models.F("log__side"))
        better = Score.objects.filter(
            stands,
            own | models.Q(log__lt=models.OuterRef("log")),
            user=models.OuterRef("user"),
            log__battle=models.OuterRef("log__battle"),
        ).exclude(log=models.OuterRef("log"))
        return self.filter(stands, own | ~models.Exists(better), log__battle__stage__undone=False)


class Score(models.Model):
    """One name's kills and losses in a log. A user's record is `user.scores.counting()`."""

    log = models.ForeignKey(GameLog, models.CASCADE, related_name="scores")
    name = models.CharField(max_length=100, help_text="In the game.")
    side = models.CharField(max_length=4, choices=SIDES, blank=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="scores")
    kills = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    objects = ScoreQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Replay(models.Model):
    """A recording of the battle, which is never opened. It goes with a side's report."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="replays")
    side = models.CharField(max_length=4, choices=SIDES)
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    withdrawn = models.BooleanField(default=False, help_text="Kept, since it was once evidence.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "side", "upload"], name="one_of_a_replay")
        ]

    def __str__(self) -> str:
        return self.filename
