"""The choices about running a campaign that a webmaster may change at any time."""

from campaign import acts
from campaign.refusal import Refused
from campaign.seats import Seat
from wargame.rulebook.forces import Side
from wargame.rulebook.narration import joined

OFF_AND_ON = {
    "resolves_early": ("every stage run to its deadline", "a stage end once everyone is done"),
    "computer_covers": (
        "a formation hold if its orders are missed",
        "the computer give the orders that a commander missed",
    ),
    "public": ("only members watch", "anyone watch"),
}


class ChangeOptions(acts.Act):
    name = "options"
    outlives_its_stage = True
    resolves_early: bool
    computer_covers: bool
    public: bool

    def check(self, seat: Seat) -> None:
        if not self._changes(seat):
            raise Refused("The options are already like that.")

    def wording(self, seat: Seat) -> str:
        return "let " + joined([OFF_AND_ON[name][on] for name, on in self._changes(seat).items()])

    def could_favor(self, seat: Seat, side: Side) -> bool:
        """Anyone can see who has yet to submit, and so whom the computer's cover would help."""
        return bool(seat.campaign.current.deadline) and "computer_covers" in self._changes(seat)

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, news = seat.campaign, f"{seat.actor} chose to {self.wording(seat)}."
        for name, on in self:
            setattr(campaign, name, on)
        campaign.stirred = self.resolves_early
        campaign.save(update_fields=[*OFF_AND_ON, "stirred"])
        acts.proclaim(seat, news, reason)

    def _changes(self, seat: Seat) -> dict[str, bool]:
        return {name: on for name, on in self if getattr(seat.campaign, name) != on}
