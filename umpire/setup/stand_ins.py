"""The wizard's choice of what plays each type of equipment in the tactical game (P)."""

from collections.abc import Iterator

from django import forms
from django.core.validators import RegexValidator

from umpire.setup.forms import Section
from wargame.formats.fields import CONTROL_CODE
from wargame.formats.json_text import Json
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.rulebook.scenario.definition import Scenario

ITSELF, ORIGINAL = "itself", "original"
NOT_A_NAME = "That holds a control code. Type the name again."


class StandInsForm(Section):
    legend = "Vehicles in the game"
    template = "umpire/wizard/_stand_ins.html"

    vehicles = forms.ChoiceField(choices=[(ITSELF, ITSELF), (ORIGINAL, ORIGINAL)], required=False)

    def start_from(self, scenario: Scenario) -> None:
        self.initial = {"vehicles": ITSELF}
        units = scenario.opening.units.values()
        used = {item: 1 for unit in units for item in (*unit.equipment, *unit.authorized)}
        self.types = scenario.rules.dearest_first(used)
        for number, item in enumerate(self.types):
            self.fields[_field(item)] = forms.CharField(
                label=f"{item} is played as",
                required=False,
                max_length=60,
                widget=forms.TextInput({"list": "vehicle-names", "id": f"stand-in-{number}"}),
                validators=[RegexValidator(CONTROL_CODE, NOT_A_NAME, inverse_match=True)],
            )

    def lines(self) -> Iterator[tuple[str, str | None, forms.BoundField]]:
        """Each type that the scenario's units have, with its original stand-in and its field."""
        equipment = self.scenario.rules.equipment
        return ((item, equipment[item].stand_in, self[_field(item)]) for item in self.types)

    def originals(self) -> list[tuple[str, str]]:
        return [(item, original) for item, original, _ in self.lines() if original]

    def suggestions(self) -> list[str]:
        return sorted({*self.types, *(original for _, original in self.originals())})

    def is_customized(self) -> bool:
        return any(field.value() for _, _, field in self.lines())

    def amended(self, document: Json) -> Json:
        given = self.cleaned_data
        rules = (document if given["vehicles"] == ORIGINAL else without_stand_ins(document))[
            "rules"
        ]
        equipment = dict(rules["equipment"])
        for item in self.types:
            if name := " ".join(given[_field(item)].split()):
                equipment[item] = equipment[item] | {"stand_in": None if name == item else name}
        return document | {"rules": rules | {"equipment": equipment}}


def without_stand_ins(document: Json) -> Json:
    """A scenario file with the wizard's default, in which each vehicle is played as itself."""
    rules = write_rules(read_rules(document.get("rules", {})))
    equipment = {item: row | {"stand_in": None} for item, row in rules["equipment"].items()}
    return document | {"rules": rules | {"equipment": equipment}}


def _field(item: str) -> str:
    return f"stand-in-{item}"
