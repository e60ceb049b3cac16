"""A formation's assets and logistics points: every change, and the balance after it."""

from dataclasses import dataclass

from campaign.history.chronicle import Chapter
from campaign.history.stories import Sentence
from campaign.permissions import Seat
from campaign.storage.situations import as_opened
from wargame.rulebook.forces.units import Formation
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.state.events import Event, What

MISSED = (What.NO_INCOME, What.ASSETS_CUT)
"""These change no balance, but they explain an entry that the reader expected."""


@dataclass(frozen=True)
class LedgerEntry:
    """`event` has the changes, and `assets` and `points` are the balances after them."""

    turn: int
    event: Event
    line: Sentence
    assets: int
    points: int


@dataclass(frozen=True)
class Ledger:
    opening: Formation
    entries: list[LedgerEntry]


def ledger_of(seat: Seat, chronicle: list[Chapter], key: str) -> Ledger:
    opening = as_opened(seat, chronicle[0].turn.orders).position.formations[key]
    assets, points, entries = opening.assets, opening.logistics, []
    for chapter in chronicle:
        for event in chapter.events:
            if event.formation == key and (event.assets or event.points or event.what in MISSED):
                assets, points = assets + event.assets, points + event.points
                line = Sentence(tell(seat.campaign.scenario, event), event.rule)
                entries.append(LedgerEntry(chapter.turn.number, event, line, assets, points))
    return Ledger(opening, entries)
