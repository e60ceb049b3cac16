from django import forms
from django.contrib.auth.forms import UserCreationForm

from accounts.models import User
from accounts.zones import zone_choices


def _zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [("", "Each campaign's own zone"), *zone_choices()],
        required=False,
        help_text="Every deadline is shown in this zone.",
        widget=forms.Select(attrs={"data-guess-zone": True}),
    )


class SignUpForm(UserCreationForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["username", "name", "time_zone"]
        help_texts = {"username": "For signing in: letters, digits and @ . + - _ only."}


class ProfileForm(forms.ModelForm[User]):
    time_zone = _zone_field()

    class Meta:
        model = User
        fields = ["name", "time_zone"]
