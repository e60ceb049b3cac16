from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms

from accounts.form_safety.confirmation import ConfirmingForm
from accounts.models import User
from campaign.approvals.forms import reason_field
from campaign.models import Campaign, Post, Role
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.roster import appointments, staffing
from wargame.rulebook.sides import Side


class PostForm(forms.Form):
    """Names a post. Once it is valid, `post` is that opening, or None if no role was chosen."""

    role = forms.ChoiceField(label="Post", choices=Role.choices)
    formation = forms.ChoiceField(required=False)

    NO_FORMATION: ClassVar[str] = ""
    """The words for choosing none, where that is a choice."""
    post: Post | None = None

    def __init__(
        self,
        campaign: Campaign,
        data: Mapping[str, Any] | None,
        *,
        sides: Sequence[Side] = tuple(Side),
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.campaign = campaign
        self.formations = {formation.key: formation for formation in campaign.formations.all()}
        self.sides = {f"side:{side}": side for side in sides}
        names = campaign.scenario.side_names
        by_side = [
            (
                names[side],
                [(key, f.name) for key, f in self.formations.items() if f.side == side]
                + [(choice, f"{names[side]}, in no formation (players only)")],
            )
            for choice, side in self.sides.items()
        ]
        self.fields["formation"] = forms.ChoiceField(
            choices=[("", self.NO_FORMATION or "Choose one"), *by_side],
            required=not self.NO_FORMATION,
        )

    @staticmethod
    def initial_for(post: Post) -> dict[str, str]:
        formation = post.formation.key if post.formation else f"side:{post.side}"
        return {"role": post.role, "formation": formation}

    def clean(self) -> None:
        role, choice = self.cleaned_data.get("role"), self.cleaned_data.get("formation")
        if role and choice is not None:
            formation, side = self.formations.get(choice), self.sides.get(choice, "")
            try:
                self.post = appointments.opening(self.campaign, Role(role), formation, side)
            except Refused as refusal:
                self.add_error("formation", str(refusal))


class AppointmentForm(ConfirmingForm, PostForm):
    """`seen` is the id of the newest post that the page showed."""

    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)  # type: ignore[assignment]
    username = forms.CharField(
        help_text="They need an account. Invite anyone who has none.",
        widget=forms.TextInput({"list": "usernames", "autocomplete": "off"}),
    )
    reason = forms.CharField(
        required=False, max_length=1000, help_text="Needed if it relieves someone. It is logged."
    )

    field_order = ["username", "role", "formation", "reason"]
    NO_FORMATION = "None (webmasters only)"

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        user = User.objects.reachable().filter(folded=name.casefold()).first()
        if user is None:
            raise forms.ValidationError(f"No one has the username “{name}”. Invite them instead.")
        return user

    def warnings(self, seat: Seat) -> list[str]:
        """Of the posts that it would end, those that the page gave no sign of."""
        assert self.post
        user, seen = self.cleaned_data["username"], self.cleaned_data["seen"]
        found = staffing.step_down_warnings(seat, user, self.post)
        held = appointments.incumbent(seat, self.post)
        if held and held.user != user and seen is not None and held.pk > seen:
            found.append(
                f"{held.user} became {held} after you opened this page, and would be relieved."
            )
        return found


class DismissalForm(forms.Form):
    reason = reason_field()


class SwapForm(forms.Form):
    other = forms.TypedChoiceField(coerce=int)
    reason = reason_field()

    def __init__(self, others: list[Post], data: Mapping[str, Any] | None) -> None:
        super().__init__(data, auto_id="swap-%s")
        choices = [(post.pk, f"{post.user}, {post}") for post in others]
        ended = {"invalid_choice": "That post has ended, or cannot swap. Choose from the list."}
        self.fields["other"] = forms.TypedChoiceField(
            label="With", choices=choices, coerce=int, error_messages=ended
        )
