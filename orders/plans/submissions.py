"""Who has submitted for a stage, and who has not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from campaign.models import Formation, Post, Stage
from campaign.permissions import Seat
from campaign.storage.situations import known, whole_truth
from orders.models import OrderSheet
from orders.sheets import at_deadline, drafting


class SheetState(Enum):
    DRAFT = auto()
    AT_DEADLINE = auto()
    SUBMITTED = auto()


@dataclass(frozen=True)
class SheetStatus:
    """`computer` says that the computer gave its orders, or is to give them.

    `owes` is the truth, for the clock. Pages show `due`, which tells nothing of hidden units.
    """

    formation: Formation
    commander: Post | None
    submitted: bool
    owes: bool
    due: bool
    computer: bool


def standings(seat: Seat, stage: Stage) -> list[SheetStatus]:
    """Every formation, the reader's own side first."""
    truth = whole_truth(seat.campaign, stage)[0].position
    position, submitted = known(seat, stage).position, drafting.who_has_submitted(stage)
    formations = list(seat.campaign.formations.all())
    formations.sort(key=lambda formation: (formation.side != seat.side, formation.side))
    given = stage.computer_sheets.values_list("formation", flat=True) if stage.closed_at else ()
    rules = seat.campaign.scenario.rules
    owing, due = (drafting.formations_that_owe(rules, each) for each in (truth, position))

    def is_the_computers(formation: Formation) -> bool:
        if stage.closed_at:
            return formation.pk in given
        return not (seat.in_command(formation) or formation.key in submitted)

    return [
        SheetStatus(
            formation,
            seat.in_command(formation),
            formation.key in submitted,
            formation.key in owing,
            formation.key in due,
            is_the_computers(formation),
        )
        for formation in formations
    ]


def own_sheets(seats: Sequence[Seat]) -> dict[int, SheetState]:
    """By id, for those of a user's formations that have a sheet in the current stage."""
    stages = [seat.campaign.current.pk for seat in seats]
    own = {formation.pk: (seat, formation) for seat in seats for formation in seat.formations}

    def state(id: int, submitted: object, chooser: int | None) -> SheetState:
        if submitted:
            return SheetState.SUBMITTED
        seat, formation = own[id]
        chosen = at_deadline.submitter(seat, seat.campaign.current, formation, chooser)
        return SheetState.AT_DEADLINE if chosen else SheetState.DRAFT

    rows = OrderSheet.objects.filter(stage__in=stages, formation__in=own)
    return {
        row[0]: state(*row)
        for row in rows.values_list("formation", "submitted_at", "at_deadline_by")
    }
