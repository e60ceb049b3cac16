"""The editor's words for faults, by code. Its user knows labels and names, not keys or ids."""

from wargame.formats.json_text import Json
from wargame.rulebook.rules.phrases import Phrase

WORDS = {
    "add_hq": "Add a unit of the kind HQ.",
    "drop_standard_equipment": "Press “Remove every type that no unit has”.",
    "raise_most_works": "Lower it, or raise “Most works” under Rules.",
    "raise_stacking_limit": "Raise “Stacking limit” under Rules.",
    "switch_on": "Switch it on.",
    "use_formation_id": "Choose its formation.",
    "use_listed_type": "Take it from the unit, or add it under Equipment.",
    "use_road_name": "Draw a road of that name.",
    "use_unit_id": "Clear its row.",
    "option_off": "it is off",
    "action_points_stray_unit": "“Action points” has a row for {unit!r}, and there is no such unit",
    "dice_too_many_types": "“Values” has rows for more than {most} types",
    "dice_no_values": "support or suppression names {item!r}, which has no “Values”",
    "fog_recon_sight": "“Recon sight” is {recon}, which is less than “Sight”, {sight}",
    "mud_never_dries": "the ground would never dry: “Every” must be more than “Lasts”, or 0",
    "odds_column_count": "“Columns” needs {count} rows, for {headings}",
    "supply_no_strength": "with no supply a unit would have no strength: lower “Percent lost”",
    "supply_always_low": "every unit would be short of supply: “Low” is above “Full”",
}
IDS = {"unit": "units", "other_unit": "units", "formation": "formations"}
"""The params of a phrase that are ids, and the list that has their names."""


def worded(words: str, document: Json) -> str:
    if not isinstance(words, Phrase):
        return words
    names = {
        param: next((each["name"] for each in document[IDS[param]] if each["id"] == id), id)
        for param, id in words.params.items()
        if param in IDS
    }
    return WORDS.get(words.code, words.template).format(**words.params | names)
