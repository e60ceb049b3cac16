"""The orders that a formation's units can be given, and what any one order amounts to."""

from django.utils.functional import cached_property

from campaign.cache import memoized
from orders.sheets.cache_keys import WEIGHT, ForecastKey
from orders.sheets.merging import UnitOrder
from orders.sheets.wording import describe
from orders.standing import wording as standing
from wargame.rulebook.forces.orders import HOLD, Action, Order
from wargame.rulebook.planning import standing_orders
from wargame.rulebook.planning.legal_orders import Maneuver, Option, OrderChecker, options_for
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.planning.standing_orders import Progress, StandingOrder
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position


class Offers:
    def __init__(self, scenario: Scenario, position: Position, formation: str) -> None:
        self.scenario, self.position, self.formation = scenario, position, formation
        self.blank = ForecastKey(scenario, position, formation)

    def to(self, unit: str, *routes: Order) -> list[Option]:
        """Of the ways to a hex only the cheapest is offered, and any legal one among `routes`."""
        options = list(_options(self.blank)[unit])
        if self.scenario.rules.option(Movement):
            for route in routes:
                if route.path and all(option.order != route for option in options):
                    options += filter(None, [self.tried(unit, route)])
        return options

    def begin(self, unit: str, order: StandingOrder) -> Progress:
        """A form asks first, so that a march's route is ready before the lock is taken."""
        return _begun(self.blank, unit, order)

    def in_words(self, unit: str, order: UnitOrder) -> str:
        """It tries that one order, so a page with no choices to make never finds them all."""
        if isinstance(order, StandingOrder):
            return standing.describe(self.scenario, order)
        return _in_words(self, unit, order)

    def tried(self, unit: str, order: Order) -> Option | None:
        return self._trial.option(self.position.units[unit], order)

    @cached_property
    def _trial(self) -> OrderChecker:
        return OrderChecker(self.scenario.rules, self.position)


@memoized(lambda options: WEIGHT + 400 * sum(map(len, options.values())))
def _options(blank: ForecastKey) -> dict[str, list[Option]]:
    position = blank.position
    return options_for(blank.scenario.rules, position, position.units_of(blank.formation))


@memoized(lambda _: WEIGHT)
def _begun(blank: ForecastKey, unit: str, order: StandingOrder) -> Progress:
    return standing_orders.begin(blank.scenario.rules, blank.position, unit, order)


@memoized(
    lambda _: 2_000,
    key=lambda offers, unit, order: (offers.blank, unit, order),
)
def _in_words(offers: Offers, unit: str, order: Order) -> str:
    """Kept, since the sheet, its review and its receipt all word the same orders."""
    held = order.action is Action.HOLD
    option = Option(HOLD, Maneuver.HOLD) if held else offers.tried(unit, order)
    return describe(offers.scenario, option, order)
