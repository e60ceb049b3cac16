"""The forms for sending a log or a replay, and for saying what a log's names mean."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.forms import BoundField
from django.utils.datastructures import MultiValueDict

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from combat.losses.reading import Reading
from combat.losses.storage import LOG_MEGABYTES, MOST_REPLAYS, REPLAY_MEGABYTES
from combat.reports.forms import Posted
from combat.uploads import Sent, received
from wargame.tactical.losses.questions import LEAVE_OUT, Question, Topic

PASTED = "Pasted table.txt"
Files = MultiValueDict[str, UploadedFile] | None


class LogForm(forms.Form):
    file = forms.FileField(
        label="The game’s log or table",
        required=False,
        help_text="A Tacview XML debriefing, DCS’s debrief.log, or a table as HTML, CSV or XLSX. "
        f"Up to {LOG_MEGABYTES} MB, and it may be zipped.",
    )
    pasted = forms.CharField(
        label="The table, with its headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "wrap": "off"}),
    )

    def is_given(self) -> bool:
        return bool(self["file"].data or (self["pasted"].data or "").strip())

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return
        if bool(file) == bool(pasted.strip()):
            both = ", but not both" if file else ""
            raise forms.ValidationError(f"Choose a file or paste a table{both}.")
        self.sent = received(file, LOG_MEGABYTES) if file else Sent(PASTED, pasted.encode())


class ReplaysForm(forms.Form):
    LIMITS = f"Up to {MOST_REPLAYS} recordings of the battle, of {REPLAY_MEGABYTES} MB each."

    def __init__(self, data: Any, files: Files) -> None:
        super().__init__(data)
        self.files_sent = files.getlist("replays") if files else []
        self.removed = [each for each in data.getlist("remove_replay") if each.isalnum()]
        self.replays: list[Sent] = []

    def clean(self) -> None:
        """One bad file does not cost the others."""
        for file in self.files_sent:
            try:
                self.replays.append(replay_from(file))
            except forms.ValidationError as error:
                self.add_error(None, error)


def replay_from(file: File[bytes]) -> Sent:
    sent = received(file, REPLAY_MEGABYTES)
    if not sent.content:
        raise forms.ValidationError(f"{sent.name} is empty.")
    return sent


class MeaningsForm(ConflictCheckedForm, forms.Form):
    """A field for each of a log's questions. One that is left open is listed as not matched."""

    leave_out = forms.BooleanField(
        label="Leave out every type that I have not chosen", required=False
    )
    unchecked = ("leave_out",)

    def __init__(self, reading: Reading, data: Posted | None) -> None:
        self.questions = reading.inquiry.questions
        super().__init__(data, initial={key: each.answer for key, each in self.questions.items()})
        for key, each in self.questions.items():
            blank = [("", "Choose…")] if each.answer is None else []
            self.fields[key] = forms.ChoiceField(
                label=each.label,
                help_text=each.hint,
                choices=[*blank, *each.choices.items()],
                required=False,
                error_messages={"invalid_choice": "The choices have changed. Choose again."},
            )

    def answers(self) -> dict[str, str]:
        """Only those that were changed."""
        given = {key: self.cleaned_data[key] for key in self.questions}
        if self.cleaned_data["leave_out"]:
            for key, each in self.questions.items():
                if each.topic is Topic.TYPE and not (given[key] or each.answer):
                    given[key] = next(c for c in each.choices if c.startswith(LEAVE_OUT))
        return {key: value for key, value in given.items() if value and value != self.initial[key]}

    def sections(self) -> Iterator[tuple[str, bool, list[BoundField]]]:
        """Each with its title, and whether it is shown unfolded."""
        titles = {
            Topic.COLUMN: "What each column holds",
            Topic.TABLE: "Tables that give the same losses",
            Topic.STATUS: "What each status means",
            Topic.SIDE: "The sides",
            Topic.SWAP: "The sides",
            Topic.CRASHES: "Crashes",
            Topic.TYPE: "What each type is in the report",
            Topic.PLAYER: "Who each player is",
        }
        sections: dict[str, list[Question]] = {}
        for each in sorted(self.questions.values(), key=lambda each: each.answer is not None):
            sections.setdefault(titles[each.topic], []).append(each)
        settled = all(each.answer for each in self.questions.values())
        for title, questions in sections.items():
            fields = [self[each.key] for each in questions]
            unfolded = questions[0].answer is None or any(field.errors for field in fields)
            yield title, unfolded or (settled and questions[0].topic is not Topic.PLAYER), fields

    def has_open_types(self) -> bool:
        return any(q.topic is Topic.TYPE and q.answer is None for q in self.questions.values())
