"""The `rules` key of turn files and scenario files. Whatever it leaves out is standard."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import Field, StrictBool

from wargame.formats.faults import Fault, reject
from wargame.formats.fields import Count, Name, NewWord, Number, Positive, Section, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.options import SETTINGS, OptionsSection, by_option, given_in
from wargame.formats.vocabulary import MOST_WORDS, Vocabulary
from wargame.rulebook.forces.units import HQ, Domain
from wargame.rulebook.rules.numbers import (
    AutoResolverRules,
    Equipment,
    KindRules,
    Posture,
    Rules,
    TacticalRules,
)
from wargame.rulebook.rules.rule_option import conflicts
from wargame.rulebook.rules.standard import STANDARD

Factor = Annotated[Number, Field(ge=0.01, le=100)]
Small = Annotated[Positive, Field(le=1000)]


class EquipmentSection(Section):
    price: Annotated[Positive, Field(le=100_000)]
    stand_in: Name | None = None
    vehicle: StrictBool = True


class KindSection(Section):
    stacking: Count = 1
    pays_to_attack: StrictBool = True
    digs: StrictBool = True
    moves: StrictBool = True
    assaults: StrictBool = True
    domain: Domain = Domain.LAND

    def kind(self) -> KindRules:
        """The other columns are about the land war."""
        if self.domain is Domain.LAND:
            return KindRules(**dict(self))
        return KindRules(0, pays_to_attack=False, digs=False, assaults=False, domain=self.domain)


class TacticalSection(Section):
    scale: Small
    most_vehicles: Small
    fewest_vehicles: Small
    walkover_ratio: Small
    per_player: Small
    fewest_per_player: Small
    most_per_player: Small
    wave_ratio: Small
    most_waves: Annotated[Positive, Field(le=10)]


class AutoResolverSection(Section):
    rounds: Annotated[Positive, Field(le=50)]
    attrition: Annotated[Number, Field(ge=0, le=1)]
    luck: Annotated[Number, Field(ge=0, le=3)]
    friction: Annotated[Number, Field(ge=0, le=1)]
    winning_margin: Annotated[Number, Field(ge=1, le=100)]
    no_show_advantage: Factor
    postures: dict[Posture, Factor]


class RulesSection(Section):
    standard_equipment: StrictBool = True
    equipment: dict[Name, EquipmentSection]
    kinds: Annotated[dict[NewWord, KindSection], Field(max_length=MOST_WORDS)]
    stacking_limit: Positive
    most_works: Count
    works_to_attack_deliberately: Positive
    works_to_defend_deliberately: Positive
    column_strength: Factor
    calculator: dict[Posture, dict[Posture, tuple[Small, ...]]]
    highest_multiplier: Positive
    asset_price: Positive
    assets_per_turn: Count
    hq_return_turns: Positive
    tactical: TacticalSection
    auto_resolver: AutoResolverSection
    options: OptionsSection = Field(default_factory=OptionsSection)

    def faults(self) -> Iterator[Fault]:
        width = len(self.calculator[Posture.CONTACT][Posture.CONTACT])
        for own, rows in self.calculator.items():
            for enemy, row in rows.items():
                field = f"rules.calculator.{own}.{enemy}"
                if enemy not in STANDARD.calculator[own]:
                    yield Fault(
                        field, "these two postures never face each other", "Remove the row."
                    )
                elif len(row) != width or width % 2 == 0:
                    cause = "all rows need one odd length, with 1:1 in the middle"
                    yield Fault(field, cause, "The standard rows have seven, from 1:4 to 4:1.")
        if not self.equipment:
            yield Fault("rules.equipment", "the price list is empty", "Add a type with its price.")
        hq = self.kinds[HQ]
        if hq.stacking or hq.digs:
            cause = "an HQ has no stacking points and does not dig"
            yield Fault("rules.kinds.hq", cause, "Set stacking to 0 and digs to false.")
        if hq.domain is not Domain.LAND:
            yield Fault("rules.kinds.hq.domain", "an HQ is a land unit", "Set it to land.")
        for option, cause in conflicts(given_in(self.options)):
            yield Fault(f"rules.options.{option.name}", cause, "Switch one of them on or off.")

    def rules(self) -> Rules:
        parts: dict[str, Any] = {
            "equipment": {name: Equipment(**dict(row)) for name, row in self.equipment.items()},
            "kinds": {kind: row.kind() for kind, row in self.kinds.items()},
            "tactical": TacticalRules(**dict(self.tactical)),
            "auto_resolver": AutoResolverRules(**dict(self.auto_resolver)),
            "options": given_in(self.options),
        }
        numbers = {key: value for key, value in self if key != "standard_equipment"}
        return Rules(**numbers | parts)


def read_rules(changes: Json, words: Vocabulary | None = None) -> Rules:
    """With the whole file's `words`, an option may name only its kinds and terrains."""
    if not changes:
        return STANDARD
    section = validated(RulesSection, over_the_standard(changes), "rules", words)
    reject(section.faults())
    return section.rules()


def write_rules(rules: Rules) -> Json:
    """Every number, so that a later change to the standard ones changes nothing here."""
    own_list = not STANDARD.equipment.keys() <= rules.equipment.keys()
    numbers = asdict(replace(rules, options=())) | {"options": by_option(SETTINGS, rules.options)}
    del numbers["version"]  # A turn file has it as a key of its own.
    for kind in numbers["kinds"].values():
        if kind["domain"] is Domain.LAND:
            del kind["domain"]
    if not rules.options:
        del numbers["options"]
    return ({"standard_equipment": False} if own_list else {}) | numbers


def over_the_standard(changes: Json) -> Json:
    standard = write_rules(STANDARD)
    if changes.get("standard_equipment") is False:
        standard["equipment"] = {}
    return dict(_overlaid(standard, changes))


def _overlaid(standard: Any, changes: Any) -> Any:
    if not (isinstance(standard, dict) and isinstance(changes, dict)):
        return changes
    return standard | {key: _overlaid(standard.get(key), new) for key, new in changes.items()}
