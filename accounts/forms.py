from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from accounts import limits
from accounts.models import User
from accounts.zones import zone_choices


def _zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [("", "Each campaign's own zone"), *zone_choices()],
        required=False,
        help_text="Every deadline is shown in this zone.",
        widget=forms.Select(attrs={"data-guess-zone": True}),
    )


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Only wrong passwords count, and they count alike whether or not the name is in use."""
        if self.errors or not self.request:
            return self.cleaned_data
        name, client = self.cleaned_data["username"].casefold(), limits.client_of(self.request)
        counts = [
            (limits.PASSWORDS, (name, client)),
            (limits.PASSWORDS_FROM, (client,)),
            (limits.PASSWORDS_FOR, (name,)),
        ]
        if not all(limit.allows(*who) for limit, who in counts):
            raise forms.ValidationError(
                "There have been too many wrong passwords. Wait 15 minutes, or reset yours."
            )
        cleaned = super().clean()
        for limit, who in counts:
            limit.forgive(*who)
        return cleaned


class SignUpForm(UserCreationForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["username", "name", "time_zone"]
        help_texts = {"username": "For signing in: letters, digits and @ . + - _ only."}


class NewcomerForm(forms.ModelForm[User]):
    """For someone who signs in with Discord, and so needs no password."""

    time_zone = _zone_field()

    class Meta(SignUpForm.Meta):
        pass


class ProfileForm(forms.ModelForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["name", "time_zone"]
