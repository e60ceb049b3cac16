"""Presets: sets of optional rules that any scenario can be played with."""

from enum import StrEnum

from wargame.formats.json_text import Json
from wargame.rulebook.options.battles.delay import Delay
from wargame.rulebook.options.battles.support import PRICES, Support
from wargame.rulebook.options.battles.terrain_defense import TerrainDefense
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.movement.action_points.option import ActionPoints
from wargame.rulebook.options.movement.terrain_costs import TerrainCosts
from wargame.rulebook.options.victory.scoring import Scoring
from wargame.rulebook.rules.standard import STANDARD


class Preset(StrEnum):
    ORIGINAL = "original"
    RECOMMENDED = "recommended"


MEANINGS = {
    Preset.ORIGINAL: "The scenario’s own rules, with nothing added.",
    Preset.RECOMMENDED: (
        "Adds fog of war, terrain in battle, combat support, delaying actions and scoring by turn. "
        "A war of loose pieces gets only the fog and the scoring."
    ),
}


def with_preset(document: Json, preset: Preset) -> Json:
    """Of a sound scenario file. An option that it has already keeps its numbers."""
    if preset is Preset.ORIGINAL:
        return document
    rules = document.get("rules", {})
    own = {name: each for name, each in rules.get("options", {}).items() if each is not None}
    if Industry.name in own:  # Its pieces have terrain effects, and its formations no points.
        return document | {"rules": rules | {"options": {Fog.name: {}, Scoring.name: {}} | own}}
    added: Json = {each.name: {} for each in (Fog, TerrainDefense, Delay, Scoring)}
    if ActionPoints.name in own:
        added[TerrainCosts.name] = {}
    # A scenario with a price list of its own counts its points on another scale.
    scale = rules.get("asset_price", STANDARD.asset_price) / STANDARD.asset_price
    added[Support.name] = {"prices": {str(k): max(round(n * scale), 1) for k, n in PRICES.items()}}
    return document | {"rules": rules | {"options": added | own}}
