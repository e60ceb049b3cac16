from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.models import User
from campaign.models import Campaign, Formation, Role
from wargame.rulebook.forces import Side


class AppointmentForm(forms.Form):
    username = forms.CharField(
        help_text="They need an account first.",
        widget=forms.TextInput({"list": "usernames", "autocomplete": "off"}),
    )
    role = forms.TypedChoiceField(label="Post", choices=Role.choices, coerce=Role)

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.formations = {formation.key: formation for formation in campaign.formations.all()}
        self.sides = {f"side:{side}": side for side in Side}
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
            choices=[("", "None (webmasters only)"), *by_side], required=False
        )

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        user = User.objects.filter(folded=name.casefold(), is_active=True).first()
        if user is None:
            raise forms.ValidationError(f"No one has the username “{name}”. Ask them to sign up.")
        return user

    def placement(self) -> tuple[Formation | None, str]:
        choice = self.cleaned_data["formation"]
        return self.formations.get(choice), self.sides.get(choice, "")
