"""What a leader has put right in a battle's roll. The rest of a roll is worked out."""

from django.db import models

from accounts.models import User
from combat.models.battles import Battle


class RollCorrection(models.Model):
    """It overrules whatever the seats, the reports and the logs say of one person."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="roll_corrections")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    fought = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "user"], name="one_correction_each")
        ]

    def __str__(self) -> str:
        return f"{self.user} {'fought' if self.fought else 'did not fight'} in the {self.battle}"
