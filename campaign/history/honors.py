"""The units' honors, worked out from the battles in the campaign's history."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from campaign.cache import memoized
from campaign.history.chronicle import Chapter
from campaign.maps.drawing import battle_url
from campaign.models import Campaign
from campaign.permissions import Seat
from campaign.storage.situations import known
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.honors import Honors, Streamer, roll_of_honor, streamers_won


@dataclass(frozen=True)
class Decorated:
    """A unit with its honors. Each streamer comes with the URL of its battle."""

    unit: Unit
    honors: Honors
    streamers: list[tuple[Streamer, str]]

    @property
    def links(self) -> tuple[tuple[str, int, Place, str], ...]:
        """All that a page shows of each streamer: its name, turn, hex and URL."""
        return tuple((each.name, each.turn, each.battle.hex, url) for each, url in self.streamers)


def decorated_units(seat: Seat, chronicle: Sequence[Chapter]) -> list[Decorated]:
    """As of the last finished turn of `chronicle`, the most decorated first."""
    finished = [chapter for chapter in chronicle if chapter.turn.battles and chapter.turn.after]
    linked = [each for chapter in finished for each in _streamers(seat.campaign, chapter)]
    won = [streamer for streamer, _ in linked]
    urls = {(streamer.turn, streamer.battle.hex): url for streamer, url in linked}
    last = finished[-1].turn.after if finished else None
    units = known(seat, last).position.units if last else {}
    return [
        Decorated(units[each.unit], each, [(s, urls[s.turn, s.battle.hex]) for s in each.streamers])
        for each in roll_of_honor(seat.campaign.scenario, won)
        if each.unit in units
    ]


def newly_decorated(seat: Seat, chronicle: Sequence[Chapter]) -> list[Decorated]:
    """The units that won in its last turn, with only those streamers. New titles come first."""
    number = chronicle[-1].turn.number
    winners = [
        Decorated(each.unit, each.honors, new)
        for each in decorated_units(seat, chronicle)
        if (new := [(streamer, url) for streamer, url in each.streamers if streamer.turn == number])
    ]
    return sorted(winners, key=lambda each: each.honors.titled_in != number)


def _content(campaign: Campaign, chapter: Chapter) -> Hashable:
    """The slug and the stage's id are in the battles' addresses."""
    return chapter.content, campaign.slug, chapter.turn.battles and chapter.turn.battles.pk


@memoized(lambda won: 500 + 2500 * len(won), _content)
def _streamers(campaign: Campaign, chapter: Chapter) -> list[tuple[Streamer, str]]:
    turn = chapter.turn
    assert turn.battles
    won = streamers_won(campaign.scenario, turn.number, chapter.battles, chapter.results)
    return [(each, battle_url(campaign, turn.battles, each.battle)) for each in won]
