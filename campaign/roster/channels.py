"""A campaign's Discord channels: one for each side's commanders to set, and the public one."""

from django.urls import reverse

from accounts.models import User
from campaign import clock
from campaign.models import Campaign
from campaign.permissions import EVERY_CHANNEL, Seat, require, seat_of
from campaign.refusal import Refused
from notices import outbox
from notices.discord import webhooks
from notices.models import NOT_SET, State, Webhook
from notices.topics import Topic
from wargame.rulebook.sides import Side

WHO_SETS = "A side's Discord channel is its commanders' to set, and the public one a webmaster's."


def may_set(seat: Seat, side: Side | None) -> bool:
    """A webmaster's post gives no side's channel, since its messages hold that side's secrets."""
    if seat.campaign.solo:
        return False
    return bool(seat.side is side and seat.formations) if side else seat.may_umpire()


def settable_by(seat: Seat) -> list[Side | None]:
    return [side for side in EVERY_CHANNEL if may_set(seat, side)]


def name_of(campaign: Campaign, side: Side | None) -> str:
    whose = f"{campaign.scenario.side_names[side]}’s" if side else "the public"
    return f"{whose} Discord channel"


def webhook_of(seat: Seat, side: Side | None) -> Webhook | None:
    require(may_set(seat, side), WHO_SETS)
    webhook = Webhook.objects.filter(audience=seat.audience(side)).select_related("set_by").first()
    if webhook and webhook.path and not upholds(webhook):
        webhook.refresh_from_db()
    return webhook


def connect(seat: Seat, side: Side | None, path: str, *, seen: str = "") -> None:
    """`seen` is the version of the webhook that the user was shown."""
    with seat.locked() as seat:
        old = webhook_of(seat, side)
        if not (old and old.path == path):
            _require_unchanged(old, seen, "Send the form again to use yours.")
        if not (old and (old.path, old.set_by) == (path, seat.actor)):
            webhooks.connect(seat.audience(side), path, seat.actor, clock.now())
            _make_known(seat, side, f"{seat.actor} connected {name_of(seat.campaign, side)}.")


def disconnect(seat: Seat, side: Side | None, *, seen: str = "") -> None:
    with seat.locked() as seat:
        webhook = webhook_of(seat, side)
        if webhook and webhook.path:
            _require_unchanged(webhook, seen, "Press Disconnect again to disconnect that one.")
            webhooks.turn_off(webhook, "")
            _make_known(seat, side, f"{seat.actor} disconnected {name_of(seat.campaign, side)}.")


def send_test(seat: Seat, side: Side | None) -> None:
    """It also ends a back-off, so that whatever waits is tried at once."""
    with seat.locked() as seat:
        webhook = webhook_of(seat, side)
        if not (webhook and webhook.path):
            raise Refused("That channel is not connected. Give its webhook's address first.")
        if webhook.failures:
            outbox.start_afresh(webhook)
        if not outbox.waiting().filter(webhook=webhook).exists():
            text = f"{seat.actor} is testing {name_of(seat.campaign, side)}."
            seat.tell([], text, seat.campaign.get_absolute_url(), discord=[side])


def admits(audience: str, user: User) -> bool:
    seat, side = _seat_in(audience, user)
    return seat.side is side if side else seat.may_view()


def upholds(webhook: Webhook) -> bool:
    """Whoever set a webhook can read its channel, so it ends with their right to."""
    seat, side = _seat_in(webhook.audience, webhook.set_by)
    if may_set(seat, side):
        return True
    _turn_off(webhook, f"{webhook.set_by}, who set it, no longer holds the post.", State.WITHHELD)
    return False


def webhook_is_gone(webhook: Webhook, why: str) -> None:
    _turn_off(webhook, why, State.FAILED)


def _require_unchanged(webhook: Webhook | None, seen: str, way_on: str) -> None:
    if seen and seen != (webhook.version if webhook else NOT_SET):
        connected = webhook and webhook.path and f"{webhook.set_by} connected another webhook"
        change = connected or "the channel was disconnected"
        raise Refused(f"Nothing was changed: {change} after you opened this page. {way_on}")


def _turn_off(webhook: Webhook, why: str, unsent: State) -> None:
    seat, side = _seat_in(webhook.audience, None)
    with seat.locked() as umpire:
        if webhooks.turn_off(webhook, why, unsent=unsent):
            news = f"Fulda has stopped posting to {name_of(umpire.campaign, side)}. {why}"
            keepers = _keepers(umpire, side, webhook.set_by)
            umpire.tell(keepers, f"{news} Connect it again.", _page(umpire), Topic.CAMPAIGN)


def _make_known(seat: Seat, side: Side | None, news: str) -> None:
    """The log is everyone's, so it says nothing of a side's channel."""
    if not side:
        seat.log(news)
    seat.tell(_keepers(seat, side), news, _page(seat))
    seat.tell([], news, seat.campaign.get_absolute_url(), discord=[side])


def _keepers(seat: Seat, side: Side | None, *others: User) -> list[User]:
    """Those who may set a channel. The site's owner may be one, with no post."""
    people = dict.fromkeys([*(post.user for post in seat.roster), *others])
    return [user for user in people if may_set(Seat(user, seat.campaign, seat.every_post), side)]


def _seat_in(audience: str, user: User | None) -> tuple[Seat, Side | None]:
    campaign_id, _, side = audience.partition(":")
    return seat_of(user, Campaign.objects.get(pk=int(campaign_id))), Side(side) if side else None


def _page(seat: Seat) -> str:
    return reverse("umpire:discord", args=[seat.campaign.slug])
