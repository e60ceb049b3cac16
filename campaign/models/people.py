"""Who holds which post, what was done, and what was left undone."""

from datetime import datetime

from django.db import models
from django.db.models import Q

from accounts.models import User
from campaign import clock
from campaign.models.campaigns import SIDES, Campaign, Formation
from campaign.models.stages import Stage
from wargame.rulebook.sides import Side


class Role(models.TextChoices):
    CO = "co", "CO"
    XO = "xo", "XO"
    DEPUTY = "deputy", "Deputy"
    PLAYER = "player", "Player"
    WEBMASTER = "webmaster", "Webmaster"


COMMAND_ROLES = (Role.CO, Role.XO, Role.DEPUTY)


class Post(models.Model):
    """A post that has ended is kept: it says whose secrets its holder has seen."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="posts")
    user = models.ForeignKey(User, models.PROTECT, related_name="posts")
    role = models.CharField(max_length=10, choices=Role)
    side = models.CharField(max_length=4, choices=SIDES, blank=True)
    formation = models.ForeignKey(Formation, models.CASCADE, null=True, related_name="posts")
    absent = models.BooleanField(default=False, help_text="While a CO is, the XO commands (W2).")
    began_at = models.DateTimeField(default=clock.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["formation", "role"],
                condition=Q(ended_at=None, role__in=["co", "xo"]),
                name="one_co_and_one_xo",
            ),
            models.CheckConstraint(
                condition=Q(role="webmaster", side="", formation=None)
                | Q(role="player", side__in=["red", "blue"])
                | Q(role__in=["co", "xo", "deputy"], side__in=["red", "blue"])
                & Q(formation__isnull=False),
                name="post_fits_its_role",
            ),
        ]

    def __str__(self) -> str:
        if self.role == Role.WEBMASTER:
            return "webmaster"
        title = self.get_role_display() if self.role in (Role.CO, Role.XO) else self.role
        if self.formation or not self.campaign_id:  # one that is only offered has no campaign
            return f"{title} of {self.formation or self.get_side_display()}"
        return f"{title} of {self.campaign.scenario.side_names[Side(self.side)]}"

    def was_held_at(self, moment: datetime) -> bool:
        return self.began_at <= moment and not (self.ended_at and self.ended_at < moment)


class Conduct(models.TextChoices):
    ORDERS_IN_TIME = "orders_in_time", "gave orders in time"
    MISSED_ORDERS = "missed_orders", "missed orders"
    REPORT_IN_TIME = "report_in_time", "reported in time"
    MISSED_REPORT = "missed_report", "missed a report"
    WRONG_REPORT = "wrong_report", "had a report overruled"
    NO_SHOW = "no_show", "did not show"
    WARNED = "warned", "was warned"


class ConductMark(models.Model):
    """W6. Only the marks of stages in the campaign's history count."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="marks")
    user = models.ForeignKey(User, models.PROTECT, related_name="marks")
    kind = models.CharField(max_length=20, choices=Conduct)
    subject = models.TextField(help_text="The formation, the battle or the reason.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.user} {self.get_kind_display()}: {self.subject}"


class LogEntry(models.Model):
    """Anyone who may see the campaign may read it, so it never holds a secret."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=clock.now)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
