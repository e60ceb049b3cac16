"""The optional rules."""

from wargame.rulebook.optional.action_points import ActionPoints
from wargame.rulebook.optional.condition import EfficiencyAndMorale
from wargame.rulebook.optional.count_stacking import CountStacking
from wargame.rulebook.optional.dice_battle import DiceBattle
from wargame.rulebook.optional.engineering import Engineering
from wargame.rulebook.optional.fog import Fog
from wargame.rulebook.optional.forts import Forts
from wargame.rulebook.optional.mud import Mud
from wargame.rulebook.optional.odds_table import OddsTable
from wargame.rulebook.optional.set_up import SetUp
from wargame.rulebook.optional.supply_value import SupplyValue
from wargame.rulebook.optional.terrain_costs import TerrainCosts
from wargame.rulebook.optional.terrain_defense import TerrainDefense
from wargame.rulebook.optional.territory_income import TerritoryIncome
from wargame.rulebook.optional.upkeep import Upkeep
from wargame.rulebook.optional.victory_centers import VictoryCenters
from wargame.rulebook.optional.zones_of_control import ZonesOfControl
from wargame.rulebook.rule_option import RuleOption

OPTIONS: tuple[type[RuleOption], ...] = (
    ActionPoints,
    TerrainCosts,
    ZonesOfControl,
    CountStacking,
    TerrainDefense,
    Forts,
    SupplyValue,
    EfficiencyAndMorale,
    Mud,
    Engineering,
    SetUp,
    OddsTable,
    DiceBattle,
    TerritoryIncome,
    Upkeep,
    VictoryCenters,
    Fog,
)
"""In the order in which they act. Terrain adds before morale multiplies, and mud caps last."""
