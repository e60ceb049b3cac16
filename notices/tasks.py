"""Delivery's tasks. They have a queue of their own, so that a dead channel never delays a turn."""

from celery import shared_task

from notices import inbox, mail, mailbox, outbox, webhooks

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
    mail.send_due()


@shared_task
def post_to_discord() -> None:
    webhooks.post_due()


@shared_task
def tidy() -> None:
    outbox.tidy()
    mailbox.tidy()
    inbox.forget_occasions()
