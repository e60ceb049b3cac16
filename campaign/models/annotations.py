"""The arrows, phase lines and notes that a side draws on its map."""

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.models.campaigns import SIDES, Campaign
from campaign.models.stages import Stage
from wargame.cartography.overlays.annotations import Color, Figure, Kind

KINDS = [(Kind.ARROW.value, "Arrow"), (Kind.LINE.value, "Phase line"), (Kind.NOTE.value, "Note")]
COLORS = [(color.value, color.title()) for color in Color]


class Annotation(models.Model):
    """One annotation as it stood from `stage` until a later one, in the order that they opened.

    It is known by its `key`. The row's id is never shown, since its gaps would count the enemy's.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="annotations")
    side = models.CharField(max_length=4, choices=SIDES)
    key = models.CharField(max_length=32)
    revision = models.PositiveIntegerField(default=1)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+")
    until = models.ForeignKey(
        Stage, models.CASCADE, null=True, related_name="+", help_text="It was changed or erased."
    )
    kind = models.CharField(max_length=5, choices=KINDS)
    points = models.JSONField(help_text="Pairs of x and y on the map's sheet.")
    text = models.TextField(blank=True)
    color = models.CharField(max_length=5, choices=COLORS)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    drawn_at = models.DateTimeField(default=clock.now)
    edited_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    erased_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    erased_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["drawn_at", "key"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "side", "key"],
                condition=models.Q(until=None),
                name="one_annotation_per_key",
            )
        ]

    def __str__(self) -> str:
        name = self.get_kind_display().lower()
        return f"{name} “{self.text}”" if self.text else name

    @property
    def figure(self) -> Figure:
        return Figure(Kind(self.kind), tuple(map(tuple, self.points)), self.text, Color(self.color))
