"""Matching a file's sides and types to the lines of a report. No type is ever guessed."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wargame.formats.faults import nearest
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.sides import Side
from wargame.tactical.losses.debriefing import NEUTRAL, Debriefing, Named
from wargame.tactical.losses.questions import LEAVE_OUT, NO, YES, Inquiry, Topic, key_of
from wargame.tactical.losses.sides import SideNames, side_named

EITHER = "either"


@dataclass(frozen=True)
class Fielded:
    """One side of a report."""

    lines: Mapping[str, Holdings]
    """Each line's name, and the types that it stands for."""
    in_the_game: Mapping[str, str | None] = field(default_factory=dict)
    """The game's own names for the lines. None is for what does not count."""

    def count(self, line: str) -> int:
        return sum(self.lines[line].values())

    def meanings(self) -> dict[str, set[str | None]]:
        """By folded name. The game's names come first, then the lines', then their types'."""
        known: dict[str, set[str | None]] = {}
        types = [(item, line) for line, items in self.lines.items() for item in items]
        played = [(name, line) for name, line in self.in_the_game.items() if line]
        for pairs in (types, [(line, line) for line in self.lines], played):
            layer = defaultdict[str, set[str | None]](set)
            for name, line in pairs:
                layer[folded(name)].add(line)
            known |= layer
        for name in self.in_the_game.keys() - dict(played).keys():
            known.setdefault(folded(name), set()).add(None)
        return known


class NamedLosses(NamedTuple):
    """Losses under one of the file's names. `whose` is its side, in words."""

    whose: str
    name: str
    lost: int
    line: str = ""


@dataclass
class Matching:
    losses: dict[Side, Counter[str]] = field(default_factory=lambda: {s: Counter() for s in Side})
    matched: list[NamedLosses] = field(default_factory=list)
    unmatched: list[NamedLosses] = field(default_factory=list)
    crashed: list[NamedLosses] = field(default_factory=list)
    counts_crashes: bool = False
    left_out: Counter[str] = field(default_factory=Counter)
    sides: dict[str, Side] = field(default_factory=dict)
    """What the file's words for the sides came to."""
    warnings: list[str] = field(default_factory=list)

    @property
    def most_left_out(self) -> list[tuple[str, int]]:
        """For templates, which would take a `Counter`'s method for one of its keys."""
        return self.left_out.most_common(100)


def match(
    found: Debriefing, forces: Mapping[Side, Fielded], inquiry: Inquiry, names: SideNames
) -> Matching:
    return _Matcher(found, forces, inquiry, names).run()


class _Matcher:
    def __init__(
        self, found: Debriefing, forces: Mapping[Side, Fielded], inquiry: Inquiry, names: SideNames
    ) -> None:
        self.found, self.forces, self.inquiry, self.names = found, forces, inquiry, names
        self.meanings = {side: forces[side].meanings() for side in Side}
        self.result = Matching(left_out=Counter(found.left_out))

    def run(self) -> Matching:
        found, result = self.found, self.result
        answers = {word: self._side_of(word) for word in found.sides}
        others = {each.side for each in (*found.present, *found.players)}
        plain = {word: side_named(word, self.names) for word in others} | answers
        result.sides = {word: Side(side) for word, side in plain.items() if side in list(Side)}
        swapped = self._is_swapped()
        if swapped == YES:
            result.sides = {word: side.enemy for word, side in result.sides.items()}
        result.crashed = [self._entry(each, n) for each, n in sorted(found.crashed.items())]
        if result.crashed:
            choices = {NO: "Do not count them", YES: "Count them as losses"}
            label = "Units that crashed with no one’s kill"
            answer = self.inquiry.ask(Topic.CRASHES, "", label, choices, default=NO)
            result.counts_crashes = answer == YES
        lost = found.destroyed + found.crashed if result.counts_crashes else found.destroyed
        for named, count in sorted(lost.items()):
            side = result.sides.get(named.side)
            sides = [side] if side else list(Side) * (answers[named.side] == EITHER)
            self._place(named, count, sides if swapped else [])
        self._check_numbers()
        return result

    def _side_of(self, word: str) -> str | None:
        if side := side_named(word, self.names):
            return side
        choices = {side.value: self.names[side] for side in Side}
        choices |= {EITHER: "Either side, as the type shows", LEAVE_OUT: "No one in this battle"}
        label = f"The side called “{word}”" if word else "Losses for which the file names no side"
        default = LEAVE_OUT if folded(word) in (NEUTRAL, "neutrals") else None
        return self.inquiry.ask(
            Topic.SIDE, word, label, choices, default=default, remember=bool(word)
        )

    def _is_swapped(self) -> str | None:
        """It is asked, and never assumed, when more of the types fit the other way around."""
        sides = self.result.sides
        if not sides:
            return NO
        named = {*self.found.present, *self.found.destroyed}
        seen = [(sides[each.side], each.name) for each in named if each.side in sides]
        straight = sum(self._fields(side, name) for side, name in seen)
        doubtful = sum(self._fields(side.enemy, name) for side, name in seen) > straight
        choices = {NO: "No, the file has them right", YES: "Yes, swap them"}
        label, default = "Are the sides swapped in this file?", None if doubtful else NO
        answer = self.inquiry.ask(Topic.SWAP, "", label, choices, default=default, remember=False)
        if doubtful and answer != YES:
            self.result.warnings.append(
                "The sides seem to be swapped: in the file, each has the other’s types."
            )
        return answer

    def _fields(self, side: Side, name: str) -> bool:
        remembered = self.inquiry.remembered.get(key_of(Topic.TYPE, f"{side} {name}"), "")
        line = remembered.removeprefix(f"{side}-")
        return any(self.meanings[side].get(folded(name), ())) or line in self.forces[side].lines

    def _place(self, named: Named, count: int, sides: list[Side]) -> None:
        result, entry = self.result, self._entry(named, count)
        meant = {(s, line) for s in sides for line in self.meanings[s].get(folded(named.name), ())}
        if meant and not any(line for _, line in meant):
            result.left_out[named.name] += count
        elif sides and (chosen := self._line_of(entry, sides, meant)):
            side, line = chosen
            result.losses[side][line] += count
            result.matched.append(entry._replace(whose=self.names[side], line=line))
        else:
            result.unmatched.append(entry)

    def _line_of(
        self, entry: NamedLosses, sides: list[Side], meant: set[tuple[Side, str | None]]
    ) -> tuple[Side, str] | None:
        lines = {f"{s}-{line}": (s, line) for s in sides for line in self.forces[s].lines}
        choices = {
            value: line if len(sides) == 1 else f"{self.names[side]}: {line}"
            for value, (side, line) in lines.items()
        }
        exact = next((value for value, line in lines.items() if {line} == meant), None)
        near = None if exact else nearest(entry.name, [line for _, line in lines.values()])
        # A name that was left out is asked about again once something like it is fielded.
        choices[LEAVE_OUT + (near or "")] = "Leave it out"
        answer = self.inquiry.ask(
            Topic.TYPE,
            f"{sides[0] if len(sides) == 1 else EITHER} {entry.name}",
            f"{entry.whose}: {entry.lost} × {entry.name}",
            choices,
            default=exact,
            remember=not exact,
            hint=f"Its name is like {near}." if near else "",
        )
        return lines.get(answer or "")

    def _entry(self, named: Named, count: int) -> NamedLosses:
        side = self.result.sides.get(named.side)
        return NamedLosses(self.names[side] if side else named.side or "No side", named.name, count)

    def _check_numbers(self) -> None:
        result = self.result
        for side, losses in result.losses.items():
            for line, lost in losses.items():
                if lost > (fielded := self.forces[side].count(line)):
                    losses[line] = fielded
                    result.warnings.append(
                        f"{self.names[side]} lost {lost} {line} in the file, but fielded only "
                        f"{fielded}, so {fielded} is filled in. Is it of another battle?"
                    )
        matched, unmatched = (
            sum(e.lost for e in each) for each in (result.matched, result.unmatched)
        )
        if unmatched > matched and {each.topic for each in self.inquiry.open} <= {Topic.TYPE}:
            result.warnings.append(
                f"{unmatched} of the file’s {matched + unmatched} losses match nothing that was "
                "fielded here. Is it of another battle?"
            )
