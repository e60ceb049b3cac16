from django.db import models


class Upload(models.Model):
    """A user's file, keyed by its SHA-256. In the database, every process and backup has it."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest
