"""A stage's battles, and each side's part in one."""

from django.db import models

from accounts.models import User
from campaign.models import Campaign, Stage
from campaign.models.campaigns import SIDES

WEEKDAYS = list(
    enumerate(["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"])
)
MOST_MINUTES = 600


class Offer(models.TextChoices):
    """What one leader proposes to the other, where battles are played by turn file."""

    END = "end"
    MEET = "meet"
    FILES = "files"


class BattleSettings(models.Model):
    """How a campaign plays its battles. The standing slot is in the campaign's zone."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="battle_settings")
    cap = models.PositiveSmallIntegerField("most live battles a turn", null=True, blank=True)
    slot_day = models.PositiveSmallIntegerField(choices=WEEKDAYS, null=True, blank=True)
    slot_time = models.TimeField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField("time limit in minutes", default=90)
    players = models.PositiveSmallIntegerField("players a side", null=True, blank=True)
    games = models.JSONField(default=list, blank=True, help_text="Keys, with the usual one first.")

    def __str__(self) -> str:
        return f"battle settings of {self.campaign}"


class BattleWeek(models.Model):
    """The settings as they hold for one battles stage, so that a later change leaves it alone."""

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="week")
    cap = models.PositiveSmallIntegerField(null=True)
    picks_from = models.DateTimeField()
    pick_due = models.DateTimeField(null=True, db_index=True, help_text="For the sweep.")
    slot = models.DateTimeField(null=True)
    minutes = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"battles of {self.stage}"


class Battle(models.Model):
    """What people attach to a declared battle. Its odds and postures are in the situation."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="battles")
    place = models.CharField(max_length=50, help_text="The name of its hex.")
    picked_at = models.DateTimeField(null=True)
    out_of_picks = models.BooleanField(default=False, help_text="Settled before it was picked.")
    announced = models.BooleanField(default=False, help_text="Its people know that it is live.")

    players = models.PositiveSmallIntegerField(null=True, help_text="Null for the fixed scale.")
    game = models.CharField(max_length=40, blank=True, help_text="Empty for the scenario's own.")
    game_map = models.CharField(max_length=40, blank=True, help_text="Empty for the real place.")
    forces = models.JSONField(null=True, help_text="Null while they are those of rule T1.")
    builder = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    attachment = models.ForeignKey("Attachment", models.SET_NULL, null=True, related_name="+")
    edition = models.PositiveIntegerField(
        default=1, help_text="Goes up when the mission is replaced or the forces are changed."
    )
    written_edition = models.PositiveIntegerField(
        default=0, help_text="The last edition for which a mission was generated, or tried."
    )
    written_minutes = models.PositiveSmallIntegerField(default=0, help_text="Its time limit then.")

    agreed_at = models.DateTimeField(null=True, help_text="The time agreed for playing it.")
    time_canceled_at = models.DateTimeField(
        null=True, help_text="When its time last ceased to fit before the deadline."
    )
    server = models.CharField(max_length=200, blank=True)
    voice = models.CharField(max_length=200, blank=True)

    by_file = models.BooleanField(default=False, help_text="It is an exchange of turn files.")
    called_at = models.DateTimeField(null=True, help_text="When its exchange was last called on.")
    ended_at = models.DateTimeField(null=True, help_text="When its exchange was ended early.")
    conceded_by = models.CharField(max_length=4, choices=SIDES, blank=True)

    confirmed = models.ForeignKey(
        "Report", models.SET_NULL, null=True, related_name="+", help_text="The last agreed on."
    )
    ruling = models.ForeignKey("Ruling", models.SET_NULL, null=True, related_name="+")
    verdict = models.CharField(
        max_length=5, blank=True, help_text="A side, draw or delay, once its turn has ended."
    )
    played = models.BooleanField(default=False, help_text="By people. It is set with the verdict.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "place"], name="one_battle_per_hex")
        ]

    def __str__(self) -> str:
        return f"Battle in {self.place}"


class Party(models.Model):
    """Where one side stands in one battle. Both rows are made with the battle."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="parties")
    side = models.CharField(max_length=4, choices=SIDES)
    gave_orders = models.BooleanField(help_text="Any of its formations here did, or none was due.")
    computer = models.BooleanField(
        default=False, help_text="It had all of these formations. A leader is then a volunteer."
    )
    abandoned = models.BooleanField(
        default=False, help_text="No one was left to play it when the reports closed."
    )
    leader = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    led_since = models.DateTimeField(null=True)
    waived_at = models.DateTimeField(null=True, help_text="When it offered to auto-resolve.")
    players_offered = models.PositiveSmallIntegerField(
        null=True, help_text="The number of players a side that it proposes."
    )
    game_offered = models.CharField(max_length=81, blank=True, help_text="The game it proposes.")
    offers = models.CharField(max_length=5, choices=Offer, blank=True)

    proposed = models.JSONField(default=list, help_text="The times on offer, in ISO 8601.")
    unanswered_since = models.DateTimeField(null=True)
    claim = models.TextField(blank=True, help_text="Why it says that the enemy did not show.")
    denial = models.TextField(blank=True, help_text="Why it contests the enemy's claim.")
    gave_way_on = models.DateTimeField(null=True, help_text="The time of a claim that it gave up.")
    says_unplayed = models.BooleanField(default=False, help_text="Of the enemy's lone report.")

    report = models.ForeignKey("Report", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_party_a_side")]

    def __str__(self) -> str:
        return f"{self.get_side_display()} in the {self.battle}"
