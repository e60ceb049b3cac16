"""What a scenario's optional rules have to say about something."""

from wargame.rulebook.forces import Formation, Unit
from wargame.rulebook.hooks import OptionHooks, Subject
from wargame.rulebook.optional.fog import Fog
from wargame.rulebook.position import Position
from wargame.rulebook.rule_option import Fact
from wargame.rulebook.rules import Rules


def facts_about(rules: Rules, position: Position, about: Subject) -> list[Fact]:
    # Of what fog hides, another option has no entry, and would give its defaults as the truth.
    hidden = (isinstance(about, Unit) and about.rough) or (
        isinstance(about, Formation) and about.secret
    )
    asked = (o for o in rules.options_of(OptionHooks) if isinstance(o, Fog) or not hidden)
    return [fact for option in asked for fact in option.facts(rules, position, about)]
