"""Delivery's tasks. They have a queue of their own, so that a dead channel never delays a turn."""

from celery import shared_task

from notices import inbox, outbox
from notices.discord import webhooks
from notices.mail import mailbox, sending
from notices.source import source

EXPIRY = 60
"""Seconds after which a task still queued is dropped, since later sweeps have queued its like."""


@shared_task
def sweep_outbox() -> None:
    if outbox.due_mail().exists():
        send_mail.apply_async(expires=EXPIRY)
    if outbox.due_posts().exists():
        post_to_discord.apply_async(expires=EXPIRY)


@shared_task
def send_mail() -> None:
    sending.send_due(letters_only=source().is_rushed())
    outbox.drop_spent_enclosures()


@shared_task
def post_to_discord() -> None:
    if not source().is_rushed():
        webhooks.post_due()
        outbox.drop_spent_enclosures()


@shared_task
def tidy() -> None:
    outbox.tidy()
    mailbox.tidy()
    inbox.tidy()
