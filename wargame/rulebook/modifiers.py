"""What the options do to the strengths in a battle, so that a briefing can show the sum."""

from wargame.rulebook.battle import Battle
from wargame.rulebook.forces import Side
from wargame.rulebook.rule_option import RuleOption
from wargame.rulebook.table import Table


def before_and_after(
    option: RuleOption, table: Table, battle: Battle, side: Side
) -> tuple[float, float]:
    """A side's strength as it reaches an option, and as the option leaves it."""
    force, before, after = battle.forces[side], 0.0, 0.0
    earlier = table.rules.options[: table.rules.options.index(option)]
    for id in force.units:
        unit, thrust = table.units[id], battle.thrusts.get(id)
        value = table.rules.strength(unit.equipment, in_column=id in force.in_column)
        for other in earlier:
            value = other.strength(value, table, unit, thrust)
        before += value
        after += option.strength(value, table, unit, thrust)
    return before, after


def by_side(option: RuleOption, table: Table, battle: Battle) -> str:
    """Such as "Red’s strength 400 → 320 (−20%)". It is empty if the option changes nothing."""
    parts = []
    for side in Side:
        before, after = before_and_after(option, table, battle, side)
        if after != before:
            change = f"{after / before - 1:+.0%}".replace("-", "−")
            parts.append(f"{side.title()}’s strength {before:,.0f} → {after:,.0f} ({change})")
    return "; ".join(parts)
