"""A small made-up map on which the guide's diagrams play out one rule."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from wargame.cartography.diagrams.made_up_areas import area_for, areas_like
from wargame.cartography.ground.base_map import ground
from wargame.cartography.layers import NO_ORDERS, PEN, draw_plans, layers
from wargame.cartography.shapes import sheet
from wargame.cartography.svg import escape
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import HQ, Formation, Insignia, Kind, Unit
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid, Layout
from wargame.rulebook.map.places import Direction, Hex, Place, hex_named
from wargame.rulebook.options.economy.territory_income.option import TerritoryIncome
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.rules.rule_option import Slot
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
SHORT = {"Division": "Div", "Brigade": "Bde"}
TURNED = {"NE": "SW", "E": "S", "SE": "SE", "SW": "NE", "W": "N", "NW": "NW"}
"""What each direction becomes when columns and rows are exchanged."""


class Piece(NamedTuple):
    """A unit to set out, with an order such as "move E E"."""

    side: Side
    kind: Kind
    hex: str
    order: str = "hold"


class Panel(NamedTuple):
    title: str
    svg: str


class SandTable:
    """`holders` draws the hexes row by row: `b` is Blue's, `r` is Red's and `.` is no one's.

    The pieces are in roster order, and their ids count from "1". Everything is given
    for pointy-topped hexes. It has its columns and rows exchanged for a campaign on flat ones,
    and an area in place of each hex for a campaign on areas.
    """

    def __init__(
        self,
        campaign: Scenario,
        holders: str,
        pieces: Sequence[Piece],
        *,
        road: str = "",
        sources: Mapping[Side, str] = {},
    ) -> None:
        rows, self.flat = holders.split(), is_flat(campaign)
        self.on_areas = isinstance(campaign.opening.board.graph, AreaMap)
        size = self._turned(Hex(len(rows[0]), len(rows)))
        self.grid = HexGrid(*size, Layout.FLAT if self.flat else Layout.POINTY)
        board = Board(
            areas_like(self.grid) if self.on_areas else self.grid,
            roads={"": tuple(map(self.place, road.split()))} if road else {},
            sources={side: (self.place(name),) for side, name in sources.items()},
        )
        by_letter = {side[0]: side for side in Side}
        control: dict[Place, Side] = {
            self._shown(self._turned(Hex(column, row))): by_letter[letter]
            for row, letters in enumerate(rows, 1)
            for column, letter in enumerate(letters, 1)
            if letter in by_letter
        }
        formations = {side.value: Formation(side.value, side, assets=len(pieces)) for side in Side}
        numbered = {str(number): piece for number, piece in enumerate(pieces, 1)}
        units = {id: self._unit(campaign, id, piece) for id, piece in numbered.items()}

        self.position = Position(1, board, control, {}, formations, units)
        self.orders = Orders({id: self._order(piece) for id, piece in numbered.items()})
        # The pieces are laid out for single steps and stacking points.
        options = (
            o
            for o in campaign.rules.options
            if o.slot not in (Slot.MOVEMENT, Slot.STACKING)
            and Nations.name not in (o.name, *o.needs)  # Nations are on the campaign's own map.
            and not isinstance(o, ScenarioEvents | TerritoryIncome | Stacks)
        )
        kinds = {k: replace(r, moves=True, assaults=True) for k, r in campaign.rules.kinds.items()}
        self.scenario = replace(
            campaign,
            rules=replace(campaign.rules, options=tuple(options), kinds=kinds),
            victory=replace(campaign.victory, objectives=()),
            opening=self.position,
            formation_names={side.value: campaign.side_names[side] for side in Side},
            insignia={
                id: _insignia(campaign, int(id), piece.kind) for id, piece in numbered.items()
            },
        )

    def hex(self, name: str) -> Hex:
        return self._turned(hex_named(name))

    def place(self, name: str) -> Place:
        return self._shown(self.hex(name))

    def direction(self, name: str) -> Direction:
        return Direction(TURNED[name] if self.flat else name)

    def move(self, position: Position | None = None) -> tuple[Moved, Events]:
        return move(self.scenario.rules, position or self.position, self.orders, NO_DICE)

    def finish(self, moved: Moved, winner: Side | None = None) -> tuple[Moved, Events]:
        """End the turn, with every battle going the same way and no losses."""
        results = {battle.hex: Result(winner) for battle in moved.battles}
        position, events = finish(self.scenario.rules, moved, results, NO_DICE)
        return Moved(position), events

    def panel(
        self,
        title: str,
        moved: Moved | None = None,
        *,
        orders: Orders = NO_ORDERS,
        trails: Events = (),
        supply: bool = False,
        marks: str = "",
    ) -> Panel:
        """The table as it was set out, or as `moved` has it, with `marks` drawn on top."""
        scenario, box = self.scenario, sheet(self.position.board)
        shown = moved or Moved(self.position)
        drawn = layers(scenario, shown, ground(scenario), trails=trails, supply=supply)
        body = drawn.svg(draw_plans(scenario, shown.position, orders))
        places = (
            f"{scenario.insignia[unit.id].name} ({scenario.side_names[unit.side]}) in {unit.hex}"
            for unit in shown.position.units.values()
            if unit.hex
        )
        return Panel(
            title,
            f'<svg class="chart" viewBox="{box}" width="{box.width}" height="{box.height}" {PEN}'
            f' role="img" aria-label="Map: {escape(", ".join(places))}">{body}{marks}</svg>',
        )

    def _turned(self, hex: Hex) -> Hex:
        return hex.transposed() if self.flat else hex

    def _shown(self, hex: Hex) -> Place:
        return area_for(hex) if self.on_areas else hex

    def _unit(self, campaign: Scenario, id: str, piece: Piece) -> Unit:
        equipment = {} if piece.kind == HQ else {next(iter(campaign.rules.equipment)): 100}
        hex = self.place(piece.hex)
        return Unit(id, piece.side.value, piece.side, piece.kind, hex, equipment, equipment)

    def _order(self, piece: Piece) -> Order:
        action, *ways = piece.order.split()
        steps = accumulate(map(self.direction, ways), self.grid.step, initial=self.hex(piece.hex))
        return Order(Action(action), tuple(map(self._shown, steps))[1:])


def is_flat(campaign: Scenario) -> bool:
    grid = campaign.opening.board.graph
    return isinstance(grid, HexGrid) and grid.flat_topped


def _insignia(campaign: Scenario, number: int, kind: Kind) -> Insignia:
    if kind == HQ:
        return Insignia("Corps HQ", "Corps", "headquarters", "corps")
    # One that was enrolled in play has no strength here, and may be a secret.
    units = (unit for unit in campaign.opening.units.values() if unit.authorized)
    alike = (campaign.insignia[unit.id] for unit in units if unit.kind is kind)
    noun = campaign.names.kinds[kind].title()
    look = next(alike, Insignia("", "", "infantry", kind))
    name = f"{ORDINALS.get(number, f'{number}th')} {noun}"
    return replace(look, name=name, label=f"{number} {SHORT.get(noun, noun[:3])}")
