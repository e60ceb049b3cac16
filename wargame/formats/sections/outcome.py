"""The `outcome` key of a finished turn's record: what the site says came of the turn."""

from pydantic import StrictBool, StrictStr

from wargame.formats.fields import Count, Name, Number, PlaceName, Section, Text, Whole
from wargame.formats.json_text import Json
from wargame.formats.sections.position import PositionSection, write_position
from wargame.formats.turn.record import write_battle, write_event
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Engagement, Moved
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position


class EventSection(Section):
    what: Name
    rule: Name
    side: Side | None = None
    formation: Name | None = None
    unit: Name | None = None
    hex: PlaceName | None = None
    to: PlaceName | None = None
    cause: StrictStr | None = None
    number: Whole = 0
    tally: dict[Name, Whole] = {}
    equipment: dict[Name, Whole] = {}
    assets: Whole = 0
    points: Whole = 0
    nation: Name | None = None
    item: Text | None = None
    other: Name | None = None


class ForceSection(Section):
    units: list[Name]
    in_column: list[Name]
    strength: Number
    posture: Posture
    odds: tuple[Count, Count]
    multiplier: Count
    joined: list[Name] = []


class BattleSection(Section):
    engagement: Engagement
    hexes: list[PlaceName]
    forces: dict[Side, ForceSection]
    thrusts: list[tuple[Name, list[PlaceName], StrictBool]]


class HalfSection(Section):
    """What one of a turn's two resolutions left."""

    position: PositionSection
    battles: list[BattleSection] = []
    events: list[EventSection]


class TurnOutcomeSection(Section):
    moves: HalfSection
    end: HalfSection


def write_outcome(moved: Moved, moves: Events, after: Position, endings: Events) -> Json:
    return {"moves": write_half(moved, moves), "end": write_half(Moved(after), endings)}


def write_half(moved: Moved, events: Events) -> Json:
    return {
        "position": write_position(moved.position),
        **({"battles": list(map(write_battle, moved.battles))} if moved.battles else {}),
        "events": list(map(write_event, events)),
    }
