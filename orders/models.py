import json

from django.db import models

from accounts.models import User
from campaign import clock
from campaign.cache import memoized
from campaign.models import Campaign, Formation, Stage
from campaign.models.campaigns import SIDES
from wargame.formats.sections.orders import read_orders
from wargame.formats.sections.standing_orders import read_standing
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.planning.standing_orders import Standing


@memoized(lambda orders: 1_000 + 500 * (len(orders.units) + len(orders.allotments)))
def _read(lines: str) -> Orders:
    """Kept, since each of a side's pages reads all of its sheets."""
    return read_orders(json.loads(lines))


class OrderSheet(models.Model):
    """A formation's draft for one stage. Once submitted it is an order, and final (W3)."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="sheets")
    formation = models.ForeignKey(Formation, models.CASCADE, related_name="sheets")
    lines = models.JSONField(default=dict, help_text="`orders` and `buy_assets` of a turn file.")
    standing = models.JSONField(default=dict, help_text="By unit. `lines` has this turn's part.")
    revision = models.PositiveIntegerField(default=0)
    advised_revision = models.PositiveIntegerField(
        null=True, help_text="The revision that the computer last filled in."
    )
    edited_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    edited_at = models.DateTimeField(null=True)
    submitted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    submitted_at = models.DateTimeField(null=True)
    at_deadline_by = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Who chose to have it submitted at the deadline.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "formation"], name="one_sheet_per_formation")
        ]

    def __str__(self) -> str:
        return f"order sheet of {self.formation}"

    @property
    def orders(self) -> Orders:
        return _read(json.dumps(self.lines))

    @property
    def progress(self) -> Standing:
        return read_standing(self.standing)


class LineChange(models.Model):
    """Who last changed one line of a draft, to merge the posts of pages opened before that."""

    sheet = models.ForeignKey(OrderSheet, models.CASCADE, related_name="line_changes")
    line = models.TextField(blank=True, help_text="A unit's id, or nothing for the assets.")
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    page = models.CharField(max_length=16, blank=True, help_text="The page that posted it, if any.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "line"], name="one_change_per_line")
        ]

    def __str__(self) -> str:
        return f"change to {self.line or 'the assets'} in revision {self.revision}"


class ComputerSheet(models.Model):
    """The orders that the computer gave as the stage was resolved. Any draft is left as it was."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="computer_sheets")
    formation = models.ForeignKey(Formation, models.CASCADE, related_name="computer_sheets")
    lines = models.JSONField(help_text="`orders` and `buy_assets` of a turn file.")

    class Meta:
        ordering = ["formation"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "formation"], name="one_computer_sheet_each")
        ]

    def __str__(self) -> str:
        return f"the computer's orders for {self.formation}"

    @property
    def orders(self) -> Orders:
        return read_orders(self.lines)


class ComputerPlan(models.Model):
    """A plan made ahead of need, for any process to use. Losing one loses only the work."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, help_text="Of all that the plan depends on.")
    lines = models.JSONField(help_text="The orders of all the formations that it is for.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_plan_for_a_brief")
        ]

    def __str__(self) -> str:
        return "a plan of the computer's"


class Message(models.Model):
    """A post in one side's thread for a turn, which belongs to that turn's orders stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="messages")
    side = models.CharField(max_length=4, choices=SIDES)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
