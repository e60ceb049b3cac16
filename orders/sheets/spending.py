"""The line of a sheet that is its formation's: the assets that it buys, and its units' support."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from wargame.rulebook.forces.orders import Allotment, Orders, SupportType
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options import support
from wargame.rulebook.scenario.definition import Scenario

Count = tuple[str, SupportType, int]
"""A unit's id, a type of support, and how many."""


class Spending(NamedTuple):
    assets: int = 0
    support: frozenset[Count] = frozenset()

    @classmethod
    def of(cls, assets: int, counts: Iterable[Count]) -> "Spending":
        return cls(assets, frozenset(each for each in counts if each[2]))

    @classmethod
    def in_sheet(cls, sheet: Orders) -> "Spending":
        """Of one formation's orders."""
        allotted = sheet.allotments.items()
        counts = ((id, kind, n) for id, each in allotted for kind, n in each.items())
        return cls.of(sum(sheet.buy_assets.values()), counts)

    @classmethod
    def from_code(cls, code: str) -> "Spending":
        """Raises ValueError for junk."""
        assets, _, query = code.partition("?")
        named = ((name.rpartition("."), int(count)) for name, count in parse_qsl(query))
        return cls.of(int(assets), ((id, SupportType(kind), n) for (id, _, kind), n in named))

    @property
    def code(self) -> str:
        query = urlencode([(field_name(id, kind), n) for id, kind, n in sorted(self.support)])
        return f"{self.assets}?{query}" if query else str(self.assets)

    @property
    def allotments(self) -> dict[str, Allotment]:
        by_unit: dict[str, dict[SupportType, int]] = {}
        for id, kind, count in sorted(self.support):
            by_unit.setdefault(id, {})[kind] = count
        return dict(by_unit)

    def as_orders(self, formation: str) -> Orders:
        return Orders({}, {formation: self.assets} if self.assets else {}, self.allotments)

    def in_words(self, scenario: Scenario) -> str:
        bought = [f"Buy {counted(self.assets, 'asset')}"] if self.assets or not self.support else []
        allotted = [
            f"Allot {support.in_words(each)} to {scenario.insignia[id].name}"
            for id, each in self.allotments.items()
            if id in scenario.insignia
        ]
        return ". ".join(bought + allotted)


def field_name(unit: str, kind: SupportType) -> str:
    return f"{unit}.{kind}"
