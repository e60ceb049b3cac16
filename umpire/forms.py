from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from accounts.models import User
from accounts.zones import zone_choices
from campaign.models import Role
from combat.forms import ResultForm
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.formats.scenario_file import LONGEST_TURN, WeekSection
from wargame.rulebook.battle import Result, Unplayed
from wargame.rulebook.forces import Side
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

    def __init__(self, webmaster: User, data: Mapping[str, Any] | None) -> None:
        self.webmaster = webmaster
        scenarios = map(shipped_scenario, shipped_ids())
        self.scenarios = sorted(scenarios, key=lambda scenario: len(scenario.formation_names))
        first = self.scenarios[0]
        super().__init__(data, initial=asdict(first.week) | {"scenario": first.id})

    def clean_title(self) -> str:
        """This is also what keeps a repeated click from starting two."""
        title: str = self.cleaned_data["title"]
        if self.webmaster.posts.filter(role=Role.WEBMASTER, campaign__title=title).exists():
            raise forms.ValidationError("You already run a campaign with this title.")
        return title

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

    def winner_choices(self) -> list[tuple[str, str]]:
        names = self.scenario.side_names
        no_shows = [(key, f"Auto-resolve: {names[s]} did not show") for key, s in NO_SHOWS.items()]
        return [*super().winner_choices(), (AUTO, "Auto-resolve"), *no_shows]

    def ruled(self) -> Result | Unplayed:
        choice = self.cleaned_data["winner"]
        return Unplayed(NO_SHOWS.get(choice)) if choice in (AUTO, *NO_SHOWS) else self.played()
