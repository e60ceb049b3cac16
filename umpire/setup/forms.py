"""The wizard's questions."""

from dataclasses import asdict, replace

from django import forms

from combat.games.forms import GameFields
from combat.models import BattleSettings
from scenarios.library import LibraryItem
from umpire.desk.battle_forms import SettingsForm
from umpire.desk.endings import MOST_TURNS
from umpire.desk.option_forms import CalendarFields, PaceFields, TitleFields
from wargame.formats.json_text import Json
from wargame.formats.scenario.scenario_file import LONGEST_TURN
from wargame.formats.sections.rules import write_rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

USUAL_PLAYERS = 4


class Section(forms.Form):
    """A group of questions about a chosen scenario, whose own numbers are the first answers."""

    legend = ""

    def __init__(self, scenario: Scenario, data: dict[str, str] | None = None) -> None:
        super().__init__(data)
        self.scenario = scenario
        self.start_from(scenario)

    def start_from(self, scenario: Scenario) -> None:
        """Set `initial`, and whatever else depends on the scenario."""

    def amended(self, document: Json) -> Json:
        """The scenario file, with what a valid form changes in it."""
        return document


class ScenarioForm(forms.Form):
    scenario = forms.ChoiceField()

    def __init__(self, offers: list[LibraryItem], data: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["scenario"] = forms.ChoiceField(
            choices=[(offer.key, offer.scenario.title) for offer in offers],
            error_messages={
                "invalid_choice": "That scenario is not on offer. Choose one of these."
            },
        )


class WeekForm(CalendarFields, Section):
    def start_from(self, scenario: Scenario) -> None:
        self.start_from_week(scenario.week)

    def amended(self, document: Json) -> Json:
        return document | {"week": asdict(self.week())}


class RulesForm(Section):
    legend = "The war"

    last_turn = forms.IntegerField()
    surprised = forms.ChoiceField(required=False)
    no_show_advantage = forms.FloatField(
        label="No-show advantage",
        min_value=1,
        max_value=10,
        help_text="When the enemy does not turn up, a side fights at this many times its power.",
    )
    ruling_hours = forms.IntegerField(
        label="Hours to wait for a ruling",
        min_value=0,
        max_value=24 * LONGEST_TURN,
        help_text="How long a turn waits for a webmaster when two reports differ.",
    )

    def start_from(self, scenario: Scenario) -> None:
        longest = max(MOST_TURNS, scenario.victory.last_turn)
        self.fields["last_turn"] = forms.IntegerField(
            label="Length in turns",
            min_value=1,
            max_value=longest,
            help_text=f"The scenario is made for {scenario.victory.last_turn}.",
        )
        self.fields["surprised"] = forms.ChoiceField(
            label="Taken by surprise on turn 1",
            choices=[("", "Neither side"), *((s.value, scenario.side_names[s]) for s in Side)],
            required=False,
            help_text="That side gives no orders in the first turn.",
        )
        self.initial = {
            "last_turn": scenario.victory.last_turn,
            "surprised": scenario.opening.surprised,
            "no_show_advantage": scenario.rules.auto_resolver.no_show_advantage,
            "ruling_hours": scenario.week.ruling_hours,
        }

    def amended(self, document: Json) -> Json:
        given, rules = self.cleaned_data, self.scenario.rules
        resolver = replace(rules.auto_resolver, no_show_advantage=given["no_show_advantage"])
        victory, made_for = {"last_turn": given["last_turn"]}, self.scenario.victory
        if made_for.allowance:  # Or a short campaign under scoring would be won at the start.
            share = min(given["last_turn"] / made_for.last_turn, 1)
            victory["allowance"] = int(made_for.allowance * share)
        return document | {
            "surprised": given["surprised"] or None,
            "victory": document["victory"] | victory,
            "week": document["week"] | {"ruling_hours": given["ruling_hours"]},
            "rules": write_rules(replace(rules, auto_resolver=resolver)),
        }


class BattlesForm(SettingsForm):
    legend = "Live battles"

    def __init__(self, scenario: Scenario, data: dict[str, str] | None = None) -> None:
        super().__init__(data, instance=BattleSettings(players=USUAL_PLAYERS))


class GamesForm(GameFields, Section):
    legend = "Tactical games"

    def start_from(self, scenario: Scenario) -> None:
        self.offer_games(scenario, [])


class PaceForm(PaceFields, Section):
    legend = "Keeping it moving"


class NameForm(TitleFields, Section):
    public = forms.TypedChoiceField(
        choices=[("no", "Private"), ("yes", "Public")], coerce=lambda answer: answer == "yes"
    )

    def start_from(self, scenario: Scenario) -> None:
        self.initial = {"title": scenario.title[:100], "public": "no"}
