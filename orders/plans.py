"""All that one side has planned for a turn: its people's sheets, and the computer's."""

from campaign.models import Stage
from campaign.seats import Seat
from orders.computer import computer_orders
from orders.sheets import sheets_of_side
from wargame.rulebook.orders import Orders, combined


class SidePlans:
    def __init__(self, seat: Seat, stage: Stage) -> None:
        self.stage = stage
        self.sheets = sheets_of_side(seat, stage)
        self.by_computer = computer_orders(seat, stage)
        self._drafts = {key: sheet.orders for key, sheet in self.sheets.items()}

    def firm(self, but_for: str = "") -> Orders:
        """What will be carried out as things stand, leaving out one formation if it is named."""
        submitted = {k: each for k, each in self._drafts.items() if self.sheets[k].submitted_at}
        every = submitted | self.by_computer
        return combined(orders for key, orders in every.items() if key != but_for)

    def with_drafts(self) -> Orders:
        return combined((self._drafts | self.by_computer).values())

    def to_show(self) -> Orders:
        """Once the stage is resolved a draft is no plan, only something never submitted."""
        return self.firm() if self.stage.closed_at else self.with_drafts()
