"""Who may download a running campaign's archive, and the record that they saw its secrets."""

from django.db import transaction

from accounts.models import User
from campaign.models import Campaign, Decision, StageKind, Verdict
from campaign.models.decisions import TAKE_ARCHIVE, TAKE_LAST_ARCHIVE
from campaign.permissions import Seat, require, require_webmaster, seat_of

RUNNING = (StageKind.ORDERS, StageKind.BATTLES, StageKind.RULING)
WHO_BACKS_UP = "Only the site’s owner may download a backup."
WHO_TAKES = (
    "A running campaign’s archive holds both sides’ secrets, so it is only for a webmaster who has "
    "never held a post on either side."
)


def is_running(campaign: Campaign) -> bool:
    """Secrets can come before turn 1: with fog of war, or with plans made while recruiting."""
    stage = campaign.current
    plans = stage.sheets, stage.messages, campaign.annotations
    if stage.kind == StageKind.RECRUITING and any(rows.exists() for rows in plans):
        return True
    return stage.kind in RUNNING or campaign.keeps_secrets


def has_taken(seat: Seat) -> bool:
    taken = Decision.objects.filter(stage__campaign=seat.campaign, act=TAKE_ARCHIVE)
    return taken.filter(author=seat.actor).exists()


def players_who_hold(campaign: Campaign) -> list[User]:
    """Those who took it once the campaign was over, which matters if it is to go on."""
    taken = Decision.objects.filter(stage__campaign=campaign, act=TAKE_LAST_ARCHIVE)
    holders = dict.fromkeys(each.author for each in taken.select_related("author").order_by("pk"))
    return list(filter(seat_of(None, campaign).allegiance, holders))


def may_take(seat: Seat) -> bool:
    if not (seat.user and seat.may_umpire()):
        return False
    return not (is_running(seat.campaign) and seat.allegiance(seat.user))


def hand_over(seat: Seat, deed: str) -> None:
    """`deed` follows the user's name in the log. The caller holds the lock."""
    require_webmaster(seat)
    require(may_take(seat), WHO_TAKES)
    stage, news = seat.campaign.current, f"{seat.actor} {deed}."
    done = {"arguments": {}, "wording": "hold the archive", "verdict": Verdict.DONE}
    if is_running(seat.campaign):
        news += " They can read both sides’ secrets in it, so they can join neither side."
        stage.decisions.get_or_create(act=TAKE_ARCHIVE, author=seat.actor, defaults=done)
    elif stage.kind == StageKind.OVER:
        stage.decisions.get_or_create(act=TAKE_LAST_ARCHIVE, author=seat.actor, defaults=done)
    if stage.log.values_list("text", flat=True).first() != news:
        seat.log(news)


def played_and_running(owner: User) -> list[Campaign]:
    """The campaigns whose secrets a backup would give away to someone who plays in them."""
    return [campaign for campaign in _running() if seat_of(owner, campaign).allegiance(owner)]


def hand_over_the_site(owner: User) -> None:
    """A backup holds every campaign's secrets, so it counts as taking each one's archive."""
    require(owner.is_superuser, WHO_BACKS_UP)
    with transaction.atomic():
        for campaign in _running():
            with seat_of(owner, campaign).locked() as seat:
                hand_over(seat, "downloaded a backup of the whole site")


def _running() -> list[Campaign]:
    unfinished = Campaign.objects.filter(solo=False).exclude(stage__kind=StageKind.OVER)
    return list(filter(is_running, unfinished.select_related("stage").order_by("pk")))
