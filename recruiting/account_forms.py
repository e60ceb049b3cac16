from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.form_safety.confirmation import ConfirmingForm
from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from accounts.forms import own_password_field, require_own_password
from accounts.mail_addresses import MailAddressField
from accounts.models import User
from campaign.approvals.forms import reason_field


class AddressForm(forms.Form):
    """An address can reset the password, so a borrowed browser must not be enough to set one."""

    address = MailAddressField(label="Mail address", max_length=254)
    password = own_password_field()

    def __init__(self, user: User, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"address": "" if user.mail_address else user.email})
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        require_own_password(self.user, self.cleaned_data["password"])


class ForgottenForm(forms.Form):
    who = forms.CharField(label="Username or mail address", max_length=254)


class StartingForm(ConflictCheckedForm, forms.Form):
    starts_campaigns = forms.NullBooleanField(
        label="May start campaigns",
        required=False,
        widget=forms.Select(choices=[(None, "While a webmaster"), (True, "Yes"), (False, "No")]),
    )


class DeactivationForm(ConfirmingForm):
    reason = reason_field()
