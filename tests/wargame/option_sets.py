"""Two sets of options that can each be used together, and that between them have every one."""

from wargame.rulebook.options.catalog import OPTIONS

THE_REST = ["dice_battle", "count_stacking", "weather", "contested_ground", "stacks"]
NEARLY_ALL = [option.name for option in OPTIONS if option.name not in THE_REST]
