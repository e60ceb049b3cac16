"""A scenario's events, for the rules guide."""

from django import template

from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.options.theater.events.wording import effect_in_words, trigger_in_words
from wargame.rulebook.scenario.definition import Scenario

register = template.Library()


@register.filter
def in_words(option: ScenarioEvents, scenario: Scenario) -> list[tuple[str, str, list[str]]]:
    """Each event's name, when it happens, and what it does."""
    return [
        (
            trigger.name,
            trigger_in_words(scenario, trigger),
            [effect_in_words(scenario, e) for e in option.effects if e.event == trigger.name],
        )
        for trigger in option.events
    ]
