"""The site's own record of when it was running."""

from django.db import models


class Heartbeat(models.Model):
    """One row: when the clock last swept."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"heartbeat at {self.at}"


class Outage(models.Model):
    began_at = models.DateTimeField(help_text="The last heartbeat before it.")
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"outage from {self.began_at} to {self.ended_at}"
