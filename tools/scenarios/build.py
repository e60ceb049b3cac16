"""Builds a scenario file from a recipe, on the map of a scenario file."""

import argparse
import json
from pathlib import Path

from forces import efficiencies, formation_entry, unit_entry
from ground import Ground
from recipe import Recipe, RecipeError

from wargame.formats.faults import BadFile
from wargame.formats.library import SHIPPED
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.scenario.writing import render


def build(recipe: Recipe, ground: Ground) -> dict[str, object]:
    neutrals = [
        {"id": each.id, "name": each.name, "ground": ground.unheld(each.within)}
        for each in recipe.neutrals
    ]
    copied = ground.located(recipe.expanded(recipe.copied))
    for nation in copied.get("rules", {}).get("options", {}).get("nations", {}).get("nations", []):
        if nation["id"] not in ground.homelands:
            raise RecipeError(f"the map has no ground for the nation {nation['id']}")
        nation["ground"] = ground.homelands[nation["id"]]
    if efficiency := efficiencies(recipe):
        copied.setdefault("states", {})["condition"] = {"efficiency": efficiency}
    document = {
        "format": 1,
        "id": recipe.id,
        "title": recipe.title,
        "summary": recipe.summary,
        "credits": ground.parts["credits"],
        "sides": {side: {"name": name} for side, name in recipe.sides.items()},
        "medals": recipe.medals,
        "surprised": recipe.surprised,
        "victory": {
            "last_turn": recipe.victory.last_turn,
            "objectives": [ground.locate(name) for name in recipe.victory.objectives],
            **recipe.victory.model_dump(include={"red_needs", "allowance"}, exclude_none=True),
        },
        "globe": ground.parts.get("globe"),
        "calendar": recipe.calendar,
        **({"rules": {"options": {"nations": {"nations": neutrals}}}} if neutrals else {}),
        **ground.parts,
        **copied,
        "formations": [formation_entry(recipe, formation) for formation in recipe.formations],
        "units": [
            unit_entry(recipe, ground, formation, unit)
            for formation in recipe.formations
            for unit in formation.units
        ],
    }
    return {key: value for key, value in document.items() if value is not None}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path)
    parser.add_argument("--into", type=Path, default=SHIPPED, help="the folder to write to")
    parser.add_argument(
        "--map", type=Path, metavar="FILE", help="take the map from this file, not the shipped one"
    )
    arguments = parser.parse_args()
    try:
        recipe = Recipe.read(arguments.recipe)
        mapped = arguments.map or SHIPPED / f"{recipe.id}.json"
        text = render(build(recipe, Ground(json.loads(mapped.read_bytes())))) + "\n"
        read_scenario(json.loads(text))
        target = arguments.into / f"{recipe.id}.json"
        target.write_text(text, encoding="utf-8", newline="\n")
    except (OSError, ValueError, RecipeError, BadFile) as error:
        parser.exit(2, f"{arguments.recipe}: {error}\n")
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
