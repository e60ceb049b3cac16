"""Template tags that show what the optional rules say about a unit, hex or battle."""

from django import template
from django.template import Context
from django.template.loader import render_to_string

from campaign.storage.situations import known
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.narration import victory
from wargame.rulebook.options.battles.dice_battle.option import DiceBattle
from wargame.rulebook.options.battles.terrain_defense import TerrainDefense
from wargame.rulebook.options.konrad.correspondence import Correspondence
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.options.movement.action_points.option import ActionPoints
from wargame.rulebook.options.movement.piece_moves import PieceMoves, going_in_words
from wargame.rulebook.options.movement.terrain_costs import TerrainCosts
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.rules.nationhood import HasNations
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import Progress
from wargame.rulebook.state.hooks import Subject
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.facts import facts_about

register = template.Library()


@register.filter
def roughly(figure: int) -> int:
    """To two digits, so that an estimate does not pass for a count."""
    return round(figure, 2 - len(str(figure)))


@register.filter
def game_turns(rules: Rules) -> int | None:
    """How long a battle lasts, where these take the place of a time limit."""
    option = rules.option(SetUp)
    return option.game_turns if option else None


@register.filter
def by_turn_file(rules: Rules) -> bool:
    return bool(rules.option(Correspondence))


@register.filter
def moves_by_piece(rules: Rules) -> bool:
    return bool(rules.option(PieceMoves))


@register.filter
def dice_values(piece: str, rules: Rules) -> str:
    dice = rules.option(DiceBattle)
    values = dice.units.get(piece) if dice else None
    return f"attack {values.attack}, defense {values.defense}" if values else ""


@register.filter
def nation_name(id: str, rules: Rules) -> str:
    nations = rules.option(HasNations)
    return nations.name_of(id) if nations else id


@register.filter
def points_of_kind(option: ActionPoints, kind: Kind) -> int:
    return option.of_kind(kind)


register.filter("going", going_in_words)


@register.filter
def by_terrain(
    option: TerrainCosts | TerrainDefense | Air, scenario: Scenario
) -> list[tuple[str, int]]:
    """Each terrain's name, and the option's number for it."""
    numbers = option.table(scenario.geography)
    return [(scenario.names.terrain[terrain], number) for terrain, number in numbers.items()]


@register.filter
def still_needed(progress: Progress, scenario: Scenario) -> str:
    return victory.still_needed(scenario, progress)


@register.filter
def was_needed(progress: Progress, scenario: Scenario) -> str:
    return victory.was_needed(scenario, progress)


@register.simple_tag(takes_context=True)
def facts(context: Context, about: Subject = None, position: Position | None = None) -> str:
    """By default, as the reader knows things during the page's stage."""
    seat = context["seat"]
    campaign = seat.campaign
    if not campaign.scenario.rules.options:
        return ""
    position = position or known(seat, context.get("stage") or campaign.current).position
    found = facts_about(campaign.scenario.rules, position, about)
    return render_to_string("campaign/_facts.html", {"facts": found, "campaign": campaign})
