"""What a scenario's optional rules have to say about something."""

from wargame.rulebook.battle import Battle
from wargame.rulebook.forces import Formation, Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position
from wargame.rulebook.rule_option import Fact
from wargame.rulebook.rules import Rules

Subject = Unit | Hex | Formation | Battle | None
"""None is the turn as a whole."""


def facts_about(rules: Rules, position: Position, about: Subject) -> list[Fact]:
    return [fact for option in rules.options for fact in option.facts(rules, position, about)]
