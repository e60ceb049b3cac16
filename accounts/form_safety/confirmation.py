"""Forms that ask first, when a post would do something that its page did not show."""

from collections.abc import Sequence
from hashlib import sha256

from django import forms


class ConfirmingForm(forms.Form):
    """For an act as a whole. `edit_conflicts` is for a form whose fields are saved one by one.

    `seen` starts as a mark of what the page shows, so the form needs `autocomplete="off"`.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=100)

    def is_outdated(self) -> bool:
        """For a valid form whose `initial` is of now."""
        return self.cleaned_data["seen"] not in ("", str(self.initial["seen"]))

    def confirms(self, warnings: Sequence[str]) -> bool:
        """Whether the user has agreed to just these. If not, the form now shows them and asks."""
        key = sha256(ascii(warnings).encode()).hexdigest()[:12]
        if not warnings or self.data.get("confirm") == key:
            return True
        self.add_error(None, " ".join(["Nothing was done yet.", *warnings]))
        box = forms.CheckboxInput({"value": key}, check_test=lambda _: False)
        self.fields["confirm"] = forms.BooleanField(label="Go ahead all the same", widget=box)
        return False
