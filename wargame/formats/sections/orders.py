"""The keys that give orders: `orders`, `buy_assets`, `allotments` and `dispositions`."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer
from pydantic_core import PydanticKnownError

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import PLACE, Count, Name, Section, read_by, read_place, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.board import off_the_map
from wargame.formats.sections.options import (
    DIRECTIVES,
    TASKS,
    DirectivesSection,
    TaskSection,
    by_option,
    given_in,
    places_off_the_map,
    plain,
)
from wargame.formats.sections.position import unknown_equipment
from wargame.formats.sections.regroupings import RegroupingSection, write_regrouping
from wargame.formats.vocabulary import Vocabulary
from wargame.rulebook.forces.orders import Action, Disposition, Order, Orders, SupportType
from wargame.rulebook.forces.tasks import target_of, unit_named_in
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Direction, Hex, Leg, Place
from wargame.rulebook.options.battles.support import Support
from wargame.rulebook.planning.routes import LONGEST, Movement
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps.dispositions import asking

PATHS = {
    Action.MOVE: ((1, 2), "one {leg}, or two for a road move"),
    Action.SUPPORT: ((1,), "exactly one {leg}"),
}
LONG_PATHS = dict.fromkeys(PATHS, (tuple(range(1, LONGEST + 1)), f"1 to {LONGEST} {{leg}}s"))

NEEDED_FOR = {
    Disposition.PLACE: "the option set_up, with chosen_places",
    Disposition.DUTY: "the option engineering, with defend_orders",
    Disposition.IF_BEATEN: "the option sectors",
    Disposition.IF_RAIDED: "the option air",
    Disposition.AT_SEA: "the option sea",
    Disposition.WITH_OTHERS: "the option stacks, with merge_at_end",
}


def read_leg(value: object, words: Vocabulary | None = None) -> Leg:
    if isinstance(value, Hex):
        return value
    if isinstance(value, str):
        with suppress(ValueError):
            return Direction(value) if value in Direction.__members__ else read_place(value, words)
    if words and words.on_areas:
        raise ValueError("should be an area's name")
    *others, last = (f"'{direction}'" for direction in Direction)
    raise PydanticKnownError("enum", {"expected": f"{', '.join(others)} or {last}"})


LegName = Annotated[Leg, read_by(read_leg, PLACE), PlainSerializer(str)]


class OrderSection(Section):
    do: Literal["hold", "dig", "replace", "support", "move", "attack", "task"]
    path: tuple[LegName, ...] = ()
    buy: tuple[tuple[Name, Count], ...] = ()
    task: TaskSection = Field(default_factory=TaskSection)

    @property
    def action(self) -> Action:
        return Action.MOVE if self.do == "attack" else Action(self.do)

    def order(self) -> Order:
        return Order(self.action, self.path, self.buy, next(iter(given_in(self.task)), None))


class DispositionsSection(Section):
    """One unit's. What is left out stays as it is."""

    place: Literal["forward", "rear"] | None = None
    duty: Literal["defend", "rest"] | None = None
    if_beaten: Literal["hold", "withdraw"] | None = None
    if_raided: Literal["intercept", "ignore"] | None = None
    at_sea: Literal["seek", "avoid"] | None = None
    with_others: Literal["merge", "separate"] | None = None

    def given(self) -> dict[Disposition, str]:
        return {Disposition(key): choice for key, choice in self if choice}


class OrdersSection(Section):
    orders: dict[Name, OrderSection] = {}
    buy_assets: dict[Name, Count] = {}
    allotments: dict[Name, dict[SupportType, Count]] = {}
    directives: dict[Name, DirectivesSection] = {}
    dispositions: dict[Name, DispositionsSection] = {}
    regroupings: dict[Name, RegroupingSection] = {}

    def parts(self, position: Position) -> dict[str, Unit]:
        """Each part's parent. A part is known by its id, even if the rules refuse the split."""
        return {
            split.id: parent
            for each in self.regroupings.values()
            for split in each.splits
            if (parent := position.units.get(split.parent))
        }

    def order_faults(
        self, rules: Rules, position: Position, *, comrades: Container[str] = ()
    ) -> Iterator[Fault]:
        """`comrades` are the parts that other sheets split off, which a task may name."""
        for id, regrouping in self.regroupings.items():
            yield from regrouping.faults(rules, position, id, f"regroupings.{id}")
        if parts := self.parts(position):
            position = replace(position, units={**position.units, **parts})
        paths = LONG_PATHS if rules.option(Movement) else PATHS
        leg = "direction" if isinstance(position.board.graph, HexGrid) else "area"
        for id, order in self.orders.items():
            field = f"orders.{id}"
            if id not in position.units:
                yield Fault(field, unknown("unit", id, position.units))
            lengths, wanted = paths.get(order.action, ((0,), "no path"))
            if len(order.path) not in lengths:
                yield Fault(f"{field}.path", f"{order.do} takes {wanted.format(leg=leg)}")
            yield from _leg_faults(position.board, f"{field}.path", order.path)
            tasks = given_in(order.task)
            if len(tasks) != (order.action is Action.TASK):
                yield Fault(f"{field}.task", "a task order has one task, and any other has none")
            elif tasks and not any(type(tasks[0]) in o.Tasks.values() for o in rules.options):
                yield Fault(f"{field}.task", "its option is off")
            elif tasks:
                yield from _aim_faults(position, f"{field}.task", tasks[0], comrades)
            if order.buy and order.action is not Action.REPLACE:
                yield Fault(f"{field}.buy", "only a replace order buys equipment")
            yield from unknown_equipment(rules, f"{field}.buy", (item for item, _ in order.buy))
        yield from self._directive_faults(rules, position)
        for id in self.buy_assets:
            if id not in position.formations:
                yield Fault(f"buy_assets.{id}", unknown("formation", id, position.formations))
        for id in self.allotments:
            if id not in position.units:
                yield Fault(f"allotments.{id}", unknown("unit", id, position.units))
            elif not rules.option(Support):
                yield Fault(f"allotments.{id}", f"the option {Support.name} is off")
        for id, given in self.dispositions.items():
            if id not in position.units:
                yield Fault(f"dispositions.{id}", unknown("unit", id, position.units))
            for key in sorted(given.given().keys() - asking(rules).keys()):
                yield Fault(f"dispositions.{id}.{key}", f"it needs {NEEDED_FOR[key]}")

    def _directive_faults(self, rules: Rules, position: Position) -> Iterator[Fault]:
        on = [option.name for option in rules.options]
        for id, sheet in self.directives.items():
            if id not in rules.governments:
                yield Fault(f"directives.{id}", unknown("government", id, rules.governments))
            for name, directive in sheet:
                if directive is not None and name not in on:
                    yield Fault(f"directives.{id}.{name}", "its option is off")
                yield from places_off_the_map(f"directives.{id}.{name}", directive, position)

    def given_orders(self) -> Orders:
        units = {id: each.order() for id, each in self.orders.items()}
        allotments = {
            id: counts
            for id, each in self.allotments.items()
            if (counts := {kind: each[kind] for kind in SupportType if each.get(kind)})
        }
        dispositions = {id: own for id, each in self.dispositions.items() if (own := each.given())}
        directives = {id: said for id, each in self.directives.items() if (said := given_in(each))}
        regroupings = {id: r for id, each in self.regroupings.items() if (r := each.regrouping())}
        return Orders(units, self.buy_assets, allotments, dispositions, directives, regroupings)


def _aim_faults(
    position: Position, field: str, task: object, comrades: Container[str]
) -> Iterator[Fault]:
    if target := target_of(task):
        yield from off_the_map(position.board, field, [target])
    if (id := unit_named_in(task)) and id not in position.units and id not in comrades:
        yield Fault(field, unknown("unit", id, position.units))


def _leg_faults(board: Board, field: str, path: Iterable[Leg]) -> Iterator[Fault]:
    grid = board.graph
    for step, leg in enumerate(path):
        if isinstance(leg, Place):
            yield from off_the_map(board, f"{field}[{step}]", [leg])
        elif not isinstance(grid, HexGrid):
            yield Fault(
                f"{field}[{step}]", f"should be an area's name; found the direction '{leg}'"
            )
        elif leg not in grid.directions:
            *others, last = (f"'{direction}'" for direction in grid.directions)
            cause = f"should be {', '.join(others)} or {last}; found '{leg}'"
            yield Fault(f"{field}[{step}]", f"{cause}, which {grid.layout}-topped hexes lack")


def read_orders(document: Json) -> Orders:
    """Orders that `write_orders` wrote."""
    return validated(OrdersSection, document).given_orders()


def write_orders(orders: Orders) -> Json:
    optional = {"allotments": orders.allotments, "dispositions": orders.dispositions}
    directives = {id: by_option(DIRECTIVES, each) for id, each in orders.directives.items()}
    regroupings = {id: write_regrouping(each) for id, each in orders.regroupings.items() if each}
    return {
        **({"regroupings": regroupings} if regroupings else {}),
        "orders": {id: _write_order(order) for id, order in orders.units.items()},
        **({"directives": directives} if directives else {}),
        "buy_assets": dict(orders.buy_assets),
    } | {key: plain(by_unit) for key, by_unit in optional.items() if by_unit}


def _write_order(order: Order) -> Json:
    written: Json = {"do": order.action}
    if order.path:
        written["path"] = list(map(str, order.path))
    if order.buy:
        written["buy"] = [list(line) for line in order.buy]
    if order.task:
        written["task"] = by_option(TASKS, [order.task])
    return written
