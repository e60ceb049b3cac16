"""Invitations to a campaign, and applications to join one."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Post, Role
from campaign.models.campaigns import SIDES


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Opening(models.Model):
    """A post that someone is offered or asks for."""

    campaign: "models.ForeignKey[Campaign, Campaign]"
    role = models.CharField(max_length=10, choices=Role, blank=True)
    side = models.CharField(max_length=4, choices=SIDES, blank=True)
    formation = models.ForeignKey(Formation, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def post(self) -> Post:
        """Unsaved, and with no holder."""
        return Post(
            campaign=self.campaign, role=self.role, side=self.side, formation=self.formation
        )


class Invitation(Opening):
    """With a role it gives one person that post. With none it lets anyone apply."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    maker = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_to = models.EmailField(blank=True)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    used_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"invitation to be {self.post}" if self.role else "invitation to apply"

    def get_absolute_url(self) -> str:
        return reverse("recruiting:join", args=[self.token])


class Answer(models.TextChoices):
    PENDING = "pending", "pending"
    ACCEPTED = "accepted", "accepted"
    DECLINED = "declined", "declined"
    WITHDRAWN = "withdrawn", "withdrawn"


class Applications(models.Manager["Application"]):
    def pending(self) -> models.QuerySet["Application"]:
        return self.filter(answer=Answer.PENDING, user__is_active=True)


class Application(Opening):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    user = models.ForeignKey(User, models.PROTECT, related_name="applications")
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=clock.now)
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.PENDING)

    objects = Applications()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "user"],
                condition=Q(answer="pending"),
                name="one_pending_application",
            )
        ]

    def __str__(self) -> str:
        return f"{self.user}’s application to be {self.post}"
