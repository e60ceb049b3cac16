"""Change the merges and splits of one formation's orders, as far as the rules allow."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from secrets import randbelow
from typing import NamedTuple

from campaign.refusal import Refused
from orders.stacks.positions import as_regrouped
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.stacks import CODES, Merge, Regrouping, Split, part_id
from wargame.rulebook.narration.sentences import worded
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import of_units_that_exist
from wargame.rulebook.state.table import Table

BUTTON = "regroup"
OUT_OF_DATE = "Nothing was split or merged, because the stacks have changed since that page."


class Press(NamedTuple):
    """A button on a stack's line: `split`, `merge` the `other`, `rejoin` it, or `unmerge`."""

    verb: str
    unit: str
    other: str
    typed: Mapping[str, str]
    """By type, how many pieces are to go."""

    @classmethod
    def posted_in(cls, data: Mapping[str, str]) -> "Press | None":
        if BUTTON not in data:
            return None
        verb, unit, other, *_ = *data[BUTTON].split(" "), "", ""
        prefix = piece_field(unit, "")
        typed = {k.removeprefix(prefix): v.strip() for k, v in data.items() if k.startswith(prefix)}
        return cls(verb, unit, other, typed)

    @property
    def pieces(self) -> dict[str, int]:
        given = {item: text for item, text in self.typed.items() if text}
        if not all(text.isdecimal() and len(text) < 10 for text in given.values()):
            raise Refused("Nothing was split. Give a whole number of each type that is to go.")
        return {item: count for item, text in given.items() if (count := int(text))}


def piece_field(unit: str, item: str) -> str:
    return f"u.{unit}-part.{item}"


class Regrouped:
    """One formation's `orders`, and the `opening` position, before any merge or split."""

    def __init__(
        self, scenario: Scenario, opening: Position, formation: str, orders: Orders
    ) -> None:
        self.scenario, self.opening, self.formation = scenario, opening, formation
        self.orders, self.position = orders, as_regrouped(scenario, opening, orders)
        self.asked = orders.regroupings.get(formation, Regrouping())

    @property
    def digest(self) -> str:
        """A hash of the merges and splits, which a page posts to say what stacks it showed."""
        return sha256(repr((self.asked.merges, self.asked.splits)).encode()).hexdigest()[:12]

    def pressed(self, press: Press) -> tuple[Regrouping, str]:
        """The new regrouping, and the stack to show. What an edit has undone is left out."""
        units, (verb, id, other, _) = self.position.units, press
        merges = tuple(m for m in self.asked.merges if m.id in units and units[m.id].merged)
        splits = tuple(split for split in self.asked.splits if split.id in units)
        if not (id in units and units[id].formation == self.formation):
            raise Refused(OUT_OF_DATE)
        if verb == "split":
            new = part_id(self.formation, self.opening.turn, units, randbelow(len(CODES)))
            return Regrouping(merges, (*splits, Split.of(new, id, press.pieces))), new
        if verb == "merge" and other in units and units[other].formation == self.formation:
            splits = tuple(replace(s, parent=id) if s.parent == other else s for s in splits)
            return Regrouping((*merges, Merge(other, id)), splits), id
        if verb == "rejoin":
            return Regrouping(merges, tuple(s for s in splits if s.id != other)), id
        if verb == "unmerge":
            return Regrouping(tuple(m for m in merges if m.into != id), splits), id
        raise Refused(OUT_OF_DATE)

    def already_done(self, press: Press) -> str:
        """For a press on an old page, such as the second of a double click: the stack to show."""
        (verb, id, other, _), merges, splits = press, self.asked.merges, self.asked.splits
        if verb == "split" and splits and splits[-1] == Split.of(splits[-1].id, id, press.pieces):
            return splits[-1].id
        done = {
            "merge": Merge(other, id) in merges,
            "rejoin": all(split.id != other for split in splits),
            "unmerge": all(merge.into != id for merge in merges),
        }
        if not done.get(verb):
            raise Refused(OUT_OF_DATE)
        return id

    def changed_to(self, wanted: Regrouping) -> Orders:
        """Without the orders of the stacks that are no more. Refused if the rules refuse any."""
        rules, regroupings = self.scenario.rules, {self.formation: wanted} if wanted else {}
        orders, table = replace(self.orders, regroupings=regroupings), Table(rules, self.opening)
        if not (option := rules.option(Stacks)):
            raise Refused("The stacks of this campaign are not split or merged.")
        option.regroup(table, orders)
        for event in table.events:
            if warning := option.warnings.get(event.cause or ""):
                raise Refused(f"{worded(self.scenario, warning, event)} ({event.rule}).")
        if any(split.id not in table.units for split in wanted.splits):
            raise Refused(OUT_OF_DATE)
        return of_units_that_exist(orders, {id for id, u in table.units.items() if not u.merged})
