"""The units' honors, worked out from the battles in the campaign's history."""

from dataclasses import dataclass

from campaign.drawing import battle_url
from campaign.history import Turn
from campaign.seats import Seat
from campaign.situations import known
from wargame.rulebook.forces import Unit
from wargame.rulebook.honors import Honors, Streamer, roll_of_honor, streamers_won


@dataclass(frozen=True)
class Decorated:
    """A unit with its honors. Each streamer comes with the URL of its battle."""

    unit: Unit
    honors: Honors
    streamers: list[tuple[Streamer, str]]


def decorated_units(seat: Seat, turns: list[Turn]) -> list[Decorated]:
    """As of the last of `turns`, the most decorated first. Load the turns with their situations."""
    campaign, won = seat.campaign, list[Streamer]()
    urls, units = {}, campaign.scenario.opening.units
    for turn in turns:
        if turn.battles and turn.after:
            battles, end = known(seat, turn.battles).moved.battles, known(seat, turn.after)
            units = end.position.units
            for streamer in streamers_won(campaign.scenario, turn.number, battles, end.events):
                won.append(streamer)
                url = battle_url(campaign, turn.battles, streamer.battle)
                urls[turn.number, streamer.battle.hex] = url
    return [
        Decorated(units[each.unit], each, [(s, urls[s.turn, s.battle.hex]) for s in each.streamers])
        for each in roll_of_honor(campaign.scenario, won)
    ]


def newly_decorated(seat: Seat, turns: list[Turn], number: int) -> list[Decorated]:
    """The units that won in one turn, with only that turn's streamers. New titles come first."""
    so_far = decorated_units(seat, [turn for turn in turns if turn.number <= number])
    winners = [
        Decorated(each.unit, each.honors, new)
        for each in so_far
        if (new := [(streamer, url) for streamer, url in each.streamers if streamer.turn == number])
    ]
    return sorted(winners, key=lambda each: each.honors.titled_in != number)
