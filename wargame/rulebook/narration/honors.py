"""Battle streamers, and the title that enough of them earn. Both are for show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import Events, What

NUMBERED = re.compile(r"(\d+(st|nd|rd|d|th|\.)?|[IVX]+\.?) ")


@dataclass(frozen=True, slots=True)
class Streamer:
    """One victory. Each of the winner's units in the battle carries it, whatever its fate."""

    turn: int
    battle: Battle
    side: Side
    name: str

    @property
    def units(self) -> tuple[str, ...]:
        return self.battle.forces[self.side].units


@dataclass(frozen=True, slots=True)
class Honors:
    """A unit's streamers, oldest first. `name` has the title in it, once that is earned."""

    unit: str
    side: Side
    name: str
    streamers: tuple[Streamer, ...]
    title: str | None = None
    titled_in: int | None = None


def streamers_won(
    scenario: Scenario, turn: int, battles: Sequence[Battle], events: Events
) -> Iterator[Streamer]:
    """Named for the town in or beside the battle's hex, and in empty country for the hex."""
    winners = {event.hex: event.side for event in events if event.what is What.BATTLE_DECIDED}
    for battle in battles:
        if winner := winners.get(battle.hex):
            landmark = scenario.opening.board.landmark(battle.hex)
            name = landmark.removeprefix("near ") or f"Hex {battle.hex}"
            yield Streamer(turn, battle, winner, name)


def roll_of_honor(scenario: Scenario, streamers: Iterable[Streamer]) -> list[Honors]:
    """The most decorated unit first. Ties go to whichever got there first, then by roster order."""
    won: dict[str, list[Streamer]] = {id: [] for id in scenario.insignia}
    for streamer in sorted(streamers, key=lambda each: each.turn):
        for id in streamer.units:
            won.setdefault(id, []).append(streamer)
    roll = [_honors(scenario, id, tuple(own)) for id, own in won.items() if own]
    return sorted(roll, key=lambda each: (-len(each.streamers), each.streamers[-1].turn))


def with_title(name: str, title: str) -> str:
    """A title follows the unit's number, as in "9th Guards Tank Division". None is borne twice."""
    if re.search(rf"(?<!\w){re.escape(title)}(?!\w)", name, re.IGNORECASE):
        return name
    at = number.end() if (number := NUMBERED.match(name)) else 0
    return f"{name[:at]}{title} {name[at:]}"


def _honors(scenario: Scenario, id: str, streamers: tuple[Streamer, ...]) -> Honors:
    side, name = streamers[0].side, scenario.insignia[id].name
    honorific = scenario.honorifics.get(side)
    if honorific and len(streamers) >= honorific.victories:
        titled, earned_by = with_title(name, honorific.title), streamers[honorific.victories - 1]
        if titled != name:
            return Honors(id, side, titled, streamers, honorific.title, earned_by.turn)
    return Honors(id, side, name, streamers)
