"""Raise a battle's edition when its mission or forces change, and set aside its old reports."""

from combat.dossiers import Dossier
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
    dossier.row.edition += 1
    dossier.row.confirmed = None
    dossier.row.save(update_fields=["edition", "confirmed"])
    set_aside = " Reports on the old one no longer count." if dossier.reports else ""
    dossier.row.parties.update(report=None, says_unplayed=False)
    dossier.seat.log(f"{dossier}: {what_changed}{set_aside}")
    dossier.seat.tell(
        dossier.everyone(),
        f"{dossier}: {what_changed}{set_aside}",
        dossier.url,
        Topic.BATTLES,
        discord=Side,
    )
