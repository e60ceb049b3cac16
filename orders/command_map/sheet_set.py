"""The order sheets that share one page."""

from collections.abc import Collection, Iterable, Mapping

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaign.maps.drawing import map_of
from campaign.models import Formation, Stage
from campaign.permissions import Seat
from orders.plans.side_plans import SidePlans
from orders.sheets.drafting import formations_that_owe
from orders.sheets.worksheets import StoredWorksheet
from orders.standing.drafts import lines_of
from wargame.cartography.geometry import Box
from wargame.rulebook.forces.units import Unit

MOST_ROWS = 30
"""With more units than this, a page has the rows of one formation at a time."""


class SheetSet:
    """All of the reader's sheets, or only that of the `sole` formation."""

    def __init__(self, seat: Seat, stage: Stage, sole: Formation | None = None) -> None:
        self.seat, self.stage, self.sole = seat, stage, sole
        self.plans = SidePlans(seat, stage)
        formations = [sole] if sole else seat.formations
        self.every = [StoredWorksheet(seat, stage, each, self.plans) for each in formations]
        for sheet in self.every:
            sheet.prefix = None if sole else sheet.formation.key
        self.open = [sheet for sheet in self.every if sheet.is_open and (sole or sheet.units)]

    @classmethod
    def of(cls, seat: Seat, stage: Stage) -> "SheetSet":
        """Someone with one formation has its own sheet, at whichever address they ask."""
        return cls(seat, stage, None if seat.formations[1:] else seat.formations[0])

    def afresh(self) -> "SheetSet":
        return SheetSet(self.seat, self.stage, self.sole)

    @property
    def keys(self) -> list[str]:
        return [sheet.formation.key for sheet in self.open]

    @property
    def submitted(self) -> list[StoredWorksheet]:
        return [sheet for sheet in self.every if sheet.sheet.submitted_at]

    @property
    def governments(self) -> list[StoredWorksheet]:
        """The national sheets that are still to be submitted, each on a page of its own."""
        rules = self.seat.campaign.scenario.rules
        return [
            sheet
            for sheet in self.every
            if sheet.is_national
            and sheet.is_open
            and (self.sole or sheet.formation.key in formations_that_owe(rules, sheet.position))
        ]

    @property
    def at_deadline(self) -> list[StoredWorksheet]:
        return [sheet for sheet in self.open if sheet.at_deadline_by]

    @property
    def all_at_deadline(self) -> bool:
        """Of those that the reader may submit."""
        own = (sheet for sheet in self.open if self.seat.may_submit(sheet.formation))
        return self.may_submit and all(sheet.at_deadline_by for sheet in own)

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for sheet in self.open for unit in sheet.units]

    @cached_property
    def ordered(self) -> list[Unit]:
        return [unit for sheet in self.open for unit in ordered_units(sheet)]

    @property
    def warnings(self) -> int:
        return sum(len(sheet.foresight.warnings) for sheet in self.open)

    @property
    def folds(self) -> bool:
        return len(self.open) > 1 and len(self.units) > MOST_ROWS

    @cached_property
    def may_submit(self) -> bool:
        return any(self.seat.may_submit(sheet.formation) for sheet in self.open)

    @property
    def last_edited(self) -> StoredWorksheet:
        edited = [(at, n) for n, sheet in enumerate(self.open) if (at := sheet.sheet.edited_at)]
        return self.open[max(edited)[1] if edited else 0]

    def sheet_with(self, unit: str | None) -> StoredWorksheet | None:
        return next((sheet for sheet in self.open if sheet.lists(unit)), None)

    def posted_in(self, data: Collection[str]) -> list[StoredWorksheet]:
        """Those whose rows were on the page, whether or not they are still open."""
        return [sheet for sheet in self.every if self.sole or f"{sheet.prefix}-revision" in data]

    def map(
        self,
        focus: Iterable[Unit] = (),
        *,
        moves: bool = False,
        supply: bool = False,
        window: Box | None = None,
    ) -> SafeString:
        """By default it opens on all the sheets' units."""
        units = list(focus) or [unit for sheet in self.open or self.every for unit in sheet.units]
        hexes, plans = [unit.hex for unit in units if unit.hex], self.plans
        return map_of(
            self.seat,
            self.stage,
            orders=plans.to_show(),
            routes=plans.routes(),
            focus=hexes,
            moves=moves,
            supply=supply,
            window=window,
        )

    def url(self, query: Mapping[str, str] | None = None) -> str:
        return self._url("orders:sheet" if self.sole else "orders:all", query)

    @property
    def review_url(self) -> str:
        return self._url("orders:review" if self.sole else "orders:review-all", None)

    def _url(self, name: str, query: Mapping[str, str] | None) -> str:
        which = [self.stage.pk, self.sole.key] if self.sole else []
        return reverse(name, args=[self.seat.campaign.slug, *which], query=dict(query or {}))


def ordered_units(sheet: StoredWorksheet) -> list[Unit]:
    lines = lines_of(sheet.orders, sheet.standing)
    return [unit for unit in sheet.units if unit.id in lines]
