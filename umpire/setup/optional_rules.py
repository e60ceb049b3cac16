"""The wizard's choice of optional rules."""

from dataclasses import replace

from django import forms

from campaign.fields.presets import preset_field
from umpire.setup.forms import Section
from wargame.formats.json_text import Json
from wargame.formats.scenario.presets import MEANINGS
from wargame.formats.sections.options import SETTINGS, by_option
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.rules.rule_option import RuleOption, conflicts
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import breaches


class PresetForm(Section):
    legend = "Which rules?"
    template = "umpire/wizard/_presets.html"

    preset = preset_field()
    meanings = MEANINGS


class OptionalRulesForm(Section):
    """One that the scenario has keeps its numbers, and any other gets the usual ones."""

    legend = "Optional rules"

    def start_from(self, scenario: Scenario) -> None:
        for kind in OPTIONS:
            needed = joined([SETTINGS[name].title.lower() for name in kind.needs])
            self.fields[_field(kind)] = forms.BooleanField(
                label=kind.title,
                required=False,
                help_text=kind.summary + (f" It needs {needed}." if needed else ""),
            )
            self.initial[_field(kind)] = bool(scenario.rules.option(kind))

    def chosen(self) -> tuple[RuleOption, ...]:
        ticked = (kind for kind in OPTIONS if self.cleaned_data.get(_field(kind)))
        return tuple(self.scenario.rules.option(kind) or kind() for kind in ticked)

    def clean(self) -> None:
        rules, opening = replace(self.scenario.rules, options=self.chosen()), self.scenario.opening
        faults = list(conflicts(rules.options, lambda name: SETTINGS[name].title)) or [
            (option, cause)
            for option in rules.options_of(OptionHooks)
            for cause in option.faults(rules, opening)
        ]
        for option, cause in faults:
            self.add_error(_field(type(option)), f"{cause[0].upper()}{cause[1:]}.")
        if not faults and (breach := next(breaches(rules, opening), None)):
            self.add_error(None, f"The opening position does not fit these rules: {breach[1]}.")

    def amended(self, document: Json) -> Json:
        options = by_option(SETTINGS, self.chosen())
        states = {name: s for name, s in document.get("states", {}).items() if name in options}
        return document | {"rules": document["rules"] | {"options": options}, "states": states}


def _field(kind: type[RuleOption]) -> str:
    return f"option-{kind.name}"
