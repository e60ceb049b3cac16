from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from accounts.zones import zone_choices
from combat.dossiers import Dossier
from combat.forms import ResultForm
from combat.models import BattleSettings
from combat.models.battles import WEEKDAYS
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.formats.scenario_file import LONGEST_TURN, WeekSection
from wargame.rulebook.battle import Result, Unplayed
from wargame.rulebook.forces import Side
from wargame.rulebook.reports import mean_losses
from wargame.rulebook.week import Week

AUTO = "auto"
NO_SHOWS = {f"no-show-{side}": side for side in Side}
HOURS = [(24, "midnight, at the end of the day"), *((h, f"{h:02}:00") for h in range(23, 0, -1))]


def _reason_field() -> forms.CharField:
    return forms.CharField(
        max_length=1000,
        help_text="Everyone can read it in the log.",
        error_messages={"required": "Give a reason. Everyone can read it in the log."},
    )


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


class ResolveForm(forms.Form):
    stage = forms.IntegerField(widget=forms.HiddenInput)
    reason = _reason_field()


class RulingForm(ResultForm):
    reason = _reason_field()

    def __init__(self, dossier: Dossier, data: Mapping[str, Any] | None, side: str = "") -> None:
        """It starts from one side's report if asked, and never from no losses by oversight."""
        chosen = next((each.result for s, each in dossier.reports.items() if s == side), None)
        so_far, reported = dossier.settlement.result, [r.result for r in dossier.reports.values()]
        start = chosen or (so_far if isinstance(so_far, Result) else None)
        super().__init__(dossier, data, start or Result(None, mean_losses(reported)))
        if start is None:
            del self.initial["winner"]
        self.initial["replaces"] = dossier.row.ruling_id
        if dossier.reports:
            self.fields["wrong"] = forms.MultipleChoiceField(
                required=False,
                widget=forms.CheckboxSelectMultiple,
                choices=[(side, self.scenario.side_names[side]) for side in dossier.reports],
            )

    def winner_choices(self) -> list[tuple[str, str]]:
        names = self.scenario.side_names
        no_shows = [(key, f"Auto-resolve: {names[s]} did not show") for key, s in NO_SHOWS.items()]
        return [*super().winner_choices(), (AUTO, "Auto-resolve"), *no_shows]

    def ruled(self) -> Result | Unplayed:
        choice = self.cleaned_data["winner"]
        return Unplayed(NO_SHOWS.get(choice)) if choice in (AUTO, *NO_SHOWS) else self.played()


class SettingsForm(forms.ModelForm[BattleSettings]):
    cap = forms.IntegerField(
        label="Most live battles a turn",
        required=False,
        min_value=0,
        max_value=99,
        help_text="The sides pick in turn, and the rest are auto-resolved. Empty for no cap.",
    )
    slot_day = forms.TypedChoiceField(
        label="Standing battle slot",
        choices=[("", "None"), *WEEKDAYS],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="It applies to every live battle whose sides agree on no other time.",
    )
    minutes = forms.IntegerField(label="Time limit in minutes", min_value=5, max_value=600)

    class Meta:
        model = BattleSettings
        fields = ["cap", "minutes", "slot_day", "slot_time"]
        labels = {"slot_time": "Its time, in the campaign's zone"}
        widgets = {"slot_time": forms.TimeInput({"type": "time"}, format="%H:%M")}

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and (given["slot_day"] is None) != (given["slot_time"] is None):
            self.add_error("slot_time", "Give both a day and a time, or neither.")
