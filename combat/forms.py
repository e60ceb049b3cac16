from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField

from accounts.models import User
from combat.dossiers import Dossier
from wargame.formats.results_section import DRAW
from wargame.rulebook.battle import Result
from wargame.rulebook.forces import Side


class LossLine(NamedTuple):
    item: str
    stand_in: str | None
    fielded: int
    field: BoundField


class ResultForm(forms.Form):
    """A winner, and the losses of each type that a side fielded."""

    winner = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": "Say who won, or that it was a draw."}
    )

    def __init__(
        self, dossier: Dossier, data: Mapping[str, Any] | None, start_from: Result | None
    ) -> None:
        super().__init__(data)
        self.dossier, self.scenario = dossier, dossier.campaign.scenario
        self.fields["winner"].choices = self.winner_choices()  # type: ignore[attr-defined]
        if start_from:
            self.initial["winner"] = start_from.winner or DRAW
        for side, name, item, fielded in self._fielded():
            self.initial[name] = start_from.losses.get(side, {}).get(item) if start_from else None
            label = f"{self.scenario.side_names[side]} {item} lost"
            self.fields[name] = forms.IntegerField(
                required=False,
                min_value=0,
                max_value=fielded,
                widget=forms.NumberInput({"aria-label": label, "placeholder": "0"}),
                error_messages=dict.fromkeys(
                    ("invalid", "min_value", "max_value"),
                    f"Give a whole number from 0 to the {fielded} fielded.",
                ),
            )

    def winner_choices(self) -> list[tuple[str, str]]:
        return [*((side, f"{self.scenario.side_names[side]} won") for side in Side), (DRAW, "Draw")]

    def loss_lines(self) -> dict[Side, list[LossLine]]:
        lines: dict[Side, list[LossLine]] = {side: [] for side in Side}
        for side, name, item, fielded in self._fielded():
            stand_in = self.scenario.rules.equipment[item].stand_in
            lines[side].append(LossLine(item, stand_in, fielded, self[name]))
        return lines

    def played(self) -> Result:
        losses: dict[Side, dict[str, int]] = {side: {} for side in Side}
        for side, name, item, _ in self._fielded():
            if lost := self.cleaned_data[name]:
                losses[side][item] = lost
        winner = self.cleaned_data["winner"]
        return Result(None if winner == DRAW else Side(winner), losses)

    def _fielded(self) -> Iterator[tuple[Side, str, str, int]]:
        for side in Side:
            for place, (item, fielded) in enumerate(self.dossier.forces[side].fielded.items()):
                yield side, f"{side}{place}", item, fielded


class ReportForm(ResultForm):
    narrative = forms.CharField(
        label="What happened (optional)",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4}),
    )


class LeaderForm(forms.Form):
    def __init__(self, players: list[User], data: Mapping[str, Any] | None, now: User | None):
        super().__init__(data, initial={"player": now.pk if now else ""})
        by_id = {str(player.pk): player for player in players}
        self.fields["player"] = forms.TypedChoiceField(
            label="Led by",
            choices=[("", "No one named"), *((id, str(player)) for id, player in by_id.items())],
            coerce=by_id.get,
            empty_value=None,
            required=False,
        )
