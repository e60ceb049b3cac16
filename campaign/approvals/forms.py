"""What every form for a webmaster's act has."""

from copy import copy

from django import forms
from django.http import HttpRequest

from campaign.refusal import Refused

LONGEST_REASON = 1000


def reason_field() -> forms.CharField:
    return forms.CharField(
        max_length=LONGEST_REASON,
        help_text="Everyone can read it in the log.",
        error_messages={"required": "Give a reason. Everyone can read it in the log."},
    )


def reason_in(request: HttpRequest) -> str:
    """For a button that has a box for the reason beside it, and no other field."""
    try:
        return str(reason_field().clean(request.POST.get("reason")))
    except forms.ValidationError as error:
        advice = f"Give a reason, in at most {LONGEST_REASON:,} characters."
        raise Refused(f"Nothing was done. {advice}") from error


class ActForm(forms.Form):
    """It names its stage, so that an old page cannot act on the next one. The reason comes last."""

    stage = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field()

    def bring_up_to_date(self) -> None:
        """After a refusal: keep what was typed, and name the state that the page now shows."""
        data = copy(self.data)
        for field in self.hidden_fields():
            data[field.html_name] = field.initial  # type: ignore[index]
        self.data = data

    def visible_fields(self) -> list[forms.BoundField]:
        return sorted(super().visible_fields(), key=lambda field: field.name == "reason")
