"""A stack moves as its pieces do, with rail, blitz and carrying (Global Command Decision)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.planning.routes import LONGEST, Barrier, Stop, Stopper
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.hooks import Subject
from wargame.rulebook.state.industry import plants_on
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

NO_BLITZ, BARRED = "piece_moves.no_blitz", "piece_moves.barred"


@dataclass(frozen=True)
class Mover:
    move: int = setting(1, "The steps that it can take in a turn.", most=LONGEST)
    blitzes: bool = setting(False, "Whether it can go on from ground that it has just taken.")
    carries: bool = setting(False, "Whether it can carry one piece that rides.")
    rides: bool = setting(False, "Whether it can be carried.")


@dataclass(frozen=True)
class Going:
    """What a terrain does to some types of piece."""

    terrain: Terrain = field(metadata={"meaning": "The terrain."})
    types: tuple[str, ...] = setting((), "The types that it hinders. With none, all.")
    extra_cost: int = setting(0, "The further points that they pay to enter.", most=LONGEST)
    stops_blitz: bool = setting(False, "Whether they must halt there on taking it.")
    barred: bool = setting(False, "Whether they can neither enter it nor attack it.")

    def hinders(self, unit: Unit) -> bool:
        return not self.types or any(unit.equipment.get(item) for item in self.types)


@dataclass(frozen=True)
class PieceMoves(Barrier):
    name = "piece_moves"
    title = "Moves by piece"
    summary = "A stack goes at the pace of its slowest piece. Armor blitzes, and industry has rail."
    letter = "PM"
    needs = ("action_points",)
    words: ClassVar[Mapping[str, str]] = {
        NO_BLITZ: "it must halt on ground that it takes",
        BARRED: "ground that some of its pieces cannot enter",
    }

    pieces: Mapping[str, Mover] = setting({}, "How each type of equipment moves.")
    going: tuple[Going, ...] = setting((), "What terrain does to them.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        named = {*self.pieces, *(item for each in self.going for item in each.types)}
        for item in sorted(named - rules.equipment.keys()):
            yield f"it names {item!r}, which is not on the price list"

    def pacemakers(self, unit: Unit) -> list[Mover]:
        """PM1: the types that go by their own power. If all who ride can be carried, they are."""
        held = [(self.pieces[i], n) for i, n in unit.equipment.items() if n and i in self.pieces]
        seats = sum(n for mover, n in held if mover.carries and not mover.rides)
        carried = seats >= sum(n for mover, n in held if mover.rides)
        return [mover for mover, _ in held if not (carried and mover.rides)]

    def pace(self, unit: Unit) -> int | None:
        """None for a unit with no listed piece."""
        return min((mover.move for mover in self.pacemakers(unit)), default=None)

    def action_points(self, value: int, table: Table, unit: Unit) -> int:
        """PM2."""
        return max(value, _rail_at(table, unit)) if value else 0

    def move_cost(self, value: int, table: Table, unit: Unit, start: Place, end: Place) -> int:
        """PM4. A stack can always make one step."""
        extra = max((each.extra_cost for each in self._going(table, unit, end)), default=0)
        return value + min(extra, max((self.pace(unit) or LONGEST) - value, 0)) if extra else value

    def stopper(self, table: Table, unit: Unit) -> Stopper | None:
        blitzes = all(mover.blitzes for mover in self.pacemakers(unit))

        def stop(start: Place, end: Place) -> Stop | None:
            is_taken = start != unit.hex and table.start.control.get(start) is not unit.side
            if is_taken and not (
                blitzes and not any(each.stops_blitz for each in self._going(table, unit, start))
            ):
                return Stop("PM3", NO_BLITZ)
            barred = any(each.barred for each in self._going(table, unit, end))
            return Stop("PM4", BARRED) if barred else None

        return stop

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.hex and about.on_land and not about.rough:
            if not (pace := self.pace(about)):
                return
            if pace > 1 and all(each.blitzes for each in self.pacemakers(about)):
                yield Fact("Blitzes", "it can go on from ground that it takes", "PM3")
            if (rail := _rail_at(Table(rules, position), about)) > pace:
                yield Fact("By rail", counted(rail, "step"), "PM2")
        elif isinstance(about, Place) and position.board.is_land(about):
            terrain = position.board.geography.terrain_of(about)
            for each in (each for each in self.going if each.terrain == terrain):
                if effects := going_in_words(each):
                    yield Fact("Going", f"{joined(list(each.types)) or 'all'}: {effects}", "PM4")

    def _going(self, table: Table, unit: Unit, place: Place) -> Iterator[Going]:
        terrain = table.board.geography.terrain_of(place)
        return (each for each in self.going if each.terrain == terrain and each.hinders(unit))


def going_in_words(going: Going) -> str:
    effects = {
        "cannot enter": going.barred,
        f"{counted(going.extra_cost, 'more point')} to enter": going.extra_cost,
        "no blitz": going.stops_blitz,
    }
    return ", ".join(words for words, holds in effects.items() if holds)


def _rail_at(table: Table, unit: Unit) -> int:
    plant = plants_on(table).get(unit.hex) if unit.hex else None
    return plant.rail if plant else 0
