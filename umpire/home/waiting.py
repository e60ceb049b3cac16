"""Load a user's pending work across their campaigns, with one query for each kind."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Campaign, Decision, StageKind
from campaign.permissions import Seat
from orders.plans.submissions import SheetState, own_sheets
from recruiting import applications
from recruiting.models import Application


@dataclass(frozen=True)
class InTray:
    """The `seats` are all the user's. Nothing is read until it is asked for."""

    user: User
    seats: list[Seat]

    @cached_property
    def sheets(self) -> dict[int, SheetState]:
        """For each formation of the user's that has a sheet, by id."""
        ordering = [seat for seat in self.seats if seat.campaign.current.kind == StageKind.ORDERS]
        return own_sheets(ordering)

    def requests_in(self, campaign: Campaign) -> list[Decision]:
        return [each for each in self._requests if each.stage.campaign_id == campaign.pk]

    def applications_to(self, campaign: Campaign) -> list[Application]:
        return [each for each in self._applications if each.campaign_id == campaign.pk]

    @property
    def own_applications(self) -> list[Application]:
        return [each for each in self._applications if each.user_id == self.user.pk]

    @cached_property
    def _requests(self) -> list[Decision]:
        return acts.waiting(*(seat.campaign for seat in self.seats))

    @cached_property
    def _applications(self) -> list[Application]:
        return applications.pending_of(self.user, or_to=self._umpired)

    @property
    def _umpired(self) -> list[Campaign]:
        return [seat.campaign for seat in self.seats if seat.may_umpire()]
