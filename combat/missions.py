"""A battle's mission: who builds it, its file (T3), and the forces in it (T1)."""

from accounts.models import User
from campaign import clock
from campaign.refusal import Refused
from campaign.seats import require, require_webmaster
from combat import editions, library
from combat.acting import locked, require_open
from combat.dossiers import Dossier
from combat.uploads import Sent
from wargame.rulebook.tactical import TacticalForces, tactical_forces

WHO_BUILDS = "Only a webmaster, or whoever is assigned to build it, may attach this mission."
CHANGED_MEANWHILE = (
    "Nothing was changed: the mission or its forces changed after you opened this form. "
    "Look at them as they are now, and send it again if you still mean to."
)


def state_of(dossier: Dossier) -> str:
    """What a form remembers, so that no one replaces what they have not seen."""
    return f"{dossier.row.edition}-{dossier.row.attachment_id or 0}"


def standard_forces(dossier: Dossier) -> TacticalForces:
    return tactical_forces(dossier.rules, dossier.position, dossier.battle)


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
            seat.tell([builder], f"{dossier}: you are asked to build the mission.", url)
        if before:
            seat.tell([before], f"{dossier}: you no longer need to build the mission.", url)


def attach(dossier: Dossier, file: Sent, *, seen: str, reason: str = "", title: str = "") -> None:
    """With a title, the file goes into the library too. The same file again changes nothing."""
    with locked(dossier) as dossier:
        require(dossier.may_build(), WHO_BUILDS)
        _change(dossier, (file.store().pk, file.name), dossier.forces, seen, reason)
        if title:
            library.keep(dossier.seat, library.entry_for(dossier, title), file)


def use(dossier: Dossier, number: int, *, shown: str, seen: str, reason: str = "") -> None:
    """Attach a library mission, and take its forces. `shown` is its `library.version_of`."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        mission = library.mission_in(dossier.campaign, number)
        if library.version_of(mission) != shown:
            raise Refused("Nothing was changed: that mission has just been edited. Look again.")
        forces = {side: each.force for side, each in library.fits(dossier, mission).items()}
        _change(dossier, (mission.upload_id, mission.filename), forces, seen, reason)


def adjust_forces(
    dossier: Dossier, forces: TacticalForces | None, *, seen: str, reason: str
) -> None:
    """None goes back to those of rule T1."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        _change(dossier, None, forces or standard_forces(dossier), seen, reason)


def _change(
    dossier: Dossier, file: tuple[str, str] | None, forces: TacticalForces, seen: str, reason: str
) -> None:
    """`file` is a stored upload's digest and name. However much changes, it is one edition."""
    row, seat, old = dossier.row, dossier.seat, dossier.row.attachment
    if file and old and old.upload_id == file[0]:
        file = None
    new_forces = forces != dossier.forces
    if not (file or new_forces):
        return
    require_open(dossier)
    if seen != state_of(dossier):
        raise Refused(CHANGED_MEANWHILE)
    played = dossier.reports or (dossier.time and dossier.time <= clock.now())
    if old and played and not seat.may_umpire():
        raise Refused("Nothing was changed: once it is played, only a webmaster may replace it.")
    if not reason and (old or not file):
        raise Refused("Nothing was changed: give a reason, which both sides will see.")

    news = "the tactical forces were changed."
    if new_forces:
        editions.set_forces(dossier, None if forces == standard_forces(dossier) else forces)
    if file:
        digest, name = file
        row.attachment = row.attachments.create(
            upload_id=digest, filename=name, reason=reason, attached_by=seat.actor
        )
        row.save(update_fields=["attachment"])
        news = "the mission was replaced" if old else "the mission is ready"
        news += ", with new tactical forces." if new_forces else "."
    if reason:
        news += f" Reason: {reason}" + "." * (reason[-1] not in ".!?")

    if old or new_forces:
        editions.new_edition(dossier, news)
    else:
        seat.log(f"{dossier}: {news}")
        seat.tell(dossier.everyone(), f"{dossier}: {news}", dossier.url_of("combat:mission"))
    if new_forces and row.builder and row.builder not in dossier.everyone():
        seat.tell([row.builder], f"{dossier}: {news}", dossier.url_of("combat:briefing"))
