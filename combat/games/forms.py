"""The form for a campaign's tactical games."""

from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.form_safety.edit_conflicts import ConflictCheckedForm
from campaign.models import Campaign
from combat.games.allowed_games import allowed_keys
from wargame.rulebook.scenario.definition import Scenario
from wargame.tactical.games import games_for
from wargame.tactical.games.game import TacticalGame


class GameFields(forms.Form):
    """For the wizard and the desk."""

    def offer_games(self, scenario: Scenario, allowed: list[str]) -> None:
        self.games = games_for(scenario)
        self.fields["game"] = forms.ChoiceField(
            label="Battles are played in",
            choices=[(key, game.name) for key, game in self.games.items()],
            required=False,
            help_text="If you play only this one, tick nothing below. Otherwise a battle’s two "
            "leaders can agree on any game that is ticked.",
        )
        self.initial["game"] = next(iter(allowed or self.games))
        for key, game in self.games.items():
            self.fields[f"allow-{key}"] = forms.BooleanField(
                label=f"Also allow {game.name}", required=False, help_text=about_missions(game)
            )
            if key in allowed[1:]:
                self.initial[f"allow-{key}"] = True

    def allowed(self) -> list[str]:
        """Of a valid form, with the usual game first."""
        usual = self.cleaned_data["game"] or self.initial["game"]
        return [usual, *(k for k in self.games if k != usual and self.cleaned_data[f"allow-{k}"])]


class GamesForm(ConflictCheckedForm, GameFields):
    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.offer_games(campaign.scenario, allowed_keys(campaign))


def about_missions(game: TacticalGame) -> str:
    if not game.writer:
        return f"Someone builds each mission for {game.name} from its mission sheet."
    if game.writer.installed:
        needs = f" Players need {need}." if (need := game.writer.players_need) else ""
        return f"Fulda generates each mission for {game.name}, and attaches it.{needs}"
    extra = game.writer.extra
    return (
        f"Fulda can generate missions for {game.name}, but this site lacks the “{extra}” extra. "
        f"Whoever hosts it can add “--extra {extra}” to its “uv sync” command, or use the Docker "
        "image. Until then, someone builds each mission."
    )
