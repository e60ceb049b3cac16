"""What the options do to the strengths in a battle."""

from collections.abc import Callable, Iterable

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Thrust
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.table import Table


def modified_strength(
    value: float,
    table: Table,
    unit: Unit,
    thrust: Thrust | None,
    options: Iterable[OptionHooks] | None = None,
) -> float:
    """As all the options leave it, or only some of them."""
    for option in table.rules.options_of(OptionHooks) if options is None else options:
        value = option.strength(value, table, unit, thrust)
    return value


def by_side(
    option: OptionHooks, table: Table, battle: Battle, only: Callable[[str], bool] = bool
) -> str:
    """What an option does to each side, through `only` these units. It is empty if nothing."""
    options = table.rules.options_of(OptionHooks)
    earlier, parts = options[: options.index(option)], []
    for side in Side:
        force, before, change = battle.forces[side], 0.0, 0.0
        for id in force.units:
            unit, thrust = table.units[id], battle.thrusts.get(id)
            value = table.rules.strength(unit.equipment, in_column=id in force.in_column)
            value = modified_strength(value, table, unit, thrust, earlier)
            before += value
            change += option.strength(value, table, unit, thrust) - value if only(id) else 0
        if change:
            way = "gains" if change > 0 else "loses"
            size = f"{abs(change):,.0f} ({abs(change) / before:.0%})"
            parts.append(f"{_role(battle, side)} {way} {size}")
    return "; ".join(parts)


def _role(battle: Battle, side: Side) -> str:
    if battle.engagement is not Engagement.ASSAULT:
        return f"the {side} side"
    return "the attack" if battle.forces[side].units[0] in battle.thrusts else "the defense"
