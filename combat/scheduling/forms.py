"""The forms for arranging a battle, and for a user's free hours."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.utils import timezone

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from accounts.zones import zone_choices
from campaign.refusal import Refused
from combat.dossiers import Dossier
from combat.models import Diary
from combat.scheduling import arrangements

Data = Mapping[str, Any] | None
WEEK = range(7 * 24)


def read_time(text: str) -> datetime:
    """To the minute. With no offset, it is in the reader's zone."""
    try:
        time = datetime.fromisoformat(text).replace(second=0, microsecond=0)
    except ValueError:
        time = None
    if time is None or not 2000 <= time.year < 3000:
        raise Refused("Give a date and a time, such as 2027-01-09 20:00.")
    if time.tzinfo:
        return time.astimezone(UTC)
    zone = timezone.get_current_timezone()
    first, second = (time.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        fault = "happens twice" if first < second else "does not exist"
        raise Refused(
            f"The clocks change that night in {zone_in_words()}, so {time:%H:%M} {fault}. "
            "Choose an earlier or later time."
        )
    return first


def zone_in_words() -> str:
    return timezone.get_current_timezone_name().replace("_", " ")


class TimesForm(forms.Form):
    def __init__(self, dossier: Dossier, data: Data) -> None:
        super().__init__(data)
        self.dossier = dossier
        self.times: list[datetime] = []
        limits = {"min": arrangements.earliest_start(), "max": arrangements.latest_start(dossier)}
        attrs = {end: f"{timezone.localtime(at):%Y-%m-%dT%H:%M}" for end, at in limits.items()}
        for number in range(arrangements.MOST_TIMES):
            self.fields[f"time{number}"] = forms.CharField(
                label="Or" if number else "Start",
                required=False,
                widget=forms.TextInput(attrs | {"type": "datetime-local"}),
            )

    def clean(self) -> None:
        for name, text in list(self.cleaned_data.items()):
            try:
                if text:
                    self.times.append(self._fair(read_time(text)))
            except Refused as refusal:
                self.add_error(name, str(refusal))
        if not (self.times or self.errors):
            self.add_error("time0", "Give at least one time.")

    def _fair(self, time: datetime) -> datetime:
        if reason := arrangements.why_unfair(self.dossier, time):
            raise Refused(reason)
        return time


class VenueForm(ConflictCheckedForm, forms.Form):
    server = forms.CharField(label="Server address", max_length=200, required=False)
    voice = forms.CharField(label="Voice channel", max_length=200, required=False)

    def __init__(self, dossier: Dossier, data: Data) -> None:
        super().__init__(data, initial={"server": dossier.row.server, "voice": dossier.row.voice})


class WordsForm(forms.Form):
    """A claim, a denial or a remark. Its prefix says which."""

    words = forms.CharField(
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Write a few words."},
    )

    def __init__(self, prefix: str, label: str, data: Data = None) -> None:
        super().__init__(data, prefix=prefix)
        self.fields["words"].label = label


class HoursForm(ConflictCheckedForm, forms.Form):
    """Each hour is merged by itself, so the hours never conflict."""

    unchecked = ("hours",)
    marked = forms.CharField(widget=forms.HiddenInput, required=False, empty_value=None)
    zone = forms.ChoiceField(
        label="These hours are in",
        choices=lambda: [("", "Choose your time zone"), *zone_choices()],
        help_text="They follow this zone’s daylight saving.",
        widget=forms.Select({"data-guess-zone": True}),
        error_messages={"required": "Choose the time zone that these hours are in."},
    )
    hours = forms.TypedMultipleChoiceField(
        choices=[(hour, hour) for hour in WEEK],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": "Mark hours in the grid, and save again."},
    )

    def __init__(self, diary: Diary, zone: str, data: Data) -> None:
        initial = {"zone": diary.zone or zone, "marked": f"[{' '.join(map(str, diary.hours))}]"}
        super().__init__(data, initial=initial)
        self.stored = set(diary.hours)

    def merged_hours(self) -> set[int]:
        """The stored hours, with those that the user marked or cleared on the page."""
        ticked, marked = set(self.cleaned_data["hours"]), self.cleaned_data["marked"]
        if marked is None:
            return ticked
        listed = set(marked.strip("[]").split())
        shown = {hour for hour in WEEK if str(hour) in listed}
        return (self.stored - (shown - ticked)) | (ticked - shown)
