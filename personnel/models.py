"""The medals that people recommend and award. Those that come by themselves have no rows."""

from django.db import models
from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign

LONGEST_CITATION = 500


class Status(models.TextChoices):
    RECOMMENDED = "recommended", "recommended"
    WITHDRAWN = "withdrawn", "withdrawn"
    DECLINED = "declined", "declined"
    AWARDED = "awarded", "awarded"
    REVOKED = "revoked", "revoked"


class Award(models.Model):
    """Like a post, it belongs to no stage, so a rollback leaves it alone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    user = models.ForeignKey(User, models.PROTECT, related_name="awards")
    medal = models.CharField(max_length=50, help_text="Its id in the scenario.")
    citation = models.TextField()
    status = models.CharField(max_length=11, choices=Status)
    recommended_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Who last set its status."
    )
    at = models.DateTimeField(default=clock.now, help_text="When its status was last set.")
    reason = models.TextField(blank=True, help_text="Why it was declined or revoked.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.medal} for {self.user}, {self.status}"

    def get_absolute_url(self) -> str:
        return reverse("personnel:award", args=[self.campaign.slug, self.pk])
