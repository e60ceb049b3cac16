"""The optional rules."""

from wargame.rulebook.options.battles.delay import Delay
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.battles.forts import Forts
from wargame.rulebook.options.battles.odds_table.option import OddsTable
from wargame.rulebook.options.battles.support import Support
from wargame.rulebook.options.battles.terrain_defense import TerrainDefense
from wargame.rulebook.options.condition import EfficiencyAndMorale
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.economy.territory_income.option import TerritoryIncome
from wargame.rulebook.options.economy.upkeep import Upkeep
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.konrad.correspondence import Correspondence
from wargame.rulebook.options.konrad.engineering.option import Engineering
from wargame.rulebook.options.konrad.sectors import Sectors
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.options.movement.action_points.option import ActionPoints
from wargame.rulebook.options.movement.count_stacking import CountStacking
from wargame.rulebook.options.movement.mud import Mud
from wargame.rulebook.options.movement.piece_moves import PieceMoves
from wargame.rulebook.options.movement.terrain_costs import TerrainCosts
from wargame.rulebook.options.movement.zones_of_control import ZonesOfControl
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.options.supply_value import SupplyValue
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
from wargame.rulebook.options.victory.hidden_end import HiddenEnd
from wargame.rulebook.options.victory.scoring import Scoring
from wargame.rulebook.options.victory.victory_centers import VictoryCenters
from wargame.rulebook.rules.rule_option import RuleOption

OPTIONS: tuple[type[RuleOption], ...] = (
    ActionPoints,
    PieceMoves,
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
    Industry,
    TerritoryIncome,
    Upkeep,
    VictoryCenters,
    HiddenEnd,
    Stacks,
    Fog,
    Scoring,
)
"""In the order in which they act. Terrain adds before morale multiplies, and mud caps last."""
