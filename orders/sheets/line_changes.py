"""Who last changed each line of a draft, and telling them when they are overruled."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.urls import reverse

from accounts.models import User
from campaign.permissions import Seat, seat_of
from campaign.storage.situations import known
from notices.topics import Topic
from orders.models import LineChange, OrderSheet
from orders.sheets.merging import SPENDING, Edit, Edits, Page
from orders.sheets.offers import Offers
from orders.stacks.positions import as_regrouped
from wargame.rulebook.sides import Side


def since(sheet: OrderSheet, page: Page) -> dict[str, str]:
    """Each line changed since a page caught up, and the id of the page that changed it."""
    if page.revision is None or page.revision >= sheet.revision or not sheet.pk:
        return {}
    return dict(sheet.line_changes.filter(revision__gt=page.revision).values_list("line", "page"))


def authors(sheet: OrderSheet) -> dict[str, User | None]:
    """By line. An imported sheet knows only its last editor."""
    changes = sheet.line_changes.select_related("author") if sheet.pk else []
    return defaultdict(lambda: sheet.edited_by, {each.line: each.author for each in changes})


def record(sheet: OrderSheet, lines: Collection[str], author: User, page: Page) -> None:
    LineChange.objects.bulk_create(
        [
            LineChange(sheet=sheet, line=line, revision=sheet.revision, author=author, page=page.id)
            for line in lines
        ],
        update_conflicts=True,
        unique_fields=["sheet", "line"],
        update_fields=["revision", "author", "page"],
    )


def tell_the_overruled(seat: Seat, sheet: OrderSheet, edits: Edits, lines: Collection[str]) -> None:
    """Call it before the changed `lines` are stored, while they still have their old authors."""
    overruling = {key: edit for key, edit in edits.lines.items() if edit.overrules and key in lines}
    if not overruling:
        return
    seat, formation, by_line = seat_of(seat.user, seat.campaign), sheet.formation, authors(sheet)
    scenario = seat.campaign.scenario
    position = as_regrouped(scenario, known(seat, sheet.stage).position, sheet.orders)
    offers = Offers(scenario, position, formation.key)
    url = reverse("orders:sheet", args=[seat.campaign.slug, sheet.stage_id, formation.key])
    for key, edit in overruling.items():
        if key != SPENDING and key not in position.units:
            continue
        if (author := by_line[key]) and seat.is_on(Side(formation.side), author.pk):
            words = f"{seat.actor} replaced your order in the draft for {formation}"
            seat.tell([author], f"{words}. {_in_words(offers, key, edit)}", url, Topic.DRAFTS)


def _in_words(offers: Offers, key: str, edit: Edit[Any]) -> str:
    if key == SPENDING:
        now, before = (each.in_words(offers.scenario) for each in (edit.wanted, edit.was))
        return f"It is now “{now}”, not “{before}”."
    now, before = (offers.in_words(key, order) for order in (edit.wanted, edit.was))
    return f"{offers.scenario.insignia[key].name} now has “{now}”, not “{before}”."
