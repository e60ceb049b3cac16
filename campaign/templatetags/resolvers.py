"""The optional resolvers' numbers, laid out for the rules guide."""

from typing import Any

from django import template

from wargame.rulebook.options.battles.dice_battle.muster import MOST_PIECES
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.battles.odds_table.columns import COLUMNS, HEADINGS, MEANINGS
from wargame.rulebook.options.battles.odds_table.option import OddsTable
from wargame.rulebook.rules.numbers import Rules

register = template.Library()


@register.simple_tag
def odds_tables(option: OddsTable) -> dict[str, Any]:
    columns, faces = option.columns, range(option.faces)
    return {
        "headings": HEADINGS,
        "meanings": MEANINGS,
        "results": [[column.results[face] for column in columns] for face in faces],
        "morale": [[(c.attacker_morale[n], c.defender_morale[n]) for c in columns] for n in faces],
        "as_printed": columns == COLUMNS,
    }


@register.simple_tag
def most_pieces() -> int:
    return MOST_PIECES


@register.filter
def values_all_of(option: DiceBattle, rules: Rules) -> bool:
    return rules.equipment.keys() <= option.units.keys()
