from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import User
from campaign.approvals.forms import reason_field
from campaign.permissions import Seat
from personnel.medals.decorations import Decoration
from personnel.medals.recommending import medals_to_award
from personnel.models import LONGEST_CITATION
from wargame.formats.plain_text import one_line
from wargame.rulebook.sides import Side


class CitationField(forms.CharField):
    """It goes into the log's and the notices' sentences, so it is one paragraph."""

    def __init__(self) -> None:
        super().__init__(
            max_length=LONGEST_CITATION,
            widget=forms.Textarea({"rows": 4}),
            help_text="What they did, in a sentence or two. Both sides will read it, so keep "
            "your plans out of it.",
            error_messages={"required": "Say what they did."},
        )

    def to_python(self, value: Any) -> str:
        return " ".join(one_line(super().to_python(value) or "").split())


class CitationForm(forms.Form):
    """For recommending one of `people`, or for awarding them a medal."""

    person = forms.TypedChoiceField(
        label="Who", coerce=int, error_messages={"invalid_choice": "Choose one of those listed."}
    )
    medal = forms.ChoiceField(error_messages={"required": "Choose a medal."})
    citation = CitationField()

    def __init__(self, seat: Seat, people: Sequence[User], data: Any, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        campaign, medals = seat.campaign, medals_to_award(seat)
        allegiance = {post.user_id: post.side for post in seat.every_post if post.side}
        by_side = {
            side: [(user.pk, str(user)) for user in people if allegiance[user.pk] == side]
            for side in Side
        }
        sides = [side for side in Side if by_side[side]]
        groups = [(campaign.scenario.side_names[side], by_side[side]) for side in sides]
        self._offer("person", [("", "Choose someone"), *groups])
        self._offer("medal", [(medal.id, medal.name) for medal in medals])
        self.medals = [(m, [Decoration(campaign, m, side) for side in sides]) for m in medals]
        """Each as it looks on every side that `people` are of."""

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class ReasonForm(forms.Form):
    reason = reason_field()
