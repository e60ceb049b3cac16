"""The defender's set-up file, from which a battle's mission is finished (SU3, SU4)."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import cached_property

from accounts.models import User
from campaign import clock, times
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles.acting import locked, require_open
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier
from combat.models import SetUpFile
from combat.permissions import may_build, may_lead, takes_part
from combat.uploads import Sent
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.combat.postures import defender_in
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side

WHO_SENDS = "Only the defender’s commander, or the player named to lead it, sends a set-up file."
WHO_READS = (
    "A set-up file is for the defenders and for whoever builds the mission, and never for anyone "
    "who has held a post on the attacking side."
)


@dataclass(frozen=True)
class SetUpStatus:
    """How an assault's set-up stands."""

    dossier: Dossier
    defender: Side
    due: datetime

    @property
    def sent(self) -> bool:
        return self.dossier.set_up_sent

    @cached_property
    def file(self) -> SetUpFile | None:
        """The latest, which is secret from the attacker."""
        return self.dossier.row.set_up_files.select_related("sent_by").last() if self.sent else None

    @property
    def open(self) -> bool:
        """A late file is still of use until there is a mission."""
        return not (self.dossier.row.attachment or self.dossier.reports)

    @property
    def awaited(self) -> bool:
        return self.open and not self.sent and clock.now() < self.due

    def may_send(self) -> bool:
        return self.dossier.seat.side is self.defender and may_lead(self.dossier)

    def may_read(self) -> bool:
        dossier = self.dossier
        defends = dossier.seat.side is self.defender and takes_part(dossier)
        return (defends or may_build(dossier)) and self.is_trusted(dossier.seat.actor)

    def is_trusted(self, user: User) -> bool:
        return self.dossier.seat.allegiance(user) is not self.defender.enemy

    def builders(self) -> list[User]:
        """Who can finish the mission from the file."""
        people = filter(None, [self.dossier.builder, *self.dossier.seat.webmasters()])
        return list(filter(self.is_trusted, dict.fromkeys(people)))

    def ask_for_it(self) -> None:
        dossier = self.dossier
        if self.awaited:
            dossier.seat.tell(
                dossier.teams[self.defender].commanders,
                lambda: f"{dossier}: send your set-up file by {times.moment(self.due)}.",
                dossier.url_of("combat:mission"),
                Topic.BATTLES,
                discord=[self.defender],
                until=self.due,
                premise=Premise.SET_UP.of(dossier.row.pk),
            )

    def next_step(self) -> str:
        """While there is no mission."""
        if self.awaited:
            return f"The defender’s set-up file is due by {times.moment(self.due)}"
        if not self.sent:
            return "No set-up file came in time, so the builder places the defender too"
        if self.builders():
            return "The defender’s set-up file is in, and the mission is to be finished from it"
        return "The set-up file is in, but needs a builder who does not play for the attacker"


def handover_of(dossier: Dossier) -> SetUpStatus | None:
    """None unless the option is on and a side defends."""
    option = dossier.rules.option(SetUp)
    if not (option and (defender := defender_in(dossier.battle))):
        return None
    periods, start = dossier.stage.periods, dossier.week.picks_from
    due = start + (periods.cutoffs(dossier.deadline).mission - start) * option.file_percent / 100
    if dossier.time:
        due = min(due, dossier.time - 2 * periods.slot_hours * HOUR)
    if (exchange := dossier.exchange) and (called := dossier.row.called_at):
        # TF3: the moves need the time more.
        due = min(due, exchange.clock.after(called, exchange.option.move_hours))
    return SetUpStatus(dossier, defender, due.replace(second=0, microsecond=0))


def require_sender(dossier: Dossier) -> SetUpStatus:
    handover = handover_of(dossier)
    require(bool(handover and handover.may_send()), WHO_SENDS)
    assert handover
    return handover


def send(dossier: Dossier, file: Sent, *, arrived: datetime, version: str | None = None) -> None:
    """A later file takes the place of an earlier. The same one again changes nothing."""
    with locked(dossier) as dossier:
        seat, handover = dossier.seat, require_sender(dossier)
        if handover.file and handover.file.upload_id == file.digest:
            return
        require_open(dossier, arrived)
        if not handover.open:
            raise Refused("Nothing was changed: the mission is already made. Ask a webmaster.")
        require_unchanged(dossier, Subject.SET_UPS, version)
        dossier.row.set_up_files.create(upload=file.store(), filename=file.name, sent_by=seat.actor)
        news = (
            f"{dossier}: the defender has sent {'a new' if handover.sent else 'its'} set-up file."
        )
        seat.log(news)
        url, builders = dossier.url_of("combat:mission"), handover.builders()
        premise = Premise.MISSION.of(dossier.row.pk, "desk")
        if builders:
            seat.tell(
                builders, f"{news} Finish the mission from it.", url, Topic.DESK, premise=premise
            )
        else:
            wish = "Assign a builder who does not play for the attacker."
            seat.tell(seat.webmasters(), f"{news} {wish}", url, Topic.DESK, premise=premise)


def check_mission(dossier: Dossier, digest: str) -> None:
    """Of a file that is about to become the battle's mission."""
    if not (handover := handover_of(dossier)):
        return
    if handover.awaited:
        raise Refused(
            f"Nothing was changed: the defender has until {times.moment(handover.due)} to send "
            "its set-up file. Attach the mission once that is in, or after then."
        )
    if dossier.row.set_up_files.filter(upload_id=digest).exists():
        raise Refused(
            "Nothing was changed: that is the defender’s set-up file, which the attacker must not "
            "get. Place the attacker in it, and attach the finished mission."
        )
