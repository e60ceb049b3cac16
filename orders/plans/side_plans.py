"""All that one side has planned for a turn: its people's sheets, and the computer's."""

from django.utils.functional import cached_property

from accounts.models import User
from campaign.models import Formation, Stage
from campaign.permissions import Seat
from orders.computer.sheets import computer_orders
from orders.sheets.at_deadline import submitter_of
from orders.sheets.drafting import sheets_of_side, takes_drafts
from wargame.cartography.overlays.operations import Routes
from wargame.rulebook.forces.orders import HOLD, Orders, combined
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.planning.standing_orders import Standing
from wargame.rulebook.sides import Side


class SidePlans:
    def __init__(self, seat: Seat, stage: Stage) -> None:
        self.seat, self.stage = seat, stage
        self.sheets = sheets_of_side(seat, stage)
        self.by_computer, self.computer_is_planning = computer_orders(seat, stage)
        self._drafts = {key: sheet.orders for key, sheet in self.sheets.items()}
        self._standing = {key: sheet.progress for key, sheet in self.sheets.items()}
        self.at_deadline: dict[str, User] = {
            key: user
            for key, sheet in self.sheets.items()
            if (user := submitter_of(seat, stage, sheet))
        }
        """By formation key, who is having its draft submitted at the deadline."""
        self.forecasts: dict[frozenset[str], Forecast] = {}
        """For one page's worksheets to share, by the formations whose orders are in each."""

    def standing(self, formation: str) -> Standing:
        """The computer has no standing orders."""
        return {} if formation in self.by_computer else self._standing.get(formation, {})

    def routes(self) -> Routes:
        """Of the marches among the orders `to_show`."""
        shown = self._firm if self.stage.closed_at else self._drafts
        return tuple(
            (
                Side(self.sheets[key].formation.side),
                each.route[len(orders.units.get(id, HOLD).path) :],
            )
            for key, orders in shown.items()
            for id, each in self.standing(key).items()
            if each.route and not each.ending
        )

    def firm(self) -> Orders:
        """What will be carried out as things stand."""
        return combined(self._firm.values())

    def own_drafts(self, but_for: Formation) -> list[Formation]:
        """The reader's other formations with a draft that can still be submitted."""
        if not takes_drafts(self.stage):
            return []
        drafted = self._only_drafted - {but_for.key}
        return [formation for formation in self.seat.formations if formation.key in drafted]

    def alongside(self, formation: Formation) -> dict[str, Orders]:
        """What a sheet is forecast with: the side's firm orders, and the reader's other drafts."""
        drafts = {each.key: self._drafts[each.key] for each in self.own_drafts(formation)}
        return {key: each for key, each in (drafts | self._firm).items() if key != formation.key}

    def with_drafts(self) -> Orders:
        return combined((self._drafts | self.by_computer).values())

    def to_show(self) -> Orders:
        """Once the stage is resolved a draft is no plan, only something never submitted."""
        return self.firm() if self.stage.closed_at else self.with_drafts()

    @cached_property
    def _only_drafted(self) -> set[str]:
        blank = Orders()
        return {key for key, orders in self._drafts.items() if orders != blank} - {*self._firm}

    @cached_property
    def _firm(self) -> dict[str, Orders]:
        counting = (
            k for k, sheet in self.sheets.items() if sheet.submitted_at or k in self.at_deadline
        )
        return {key: self._drafts[key] for key in counting} | self.by_computer
