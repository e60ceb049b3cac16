from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from notices.topics import Topic

NOT_SET = "none"
FOR_MAIL = "/mail"
"""Ends the key of an enclosure for mail, whose picture is small, since every reader gets a copy."""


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


class Mute(models.Model):
    """A topic about which a user wants no mail."""

    user = models.ForeignKey(User, models.CASCADE, related_name="mutes")
    topic = models.CharField(max_length=20, choices=Topic)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_mute_a_topic")]

    def __str__(self) -> str:
        return f"no mail about {self.topic} for {self.user}"


class MentionSetting(models.Model):
    """Whether a user is mentioned on Discord when something is theirs to do."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    discord_id = models.CharField(max_length=20, blank=True, help_text="As the user typed it.")
    wanted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"mentions of {self.user}"


class Occasion(models.Model):
    """Something that people have been told of, and must not be told of again."""

    key = models.CharField(primary_key=True, max_length=100)
    at = models.DateTimeField(db_index=True, help_text="When the thing itself happens.")

    def __str__(self) -> str:
        return self.key


class Channel(models.Model):
    """A way out of the site, and how it has been doing."""

    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    trouble = models.TextField(blank=True, help_text="It quotes no message and no reader.")
    rests_until = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def is_resting(self) -> bool:
        return self.rests_until > timezone.now()


class Security(models.TextChoices):
    STARTTLS = "starttls", "STARTTLS, usually on port 587"
    TLS = "tls", "TLS, usually on port 465"
    NONE = "none", "None, for a server on the same machine"


class MailServer(Channel):
    """One row. With no host, mail is kept in the local mailbox."""

    host = models.CharField(max_length=253, blank=True)
    port = models.PositiveIntegerField(default=587)
    security = models.CharField(max_length=10, choices=Security, default=Security.STARTTLS)
    username = models.CharField(max_length=254, blank=True)
    password = models.CharField(max_length=1000, blank=True)
    sender = models.EmailField(blank=True)
    sender_name = models.CharField(max_length=60, default="Fulda")
    site_address = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.host}, port {self.port}"

    @classmethod
    def current(cls, *, locked: bool = False) -> "MailServer":
        rows = cls.objects.select_for_update() if locked else cls.objects.all()
        return rows.first() or cls(pk=1)


class Webhook(Channel):
    audience = models.CharField(max_length=40, unique=True)
    path = models.CharField(max_length=300, blank=True, help_text="Empty once it is turned off.")
    set_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    set_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"webhook of {self.audience}"

    @property
    def version(self) -> str:
        """For a page to say which webhook it showed, without giving its address away."""
        return salted_hmac("notices.webhook", self.path).hexdigest()[:12] if self.path else NOT_SET


class Thread(models.Model):
    """A thread that a webhook has opened in a forum channel."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="threads")
    version = models.CharField(max_length=12, help_text="The webhook's, which may be replaced.")
    key = models.CharField(max_length=70, blank=True, help_text="What it is about.")
    discord_id = models.CharField(max_length=22)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "version", "key"], name="one_thread_a_key")
        ]

    def __str__(self) -> str:
        return f"thread {self.discord_id}"


class Enclosure(models.Model):
    """The long part of a notice, made once for all its readers and kept while any waits for it."""

    key = models.CharField(primary_key=True, max_length=60)
    lines = models.JSONField(default=list)
    picture = models.BinaryField(help_text="PNG.")

    def __str__(self) -> str:
        return self.key


class State(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    KEPT = "kept", "kept in the local mailbox"
    STALE = "stale", "no longer true"
    WITHHELD = "withheld", "no longer for its reader"
    FAILED = "failed", "given up"


class Message(models.Model):
    """A row of the outbox. It goes to a user, to a bare address or to a webhook."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    to = models.CharField(max_length=320, blank=True)
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="messages")
    audience = models.CharField(
        max_length=40, blank=True, help_text="Its user must still be in it."
    )
    topic = models.CharField(max_length=20, choices=Topic, blank=True)

    about = models.TextField(help_text="The campaign's title, or a letter's subject.")
    text = models.TextField()
    url = models.CharField(max_length=300, blank=True)
    enclosure = models.CharField(max_length=60, blank=True)
    premise = models.CharField(max_length=200, blank=True, db_default="")
    mentions = models.JSONField(null=True, help_text="The ids of the users who have to act on it.")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(default=timezone.now, help_text="Also the end of a lease.")
    stale_at = models.DateTimeField(null=True)
    refusals = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["webhook", "id"], condition=Q(state="waiting"), name="still_waiting"
            ),
            models.Index(
                fields=["id"],
                condition=Q(state="waiting", stale_at__isnull=False),
                name="perishable",
            ),
            models.Index(fields=["id"], condition=Q(state="waiting", topic=""), name="letters"),
            models.Index(fields=["premise"], condition=Q(state="waiting"), name="premises"),
        ]

    def __str__(self) -> str:
        return f"message {self.pk}"

    @property
    def address(self) -> str:
        return self.user.mail_address if self.user else self.to
