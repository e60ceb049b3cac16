"""The units' honors, worked out from the battles in the campaign's history."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.history.chronicle import Chapter
from campaign.maps.drawing import battle_url
from campaign.permissions import Seat
from campaign.storage.situations import known
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.narration.honors import Honors, Streamer, roll_of_honor, streamers_won


@dataclass(frozen=True)
class Decorated:
    """A unit with its honors. Each streamer comes with the URL of its battle."""

    unit: Unit
    honors: Honors
    streamers: list[tuple[Streamer, str]]


def decorated_units(seat: Seat, chronicle: Sequence[Chapter]) -> list[Decorated]:
    """As of the last finished turn of `chronicle`, the most decorated first."""
    campaign, won, urls, last = seat.campaign, list[Streamer](), {}, None
    for chapter in chronicle:
        if (turn := chapter.turn).battles and turn.after:
            last = turn.after
            for each in streamers_won(
                campaign.scenario, turn.number, chapter.battles, chapter.results
            ):
                won.append(each)
                urls[turn.number, each.battle.hex] = battle_url(campaign, turn.battles, each.battle)
    units = known(seat, last).position.units if last else {}
    return [
        Decorated(units[each.unit], each, [(s, urls[s.turn, s.battle.hex]) for s in each.streamers])
        for each in roll_of_honor(campaign.scenario, won)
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
