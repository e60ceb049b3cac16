import json
from functools import cached_property
from uuid import uuid4

from django.db import models
from django.urls import reverse

from accounts.models import User
from scenarios import packing
from wargame.formats.json_text import Json


class Draft(models.Model):
    """A webmaster's own scenario, finished or not. What it holds is in its current step."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="scenario_drafts")
    title = models.CharField(max_length=200)
    step = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=1)
    """Goes up with every change, an undo included, so that a stale page can be told."""
    token = models.CharField(max_length=64, blank=True)
    """Names the request that made the latest change, so that sending it again does nothing."""
    changed_at = models.DateTimeField()
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scenarios:map", args=[self.pk])

    @property
    def key(self) -> str:
        """What the wizard calls it. No shipped scenario's id has an underscore."""
        return f"own_{self.pk}"

    @cached_property
    def current(self) -> "Step":
        return self.steps.get(number=self.step)

    @property
    def document(self) -> Json:
        """A copy of the scenario file, for the caller to change."""
        document: Json = json.loads(self.current.text)
        return document

    @property
    def shared_document(self) -> Json:
        """The scenario file, parsed once for all who only read it."""
        return packing.shared(bytes(self.current.packed)).document


class Picture(models.Model):
    """A picture of a map, to trace. It is no part of the scenario file."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.BinaryField()
    media_type = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.digest


class Step(models.Model):
    """A draft as one change left it. Undo and redo move along these."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    words = models.CharField(max_length=200)
    packed = models.BinaryField()
    picture = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="steps")
    placement = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "number"], name="one_step_each")]

    def __str__(self) -> str:
        return self.words

    @cached_property
    def text(self) -> str:
        return packing.text_in(bytes(self.packed))


class Trial(models.Model):
    """A balance test: the games finished so far, and where the next one stands."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="trial")
    digest = models.CharField(max_length=64)
    """Of the scenario that it tests."""
    games = models.PositiveSmallIntegerField()
    red_held = models.JSONField(default=list)
    """How many objectives Red held at the end of each game."""
    red_wins = models.PositiveSmallIntegerField(default=0)
    preset = models.CharField(max_length=12, default="original")
    records = models.JSONField(default=list)
    """A `GameRecord` for each game, the one under way last. Early releases kept none."""
    position = models.TextField(blank=True)
    turns = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Balance test of {self.draft}"


class Upload(models.Model):
    """A file that waits for its import to be confirmed."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    tilesets = models.JSONField(default=dict)
    into = models.ForeignKey(Draft, models.CASCADE, null=True, related_name="+")
    made = models.ForeignKey(Draft, models.CASCADE, null=True, related_name="+")
    """Set once it is confirmed, so that a second click applies once."""
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
