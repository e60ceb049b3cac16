"""The line of a sheet that is its formation's: assets, support and dispositions."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from wargame.rulebook.forces.orders import (
    CHOICES,
    Allotment,
    Disposition,
    Dispositions,
    Orders,
    SupportType,
)
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.battles import support
from wargame.rulebook.scenario.definition import Scenario

Count = tuple[str, SupportType, int]
"""A unit's id, a type of support, and how many."""
Change = tuple[str, Disposition, str]
"""A unit's id, one of its dispositions, and the new choice."""
IN_WORDS = {
    "forward": "set up forward",
    "rear": "set up in the rear",
    "defend": "defend",
    "rest": "rest",
    "hold": "hold if beaten",
    "withdraw": "withdraw if beaten",
    "seek": "seek battle",
    "avoid": "avoid battle",
    "intercept": "intercept enemy raids",
    "merge": "merge with the stacks that it meets",
    "separate": "stay separate",
    "ignore": "ignore enemy raids",
}


class Spending(NamedTuple):
    assets: int = 0
    support: frozenset[Count] = frozenset()
    changes: frozenset[Change] = frozenset()

    @classmethod
    def of(cls, assets: int, counts: Iterable[Count], changes: Iterable[Change] = ()) -> "Spending":
        return cls(assets, frozenset(each for each in counts if each[2]), frozenset(changes))

    @classmethod
    def in_sheet(cls, sheet: Orders) -> "Spending":
        """Of one formation's orders."""
        allotted, chosen = sheet.allotments.items(), sheet.dispositions.items()
        counts = ((id, kind, n) for id, each in allotted for kind, n in each.items())
        changes = ((id, key, choice) for id, each in chosen for key, choice in each.items())
        return cls.of(sum(sheet.buy_assets.values()), counts, changes)

    @classmethod
    def from_code(cls, code: str) -> "Spending":
        """Raises ValueError for junk."""
        assets, _, query = code.partition("?")
        counts, changes = [], []
        for name, value in parse_qsl(query):
            id, _, key = name.rpartition(".")
            if key in set(Disposition) and value in CHOICES[Disposition(key)]:
                changes.append((id, Disposition(key), value))
            else:
                counts.append((id, SupportType(key), int(value)))
        return cls.of(int(assets), counts, changes)

    @property
    def by_field(self) -> dict[str, str]:
        given = [*sorted(self.support), *sorted(self.changes)]
        return {field_name(id, key): str(value) for id, key, value in given}

    @property
    def code(self) -> str:
        query = urlencode(self.by_field)
        return f"{self.assets}?{query}" if query else str(self.assets)

    @property
    def dispositions(self) -> dict[str, Dispositions]:
        by_unit: dict[str, dict[Disposition, str]] = {}
        for id, key, choice in sorted(self.changes):
            by_unit.setdefault(id, {})[key] = choice
        return dict(by_unit)

    @property
    def allotments(self) -> dict[str, Allotment]:
        by_unit: dict[str, dict[SupportType, int]] = {}
        for id, kind, count in sorted(self.support):
            by_unit.setdefault(id, {})[kind] = count
        return dict(by_unit)

    def as_orders(self, formation: str) -> Orders:
        assets = {formation: self.assets} if self.assets else {}
        return Orders({}, assets, self.allotments, self.dispositions)

    def in_words(self, scenario: Scenario) -> str:
        only_assets = not (self.support or self.changes)
        bought = [f"Buy {counted(self.assets, 'asset')}"] if self.assets or only_assets else []
        allotted = [
            f"Allot {support.in_words(each)} to {scenario.insignia[id].name}"
            for id, each in self.allotments.items()
            if id in scenario.insignia
        ]
        changed = [
            f"{scenario.insignia[id].name} is to {joined([IN_WORDS[c] for c in each.values()])}"
            for id, each in self.dispositions.items()
            if id in scenario.insignia
        ]
        return ". ".join(bought + allotted + changed)


def field_name(unit: str, key: str) -> str:
    return f"{unit}.{key}"
