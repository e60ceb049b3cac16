"""Who has submitted for a stage, and who has not."""

from dataclasses import dataclass

from campaign.models import Formation, Post, Stage
from campaign.seats import Seat
from campaign.situations import known, whole_truth
from orders import sheets


@dataclass(frozen=True)
class Standing:
    """`computer` says that the computer gave its orders, or is to give them.

    `owes` is the truth, for the clock. Pages show `due`, which tells nothing of hidden units.
    """

    formation: Formation
    commander: Post | None
    submitted: bool
    owes: bool
    due: bool
    computer: bool


def standings(seat: Seat, stage: Stage) -> list[Standing]:
    """Every formation, the reader's own side first."""
    truth = whole_truth(seat.campaign, stage)[0].position
    position, submitted = known(seat, stage).position, sheets.who_has_submitted(stage)
    formations = sorted(seat.campaign.formations.all(), key=lambda f: (f.side != seat.side, f.side))
    given = stage.computer_sheets.values_list("formation", flat=True)

    def is_the_computers(formation: Formation) -> bool:
        if stage.closed_at:
            return formation.pk in given
        return not (seat.in_command(formation) or formation.key in submitted)

    return [
        Standing(
            formation,
            seat.in_command(formation),
            formation.key in submitted,
            sheets.owes_orders(truth, formation),
            sheets.owes_orders(position, formation),
            is_the_computers(formation),
        )
        for formation in formations
    ]
