"""A side's message thread for a turn."""

from campaign.models import Stage
from campaign.permissions import Seat, require
from orders.models import Message
from orders.sheets.drafting import require_not_undone


def messages_for(seat: Seat, stage: Stage) -> list[Message]:
    return list(stage.messages.filter(side=seat.side or "").select_related("author"))


def post_message(seat: Seat, stage: Stage, text: str) -> None:
    """A repeated click posts once."""
    with seat.locked() as seat:
        require(seat.side is not None, "Only a side's own people write in its thread.")
        require_not_undone(stage)
        thread = stage.messages.filter(side=seat.side)
        last = thread.last()
        if not last or (last.author_id, last.text) != (seat.actor.pk, text):
            stage.messages.create(side=seat.side or "", author=seat.actor, text=text)
