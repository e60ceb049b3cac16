"""Ending a campaign before its time, or making it longer."""

from campaign import clock, times
from campaign.approvals import acts
from campaign.history.outcome import outcome_at
from campaign.models import Ending, StageKind
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage import scenario_copies
from personnel.medals.announcing import tell_of_medals_earned
from umpire.clock import stages
from wargame.rulebook.sides import Side

MOST_TURNS = 500


class End(acts.Act):
    name = "end"
    outlives_its_stage = True
    winner: Side | None

    def check(self, seat: Seat) -> None:
        _require_unfinished(seat)

    def wording(self, seat: Seat) -> str:
        names = seat.campaign.scenario.side_names
        won = f"{names[self.winner]} as the winner" if self.winner else "no winner"
        return f"end the campaign, with {won}"

    def carry_out(self, seat: Seat, reason: str) -> None:
        _end(seat, Ending.CALLED, self.winner, reason)


class Concede(acts.Act):
    name = "concede"
    outlives_its_stage = True
    side: Side

    def check(self, seat: Seat) -> None:
        _require_unfinished(seat)
        if seat.campaign.current.kind == StageKind.RECRUITING:
            raise Refused("The campaign has not begun, so there is nothing to concede.")

    def wording(self, seat: Seat) -> str:
        return f"take the concession of {seat.campaign.scenario.side_names[self.side]}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        """The end lifts any fog, and a rollback cannot make anyone forget."""
        return side is not self.side or seat.campaign.keeps_secrets

    def carry_out(self, seat: Seat, reason: str) -> None:
        _end(seat, Ending.CONCEDED, self.side.enemy, reason)


class Lengthen(acts.Act):
    """A campaign that was played to its last turn goes on again."""

    name = "lengthen"
    outlives_its_stage = True
    last_turn: int

    def check(self, seat: Seat) -> None:
        if seat.campaign.current.ending:
            raise Refused("The campaign was ended early. To go on with it, roll it back.")
        if (outcome := outcome_at(seat, seat.campaign.current)) and outcome.outright:
            raise Refused("The campaign was won outright. To go on with it, roll it back.")
        last = seat.campaign.scenario.victory.last_turn
        # One that the dice ended early can play out the turns that it had left.
        has_turns_left = bool(outcome) and seat.campaign.current.turn <= last
        if self.last_turn < last + (not has_turns_left):
            raise Refused(f"The campaign already runs to turn {last}. Choose a later turn.")

    def wording(self, seat: Seat) -> str:
        return f"lengthen the campaign to {self.last_turn} turns"

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign = seat.campaign
        document = scenario_copies.document_of(campaign)
        victory = document["victory"] | {"last_turn": self.last_turn}
        scenario_copies.amend(campaign, document | {"victory": victory})
        news, due = f"{seat.actor} lengthened the campaign to {self.last_turn} turns.", None
        if campaign.current.kind == StageKind.OVER:
            due = stages.reopen_after_the_end(campaign, clock.now()).deadline
        acts.proclaim(
            seat, lambda: f"{news} Orders are due by {times.moment(due)}." if due else news, reason
        )


def _require_unfinished(seat: Seat) -> None:
    if seat.campaign.current.kind == StageKind.OVER:
        raise Refused("The campaign is already over.")


def _end(seat: Seat, ending: Ending, winner: Side | None, reason: str) -> None:
    outcome = outcome_at(seat, stages.open_ending(seat.campaign, ending, winner, clock.now()))
    assert outcome
    tell_of_medals_earned(seat)
    acts.proclaim(seat, outcome.words, reason, seat.campaign.get_absolute_url())
