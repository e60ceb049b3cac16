"""Raise a battle's edition when its mission or forces change, and set aside its old reports."""

from campaign import clock
from combat.dossiers import Dossier, read_again
from combat.exchanges.telling import call_for_the_next_step
from notices.topics import Topic
from wargame.rulebook.combat.tactical import TacticalForces
from wargame.rulebook.sides import Side


def set_forces(dossier: Dossier, forces: TacticalForces | None) -> None:
    """None goes back to those of rule T1. The caller holds the lock."""
    dossier.row.forces = forces and {
        side: {"scale": f.scale, "fielded": dict(f.fielded), "stand_ins": dict(f.stand_ins)}
        for side, f in forces.items()
    }
    dossier.row.save(update_fields=["forces"])


def tell_the_builder(dossier: Dossier, what_changed: str) -> None:
    """Of new forces, unless they are in the battle and so know already."""
    if (builder := dossier.builder) and builder not in dossier.everyone():
        url = dossier.url_of("combat:briefing")
        dossier.seat.tell([builder], f"{dossier}: {what_changed}", url, Topic.BATTLES)


def new_edition(dossier: Dossier, what_changed: str) -> None:
    """Set the reports aside, and tell everyone. The caller holds the lock."""
    row, restarts = dossier.row, dossier.exchange and dossier.under_way
    row.edition += 1
    row.confirmed, row.ended_at, row.conceded_by = None, None, ""
    row.called_at = row.called_at and clock.now()
    row.save(update_fields=["edition", "confirmed", "ended_at", "conceded_by", "called_at"])
    set_aside = " Reports on the old one no longer count." if dossier.reports else ""
    set_aside += " The exchange of turn files starts again." if restarts else ""
    row.parties.update(report=None, says_unplayed=False, offers="")
    dossier.seat.log(f"{dossier}: {what_changed}{set_aside}")
    dossier.seat.tell(
        dossier.everyone(),
        f"{dossier}: {what_changed}{set_aside}",
        dossier.url,
        Topic.BATTLES,
        discord=Side,
    )
    if row.by_file:
        call_for_the_next_step(read_again(dossier))
