"""The tasks that remind people. A reminder that a queue loses, the next sweep finds."""

from celery import shared_task

from umpire.notifications import reminders


@shared_task
def sweep_reminders() -> None:
    for campaign_id in reminders.campaigns_to_remind():
        remind.delay(campaign_id)


@shared_task
def remind(campaign_id: int) -> None:
    reminders.remind(campaign_id)
