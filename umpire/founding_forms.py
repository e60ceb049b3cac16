from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from accounts.zones import zone_choices
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.formats.scenario_file import LONGEST_TURN, WeekSection
from wargame.rulebook.week import Week

HOURS = [(24, "midnight, at the end of the day"), *((h, f"{h:02}:00") for h in range(23, 0, -1))]


class CampaignForm(forms.Form):
    scenario = forms.ChoiceField(choices=lambda: [(id, id) for id in shipped_ids()])
    title = forms.CharField(max_length=100, help_text="What your group calls this campaign.")
    public = forms.BooleanField(
        label="Let anyone watch",
        required=False,
        help_text="Spectators need no account, and see only what both sides know.",
    )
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

    WEEK = ("zone", "days", "orders_day", "results_day", "hour")

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        scenarios = map(shipped_scenario, shipped_ids())
        self.scenarios = sorted(scenarios, key=lambda scenario: len(scenario.formation_names))
        first = self.scenarios[0]
        super().__init__(data, initial=asdict(first.week) | {"scenario": first.id})

    def clean(self) -> None:
        if not self.errors:
            for fault in WeekSection(**asdict(self.week())).faults():
                self.add_error(fault.field.removeprefix("week."), f"{fault.cause.capitalize()}.")

    def week(self) -> Week:
        standard = asdict(shipped_scenario(self.cleaned_data["scenario"]).week)
        return Week(**standard | {key: self.cleaned_data[key] for key in self.WEEK})
