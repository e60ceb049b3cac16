"""Collect what the optional rules tell players about a unit, hex or battle."""

from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.state.hooks import OptionHooks, Subject
from wargame.rulebook.state.position import Position


def facts_about(rules: Rules, position: Position, about: Subject) -> list[Fact]:
    # Of what fog hides, another option has no entry, and would give its defaults as the truth.
    hidden = (isinstance(about, Unit) and about.rough) or (
        isinstance(about, Formation) and about.secret
    )
    asked = (o for o in rules.options_of(OptionHooks) if isinstance(o, Fog) or not hidden)
    return [fact for option in asked for fact in option.facts(rules, position, about)]
