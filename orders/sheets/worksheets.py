"""The data for an order sheet's page, with its lines, forecast and warnings."""

from collections.abc import Collection, Iterator
from hashlib import sha256

from django.utils.functional import cached_property

from accounts.models import User
from campaign.cache import memoized
from campaign.models import Formation, Stage
from campaign.permissions import Seat
from campaign.storage.situations import known
from orders.models import OrderSheet
from orders.national.forms import PartForm
from orders.national.sheets import forms_of
from orders.plans.side_plans import SidePlans
from orders.sheets import line_changes
from orders.sheets.cache_keys import WEIGHT, ForecastKey
from orders.sheets.drafting import takes_drafts
from orders.sheets.forms import PageForm, Posted
from orders.sheets.lines.base import AnyLine
from orders.sheets.lines.spending import SpendingLine
from orders.sheets.lines.unit import UnitLine
from orders.sheets.merging import Edit, Edits
from orders.sheets.offers import Offers
from orders.sheets.rows import Row, row_of
from orders.sheets.spending import Spending
from orders.stacks.changes import Regrouped
from orders.stacks.panels import Panels
from orders.standing.drafts import draft_of
from wargame.rulebook.forces.orders import HOLD, Order, Orders, combined
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.options.stacks.option import Stacks
from wargame.rulebook.options.theater.sea.tasks import Embark
from wargame.rulebook.planning.forecast import Forecast, Foresight
from wargame.rulebook.planning.standing_orders import Standing
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import of_units_that_exist


class Worksheet:
    """One formation's `orders` as lines to fill in, foreseen together with the `others`.

    It offers standing orders only if it is given those that are `standing`. Its `position`
    is the `opening` one with its own stacks merged and split.
    """

    prefix: str | None = None
    """Sets its own fields apart, in a form that has other formations' sheets too."""

    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        formation: Formation,
        orders: Orders,
        others: Orders,
        standing: Standing | None = None,
    ) -> None:
        self.opening, self.stacks = position, None
        if option := scenario.rules.option(Stacks):
            self.stacks = Panels(option, Regrouped(scenario, position, formation.key, orders))
            position = self.stacks.sheet.position
            orders = of_units_that_exist(orders, position.units)
        self.scenario, self.position, self.formation = scenario, position, formation
        self.orders, self.side = orders, Side(formation.side)
        self.standing, self.may_stand = standing or {}, standing is not None
        self.premises = ForecastKey(
            scenario, position, formation.key, orders, others, self.standing
        )
        self.offers = Offers(scenario, position, formation.key)
        self.stores = position.formations[formation.key]
        self.units = [unit for unit in position.units_of(formation.key) if unit.hex]
        if self.stacks:
            self.units = self.stacks.listed(self.units)

    def author_of(self, line: str) -> User | None:
        """Who last changed a line. Only a real sheet has authors."""
        return None

    @property
    def is_national(self) -> bool:
        return self.formation.key in self.scenario.rules.governments

    @cached_property
    def directive_forms(self) -> list[PartForm]:
        return forms_of(self.scenario, self.position, self.formation.key, self.orders)

    @property
    def directives_in_words(self) -> list[str]:
        return [line for form in self.directive_forms for line in form.in_words()]

    @property
    def stacks_field(self) -> str:
        return f"stacks.{self.formation.key}"

    def shows_other_stacks(self, data: Posted) -> bool:
        """Whether a posted page is from before the latest split or merge."""
        return bool(self.stacks and data.get(self.stacks_field) != self.stacks.sheet.digest)

    @cached_property
    def cargo(self) -> dict[str, list[Unit]]:
        """By the id of the ship that carries it."""
        aboard: dict[str, list[Unit]] = {}
        for unit in self.position.units.values():
            if unit.aboard:
                aboard.setdefault(unit.aboard, []).append(unit)
        return aboard

    @cached_property
    def laden(self) -> frozenset[str]:
        """Its ships that have troops aboard, or on which other sheets' troops are to embark."""
        tasks = (order.task for order in self.premises.others.units.values())
        ships = {task.unit for task in tasks if isinstance(task, Embark)}.union(self.cargo)
        return frozenset(unit.id for unit in self.units if unit.id in ships)

    def lists(self, unit: str | None) -> bool:
        return any(each.id == unit for each in self.units)

    @cached_property
    def forecast(self) -> Forecast:
        orders = combined([self.premises.others, self.orders])
        # In one order, so that all the sheets that are foreseen together share the work.
        alike = Orders(
            dict(sorted(orders.units.items())),
            dict(sorted(orders.buy_assets.items())),
            dict(sorted(orders.allotments.items())),
            dict(sorted(orders.dispositions.items())),
            directives=dict(sorted(orders.directives.items())),
            regroupings=dict(sorted(orders.regroupings.items())),
        )
        return _forecast(ForecastKey(self.scenario, self.opening, "", alike))

    @property
    def foresight(self) -> Foresight:
        return self.forecast.of(self.formation.key)

    @property
    def assets_left(self) -> int:
        return self.stores.assets - self.foresight.assets_spent

    @property
    def points_left(self) -> int:
        return self.stores.logistics - self.foresight.points_spent

    def unit_lines(self, data: Posted | None = None) -> Iterator[UnitLine]:
        return (self.unit_line(unit, data) for unit in self.units)

    def unit_line(self, unit: Unit, data: Posted | None, route: Order | None = None) -> UnitLine:
        order, progress = self.orders.units.get(unit.id, HOLD), self.standing.get(unit.id)
        return UnitLine(
            self.offers, unit, order, data, route, progress=progress, may_stand=self.may_stand
        )

    def spending_line(self, data: Posted | None = None) -> SpendingLine:
        stored = Spending.in_sheet(self.orders)
        return SpendingLine(self.scenario, self.position, self.units, stored, data, self.prefix)

    def lines(self, data: Posted | None = None) -> list[AnyLine]:
        return [*self.unit_lines(data), self.spending_line(data)]

    def with_buttons_pressed(self, data: dict[str, str]) -> dict[str, str]:
        """The posted form as it would be had the user typed what a button stands for."""
        for line in self.lines(data):
            if data.get("fill") == line.key and isinstance(line, UnitLine):
                return data | line.values_for(line.filled_up())
            if data.get("insist") == line.prefix and line.unsaved is not None:
                return data | line.values_for(line.unsaved)
            if data.get("keep") == line.prefix:
                return data | {line.name_of("unsaved"): ""}
        return data

    def edits_in(self, data: Posted) -> Edits:
        """The posted lines that are valid."""
        units = {line.key: line.edit() for line in self.unit_lines(data) if line.is_valid()}
        spending = self.spending_line(data)
        page = PageForm(data, prefix=self.prefix).page()
        return Edits(units, spending.edit() if spending.is_valid() else None, page)

    def changes_in_words(self, edits: Edits) -> list[str]:
        """What the edits would change in the sheet as it stands."""
        edited = edits.lines
        return [
            line.in_full(edit.wanted)
            for line in self.lines()
            if (edit := edited.get(line.key)) and edit.changes(line.stored)
        ]

    def rows(self, data: Posted | None = None, conflicts: Collection[str] = ()) -> list[Row]:
        """A row for each unit, then one for spending. A posted line at fault stays as typed."""
        pairs = zip(self.lines(), self.lines(data), strict=True)
        return [row_of(self, stored, typed, stored.key in conflicts) for stored, typed in pairs]


class StoredWorksheet(Worksheet):
    """A formation's real sheet. Where the computer gives its orders, they are what is shown."""

    def __init__(
        self, seat: Seat, stage: Stage, formation: Formation, plans: SidePlans | None = None
    ) -> None:
        """Several worksheets on one page share their `plans`, so that they agree."""
        self.stage, self.plans = stage, plans or SidePlans(seat, stage)
        key = formation.key
        self.sheet = self.plans.sheets.get(key) or OrderSheet(stage=stage, formation=formation)
        self.by_computer = key in self.plans.by_computer
        orders = self.plans.by_computer.get(key, self.sheet.orders)
        position, others = known(seat, stage).position, self.plans.alongside(formation)
        standing = self.plans.standing(key)
        super().__init__(
            seat.campaign.scenario, position, formation, orders, combined(others.values()), standing
        )
        self.at_deadline_by = self.plans.at_deadline.get(key)
        self._foreseen = frozenset(others if orders == Orders() else [*others, key])

    @cached_property
    def forecast(self) -> Forecast:
        if self._foreseen not in self.plans.forecasts:
            self.plans.forecasts[self._foreseen] = super().forecast
        return self.plans.forecasts[self._foreseen]

    @property
    def drafts_counted(self) -> str:
        """The names of the other formations whose drafts the forecast counts on."""
        return joined([each.name for each in self.plans.own_drafts(self.formation)])

    def author_of(self, line: str) -> User | None:
        return self._authors[line]

    @cached_property
    def _authors(self) -> dict[str, User | None]:
        return line_changes.authors(self.sheet)

    @property
    def digest(self) -> str:
        """Of the orders in words, which a webmaster's edit can change without a new revision."""
        return sha256(repr([line.in_words() for line in self.lines()]).encode()).hexdigest()[:16]

    @property
    def surprised(self) -> bool:
        return self.position.is_surprised(self.side)

    @property
    def is_open(self) -> bool:
        """A draft that is to be submitted at the deadline is open only to those who may submit."""
        if self.at_deadline_by and not self.plans.seat.may_submit(self.formation):
            return False
        return takes_drafts(self.stage) and not (self.surprised or self.sheet.submitted_at)

    @property
    def lapsed_choice_by(self) -> User | None:
        """Who chose to have it submitted at the deadline, and may no longer submit."""
        return None if self.at_deadline_by or self.sheet.submitted_at else self.sheet.at_deadline_by

    def unused_draft(self) -> list[str]:
        """In words, a draft that was never submitted and so gave way to the computer's orders."""
        draft = draft_of(self.sheet)
        units = {id: Edit(HOLD, order) for id, order in draft.units.items()}
        stacks = Orders(regroupings=self.sheet.orders.regroupings)
        blank = Worksheet(self.scenario, self.opening, self.formation, stacks, Orders())
        if self.is_national:
            forms = forms_of(self.scenario, self.position, self.formation.key, self.sheet.orders)
            return [line for form in forms for line in form.in_words()]
        return blank.changes_in_words(Edits(units, Edit(Spending(), draft.spending)))


@memoized(lambda _: WEIGHT)
def _forecast(given: ForecastKey) -> Forecast:
    return Forecast(given.scenario, given.position, given.orders)
