"""The files that battles are played from (T3)."""

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models import Campaign
from combat.models.battles import Battle
from combat.models.uploads import Upload


class Mission(models.Model):
    """A ready-made mission in a campaign's library."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="missions")
    title = models.CharField(max_length=100)
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    terrain = models.CharField(max_length=20)
    red_posture = models.CharField(max_length=20)
    blue_posture = models.CharField(max_length=20)
    forces = models.JSONField(help_text="By side, a count for each type of equipment.")

    class Meta:
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title


class Attachment(models.Model):
    """A file attached to a battle. The battle points to the one in force, and all are kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="attachments")
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    reason = models.TextField(blank=True, help_text="Why it replaced the one before.")
    attached_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Null if it was generated."
    )
    notes = models.JSONField(default=list, help_text="If generated: its map, then its stand-ins.")
    attached_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.filename


class SetUpFile(models.Model):
    """The defender's forces as it placed them (SU3). The latest counts, and all are kept."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="set_up_files")
    upload = models.ForeignKey(Upload, models.PROTECT, related_name="+")
    filename = models.CharField(max_length=120)
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.filename
