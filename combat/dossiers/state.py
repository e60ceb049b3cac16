"""How a battle stands: whether it is played, when, and with what result."""

from datetime import datetime
from enum import StrEnum

from django.utils.functional import cached_property

from campaign import clock
from combat.dossiers.permissions import Permissions
from combat.models import Party
from wargame.rulebook import battle as rulebook
from wargame.rulebook.debriefing import result_of
from wargame.rulebook.forces import Side
from wargame.rulebook.no_shows import Attendance, Effort, attendance
from wargame.rulebook.periods import HOUR
from wargame.rulebook.reports import Settlement, reconcile
from wargame.rulebook.tactical import is_walkover


class Fate(StrEnum):
    """Whether people play a battle. All but the first two leave it to the auto-resolver."""

    LIVE = "live"
    TO_BE_PICKED = "to_be_picked"
    NOT_PICKED = "not_picked"
    COMPUTER = "computer"
    WAIVED = "waived"
    WALKOVER = "walkover"


def outside_the_picks(parties: dict[Side, Party]) -> bool:
    """The computer's battles take no pick, even once a volunteer plays them."""
    return any(party.computer for party in parties.values())


class State(Permissions):
    @property
    def fate(self) -> Fate:
        if is_walkover(self.rules, self.battle):
            return Fate.WALKOVER
        if all(party.waived_at for party in self.parties.values()):
            return Fate.WAIVED
        if self.battle.hex in self.picks.live or outside_the_picks(self.parties):
            return Fate.COMPUTER if self.computers_sides else Fate.LIVE
        waits = self.picks.side and not self.row.out_of_picks
        return Fate.TO_BE_PICKED if waits else Fate.NOT_PICKED

    @property
    def live(self) -> bool:
        return self.fate is Fate.LIVE

    @property
    def time(self) -> datetime | None:
        """When it is played: as agreed, or else in the campaign's standing slot."""
        return (self.row.agreed_at or self._slot()) if self.live else None

    def _slot(self) -> datetime | None:
        """It does not bind in a pause, or too soon after a volunteer came or a time was lost."""
        slot, notice = self.week.slot, self.campaign.scenario.periods.mission_hours * HOUR
        changes = [party.led_since for party in self.parties.values() if party.computer]
        changes.append(self.row.time_canceled_at)
        sudden = slot and any(since and since > slot - notice for since in changes)
        suspended = slot and self.stage.paused_at and self.stage.paused_at < slot
        return None if sudden or suspended else slot

    def offers_to_waive(self, side: Side) -> bool:
        """An offer made before the battle's time lapses then, or the loser could take it up."""
        offered, time = self.parties[side].waived_at, self.time
        return bool(offered and not (time and offered < time <= clock.now()))

    @property
    def attendance(self) -> Attendance:
        """W5, if nothing more happens before the stage closes."""
        return self._attendance(self.stage.closed_at or self.deadline)

    def _attendance(self, closes: datetime) -> Attendance:
        if not self.live:
            return Attendance()
        efforts = {
            side: Effort(
                party.gave_orders,
                None if self.row.agreed_at else party.unanswered_since,
                claims=bool(party.claim),
                contests=bool(party.denial),
                reported=bool(party.report),
                objects=party.says_unplayed,
            )
            for side, party in self.parties.items()
        }
        closes = min(self.deadline, closes)
        return attendance(efforts, self.first_mission_at, closes, self.campaign.scenario.periods)

    @cached_property
    def settlement(self) -> Settlement:
        """What W4 makes of it so far, with losses as in the debriefing."""
        return self._settlement(self.attendance)

    def settlement_if_closed_now(self) -> Settlement:
        """Silence is judged by how long a side has had, so this may differ from `settlement`."""
        return self._settlement(self._attendance(self.stage.closed_at or clock.now()))

    def _settlement(self, attendance: Attendance) -> Settlement:
        reports = [report.result for report in self.reports.values()]
        ruled = self.ruling.result if self.ruling else None
        agreed = self.row.confirmed.result if self.row.confirmed else None
        return reconcile(reports, ruled, attendance, agreed)

    @property
    def result(self) -> rulebook.Result | rulebook.Unplayed:
        """The settlement as the rulebook takes it."""
        settled = self.settlement.result
        if isinstance(settled, rulebook.Unplayed):
            return settled
        return result_of(self.rules, self.forces, settled)
