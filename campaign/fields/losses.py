"""The fields for a tactical battle's losses, which reports, rulings and the sandbox share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import BaseForm, BoundField

from campaign.fields.counts import count_field
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.tactical import TacticalForces
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class LossLine:
    """`name` is the debriefing's, and `types` are what it stands for."""

    name: str
    types: Holdings
    fielded: int
    troops: bool
    field: BoundField

    @property
    def stands_in(self) -> bool:
        return list(self.types) != [self.name]


@dataclass(frozen=True)
class LossFields:
    """One field for each thing that a side fielded, by the debriefing's names."""

    scenario: Scenario
    forces: TacticalForces

    def add_to(self, form: BaseForm, initial: Mapping[Side, Holdings]) -> None:
        for side, key, name, types in self.fielded():
            label, fielded = f"{self.scenario.side_names[side]} {name} lost", sum(types.values())
            fault = f"Give a whole number from 0 to the {fielded} fielded."
            form.fields[key] = count_field(label, fielded, fault)
            form.initial[key] = initial.get(side, {}).get(name)

    def lines(self, form: BaseForm) -> dict[Side, list[LossLine]]:
        lines: dict[Side, list[LossLine]] = {side: [] for side in Side}
        for side, key, name, types in self.fielded():
            troops = not any(self.scenario.rules.equipment[item].vehicle for item in types)
            lines[side].append(LossLine(name, types, sum(types.values()), troops, form[key]))
        return lines

    def losses_in(self, values: Mapping[str, Any]) -> dict[Side, dict[str, int]]:
        losses: dict[Side, dict[str, int]] = {side: {} for side in Side}
        for side, key, name, _ in self.fielded():
            if (lost := values.get(key)) and isinstance(lost, int):
                losses[side][name] = lost
        return losses

    def fielded(self) -> Iterator[tuple[Side, str, str, Holdings]]:
        """A field is named for what it counts, so it survives a change of the forces."""
        for side in Side:
            for name, types in as_debriefed(self.scenario.rules, self.forces[side]).items():
                yield side, f"{side}-{name}", name, types
