"""What every form for a webmaster's act has."""

from django import forms


def reason_field() -> forms.CharField:
    return forms.CharField(
        max_length=1000,
        help_text="Everyone can read it in the log.",
        error_messages={"required": "Give a reason. Everyone can read it in the log."},
    )


class ActForm(forms.Form):
    """It names its stage, so that an old page cannot act on the next one. The reason comes last."""

    stage = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field()

    def visible_fields(self) -> list[forms.BoundField]:
        return sorted(super().visible_fields(), key=lambda field: field.name == "reason")
