"""The choice between the original and the recommended rules."""

from django import forms

from wargame.formats.scenario.presets import Preset


def preset_field() -> forms.Field:
    return forms.TypedChoiceField(
        label="Rules",
        choices=[(preset.value, preset.title()) for preset in Preset],
        coerce=Preset,
        required=False,
        empty_value=Preset.ORIGINAL,
        initial=Preset.ORIGINAL.value,
        widget=forms.RadioSelect,
    )
