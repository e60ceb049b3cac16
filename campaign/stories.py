"""A turn's events, gathered into the story of each battle, formation and unit."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from campaign.drawing import battle_url
from campaign.history import Turn
from campaign.seats import Seat
from campaign.situations import known
from wargame.rulebook.battle import Battle
from wargame.rulebook.events import Event, Events, What
from wargame.rulebook.forces import Holdings, Side, Unit, pooled
from wargame.rulebook.narration import tell
from wargame.rulebook.position import Position
from wargame.rulebook.scenario import Scenario

AFTERMATH = ("R1", "R3", "R4", "R5", "R6")


class Line(NamedTuple):
    text: str
    rule: str


@dataclass(frozen=True)
class BattleStory:
    """`losses` are those on the map, after the multiplier."""

    battle: Battle
    url: str
    decided: bool
    winner: Side | None
    simulated: bool
    losses: dict[Side, Holdings]
    lines: list[Line]


@dataclass(frozen=True)
class FormationStory:
    key: str
    side: Side
    units: list[tuple[Unit, list[Line]]]
    idle: list[Unit]
    lines: list[Line]


def events_of(seat: Seat, turn: Turn) -> Events:
    stages = (stage for stage in (turn.battles, turn.after) if stage)
    return tuple(event for stage in stages for event in known(seat, stage).events)


def battle_stories(seat: Seat, turn: Turn) -> list[BattleStory]:
    if not turn.battles:
        return []
    scenario, events = seat.campaign.scenario, events_of(seat, turn)
    return [
        tell_battle(scenario, battle, events, battle_url(seat.campaign, turn.battles, battle))
        for battle in known(seat, turn.battles).moved.battles
    ]


def formation_stories(seat: Seat, turn: Turn) -> list[FormationStory]:
    position = known(seat, turn.after or turn.battles or turn.orders).position
    return tell_formations(seat.campaign.scenario, position, events_of(seat, turn), seat.side)


def works_lost(seat: Seat, turn: Turn) -> list[Line]:
    return tell_works(seat.campaign.scenario, events_of(seat, turn))


def tell_formations(
    scenario: Scenario, position: Position, events: Events, reader: Side | None
) -> list[FormationStory]:
    """`position` is the one that the events led to. The reader's own side comes first."""
    lines: dict[tuple[str | None, str | None], list[Line]] = defaultdict(list)
    for event in events:
        so_far = lines[event.formation, event.unit]
        so_far.append(Line(tell(scenario, event, just_named=bool(so_far)), event.rule))
    stories = []
    for id, formation in position.formations.items():
        units = position.units_of(id)
        active = [(unit, lines[id, unit.id]) for unit in units if lines[id, unit.id]]
        idle = [unit for unit in units if unit.hex and not lines[id, unit.id]]
        stories.append(FormationStory(id, formation.side, active, idle, lines[id, None]))
    return sorted(stories, key=lambda story: story.side is not (reader or Side.RED))


def tell_works(scenario: Scenario, events: Events) -> list[Line]:
    """The only events that belong to no formation and no battle."""
    return [_line(scenario, event) for event in events if event.what is What.WORKS_LOST]


def tell_battle(scenario: Scenario, battle: Battle, events: Events, url: str = "") -> BattleStory:
    here = [event for event in events if event.hex == battle.hex]
    decision = next((event for event in here if event.what is What.BATTLE_DECIDED), None)
    lost = [event for event in here if event.what is What.LOST_EQUIPMENT]
    return BattleStory(
        battle=battle,
        url=url,
        decided=decision is not None,
        winner=decision.side if decision else None,
        simulated=any(event.what is What.BATTLE_SIMULATED for event in here),
        losses={side: pooled(e.equipment for e in lost if e.side is side) for side in Side},
        lines=[_line(scenario, event) for event in events if _follows_from(battle, event)],
    )


def _follows_from(battle: Battle, event: Event) -> bool:
    """A unit can be in two battles (B4), and each tells only what it caused."""
    if event.what is What.BATTLE_SIMULATED:
        return event.hex == battle.hex
    if event.rule not in AFTERMATH or event.what is What.RECOVERED:
        return False
    if event.what in (What.ADVANCED, What.STAYED_OUT, What.REPULSED):
        return event.unit in battle.thrusts
    if event.what is What.DESTROYED:
        return any(event.unit in force.units for force in battle.forces.values())
    return event.hex in battle.hexes


def _line(scenario: Scenario, event: Event) -> Line:
    return Line(tell(scenario, event), event.rule)
