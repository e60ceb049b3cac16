"""The desk's controls: for each, when it is offered, what it says, and the act that it makes."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, ClassVar

from django import forms
from django.utils import timezone

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign import clock, times
from campaign.approvals.acts import Act
from campaign.approvals.forms import ActForm
from campaign.history.outcome import outcome_at
from campaign.models import StageKind
from campaign.permissions import Seat
from campaign.storage.situations import known
from umpire.clock import deadlines
from umpire.clock.stages import deadline_for
from umpire.desk import endings
from umpire.desk.option_forms import CalendarFields, PaceFields, TitleFields
from umpire.desk.options import CALENDAR, ChangeCalendar, ChangeOptions, Rename, next_deadlines
from wargame.rulebook.sides import Side


class Control(ActForm):
    key: ClassVar[str]
    """In its address."""
    heading: ClassVar[str]
    done: ClassVar[str]
    button: ClassVar[str] = ""
    """Its words, if not the heading's."""

    def __init__(self, seat: Seat, data: Mapping[str, Any] | None = None) -> None:
        self.seat, self.campaign, self.now_at = seat, seat.campaign, seat.campaign.current
        super().__init__(data, initial={"stage": self.now_at.pk})
        self.prepare()

    def prepare(self) -> None:
        """Fill in the choices and the starting values."""

    def offered(self) -> bool:
        return bool(self.now_at.deadline and not self.now_at.paused_at)

    def explanation(self) -> str:
        """Of a control that is offered."""
        raise NotImplementedError

    def act(self) -> Act:
        raise NotImplementedError

    def stage_shown(self) -> int | None:
        """Of a valid form, if it matters."""
        return int(self.cleaned_data["stage"])

    def _sides(self) -> list[tuple[str, str]]:
        return [(side, self.campaign.scenario.side_names[side]) for side in Side]


class PauseForm(Control):
    key, heading, done = "pause", "Pause", "The campaign is paused."

    def explanation(self) -> str:
        return (
            "No deadline passes and no reminder goes out until you resume. "
            "Players can still give orders, fight and report."
        )

    def act(self) -> Act:
        return deadlines.Pause()


class ResumeForm(Control):
    key, heading, done = "resume", "Resume", "The clock is running again."
    since = forms.DateTimeField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.initial["since"] = self.now_at.paused_at and self.now_at.paused_at.isoformat()

    def offered(self) -> bool:
        return bool(self.now_at.paused_at)

    def explanation(self) -> str:
        deadline = times.moment(deadlines.deadline_on_resuming(self.campaign))
        return f"If you resume now, the deadline will be {deadline}."

    def act(self) -> Act:
        return deadlines.Resume(since=self.cleaned_data["since"])


class DeadlineControl(Control):
    was = forms.DateTimeField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["was"] = self.now_at.deadline and self.now_at.deadline.isoformat()

    @property
    def deadline(self) -> datetime:
        assert self.now_at.deadline
        return self.now_at.deadline


class ExtendForm(DeadlineControl):
    key, heading, done = "extend", "Extend or move the deadline", "The deadline is moved."
    to = forms.DateTimeField(
        label="New deadline",
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields[
            "to"
        ].help_text = (
            f"In {timezone.get_current_timezone_name()} time. 00:00 is the start of a day."
        )
        if self.now_at.deadline:
            self.initial["to"] = self.campaign.scenario.week.days_later(self.deadline, 1)

    def explanation(self) -> str:
        return (
            f"The deadline is {times.moment(self.deadline)}. The next stage gets at least "
            "24 hours, and then the campaign is back in its rhythm. A battle’s time that would "
            "end after the new deadline is canceled, and its players are told."
        )

    def clean_to(self) -> datetime:
        to: datetime = self.cleaned_data["to"]
        if not 1970 < to.year < 9000:
            raise forms.ValidationError("Check the year.")
        return to.astimezone(UTC)

    def act(self) -> Act:
        return deadlines.MoveDeadline(was=self.cleaned_data["was"], to=self.cleaned_data["to"])


class SkipForm(DeadlineControl):
    key, heading, done = "skip", "Skip a week", "The week is skipped."

    def explanation(self) -> str:
        later = self.campaign.scenario.week.after_a_holiday(self.deadline)
        return (
            f"For a holiday. The deadline moves from {times.moment(self.deadline)} to "
            f"{times.moment(later)}. Until then no deadline falls, even if a stage is resolved "
            "early or rolled back."
        )

    def act(self) -> Act:
        was = self.cleaned_data["was"]
        # An old page is refused for its `was`, so only the true deadline is ever added to.
        to = self.campaign.scenario.week.after_a_holiday(
            self.now_at.deadline or self.now_at.opened_at
        )
        return deadlines.SkipWeek(was=was, to=to)


class CallOffHolidayForm(Control):
    key, heading, done = "call-off-holiday", "Call off the holiday", "The holiday is called off."
    until = forms.DateTimeField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        until = self.campaign.holiday_until
        self.initial["until"] = until and until.isoformat()

    def offered(self) -> bool:
        return bool(self.now_at.deadline) and self.campaign.on_holiday

    def explanation(self) -> str:
        assert self.campaign.holiday_until
        lasts = f"The holiday lasts until {times.moment(self.campaign.holiday_until)}."
        if self.now_at.paused_at:
            return f"{lasts} The campaign stays paused, and gets its deadline when it resumes."
        deadline = times.moment(deadlines.deadline_without_holiday(self.campaign))
        return f"{lasts} If you call it off now, the deadline will be {deadline}."

    def act(self) -> Act:
        return deadlines.CallOffHoliday(until=self.cleaned_data["until"])


class SettingsControl(ConflictCheckedForm, Control):
    """It edits what is stored, in any stage, and its act has only the fields that were changed."""

    button, unchecked = "Save", ("reason",)

    def offered(self) -> bool:
        return True

    def stage_shown(self) -> None:
        return None

    def changes(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names if name in self.changed_data}


class OptionsForm(PaceFields, SettingsControl):
    key, heading, done = "options", "Options", "The options are saved."
    public = forms.BooleanField(
        label="Let anyone watch",
        required=False,
        help_text="Spectators need no account, and see only what both sides know.",
    )
    field_order = ["resolves_early", "computer_covers", "computer_level", "public"]

    def prepare(self) -> None:
        self.initial.update({n: getattr(self.campaign, n) for n in ChangeOptions.model_fields})

    def explanation(self) -> str:
        return "They hold from now."

    def act(self) -> Act:
        return ChangeOptions(**self.changes(ChangeOptions.model_fields))


class RenameForm(TitleFields, SettingsControl):
    key, heading, done = "rename", "Rename the campaign", "The campaign is renamed."

    def prepare(self) -> None:
        self.initial["title"] = self.campaign.title

    def explanation(self) -> str:
        return "Its address stays the same, so links and calendar feeds keep working."

    def act(self) -> Act:
        return Rename(title=self.cleaned_data["title"])


class CalendarForm(CalendarFields, SettingsControl):
    key, heading, done = "calendar", "Time zone and days", "The zone and the days are saved."

    def prepare(self) -> None:
        self.start_from_week(week := self.campaign.scenario.week)
        field = self.fields["zone"]
        assert isinstance(field, forms.ChoiceField)
        # A scenario may name its zone by an older name than those on offer.
        if not field.valid_value(week.zone):
            field.choices = [(week.zone, week.zone), *field.choices]  # type: ignore[misc]

    def explanation(self) -> str:
        return "They hold from the next stage. The standing battle slot is in this zone too."

    def preview(self) -> str:
        """The deadlines that would follow, if the fields as they stand make a calendar."""
        if not self.is_bound:
            return next_deadlines(self.campaign)
        if self.errors.keys() & CALENDAR.keys():
            return ""
        return next_deadlines(self.campaign, self.week())

    def act(self) -> Act:
        return ChangeCalendar(changes=self.changes(CALENDAR))


class LengthenForm(Control):
    key, heading, done = "lengthen", "Lengthen the campaign", "The campaign is lengthened."
    last_turn = forms.IntegerField(label="New last turn", min_value=1, max_value=endings.MOST_TURNS)

    def prepare(self) -> None:
        self.initial["last_turn"] = self.campaign.scenario.victory.last_turn + 1

    def offered(self) -> bool:
        outcome = outcome_at(self.seat, self.now_at)
        return not outcome or (outcome.played_out and not outcome.outright)

    def explanation(self) -> str:
        scenario, more = self.campaign.scenario, ""
        if (victory := scenario.victory).points_needed:
            red = scenario.side_names[Side.RED]
            more = f" Each added turn raises the {victory.points_needed:,} points that {red} needs."
        if self.now_at.kind == StageKind.OVER:
            due = times.moment(deadline_for(self.campaign, StageKind.ORDERS, clock.now()))
            return (
                f"It ended with turn {self.now_at.turn - 1}. The next turn opens at once, with no "
                f"winner yet, and its orders will be due by {due}.{more}"
            )
        first, last = victory.earliest_end, victory.last_turn
        when = f"one of turns {first} to {last}" if first else f"turn {last}"
        counted = ", and the objectives are counted then."
        return f"It now ends with {when}{f'.{more}' if more else counted}"

    def act(self) -> Act:
        return endings.Lengthen(last_turn=self.cleaned_data["last_turn"])


class ConcedeForm(Control):
    key, heading, done = "concede", "Take a concession", "The concession is taken."
    side = forms.TypedChoiceField(label="The side that concedes", coerce=Side)

    def prepare(self) -> None:
        field = self.fields["side"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose a side"), *self._sides()]

    def offered(self) -> bool:
        return bool(self.now_at.deadline)

    def explanation(self) -> str:
        return "The other side wins at once, and this turn is not finished. A rollback undoes it."

    def act(self) -> Act:
        return endings.Concede(side=self.cleaned_data["side"])


class EndForm(Control):
    key, heading, done = "end", "End the campaign", "The campaign is over."
    winner = forms.TypedChoiceField(coerce=Side, empty_value=None, required=False)

    def prepare(self) -> None:
        field = self.fields["winner"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "No one"), *self._sides()]

    def offered(self) -> bool:
        return self.now_at.kind != StageKind.OVER

    def explanation(self) -> str:
        if self.now_at.kind == StageKind.RECRUITING:
            return "It has not begun, so there is no turn to roll back to: this cannot be undone."
        scenario = self.campaign.scenario
        leader = scenario.victory.leader(
            scenario.victory.progress(known(self.seat, self.now_at).position)
        )
        state = "were last seen" if self.campaign.under_fog else "stand"
        return (
            "It ends at once, and this turn is not finished. A rollback undoes it. "
            f"By the objectives as they {state}, {scenario.side_names[leader]} would win."
        )

    def act(self) -> Act:
        return endings.End(winner=self.cleaned_data["winner"])


CLOCK: tuple[type[Control], ...] = (ResumeForm, PauseForm, ExtendForm, SkipForm, CallOffHolidayForm)
CAMPAIGN: tuple[type[Control], ...] = (
    OptionsForm,
    RenameForm,
    CalendarForm,
    LengthenForm,
    ConcedeForm,
    EndForm,
)
BY_KEY = {control.key: control for control in CLOCK + CAMPAIGN}


def offered(seat: Seat, controls: Iterable[type[Control]]) -> list[Control]:
    return [form for control in controls if (form := control(seat)).offered()]
