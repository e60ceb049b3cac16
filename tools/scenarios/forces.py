"""Raises the formations and deploys their units."""

import re

from ground import Ground
from recipe import Establishment, Formation, Recipe, RecipeError, Unit

from wargame.rulebook.rules.standard import STANDARD


def formation_entry(recipe: Recipe, formation: Formation) -> dict[str, object]:
    strength = sum(_strength(recipe, unit) for unit in formation.units)
    step = recipe.economy.income_step
    income = step * round(strength * recipe.economy.income_share / step)
    return {
        "id": formation.id,
        "name": formation.name,
        "side": formation.side,
        "assets": recipe.economy.assets[formation.side],
        "logistics": income + formation.treasury,
        "income": income,
    }


def unit_entry(
    recipe: Recipe, ground: Ground, formation: Formation, unit: Unit
) -> dict[str, object]:
    establishment = _establishment(recipe, unit)
    hex_ = ground.locate(unit.at)
    if ground.holder(hex_) != formation.side and not ground.is_water(hex_):
        raise RecipeError(f"{unit.name} would start across the border, in {hex_}")
    share = recipe.economy.authorized_share
    authorized = {item: round(count * share) for item, count in establishment.equipment.items()}
    return {
        "id": unit.id or re.sub("[^a-z0-9]+", "-", unit.name.lower()),
        "name": unit.name,
        "label": unit.label,
        "formation": formation.id,
        "hex": hex_,
        **({"arrives": unit.arrives} if unit.arrives else {}),
        **establishment.model_dump(exclude_defaults=True, exclude={"efficiency"}),
    } | ({"authorized": authorized} if authorized else {})


def efficiencies(recipe: Recipe) -> dict[str, int]:
    units = (unit for formation in recipe.formations for unit in formation.units)
    return {unit.id: own for unit in units if (own := _establishment(recipe, unit).efficiency)}


def _establishment(recipe: Recipe, unit: Unit) -> Establishment:
    if unit.establishment not in recipe.establishments:
        raise RecipeError(f"{unit.name} has the unknown establishment {unit.establishment}")
    own = {"equipment": unit.equipment} if unit.equipment else {}
    return recipe.establishments[unit.establishment].model_copy(update=own)


def _strength(recipe: Recipe, unit: Unit) -> int:
    equipment = _establishment(recipe, unit).equipment
    prices = {item: each.price for item, each in STANDARD.equipment.items()}
    own = recipe.copied.get("rules", {}).get("equipment", {})
    prices |= {item: each["price"] for item, each in own.items()}
    if unpriced := equipment.keys() - prices.keys():
        raise RecipeError(f"{min(unpriced)} is not on the price list")
    return sum(prices[item] * count for item, count in equipment.items())
