"""A whole turn: `move` at the orders deadline, and `finish` at the results deadline."""

from collections.abc import Callable
from dataclasses import replace

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.battle import Moved, Results
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import SINCE_VERSION_2, Events
from wargame.rulebook.state.hooks import OptionHooks, Steps
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import Regrouper, of_units_that_exist
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import (
    battles,
    checking,
    logistics,
    losses,
    movement,
    reinforcements,
    results,
    retreat,
)

MOVE: tuple[Callable[[Moving], None], ...] = (
    checking.take_orders,  # G4
    checking.refuse_units_off_the_map,  # O1
    checking.refuse_the_surprised,  # O2
    checking.refuse_land_orders_to_others,  # G2
    checking.refuse_those_that_cannot_dig,  # O3
    checking.refuse_paths_that_the_map_lacks,  # G1
    checking.refuse_what_a_kind_cannot_do,  # O8
    checking.check_road_moves,  # O4
    checking.refuse_impossible_steps,  # O5
    checking.tell_attacks_from_moves,  # O6
    checking.pay_for_attacks,  # O7
    movement.find_meetings,  # M1
    movement.stop_hqs_short,  # M2
    movement.keep_hqs_out_of_objectives,  # V2
    movement.move_within_stacking,  # M3
    movement.tell_of_hqs_kept_out,  # V2
    movement.walk_in,  # M4
    retreat.displace_hqs,  # M5
    battles.declare_meetings,  # B1
    battles.declare_attacks,  # B2, B3
)

FINISH: tuple[Callable[[Finishing], None], ...] = (
    losses.simulate_unplayed_battles,  # W4
    losses.share_losses,  # R1
    losses.take_losses,  # R1
    losses.name_winners,  # R1
    results.find_lost_hexes,  # R2
    results.retreat_or_stand,  # R2, R3, R4
    results.advance,  # R5
    retreat.displace_hqs,  # R5, M5
    results.mark_the_repulsed,  # R6
    logistics.keep_and_dig_works,  # L1
    logistics.check_replacements,  # L2
    logistics.buy_replacements,  # L3
    logistics.buy_assets,  # L4
    logistics.pay_income,  # L5
    logistics.note_units_cut_off,  # L2
    logistics.return_hqs,  # L6
    reinforcements.bring_on_reinforcements,  # L7
)


def move_steps(rules: Rules) -> Steps[Moving]:
    steps = Steps(MOVE)
    for option in rules.options_of(OptionHooks):
        option.rework_move(steps)
    return steps


def finish_steps(rules: Rules) -> Steps[Finishing]:
    steps = Steps(FINISH)
    for option in rules.options_of(OptionHooks):
        option.rework_finish(steps)
    return steps


def move(rules: Rules, position: Position, orders: Orders, dice: Dice) -> tuple[Moved, Events]:
    """Check the orders, move the units and declare the battles."""
    table = Table(rules, position, dice)
    if orders.regroupings and (option := rules.option(Regrouper)):
        option.regroup(table, orders)  # SK1
        table.begin_here()
        orders = of_units_that_exist(orders, table.units)
    turn = Moving(table, orders)
    for step in move_steps(rules).up_to():
        step(turn)
    declared = tuple(sorted(turn.battles, key=lambda battle: battle.hex))
    moved = Moved(turn.table.position(), declared, checking.still_to_do(turn))
    return moved, _events_on(turn.table)


def finish(rules: Rules, moved: Moved, results: Results, dice: Dice) -> tuple[Position, Events]:
    """Apply the battles' results and end the turn."""
    turn = Finishing(Table(rules, moved.position, dice), moved, results)
    for step in finish_steps(rules).up_to():
        step(turn)
    return replace(turn.table.position(), turn=moved.position.turn + 1), _events_on(turn.table)


def _events_on(table: Table) -> Events:
    if table.rules.version == 1:
        return tuple(event for event in table.events if event.what not in SINCE_VERSION_2)
    return tuple(table.events)
