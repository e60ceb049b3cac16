"""Whether a stage is still waiting for any person."""

from campaign.models import StageKind
from campaign.permissions import Seat
from combat.dossiers import Dossier, Fate, dossiers_of
from orders.plans.submissions import standings


def anyone_owes(umpire: Seat) -> bool:
    """A dispute is owed an answer too: by either side at first, and then by a webmaster."""
    stage = umpire.campaign.current
    if stage.kind == StageKind.ORDERS:
        return any(s.commander and s.owes and not s.submitted for s in standings(umpire, stage))
    dossiers = dossiers_of(umpire, stage)
    if stage.kind == StageKind.RULING:
        return any(dossier.settlement.disputed for dossier in dossiers)
    return any(map(_is_unsettled, dossiers))


def _is_unsettled(dossier: Dossier) -> bool:
    if dossier.ruling or dossier.fate not in (Fate.LIVE, Fate.TO_BE_PICKED):
        return False
    return dossier.settlement.disputed or len(dossier.reports) < len(dossier.parties)
