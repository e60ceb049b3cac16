"""What the site's owner may do to an account."""

from django.db import transaction

from accounts import tickets
from accounts.models import Purpose, User
from accounts.visits import require_owner
from campaign.approvals import acts
from campaign.models import Verdict
from campaign.permissions import seat_of
from campaign.refusal import Refused
from campaign.roster.staffing import Dismiss
from recruiting import addresses
from recruiting.resets import running_campaigns

STARTING = {
    None: "may start campaigns while a webmaster",
    True: "may start campaigns",
    False: "may not start campaigns",
}


@transaction.atomic
def set_starting(owner: User, user: User, allowed: bool | None) -> None:
    _require_power_over(owner, user)
    if user.starts_campaigns is not allowed:
        user.starts_campaigns = allowed
        user.save(update_fields=["starts_campaigns"])
        addresses.report(user, f"{owner} decided that {user} {STARTING[allowed]}.")


@transaction.atomic
def deactivate(owner: User, user: User, reason: str) -> None:
    """Their posts end, so that an XO or the computer takes over. Their history stays."""
    _require_power_over(owner, user)
    if not user.is_active:
        return
    for campaign in running_campaigns(user):
        seat = seat_of(owner, campaign)
        for post in [post for post in seat.roster if post.user == user]:
            try:
                decision = acts.perform(seat, Dismiss(post=post.pk), reason)
            except Refused as refusal:
                raise Refused(f"In {campaign}: {refusal}") from refusal
            if decision.verdict == Verdict.WAITING:
                raise Refused(
                    f"You play in {campaign}, so {user} must first be relieved there. "
                    "Ask for that on its roster."
                )
    addresses.report(user, f"{owner} deactivated the account. Reason: {reason}")
    tickets.cancel(user, Purpose.PASSWORD)
    user.is_active = False
    user.save(update_fields=["is_active"])


@transaction.atomic
def reactivate(owner: User, user: User) -> None:
    _require_power_over(owner, user)
    if not user.is_active:
        user.is_active = True
        user.save(update_fields=["is_active"])
        addresses.report(user, f"{owner} reactivated the account.")


def _require_power_over(owner: User, user: User) -> None:
    require_owner(owner)
    if user.is_superuser or user.unclaimed:
        raise Refused("That account cannot be changed here.")
