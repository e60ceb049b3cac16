from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="What it is for, such as “Discord bot”.")
    read_only = forms.BooleanField(
        label="Read-only",
        required=False,
        help_text="It cannot give orders or file reports, but it still sees your side’s plans.",
    )
    newest_shown = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=0, max_value=2**62
    )
