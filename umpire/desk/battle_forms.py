"""A webmaster's forms about battles: a ruling, and the campaign's settings for them."""

from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.approvals.forms import reason_field
from combat.battles.forms import players_field
from combat.battles.versions import Subject, version_of
from combat.dossiers import Dossier
from combat.models import BattleSettings
from combat.models.battles import MOST_MINUTES, WEEKDAYS
from combat.reports.forms import ResultForm
from wargame.rulebook.combat.reports import mean_losses
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

AUTO = "auto"
NO_SHOWS = {f"no-show-{side}": side for side in Side}


class RulingForm(ResultForm):
    """Its page has a box to tick for `replaces`, and one for `evidence` once that has changed."""

    reason = reason_field()
    evidence = forms.CharField(widget=forms.HiddenInput, required=False, empty_value=None)
    replaces = forms.IntegerField(required=False)

    def __init__(self, dossier: Dossier, data: Mapping[str, Any] | None, side: str = "") -> None:
        """It starts from one side's report if asked, and never from no losses by oversight."""
        chosen = next((each.result for s, each in dossier.reports.items() if s == side), None)
        so_far, reported = dossier.settlement.result, [r.result for r in dossier.reports.values()]
        start = chosen or (so_far if isinstance(so_far, Result) else None)
        super().__init__(dossier, data, start or Result(None, mean_losses(reported)))
        if start is None:
            del self.initial["winner"]
        if ruling := dossier.ruling:
            self.initial["wrong"] = ruling.wrong
            if isinstance(so_far, Unplayed) and not chosen:
                self.initial["winner"] = f"no-show-{so_far.no_show}" if so_far.no_show else AUTO
        self.initial["evidence"] = version_of(dossier, Subject.EVIDENCE)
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

    def is_outdated(self) -> bool:
        return self["evidence"].value() not in (None, self.initial["evidence"])

    def ruled(self) -> Result | Unplayed:
        choice = self.cleaned_data["winner"]
        return Unplayed(NO_SHOWS.get(choice)) if choice in (AUTO, *NO_SHOWS) else self.played()


class SettingsForm(ConflictCheckedForm, forms.ModelForm[BattleSettings]):
    players = players_field(
        required=False,
        help_text="How many usually come. The forces are scaled to suit, and a battle's "
        "leaders can agree on another number. Empty for the fixed scale, whoever comes.",
    )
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
    minutes = forms.IntegerField(
        label="Time limit in minutes",
        min_value=5,
        max_value=MOST_MINUTES,
        help_text="Where battles last a number of game turns, this is only the time set aside.",
    )

    class Meta:
        model = BattleSettings
        fields = ["players", "cap", "minutes", "slot_day", "slot_time"]
        labels = {"slot_time": "Its time, in the campaign's zone"}
        widgets = {"slot_time": forms.TimeInput({"type": "time"}, format="%H:%M")}

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and (given["slot_day"] is None) != (given["slot_time"] is None):
            self.add_error("slot_time", "Give both a day and a time, or neither.")
