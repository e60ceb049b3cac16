"""A campaign, with its frozen scenario and its formations."""

import json
from datetime import datetime
from threading import Condition
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached
from django.db import models
from django.urls import reverse

from campaign import clock
from wargame.computer.levels import LEVELS, Level
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

if TYPE_CHECKING:
    from campaign.models.stages import Stage

SIDES = [(side.value, side.title()) for side in Side]


class FrozenScenario(models.Model):
    """A scenario file as it was when a campaign began, keyed by its SHA-256."""

    digest = models.CharField(primary_key=True, max_length=64)
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest


_parsed = LRUCache[str, Scenario](32)


@cached(_parsed, key=lambda digest, text="": digest, condition=Condition())
def parsed_scenario(digest: str, text: str = "") -> Scenario:
    """`text` is for one that is not yet stored.

    Threads wait for the one that is reading it, or each would keep a copy of its own.
    """
    return read_scenario(json.loads(text or FrozenScenario.objects.get(pk=digest).text))


class CampaignManager(models.Manager["Campaign"]):
    def get_queryset(self) -> "models.QuerySet[Campaign]":
        """One that is still being imported has no stage."""
        return super().get_queryset().filter(stage__isnull=False)


class Campaign(models.Model):
    slug = models.SlugField(unique=True, max_length=60)
    title = models.CharField(max_length=100)
    frozen_scenario = models.ForeignKey(FrozenScenario, models.PROTECT, related_name="+")
    public = models.BooleanField(default=False)
    solo = models.BooleanField(
        default=False, help_text="One person's game against the computer, with no webmaster."
    )
    began_at = models.DateTimeField(default=clock.now)
    stage = models.OneToOneField("Stage", models.PROTECT, null=True, related_name="current_of")
    resolves_early = models.BooleanField(default=False, help_text="Once everyone is done.")
    stirred = models.BooleanField(
        default=False, help_text="It resolves early, and has changed since the clock last looked."
    )
    stirs_at = models.DateTimeField(null=True, help_text="When time alone will have changed it.")
    computer_covers = models.BooleanField(
        default=False, help_text="The computer gives the orders that a commander missed."
    )
    computer_level = models.CharField(max_length=6, choices=LEVELS, default=Level.NORMAL.value)
    plans_are_stale = models.BooleanField(
        default=True, help_text="It has changed since the computer last planned ahead."
    )
    trouble = models.TextField(blank=True, help_text="Why the last resolution failed, if it did.")
    holiday_until = models.DateTimeField(null=True, help_text="No deadline falls before it.")

    objects = CampaignManager()
    with_unfinished = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        """The front door: the roster until the campaign begins, then the map, then its ending."""
        door = {"recruiting": "roster", "over": "ending"}.get(self.stage.kind if self.stage else "")
        return reverse(f"campaign:{door or 'map'}", args=[self.slug])

    @property
    def scenario(self) -> Scenario:
        return parsed_scenario(self.frozen_scenario_id)

    @property
    def under_fog(self) -> bool:
        """Whether fog of war hides anything now. It lifts when the campaign is over."""
        return bool(self.scenario.rules.option(Fog)) and self.current.kind != "over"

    @property
    def keeps_secrets(self) -> bool:
        """Whether a turn that has ended still has any, by fog of war or of nations (NA5)."""
        national = bool(self.scenario.rules.governments) and self.current.kind != "over"
        return national or self.under_fog

    @property
    def current(self) -> "Stage":
        """`stage` is null only while the campaign is being founded or imported."""
        assert self.stage
        return self.stage

    @property
    def on_holiday(self) -> bool:
        return self.after_holiday(now := clock.now()) > now

    def after_holiday(self, moment: datetime) -> datetime:
        """The moment itself, or the end of the holiday if it falls in one."""
        return max(moment, self.holiday_until or moment)


class Formation(models.Model):
    """`key` is its id in the scenario and in turn files. Rows are in the scenario's order."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="formations")
    key = models.SlugField()
    name = models.CharField(max_length=200)
    side = models.CharField(max_length=4, choices=SIDES)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_formation_per_key")
        ]

    def __str__(self) -> str:
        return self.name
