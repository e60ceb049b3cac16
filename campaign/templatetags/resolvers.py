"""The optional resolvers' numbers, laid out for the rules guide."""

from typing import Any

from django import template

from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.battles.dice_battle.muster import MOST_PIECES
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle, terrain_in_words
from wargame.rulebook.options.battles.dice_battle.rounds import MOST_ROUNDS
from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE, Effect, Values
from wargame.rulebook.options.battles.odds_table.columns import COLUMNS, HEADINGS, MEANINGS
from wargame.rulebook.options.battles.odds_table.option import OddsTable
from wargame.rulebook.rules.nationhood import HasNations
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


register.filter(terrain_in_words)


@register.filter
def rounds(limit: int) -> str:
    return counted(limit or MOST_ROUNDS, "round")


@register.filter
def giving_nations(effect: Effect, rules: Rules) -> str:
    nations = rules.option(HasNations)
    return joined([nations.name_of(id) if nations else id for id in effect.nations])


@register.filter
def has_special_pieces(option: DiceBattle) -> bool:
    """Whether any type of piece comes under DB8, so that the guide should show that rule."""
    return any(
        each.cannot_hit or each.cannot_be_hit_by or each.anti_submarine or each.suicide
        for each in option.units.values()
    )


@register.filter
def traits(values: Values) -> str:
    """All that a type can do besides attack and defend."""
    bonus = f" {values.bombing_bonus:+}" if values.bombing_bonus else ""
    notes = [
        (values.first_strike, "First strike"),
        (values.takes_cover, "Takes cover"),
        (values.marine, "Marines"),
        (values.landing, f"Landing {values.landing:+}"),
        (values.bombard, f"Bombards at {values.bombard}"),
        (values.evades, "Evades"),
        (values.anti_submarine, "Anti-submarine"),
        (values.suicide, "Suicide"),
        (values.falls_last, "Falls last"),
        (values.never_falls, "Never a casualty"),
        (values.anti_air or values.anti_air_attack, _anti_air(values)),
        (
            values.air_attack or values.air_defense,
            f"In a dogfight, attack {values.air_attack} and defense {values.air_defense}",
        ),
        (values.intercepts, "Intercepts"),
        (values.escorts, "Escorts"),
        (values.scramble, f"Scrambles {values.scramble}"),
        (values.outruns, "Left out of dogfights"),
        (values.bombing_die, f"Bombs industry with d{values.bombing_die}{bonus}"),
        (not values.hits_aircraft, "Attack and defense hit no aircraft"),
        (values.cannot_hit, f"Cannot hit {', '.join(values.cannot_hit)}"),
        (values.cannot_be_hit_by, f"Hidden from {', '.join(values.cannot_be_hit_by)}"),
    ]
    return " ".join(f"{words}." for holds, words in notes if holds)


def _anti_air(values: Values) -> str:
    chance = f"{values.anti_air} in {ANTI_AIR_DIE}"
    if values.anti_air_attack != values.anti_air:
        chance += f" ({values.anti_air_attack or 'none'} in attack)"
    shots = {0: ", at each aircraft", 1: ""}.get(
        values.anti_air_shots, f", {values.anti_air_shots} shots"
    )
    lasting = f"for {counted(n, 'round')}" if (n := values.anti_air_rounds) else "in every round"
    return f"Anti-aircraft {chance}{shots}, {lasting}"
