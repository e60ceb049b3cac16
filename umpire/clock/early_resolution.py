"""Resolving a stage before its deadline, in a campaign that chooses to, once everyone is done."""

from datetime import datetime

from django.db.models import Q, QuerySet

from campaign import clock
from campaign.approvals import acts
from campaign.models import Campaign
from campaign.permissions import Seat
from combat.battles.volunteering import last_call, why_no_volunteer
from combat.dossiers import Fate, dossiers_of
from umpire.clock.owing import anyone_owes
from umpire.clock.resolution import resolve_if


def stirred_campaigns() -> QuerySet[Campaign]:
    """Those worth a look. `campaign.storage.lock.locked` marks them."""
    stirred = Q(stirred=True) | Q(stirs_at__lt=clock.now())
    return Campaign.objects.filter(stirred, resolves_early=True)


def resolve_if_done(campaign_id: int) -> bool:
    return resolve_if(campaign_id, _look_at, "Everyone is done with {stage}, so it ends early.")


def _look_at(umpire: Seat) -> bool:
    """Whether the stage is done. If not, it is let be until something changes, or will have."""
    again = None
    if _owes_nothing(umpire) and not (again := _open_to_volunteers_until(umpire)):
        return True
    Campaign.objects.filter(pk=umpire.campaign.pk).update(stirred=False, stirs_at=again)
    return False


def _owes_nothing(umpire: Seat) -> bool:
    """Never of a stage that a rollback reopened, which was to give people time."""
    campaign, stage = umpire.campaign, umpire.campaign.current
    if not (campaign.resolves_early and stage.deadline) or stage.paused_at or stage.reopened:
        return False
    # With no one in command, the computer would play the whole war out in a minute.
    if not any(map(umpire.in_command, campaign.formations.all())):
        return False
    return not (anyone_owes(umpire) or acts.would_lapse(campaign))


def _open_to_volunteers_until(umpire: Seat) -> datetime | None:
    for dossier in dossiers_of(umpire, umpire.campaign.current):
        if dossier.fate is Fate.COMPUTER and not why_no_volunteer(dossier):
            return last_call(dossier)
    return None
