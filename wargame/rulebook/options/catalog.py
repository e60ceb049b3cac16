"""The optional rules."""

from wargame.rulebook.options.action_points.option import ActionPoints
from wargame.rulebook.options.condition import EfficiencyAndMorale
from wargame.rulebook.options.correspondence import Correspondence
from wargame.rulebook.options.count_stacking import CountStacking
from wargame.rulebook.options.delay import Delay
from wargame.rulebook.options.dice_battle.option import DiceBattle
from wargame.rulebook.options.engineering.option import Engineering
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.forts import Forts
from wargame.rulebook.options.hidden_end import HiddenEnd
from wargame.rulebook.options.mud import Mud
from wargame.rulebook.options.odds_table.option import OddsTable
from wargame.rulebook.options.scoring import Scoring
from wargame.rulebook.options.sectors import Sectors
from wargame.rulebook.options.set_up import SetUp
from wargame.rulebook.options.supply_value import SupplyValue
from wargame.rulebook.options.support import Support
from wargame.rulebook.options.terrain_costs import TerrainCosts
from wargame.rulebook.options.terrain_defense import TerrainDefense
from wargame.rulebook.options.territory_income import TerritoryIncome
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.options.theater.contested_ground import ContestedGround
from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.overrun import Overrun
from wargame.rulebook.options.theater.politics.option import Politics
from wargame.rulebook.options.theater.production.option import Production
from wargame.rulebook.options.theater.redeployment.option import Redeployment
from wargame.rulebook.options.theater.research.option import Research
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.weather import Weather
from wargame.rulebook.options.upkeep import Upkeep
from wargame.rulebook.options.victory_centers import VictoryCenters
from wargame.rulebook.options.zones_of_control import ZonesOfControl
from wargame.rulebook.rules.rule_option import RuleOption

OPTIONS: tuple[type[RuleOption], ...] = (
    ActionPoints,
    TerrainCosts,
    ZonesOfControl,
    Overrun,
    Redeployment,
    ContestedGround,
    CountStacking,
    TerrainDefense,
    Forts,
    ScenarioEvents,
    SupplyValue,
    EfficiencyAndMorale,
    Mud,
    Weather,
    Engineering,
    Support,
    Sea,
    SetUp,
    Correspondence,
    Sectors,
    OddsTable,
    DiceBattle,
    Delay,
    Nations,
    Politics,
    Production,
    Research,
    Air,
    TerritoryIncome,
    Upkeep,
    VictoryCenters,
    HiddenEnd,
    Fog,
    Scoring,
)
"""In the order in which they act. Terrain adds before morale multiplies, and mud caps last."""
