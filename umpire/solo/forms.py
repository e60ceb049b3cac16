from typing import Any

from django import forms

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.fields.presets import preset_field
from scenarios.library import LibraryItem
from umpire.desk.option_forms import level_field
from umpire.models import SoloSettings
from wargame.rulebook.sides import Side

NOT_ON_OFFER = "Choose one of the scenarios on offer, and a side."


class StartForm(forms.Form):
    """A scenario's card, as it is posted."""

    side = forms.TypedChoiceField(choices=[(side, side) for side in Side], coerce=Side)
    preset = preset_field()
    level = level_field()

    def __init__(self, offers: list[LibraryItem], data: Any) -> None:
        super().__init__(data)
        self.item = next((each for each in offers if each.key == data.get("scenario")), None)
        names = self.item.scenario.formation_names if self.item else {}
        self.fields["scenario"] = forms.ChoiceField(choices=[(o.key, o.key) for o in offers])
        self.fields["computer"] = forms.MultipleChoiceField(choices=names.items(), required=False)


class SoloSettingsForm(ConflictCheckedForm, forms.ModelForm[SoloSettings]):
    most_each = forms.IntegerField(
        label="Games for each person",
        min_value=1,
        max_value=20,
        help_text="A finished game counts until its player deletes it.",
    )
    most_in_all = forms.IntegerField(label="Games on the whole site", min_value=1, max_value=1000)

    class Meta:
        model = SoloSettings
        fields = ("players", "most_each", "most_in_all")
        help_texts = {
            "players": "Anyone can make an account. Games that have begun can always be finished."
        }
