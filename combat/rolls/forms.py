from typing import Any

from django import forms

from combat.dossiers import Dossier
from combat.rolls.correcting import eligible
from combat.rolls.reading import RollEntry

STRANGER = {"invalid_choice": "Choose among those who were on the side in that turn."}


class RollForm(forms.Form):
    """It says who was listed on its page, so that only the boxes that were changed count."""

    fought = forms.TypedMultipleChoiceField(coerce=int, required=False, error_messages=STRANGER)
    listed = forms.TypedMultipleChoiceField(coerce=int, required=False, error_messages=STRANGER)

    def __init__(self, dossier: Dossier, roll: list[RollEntry], data: Any) -> None:
        super().__init__(data)
        people = [(user.pk, str(user)) for user in eligible(dossier, roll)]
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = people

    def changes(self) -> dict[int, bool]:
        fought, listed = set(self.cleaned_data["fought"]), set(self.cleaned_data["listed"])
        return {user: user in fought for user in fought ^ listed}
