"""The computer as the head of a nation. Each option says what it would decide."""

from collections.abc import Collection

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position


def national_sheets(
    scenario: Scenario, position: Position, formations: Collection[str], friends: Orders
) -> Orders:
    """For the governments among the formations. It leaves alone the parts that `friends` has."""
    rules, turns_left = scenario.rules, scenario.victory.last_turn - position.turn
    nations, sheets = rules.option(Nations), {}
    for id in filter(formations.__contains__, nations.governing(position) if nations else ()):
        decided = (
            option.govern(rules, position, id, turns_left)
            for option in rules.options_of(OptionHooks)
            if option.Directive and not friends.directive(id, option.Directive)
        )
        if sheet := tuple(each for each in decided if each is not None):
            sheets[id] = sheet
    return Orders(directives=sheets)
