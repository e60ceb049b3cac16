"""The webmaster's queue: what needs a human, most urgent first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils.functional import lazy
from django.utils.text import format_lazy

from campaign import clock
from combat.dossiers import Dossier
from combat.games.generating import is_being_written, is_outdated
from combat.missions.set_ups import handover_of
from wargame.rulebook.combat.reports import Basis
from wargame.rulebook.narration.sentences import joined


class Matter(StrEnum):
    """In order of urgency. A battle cannot even be played until it has a mission."""

    MISSION = "No mission"
    DISPUTE = "Reports differ"
    CLAIM = "Claim contested"
    LONE_REPORT = "Lone report"
    MISSING_REPORT = "Report missing"


@dataclass(frozen=True)
class Item:
    matter: Matter
    dossier: Dossier
    text: object
    by: datetime
    action: str
    url: str


LAST_DAY = timedelta(hours=24)


def queue_of(dossiers: list[Dossier]) -> list[Item]:
    items = (item for each in dossiers if each.live and not each.ruling for item in _items(each))
    return sorted(items, key=lambda item: (list(Matter).index(item.matter), item.by))


def _items(dossier: Dossier) -> Iterator[Item]:
    now, basis, time = clock.now(), dossier.settlement.basis, dossier.time
    names = dossier.campaign.scenario.side_names

    def to_rule(matter: Matter, text: str) -> Item:
        by = dossier.campaign.current.deadline or dossier.deadline
        return Item(matter, dossier, text, by, "Rule", dossier.url_of("umpire:ruling"))

    begun = dossier.exchange and dossier.under_way
    ready = begun or (dossier.row.attachment and not is_outdated(dossier))
    if not (ready or dossier.reports or is_being_written(dossier)) and dossier.stage.takes(now):
        builder = dossier.builder
        text: object = f"{builder} is to build it" if builder else "No one is assigned to build it"
        if handover := handover_of(dossier):
            # Lazy, since it may read the whole roster, and a list of duties leaves it out.
            text = format_lazy("{}. {}", lazy(handover.next_step, str)(), text)
        url = dossier.url_of("combat:mission")
        yield Item(Matter.MISSION, dossier, text, time or dossier.deadline, "Attach or assign", url)
    if basis is Basis.CONTESTED and (late := dossier.attendance.no_show):
        yield to_rule(Matter.CLAIM, f"{names[late]} sat on its moves, and disputes the result")
    elif basis is Basis.CONTESTED:
        yield to_rule(Matter.CLAIM, "The sides disagree on who came, or on whether it was played")
    elif dossier.settlement.disputed:
        about = (
            "who won"
            if len({r.result.verdict for r in dossier.reports.values()}) > 1
            else "the losses"
        )
        yield to_rule(Matter.DISPUTE, f"They differ on {about}")
    elif basis is Basis.ONE_REPORT and not (dossier.row.agreed_at or dossier.exchange):
        (side,) = dossier.reports
        yield to_rule(Matter.LONE_REPORT, f"Only {names[side]} reported, and no time was agreed")
    elif basis in (Basis.ONE_REPORT, Basis.NO_REPORT) and _reports_are_late(dossier, now):
        silent = joined([names[side] for side in dossier.parties if side not in dossier.reports])
        text = f"Nothing from {silent}"
        yield Item(Matter.MISSING_REPORT, dossier, text, dossier.deadline, "Look", dossier.url)


def _reports_are_late(dossier: Dossier, now: datetime) -> bool:
    """Once the battle should be over, or on the last day."""
    if dossier.awaits_moves or not (dossier.row.attachment or dossier.reports):
        return False
    over = dossier.time and now > dossier.time + dossier.duration
    return bool(over or dossier.reports) or now > dossier.deadline - LAST_DAY
