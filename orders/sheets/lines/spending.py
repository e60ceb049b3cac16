"""The formation's own line of an order sheet: its assets, support and dispositions."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from orders.sheets import spending
from orders.sheets.forms import MOST_ASSETS, Posted, SpendingForm
from orders.sheets.lines.base import NumberBox, SheetLine
from orders.sheets.merging import SPENDING
from orders.sheets.spending import Spending
from wargame.rulebook.forces.orders import CHOICES, Disposition, SupportType
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.battles.support import HEADINGS, NOUNS, Support
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps.dispositions import asking, dispositions_of

TITLES = {
    Disposition.PLACE: "Place",
    Disposition.DUTY: "Duty",
    Disposition.IF_BEATEN: "If beaten",
    Disposition.IF_RAIDED: "Enemy raids",
    Disposition.AT_SEA: "Battle at sea",
    Disposition.WITH_OTHERS: "With other stacks",
}


class Selector(NamedTuple):
    name: str
    title: str
    choices: tuple[str, ...]
    chosen: str


class SpendingLine(SheetLine[SpendingForm, Spending]):
    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        units: list[Unit],
        stored: Spending,
        data: Posted | None = None,
        sheet: str | None = None,
    ) -> None:
        super().__init__(SPENDING, f"assets.{sheet}" if sheet else "assets", stored, data)
        self.scenario, self.option = scenario, scenario.rules.option(Support)
        self.units = [unit.id for unit in units if unit.fights and self.option]
        """Those that can be allotted support."""
        self.most = self.option.most_per_unit if self.option else 0
        self.standing = {
            unit.id: own
            for unit in units
            if (own := dispositions_of(scenario.rules, position, unit))
        }
        self.asking = {
            key: option
            for key, option in asking(scenario.rules).items()
            if any(key in own for own in self.standing.values())
        }
        self.element = f"_assets{sheet or ''}"
        """Stands where a unit's line has the unit's id, in the ids of the page's elements."""

    def _new_form(self) -> SpendingForm:
        return SpendingForm(self.prefix, self.units, self.most, self.standing, self.data)

    def code_of(self, value: Spending) -> str:
        return value.code

    def value_of(self, code: str) -> Spending:
        return Spending.from_code(code)

    def values_for(self, value: Spending) -> dict[str, str]:
        blank = {spending.field_name(id, kind): "" for id in self.units for kind in SupportType}
        for id, own in self.standing.items():
            blank |= {spending.field_name(id, key): choice for key, choice in own.items()}
        values = {"count": str(value.assets or "")} | blank | value.by_field
        return {self.name_of(field): text for field, text in values.items()}

    def in_words(self, value: Spending | None = None) -> str:
        return (self.stored if value is None else value).in_words(self.scenario)

    @property
    def is_blank(self) -> bool:
        return self.stored == Spending()

    def box(self) -> NumberBox:
        return self._number_box("count", MOST_ASSETS)

    def support_boxes(self) -> Iterator[tuple[str, list[tuple[str, str, NumberBox]]]]:
        """For each unit, a box for each type, with that type's heading and its plural."""
        for id in self.units:
            boxes = {
                k: self._number_box(spending.field_name(id, k), self.most) for k in SupportType
            }
            yield id, [(HEADINGS[kind], NOUNS[kind][1], box) for kind, box in boxes.items()]

    def disposition_columns(self) -> list[tuple[str, str]]:
        """Each one's title and rule."""
        return [(TITLES[key], option.disposition_rule) for key, option in self.asking.items()]

    def selectors(self) -> Iterator[tuple[str, list[Selector | str]]]:
        """For each unit, one for each column that is open to it, or else why that is not."""
        for id, own in self.standing.items():
            yield id, [self._cell(id, key, own) for key in self.asking]

    def _cell(self, id: str, key: Disposition, own: Container[Disposition]) -> Selector | str:
        if key in own:
            return self._selector(id, key)
        of_craft = any(
            each is key or each in own for each in (Disposition.AT_SEA, Disposition.IF_RAIDED)
        )
        return "" if of_craft or Disposition.WITH_OTHERS in own else "Cannot move"

    def _selector(self, id: str, key: Disposition) -> Selector:
        field = spending.field_name(id, key)
        chosen = self._shown(field) or self.standing[id][key]
        return Selector(self.name_of(field), TITLES[key], CHOICES[key], chosen)
