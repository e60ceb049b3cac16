from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.form_safety.confirmation import ConfirmingForm
from accounts.mail_addresses import MailAddressField
from campaign.models import Campaign, Role
from campaign.roster.forms import PostForm
from notices.mail import sending

ON_A_SIDE = [(role.value, role.label) for role in Role if role != Role.WEBMASTER]


class ApplicationForm(ConfirmingForm, PostForm):
    role = forms.ChoiceField(
        label="Post",
        choices=[choice for choice in ON_A_SIDE if choice[0] != Role.DEPUTY],
        help_text="A CO gives a formation’s orders, and an XO stands in. Players fight battles.",
    )
    note = forms.CharField(
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Your experience, and when you can play. Only webmasters read it.",
    )


class AcceptanceForm(ConfirmingForm, PostForm):
    role = forms.ChoiceField(label="Post", choices=ON_A_SIDE)


class DeclineForm(forms.Form):
    message = forms.CharField(label="A word to them", required=False, max_length=1000)


class InvitationForm(PostForm):
    role = forms.ChoiceField(
        label="Post", choices=[("", "Any: they apply for one"), *ON_A_SIDE], required=False
    )
    address = MailAddressField(
        label="Send it to", required=False, max_length=254, help_text="Empty, to copy it yourself."
    )
    after = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)

    NO_FORMATION = "Any"

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        super().__init__(campaign, data, **kwargs)
        if not sending.is_set_up():
            self.fields["address"].widget = forms.HiddenInput()

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("role") == "" and self.cleaned_data.get("formation"):
            self.add_error("role", "Choose the post, or choose any formation too.")
