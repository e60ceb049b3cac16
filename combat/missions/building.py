"""A battle's mission: who builds it, its file (T3), and the forces in it (T1)."""

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Decision
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import Refused
from combat.battles.acting import BattleAct, locked, require_open
from combat.dossiers import Dossier
from combat.missions import library
from combat.missions.mission_changes import change
from combat.permissions import may_build
from combat.uploads import Sent
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.combat.tactical import TacticalForces
from wargame.rulebook.sides import Side

WHO_BUILDS = "Only a webmaster, or whoever is assigned to build it, may attach this mission."


class AssignBuilder(BattleAct):
    name = "assign-builder"
    builder: int | None
    was: str | None = None
    """Who was assigned when it was asked for, in words."""

    def check(self, seat: Seat) -> None:
        dossier, builder = self._named(seat)
        require_open(dossier)
        if builder and all(post.user != builder for post in seat.roster):
            raise Refused(f"{builder} is not in this campaign.")
        if builder == dossier.builder:
            raise Refused("That assignment has already been made.")
        if dossier.builder and self.was not in (None, str(dossier.builder)):
            raise Refused(f"{dossier.builder} was assigned since this was asked. Ask again.")

    def wording(self, seat: Seat) -> str:
        dossier, builder = self._named(seat)
        return f"assign {builder or 'no one'} to build the mission of the {dossier}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        """A comrade could replace the mission for them, which they may not do alone."""
        dossier, builder = self._named(seat)
        return bool(dossier.row.attachment) and builder in seat.people_of(side)

    def carry_out(self, seat: Seat, reason: str) -> None:
        dossier, builder = self._named(seat)
        before, url = dossier.builder, dossier.url_of("combat:mission")
        dossier.row.builder = builder
        dossier.row.save(update_fields=["builder"])
        seat.log(news := f"{dossier}: {builder or 'no one'} is assigned to build the mission.")
        if builder:
            channel = seat.allegiance(builder)
            seat.tell([], news, url, Topic.BATTLES, discord=[channel], mention=[builder])
        for user, news in ((builder, "are asked"), (before, "no longer need")):
            if user:
                text = f"{dossier}: you {news} to build the mission."
                # A builder may also be assigned to replace a mission, which the premise would drop.
                premise = (
                    "" if dossier.row.attachment else Premise.MISSION.of(dossier.row.pk, user.pk)
                )
                seat.tell([user], text, url, Topic.BATTLES, premise=premise)

    def _named(self, seat: Seat) -> tuple[Dossier, User | None]:
        dossier = self.dossier(seat)
        return dossier, User.objects.get(pk=self.builder) if self.builder else None


def assign_builder(dossier: Dossier, builder: User | None) -> Decision | None:
    """None if they are its builder already."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        if dossier.builder == builder:
            return None
        place, user = dossier.row.place, builder.pk if builder else None
        was = str(dossier.builder or "")
        act = AssignBuilder(stage_id=dossier.stage.pk, place=place, builder=user, was=was)
        return acts.perform(dossier.seat, act)


def attach(
    dossier: Dossier,
    file: Sent,
    *,
    seen: str,
    reason: str = "",
    title: str = "",
    reports: str | None = None,
) -> Decision | None:
    """With a title, the file goes into the library too. The same file again changes nothing."""
    with locked(dossier) as dossier:
        require(may_build(dossier), WHO_BUILDS)
        stored = file.store().pk, file.name
        decision = change(dossier, stored, dossier.forces, seen, reason, reports)
        if title:
            library.keep(dossier.seat, library.entry_for(dossier, title), file)
        return decision


def use(
    dossier: Dossier,
    number: int,
    *,
    shown: str,
    seen: str,
    reason: str = "",
    reports: str | None = None,
) -> Decision | None:
    """Attach a library mission, and take its forces. `shown` is its `library.version_of`."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        mission = library.mission_in(dossier.campaign, number)
        if library.version_of(mission) != shown:
            raise Refused("Nothing was changed: that mission has just been edited. Look again.")
        forces = {side: each.force for side, each in library.fits(dossier, mission).items()}
        return change(dossier, (mission.upload_id, mission.filename), forces, seen, reason, reports)


def adjust_forces(
    dossier: Dossier,
    forces: TacticalForces | None,
    *,
    seen: str,
    reason: str,
    reports: str | None = None,
) -> Decision | None:
    """None goes back to those of rule T1."""
    with locked(dossier) as dossier:
        require_webmaster(dossier.seat)
        return change(dossier, None, forces or dossier.standard_forces, seen, reason, reports)
