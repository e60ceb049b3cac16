"""The forms of the moves page. Each names the move that its page was for."""

from typing import Any

from django import forms
from django.core.files import File

from combat.models.exchanges import LONGEST_NOTE
from combat.uploads import Sent, received

PROGRAMS = (
    *(".exe", ".com", ".scr", ".msi", ".bat", ".cmd", ".ps1", ".vbs", ".js", ".hta", ".lnk"),
    *(".jar", ".sh", ".command"),
)
"""Each game has its own endings, so any other is taken. The enemy will open what it gets."""


def turn_file_from(file: File[bytes], most_megabytes: int) -> Sent:
    sent = received(file, most_megabytes)
    if not sent.content:
        raise forms.ValidationError(f"{sent.name} is empty. Save the game again.")
    if sent.name.lower().rstrip(". ").endswith(PROGRAMS):
        raise forms.ValidationError(f"{sent.name} is a program. Send the game’s turn file.")
    return sent


class MoveForm(forms.Form):
    move = forms.IntegerField(widget=forms.HiddenInput)
    turn_file = forms.FileField(error_messages={"required": "Choose the turn file."})
    note = forms.CharField(
        label="A note to the other side (optional)",
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, megabytes: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.megabytes = megabytes
        self.fields["turn_file"].help_text = f"As the game saved it, up to {megabytes} MB."

    def clean_turn_file(self) -> Sent:
        return turn_file_from(self.cleaned_data["turn_file"], self.megabytes)


class ReturnForm(forms.Form):
    move = forms.IntegerField(widget=forms.HiddenInput)
    fault = forms.CharField(
        label="What is wrong with it?",
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2}),
    )
