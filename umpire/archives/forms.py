from typing import Any

from django import forms

from accounts.forms import own_password_field, require_own_password
from accounts.models import User
from combat.uploads import MEGABYTE
from umpire.archives.zip_file import LARGEST_ARCHIVE


class ArchiveForm(forms.Form):
    file = forms.FileField(
        label="The archive",
        help_text=f"From a campaign’s Archive page. Up to {LARGEST_ARCHIVE // MEGABYTE} MB.",
        widget=forms.FileInput({"accept": ".zip"}),
        error_messages={"required": "Choose the archive."},
    )


class ImportForm(forms.Form):
    ticket = forms.CharField(widget=forms.HiddenInput)
    title = forms.CharField(label="Its title on this site", max_length=100)


class BackupForm(forms.Form):
    """A browser left signed in must not be enough to carry off the whole site."""

    password = own_password_field()

    def __init__(self, owner: User, data: Any) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_password(self) -> None:
        if not self.owner.has_usable_password():
            raise forms.ValidationError("You have no password. Choose one on your profile first.")
        require_own_password(self.owner, self.cleaned_data["password"])
