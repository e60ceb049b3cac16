"""How a battle stands: whether it is played, when, and with what result."""

from datetime import datetime
from enum import StrEnum

from combat.dossiers.teams import Team
from combat.models import Battle, Party
from wargame.rulebook.combat.reports import Settlement, reconcile
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.schedule.no_shows import Attendance, Effort
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.schedule.picks import Picks
from wargame.rulebook.sides import Side
from wargame.rulebook.state import battle as rulebook

Parties = dict[Side, Party]


class Fate(StrEnum):
    """Whether people play a battle. All but the first two leave it to the auto-resolver."""

    LIVE = "live"
    TO_BE_PICKED = "to_be_picked"
    NOT_PICKED = "not_picked"
    COMPUTER = "computer"
    WAIVED = "waived"
    WALKOVER = "walkover"


def outside_the_picks(parties: Parties) -> bool:
    """The computer's battles take no pick, even once a volunteer plays them."""
    return any(party.computer for party in parties.values())


def fate_of(
    rules: Rules, battle: rulebook.Battle, row: Battle, teams: dict[Side, Team], picks: Picks
) -> Fate:
    parties = {side: team.party for side, team in teams.items()}
    if is_walkover(rules, battle):
        return Fate.WALKOVER
    if all(party.waived_at for party in parties.values()):
        return Fate.WAIVED
    if battle.hex in picks.live or outside_the_picks(parties):
        return Fate.COMPUTER if any(t.left_to_computer for t in teams.values()) else Fate.LIVE
    return Fate.TO_BE_PICKED if picks.side and not row.out_of_picks else Fate.NOT_PICKED


def binding_slot(row: Battle, parties: Parties) -> datetime | None:
    """The slot does not bind in a pause, or too soon after a volunteer came or a time was lost."""
    if not (slot := row.stage.week.slot):
        return None
    changes = [row.time_canceled_at, *(p.led_since for p in parties.values() if p.computer)]
    notice = row.stage.periods.mission_hours * HOUR
    sudden = any(since and since > slot - notice for since in changes)
    suspended = row.stage.paused_at and row.stage.paused_at < slot
    return None if sudden or suspended else slot


def efforts_of(row: Battle, parties: Parties) -> dict[Side, Effort]:
    return {
        side: Effort(
            party.gave_orders,
            None if row.agreed_at else party.unanswered_since,
            claims=bool(party.claim),
            contests=bool(party.denial),
            reported=bool(party.report),
            objects=party.says_unplayed,
        )
        for side, party in parties.items()
    }


def settlement_of(row: Battle, parties: Parties, attendance: Attendance) -> Settlement:
    reports = [party.report.result for party in parties.values() if party.report]
    ruled = row.ruling.result if row.ruling else None
    agreed = row.confirmed.result if row.confirmed else None
    settled = reconcile(reports, ruled, attendance, agreed)
    if attendance.no_show and ruled is None and isinstance(settled.result, rulebook.Unplayed):
        # TF5: a side that sat on its move does not clear itself by starting a dispute.
        return settled._replace(result=rulebook.Unplayed(attendance.no_show))
    return settled
