"""Resolving a stage before its deadline, in a campaign that chooses to, once everyone is done."""

from django.db.models import QuerySet

from campaign import acts
from campaign.lock import locked
from campaign.models import Campaign
from campaign.seats import Seat, seat_of
from combat.dossiers import Fate, dossiers_of
from combat.volunteering import why_no_volunteer
from umpire.owing import anyone_owes
from umpire.resolution import resolve_at_once, think_ahead


def stirred_campaigns() -> QuerySet[Campaign]:
    """Those worth a look. `campaign.lock.locked` marks them."""
    return Campaign.objects.filter(resolves_early=True, stirred=True)


def resolve_if_done(campaign_id: int) -> bool:
    if is_done(seat_of(None, Campaign.objects.get(pk=campaign_id))):
        think_ahead(campaign_id)
    with locked(campaign_id) as campaign:
        umpire = seat_of(None, campaign)
        if is_done(umpire):
            umpire.log(f"Everyone is done with {campaign.current}, so it ends early.")
            if resolve_at_once(umpire):
                return True
        Campaign.objects.filter(pk=campaign_id).update(stirred=False)
        return False


def is_done(umpire: Seat) -> bool:
    """Never of a stage that a rollback reopened, which was to give people time."""
    campaign, stage = umpire.campaign, umpire.campaign.current
    if not (campaign.resolves_early and stage.deadline) or stage.paused_at or stage.reopened:
        return False
    # With no one in command, the computer would play the whole war out in a minute.
    if not any(map(umpire.in_command, campaign.formations.all())):
        return False
    if anyone_owes(umpire) or acts.would_lapse(campaign):
        return False
    computers = (each for each in dossiers_of(umpire, stage) if each.fate is Fate.COMPUTER)
    return all(map(why_no_volunteer, computers))
