"""The questions that the wizard asks, and that the desk lets a webmaster answer again."""

from dataclasses import asdict, replace

from django import forms

from accounts.zones import zone_choices
from umpire.desk.options import CALENDAR
from wargame.computer.levels import LEVELS, Level
from wargame.formats.scenario.scenario_file import LONGEST_TURN, WeekSection
from wargame.rulebook.schedule.week import Week

HOURS = [(24, "midnight, at the end of the day"), *((h, f"{h:02}:00") for h in range(23, 0, -1))]


def level_field() -> forms.Field:
    return forms.TypedChoiceField(
        label="The computer’s level",
        choices=LEVELS,
        required=False,
        empty_value=Level.NORMAL.value,
        initial=Level.NORMAL.value,
        help_text="How hard it thinks when it gives orders. It never knows more than its side.",
    )


class TitleFields(forms.Form):
    title = forms.CharField(max_length=100, help_text="What your group calls this campaign.")


class PaceFields(forms.Form):
    resolves_early = forms.BooleanField(
        label="Resolve early once everyone is done",
        required=False,
        help_text="When all orders are in, or all played battles are agreed or ruled on. "
        "Otherwise each stage runs to its deadline.",
    )
    computer_covers = forms.BooleanField(
        label="The computer covers missed orders",
        required=False,
        help_text="If a commander misses the deadline, the computer gives their orders. "
        "Otherwise their units hold. The miss goes on their record either way.",
    )
    computer_level = level_field()


class CalendarFields(forms.Form):
    zone = forms.ChoiceField(label="Deadlines follow the clock in", choices=zone_choices)
    days = forms.IntegerField(label="Days in a turn", min_value=2, max_value=LONGEST_TURN)
    orders_day = forms.IntegerField(
        label="Orders are due on day",
        min_value=1,
        max_value=LONGEST_TURN,
        help_text="Day 1 is a Monday, so 2 is Tuesday.",
    )
    results_day = forms.IntegerField(
        label="Results are due on day", min_value=1, max_value=LONGEST_TURN
    )
    hour = forms.TypedChoiceField(label="Both are due at", choices=HOURS, coerce=int)

    def start_from_week(self, week: Week) -> None:
        self.first_week = week
        self.initial.update(asdict(week))

    def clean(self) -> None:
        if self.cleaned_data.keys() >= CALENDAR.keys():
            for fault in WeekSection(**asdict(self.week())).faults():
                self.add_error(fault.field.removeprefix("week."), f"{fault.cause.capitalize()}.")

    def week(self) -> Week:
        return replace(self.first_week, **{key: self.cleaned_data[key] for key in CALENDAR})
