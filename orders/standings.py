"""Who has submitted for a stage, and who has not."""

from dataclasses import dataclass

from campaign.models import Formation, Post, Stage
from campaign.seats import Seat
from campaign.situations import known
from orders import sheets


@dataclass(frozen=True)
class Standing:
    formation: Formation
    commander: Post | None
    submitted: bool
    owes: bool


def standings(seat: Seat, stage: Stage) -> list[Standing]:
    """Every formation, the reader's own side first."""
    position, submitted = known(seat, stage).position, sheets.who_has_submitted(stage)
    formations = sorted(seat.campaign.formations.all(), key=lambda f: (f.side != seat.side, f.side))
    return [
        Standing(
            formation,
            seat.in_command(formation),
            formation.key in submitted,
            sheets.owes_orders(position, formation),
        )
        for formation in formations
    ]
