"""Everything on a commander's desk: the sheet's lines, and what the rulebook foresees of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaign.caches import kept
from campaign.models import Formation, Stage
from campaign.seats import Seat
from campaign.situations import known
from orders.drafts import Edit, Edits
from orders.forms import Posted
from orders.lines import AssetsLine, UnitLine
from orders.models import OrderSheet
from orders.offers import Offers
from orders.plans import SidePlans
from orders.premises import WEIGHT, Premises
from orders.sheets import takes_drafts
from orders.wording import from_code, full_code
from wargame.rulebook.auto_resolver import Chances
from wargame.rulebook.battle import Battle, Force
from wargame.rulebook.forces import Side
from wargame.rulebook.foresight import Caution, Foresight, foresee
from wargame.rulebook.narration import counted, joined
from wargame.rulebook.orders import HOLD, Orders
from wargame.rulebook.position import Position
from wargame.rulebook.resolver import resolver_of
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.tactical import is_walkover


@dataclass(frozen=True)
class Clash:
    """A change that was not saved, and the value of the button that insists on it."""

    yours: str
    insist: str


@dataclass(frozen=True)
class Prospect:
    """An attack, if the enemy stays where it is."""

    battle: Battle
    side: Side
    own: Force
    enemy: Force
    chances: Chances
    walkover: bool


@dataclass
class Row:
    """A line as the page shows it. `stale` means that the user's page shows something else."""

    desk: "Worksheet"
    line: UnitLine | AssetsLine
    stale: bool = False
    clash: Clash | None = None

    @property
    def cautions(self) -> list[Caution]:
        """The line for assets has those that concern no unit's line."""
        every = self.desk.foresight.cautions
        if isinstance(self.line, UnitLine):
            return [each for each in every if each.unit == self.line.unit.id]
        return [each for each in every if not self.desk.lists(each.unit)]

    @cached_property
    def prospect(self) -> Prospect | None:
        return self.desk.prospect(self.line.unit.id) if isinstance(self.line, UnitLine) else None

    @property
    def lacks_an_asset(self) -> bool:
        if self.desk.stores.assets or not isinstance(self.line, UnitLine):
            return False
        return self.desk.scenario.rules.kinds[self.line.unit.kind].pays_to_attack


class Worksheet:
    """One formation's `orders` as lines to fill in, foreseen together with the `others`."""

    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        formation: Formation,
        orders: Orders,
        others: Orders,
    ) -> None:
        self.scenario, self.position, self.formation = scenario, position, formation
        self.orders, self.side = orders, Side(formation.side)
        self.premises = Premises(scenario, position, formation.key, orders, others)
        self.offers = Offers(scenario, position, formation.key)
        self.stores = position.formations[formation.key]
        self.units = [unit for unit in position.units_of(formation.key) if unit.hex]

    def lists(self, unit: str | None) -> bool:
        return any(each.id == unit for each in self.units)

    @cached_property
    def foresight(self) -> Foresight:
        return _foreseen(self.premises)

    @property
    def assets_left(self) -> int:
        return self.stores.assets - self.foresight.assets_spent

    @property
    def points_left(self) -> int:
        return self.stores.logistics - self.foresight.points_spent

    def unit_lines(self, data: Posted | None = None) -> Iterator[UnitLine]:
        for unit in self.units:
            stored = self.orders.units.get(unit.id, HOLD)
            yield UnitLine(self.offers, unit, stored, data)

    def assets_line(self, data: Posted | None = None) -> AssetsLine:
        return AssetsLine(self.orders.buy_assets.get(self.formation.key, 0), data)

    def with_buttons_pressed(self, data: dict[str, str]) -> dict[str, str]:
        """The posted form as it would be had the user typed what a button stands for."""
        key, _, code = data.get("insist", "").partition(" ")
        if not key and code:
            return data | {"assets-count": code}
        for line in self.unit_lines():
            if data.get("fill") == line.unit.id:
                return data | line.values_for(line.filled_up())
            if key == line.unit.id:
                with suppress(ValueError):
                    return data | line.values_for(from_code(code))
        return data

    def edits_in(self, data: Posted) -> Edits:
        """The posted lines that are valid."""
        units = {line.unit.id: line.edit() for line in self.unit_lines(data) if line.is_valid()}
        assets = self.assets_line(data)
        return Edits(units, assets.edit() if assets.is_valid() else None)

    def changes_in_words(self, edits: Edits) -> list[str]:
        """What the edits would change in the sheet as it stands."""
        changes = [
            f"{self.scenario.insignia[line.unit.id].name}: {line.in_words(edit.wanted)}"
            for line in self.unit_lines()
            if (edit := edits.units.get(line.unit.id)) and edit.changes(line.stored)
        ]
        if edits.assets and edits.assets.changes(self.assets_line().stored):
            changes.append(f"Buy {counted(edits.assets.wanted, 'asset')}")
        return changes

    def rows(self, data: Posted | None = None, clashes: Edits | None = None) -> list[Row]:
        """A row for each unit, then one for assets. A posted line at fault stays as typed."""
        clashes, rows = clashes or Edits(), []
        for stored, typed in zip(self.unit_lines(), self.unit_lines(data), strict=True):
            id, row = stored.unit.id, self._row(stored, typed)
            if edit := clashes.units.get(id):
                row.clash = Clash(stored.in_words(edit.wanted), f"{id} {full_code(edit.wanted)}")
            rows.append(row)

        row = self._row(self.assets_line(), self.assets_line(data))
        if clashes.assets:
            wanted = clashes.assets.wanted
            row.clash = Clash(f"Buy {counted(wanted, 'asset')}", f" {wanted}")
        return [*rows, row]

    def _row(self, stored: UnitLine | AssetsLine, typed: UnitLine | AssetsLine) -> Row:
        if typed.is_valid():
            return Row(self, stored, stale=typed.edit().wanted != stored.stored)
        return Row(self, typed) if typed.was_posted else Row(self, stored, stale=True)

    def prospect(self, unit: str) -> Prospect | None:
        battle = next((b for b in self.foresight.battles if unit in b.thrusts), None)
        if battle is None:
            return None
        own, enemy = battle.forces[self.side], battle.forces[self.side.enemy]
        rules = self.scenario.rules
        odds_on = resolver_of(rules).chances(rules, self.position, battle, self.side)
        return Prospect(battle, self.side, own, enemy, odds_on, is_walkover(rules, battle))


class Desk(Worksheet):
    """A formation's real sheet. Where the computer gives its orders, they are what is shown."""

    def __init__(
        self, seat: Seat, stage: Stage, formation: Formation, plans: SidePlans | None = None
    ) -> None:
        """Several desks on one page share their `plans`, so that they agree."""
        self.stage, self.plans = stage, plans or SidePlans(seat, stage)
        key = formation.key
        self.sheet = self.plans.sheets.get(key) or OrderSheet(stage=stage, formation=formation)
        self.by_computer = key in self.plans.by_computer
        orders = self.plans.by_computer.get(key, self.sheet.orders)
        position, others = known(seat, stage).position, self.plans.alongside(formation)
        super().__init__(seat.campaign.scenario, position, formation, orders, others)

    @property
    def drafts_counted(self) -> str:
        """The names of the other formations whose drafts the forecast counts on."""
        return joined([each.name for each in self.plans.own_drafts(self.formation)])

    @property
    def surprised(self) -> bool:
        return self.position.is_surprised(self.side)

    @property
    def is_open(self) -> bool:
        return takes_drafts(self.stage) and not (self.surprised or self.sheet.submitted_at)

    def unused_draft(self) -> list[str]:
        """In words, a draft that was never submitted and so gave way to the computer's orders."""
        draft = self.sheet.orders
        units = {id: Edit(HOLD, order) for id, order in draft.units.items()}
        assets = Edit(0, draft.buy_assets.get(self.formation.key, 0))
        blank = Worksheet(self.scenario, self.position, self.formation, Orders(), Orders())
        return blank.changes_in_words(Edits(units, assets))


@kept(lambda _: WEIGHT)
def _foreseen(given: Premises) -> Foresight:
    return foresee(given.scenario, given.position, given.formation, given.orders, given.others)
