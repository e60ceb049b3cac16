from django.db import models

from accounts.models import User


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    about = models.CharField(max_length=100, help_text="The campaign's title.")
    text = models.TextField()
    url = models.CharField(max_length=300)
    at = models.DateTimeField()
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return self.text
