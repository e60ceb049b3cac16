"""The working state that the steps of `move`, and those of `finish`, share."""

from dataclasses import dataclass, field

from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Result, Results, Thrust
from wargame.rulebook.state.supply import SupplyLines, lines_on
from wargame.rulebook.state.table import Table


@dataclass
class Moving:
    """The work of the orders deadline. Each mapping of units is in roster order."""

    table: Table
    given: Orders
    orders: dict[str, Order] = field(default_factory=dict)
    """The orders that stand so far, `hold` aside."""
    buy_assets: dict[str, int] = field(default_factory=dict)
    """The formations' orders for assets that stand so far."""
    in_column: set[str] = field(default_factory=set)
    paths: dict[str, tuple[Place, ...]] = field(default_factory=dict)
    """The hexes that each ordinary mover has yet to enter."""
    spent: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Where movement is paid for: what each unit will have spent after each step of its order."""
    overruns: dict[str, Thrust] = field(default_factory=dict)
    """The attacks that are to follow a move."""
    halts: dict[str, tuple[Place, Place]] = field(default_factory=dict)
    """Under fog of war: where a move now ends, and the hex of the unseen enemy that ends it."""
    kept_out: dict[str, tuple[Place, Place]] = field(default_factory=dict)
    """Where an HQ's move now ends, and the objective that it may not enter (V2)."""
    attacks: dict[str, Thrust] = field(default_factory=dict)
    meetings: dict[str, Thrust] = field(default_factory=dict)
    enemy_paths: dict[Side, set[Place]] = field(default_factory=dict)
    """For each side, the hexes that the enemy's moves were to enter, as part O left them."""
    joining: dict[str, Place] = field(default_factory=dict)
    """Where each aircraft fights, and each ship bombards, if the resolver rolls for them (DB12)."""
    battles: list[Battle] = field(default_factory=list)


@dataclass
class Finishing:
    """The work of the results deadline. Battles are keyed by `Battle.hex`."""

    table: Table
    moved: Moved
    given: Results
    results: dict[Place, Result] = field(default_factory=dict)
    shares: dict[tuple[Place, str], Holdings] = field(default_factory=dict)
    """Each unit's share of each battle's losses, before the multiplier (R1)."""
    winners: dict[Place, Side | None] = field(default_factory=dict)
    delayed: set[Place] = field(default_factory=set)
    """The battles that ended in a delay (DL2), and so have no winner."""
    lost_hexes: dict[Place, Battle] = field(default_factory=dict)
    no_retreat: dict[Side, set[Place]] = field(default_factory=dict)
    """The hexes that an optional rule closes to each side's retreats."""
    builders: set[str] = field(default_factory=set)
    """The units whose `dig` orders have built something other than works."""
    replacing: list[str] = field(default_factory=list)
    """The units whose `replace` orders have passed L2."""
    out_of_points: set[str] = field(default_factory=set)
    """The formations whose remaining purchases are dropped (L3)."""
    lines: SupplyLines = field(init=False)

    def __post_init__(self) -> None:
        # Lines are traced on first use, in part L, where no hex changes hands.
        self.lines = lines_on(self.table)
