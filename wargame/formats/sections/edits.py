"""The key that gives a webmaster's edits: `edits`."""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from typing import Literal, Self

from pydantic import model_validator

from wargame.formats.faults import BadFile, Fault
from wargame.formats.fields import Count, KindName, Name, PlaceName, Section, Stock, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.options import plain
from wargame.formats.sections.symbols import InsigniaSection
from wargame.rulebook.forces.units import HQ, Insignia
from wargame.rulebook.map.places import Hex
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import BadEdit, apply

KINDS: dict[str, type[edits.Edit]] = {
    "move": edits.Move,
    "withdraw": edits.Withdraw,
    "bring_back": edits.BringBack,
    "reinforce": edits.Reinforce,
    "holdings": edits.SetHoldings,
    "stores": edits.SetStores,
    "control": edits.SetControl,
    "works": edits.SetWorks,
}


class EditSection(Section):
    """Each kind takes just the keys that are its fields, and all of them but `insignia`."""

    do: Literal[
        "move", "withdraw", "bring_back", "reinforce", "holdings", "stores", "control", "works"
    ]
    unit: Name = ""
    formation: Name = ""
    kind: KindName = HQ
    to: PlaceName = Hex(1, 1)
    hex: PlaceName = Hex(1, 1)
    hexes: tuple[PlaceName, ...] = ()
    side: Side | None = None
    equipment: dict[Name, Stock] = {}
    authorized: dict[Name, Stock] = {}
    assets: Count = 0
    logistics: Count = 0
    level: Count = 0
    insignia: InsigniaSection | None = None

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        optional = {"insignia"} if KINDS[self.do] is edits.Reinforce else set()
        if self.model_fields_set - optional != {"do", *self._keys()}:
            raise ValueError(f"{self.do} takes these keys and no others: {', '.join(self._keys())}")
        return self

    def edit(self) -> edits.Edit:
        own: Json = {"insignia": Insignia(**dict(self.insignia))} if self.insignia else {}
        return KINDS[self.do](**{key: getattr(self, key) for key in self._keys()} | own)

    def _keys(self) -> list[str]:
        return [field.name for field in fields(KINDS[self.do]) if field.default is MISSING]


class EditsSection(Section):
    before_orders: Sequence[EditSection] = ()
    before_results: Sequence[EditSection] = ()

    def applied(
        self, rules: Rules, moved: Moved, when: Literal["before_orders", "before_results"]
    ) -> Moved:
        for place, section in enumerate(getattr(self, when)):
            try:
                moved, _ = apply(rules, moved, section.edit())
            except BadEdit as error:
                raise BadFile(Fault(f"edits.{when}[{place}]", str(error))) from None
        return moved


def read_edit(document: Json) -> edits.Edit:
    """An edit that `write_edit` wrote."""
    return validated(EditSection, document).edit()


def write_edit(edit: edits.Edit) -> Json:
    do = next(name for name, kind in KINDS.items() if isinstance(edit, kind))
    written: Json = {"do": do} | plain(edit)
    return {key: value for key, value in written.items() if key != "insignia" or value}
