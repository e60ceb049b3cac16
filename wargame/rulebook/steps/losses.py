"""Rule R1: a result's losses fall on the units, and the winner is named."""

from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import rounded_to_worth
from wargame.rulebook.forces.units import Holdings, apportion
from wargame.rulebook.map.places import Place
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Unplayed
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.table import Table


def simulate_unplayed_battles(turn: Finishing) -> None:
    table, rules = turn.table, turn.table.rules
    for battle in turn.moved.battles:
        result, hex = turn.given.get(battle.hex, Unplayed()), battle.hex
        if isinstance(result, Unplayed):
            no_show = result.no_show
            rule = "W5" if no_show else "W4"
            table.events.append(Event(What.BATTLE_SIMULATED, rule, no_show, hex=hex))
            if no_show:
                power = round(100 * rules.auto_resolver.no_show_advantage)
                favor = Event(What.NO_SHOW_ADVANTAGE, rule, no_show.enemy, hex=hex, number=power)
                table.events.append(favor)
            resolver = resolver_of(rules)
            result, account = resolver.fight(rules, table.start, battle, table.dice, no_show)
            table.events.extend(account)
        turn.results[hex] = result


def share_losses(turn: Finishing) -> None:
    table = turn.table
    for battle in turn.moved.battles:
        for side, force in battle.forces.items():
            shares: dict[str, dict[str, int]] = {id: {} for id in force.exposed(table.start)}
            losses = dict(sorted(turn.results[battle.hex].losses.get(side, {}).items()))
            for item, loss in losses.items():
                held = {id: table.units[id].equipment.get(item, 0) for id in shares}
                for id, share in apportion(loss, held).items():
                    shares[id][item] = share
            turn.shares.update({(battle.hex, id): share for id, share in shares.items()})
            cause = _size(turn, battle.hex)
            table.events.append(
                Event(What.BATTLE_LOSSES, "R1", side, hex=battle.hex, cause=cause, tally=losses)
            )


def take_losses(turn: Finishing) -> None:
    for battle in turn.moved.battles:
        for force in battle.forces.values():
            for id in force.exposed(turn.table.start):
                lose(turn, id, force.multiplier, "R1", battle.hex)


def name_winners(turn: Finishing) -> None:
    table = turn.table
    for battle in turn.moved.battles:
        winner, cause = turn.results[battle.hex].winner, None
        left = [s for s in Side if any(table.units[id].hex for id in battle.forces[s].units)]
        if not left:
            aloft = {s: force.exposed(table.start) for s, force in battle.forces.items()}
            left = [s for s in Side if any(table.units[id].hex for id in aloft[s])]
        if len(left) < len(Side):
            winner, cause = (left[0] if left else None), Why.WIPED_OUT
        elif turn.results[battle.hex].delayed:
            turn.delayed.add(battle.hex)
            cause = Why.DELAYED
        turn.winners[battle.hex] = winner
        rule = "DL2" if cause is Why.DELAYED else "R1"
        table.events.append(Event(What.BATTLE_DECIDED, rule, winner, hex=battle.hex, cause=cause))


def lose(turn: Finishing, id: str, times: int, rule: str, battle: Place) -> None:
    """Take a multiple of its share from a unit, down to zero, and destroy it if nothing is left."""
    table, size = turn.table, _size(turn, battle)
    unit, rules = table.units[id], table.rules
    due: Holdings = {item: count * times for item, count in turn.shares[battle, id].items()}
    if size:
        exact = {item: count / rules.result_scale for item, count in due.items()}
        # Eighths often end in a half. Always rounding it one way would be unfair to a small force.
        worth, is_odd = rules.worth(due) / rules.result_scale, table.start.turn % 2 == 1
        due = rounded_to_worth(rules, exact, worth, halves_up=is_odd)
    lost = {
        item: taken
        for item, count in due.items()
        if (taken := min(count, unit.equipment.get(item, 0)))
    }
    if not lost:
        return
    left = {
        item: rest for item, count in unit.equipment.items() if (rest := count - lost.get(item, 0))
    }
    table.note(
        What.LOST_EQUIPMENT,
        rule,
        unit,
        hex=battle,
        cause=size,
        number=times,
        equipment=_minus(lost),
    )
    table.change(id, equipment=left)
    if not left:
        destroy(table, id, rule, Why.WIPED_OUT)


def destroy(table: Table, id: str, rule: str, why: str) -> None:
    unit = table.units[id]
    table.note(What.DESTROYED, rule, unit, cause=why, equipment=_minus(unit.equipment))
    table.change(id, hex=None, equipment={}, repulsed=False, aboard=None)
    for cargo in table.cargo_of(id):
        destroy(table, cargo.id, rule, why)


def _size(turn: Finishing, battle: Place) -> Why | None:
    return Why.FULL_SIZE if turn.results[battle].full_size else None


def _minus(holdings: Holdings) -> Holdings:
    return {item: -count for item, count in holdings.items()}
