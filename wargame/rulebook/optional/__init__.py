"""The optional rules, in the order in which they act."""

from importlib import import_module
from importlib.util import find_spec

from wargame.rulebook.rule_option import RuleOption

_MODULES = """action_points terrain_costs zones_of_control count_stacking terrain_defense forts
supply_value condition mud engineering set_up odds_table dice_battle territory_income upkeep
victory_centers fog"""

OPTIONS: tuple[type[RuleOption], ...] = tuple(
    import_module(f"{__name__}.{name}").OPTION
    for name in _MODULES.split()
    if find_spec(f"{__name__}.{name}")
)
