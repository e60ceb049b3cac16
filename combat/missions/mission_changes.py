"""Changing a battle's mission file or its forces, which a webmaster who plays may not do alone."""

from campaign.approvals import acts
from campaign.models import Decision
from campaign.permissions import Seat
from campaign.refusal import Refused
from combat.battles import editions
from combat.battles.acting import BattleAct, require_open
from combat.battles.versions import Subject, has_changed
from combat.dossiers import Dossier
from combat.exchanges.telling import call_for_the_next_step
from combat.missions import set_ups
from notices.topics import Topic
from wargame.rulebook.combat.tactical import TacticalForce, TacticalForces
from wargame.rulebook.narration.sentences import joined, listed
from wargame.rulebook.sides import Side

CHANGED_MEANWHILE = (
    "Nothing was changed: the mission or its forces changed after you opened this form. "
    "Look at them as they are now, and send it again if you still mean to."
)
REPORTED_MEANWHILE = (
    "Nothing was changed: a report was filed after you opened this form, and this would set it "
    "aside. Read it on the Summary tab, and send this again if you still mean to."
)


def state_of(dossier: Dossier) -> str:
    """What a form remembers, so that no one replaces what they have not seen."""
    return f"{dossier.row.edition}-{dossier.row.attachment_id or 0}"


def sets_reports_aside(dossier: Dossier, digest: str | None, forces: TacticalForces | None) -> bool:
    """Reports outlast only a first file that leaves the forces as they are."""
    old = dossier.row.attachment
    replaced = old and digest and digest != old.upload_id
    return bool(dossier.reports and (replaced or (forces and forces != dossier.forces)))


class ChangeMission(BattleAct):
    """`file` is a stored upload's digest and name. However much changes, it is one edition."""

    name = "mission"
    seen: str
    file: tuple[str, str] | None
    forces: dict[Side, TacticalForce] | None

    def check(self, seat: Seat) -> None:
        dossier = self.dossier(seat)
        require_open(dossier)
        if self.seen != state_of(dossier):
            raise Refused(CHANGED_MEANWHILE)
        if self.file:
            set_ups.check_mission(dossier, self.file[0])
        played = dossier.reports or dossier.under_way
        if dossier.row.attachment and played and not seat.may_umpire():
            raise Refused(
                "Nothing was changed: once it is played, only a webmaster may replace it."
            )

    def wording(self, seat: Seat) -> str:
        dossier, scenario = self.dossier(seat), seat.campaign.scenario
        wishes = [f"attach {self.file[1]}"] if self.file else []
        wishes += [
            f"give {scenario.side_names[side]} {listed(scenario, force.fielded)} at 1:{force.scale}"
            for side, force in (self.forces or {}).items()
        ]
        set_aside = ", which sets its reports aside" if self.sets_aside(dossier) else ""
        if dossier.exchange and dossier.under_way and (self.forces or dossier.row.attachment):
            set_aside += ", and start its exchange of turn files again"
        return f"{joined(wishes)} in the {dossier}{set_aside}"

    def sets_aside(self, dossier: Dossier) -> bool:
        return sets_reports_aside(dossier, self.file[0] if self.file else None, self.forces)

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return bool(self.forces or self.dossier(seat).row.attachment)

    def carry_out(self, seat: Seat, reason: str) -> None:
        dossier, forces = self.dossier(seat), self.forces
        row, old = dossier.row, dossier.row.attachment
        news = "the tactical forces were changed."
        if forces:
            editions.set_forces(dossier, None if forces == dossier.standard_forces else forces)
        if self.file:
            digest, name = self.file
            row.attachment = row.attachments.create(
                upload_id=digest, filename=name, reason=reason, attached_by=seat.actor
            )
            row.save(update_fields=["attachment"])
            news = "the mission was replaced" if old else "the mission is ready"
            news += ", with new tactical forces." if forces else "."
        if reason:
            news += f" Reason: {reason}" + "." * (reason[-1] not in ".!?")

        if old or forces:
            editions.new_edition(dossier, news)
        else:
            seat.log(f"{dossier}: {news}")
            url = dossier.url_of("combat:mission")
            seat.tell(dossier.everyone(), f"{dossier}: {news}", url, Topic.BATTLES, discord=Side)
            if not dossier.under_way:
                call_for_the_next_step(dossier)
        if forces:
            editions.tell_the_builder(dossier, news)


def change(
    dossier: Dossier,
    file: tuple[str, str] | None,
    forces: TacticalForces,
    seen: str,
    reason: str,
    reports: str | None,
) -> Decision | None:
    """The caller holds the lock, and has checked who asks. Only a webmaster's is a decision.

    `reports` is their version on the form's page, so that none is set aside unseen.
    """
    seat, old = dossier.seat, dossier.row.attachment
    act = ChangeMission(
        stage_id=dossier.stage.pk,
        place=dossier.row.place,
        seen=seen,
        file=None if file and old and old.upload_id == file[0] else file,
        forces=dict(forces) if forces != dossier.forces else None,
    )
    if not (act.file or act.forces):
        return None
    act.check(seat)
    if act.sets_aside(dossier) and has_changed(dossier, Subject.REPORTS, reports):
        raise Refused(REPORTED_MEANWHILE)
    if not reason and (old or not act.file or act.sets_aside(dossier)):
        raise Refused("Nothing was changed: give a reason, which both sides will see.")
    if seat.may_umpire():
        return acts.perform(seat, act, reason)
    act.carry_out(seat, reason)
    return None
