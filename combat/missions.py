"""A battle's mission: who builds it, its file (T3), and the forces in it (T1)."""

from accounts.models import User
from campaign.models import Decision
from campaign.refusal import Refused
from campaign.seats import require, require_webmaster
from combat import library
from combat.acting import locked, require_open
from combat.dossiers import Dossier
from combat.mission_changes import change, standard_forces
from combat.uploads import Sent
from notices.topics import Topic
from wargame.rulebook.tactical import TacticalForces

WHO_BUILDS = "Only a webmaster, or whoever is assigned to build it, may attach this mission."


def assign_builder(dossier: Dossier, builder: User | None) -> None:
    with locked(dossier) as dossier:
        seat = dossier.seat
        require_webmaster(seat)
        before = dossier.row.builder
        if before == builder:
            return
        require_open(dossier)
        if builder and all(post.user != builder for post in seat.roster):
            raise Refused(f"{builder} is not in this campaign.")
        dossier.row.builder = builder
        dossier.row.save(update_fields=["builder"])
        url = dossier.url_of("combat:mission")
        seat.log(f"{dossier}: {builder or 'no one'} is assigned to build the mission.")
        if builder:
            seat.tell(
                [builder], f"{dossier}: you are asked to build the mission.", url, Topic.BATTLES
            )
        if before:
            seat.tell(
                [before], f"{dossier}: you no longer need to build the mission.", url, Topic.BATTLES
            )


def attach(
    dossier: Dossier, file: Sent, *, seen: str, reason: str = "", title: str = ""
) -> Decision | None:
    """With a title, the file goes into the library too. The same file again changes nothing."""
    with locked(dossier) as dossier:
        require(dossier.may_build(), WHO_BUILDS)
        decision = change(dossier, (file.store().pk, file.name), dossier.forces, seen, reason)
        if title:
            library.keep(dossier.seat, library.entry_for(dossier, title), file)
        return decision


def use(
    dossier: Dossier, number: int, *, shown: str, seen: str, reason: str = ""
) -> Decision | None:
    """Attach a library mission, and take its forces. `shown` is its `library.version_of`."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        mission = library.mission_in(dossier.campaign, number)
        if library.version_of(mission) != shown:
            raise Refused("Nothing was changed: that mission has just been edited. Look again.")
        forces = {side: each.force for side, each in library.fits(dossier, mission).items()}
        return change(dossier, (mission.upload_id, mission.filename), forces, seen, reason)


def adjust_forces(
    dossier: Dossier, forces: TacticalForces | None, *, seen: str, reason: str
) -> Decision | None:
    """None goes back to those of rule T1."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        return change(dossier, None, forces or standard_forces(dossier), seen, reason)
