"""What a campaign stores after each resolution. Reading it applies no rule, so it never changes."""

from pydantic_core import from_json

from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import read_orders, write_orders
from wargame.formats.sections.position import PositionSection, UnitSection, write_position
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place, place_named
from wargame.rulebook.rules.calculator import Odds
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Force, Moved, Thrust
from wargame.rulebook.state.events import Event, Events, What

FORMAT = 1

WHATS, SIDES = {what.value: what for what in What}, {side.value: side for side in Side}


class _StoredUnit(UnitSection):
    """Its names and counts were checked before it was stored, which takes longer than reading."""

    id: str
    formation: str
    kind: Kind
    equipment: dict[str, int] = {}
    authorized: dict[str, int] | None = None


class _StoredPosition(PositionSection):
    units: list[_StoredUnit]


def parse_record(text: str) -> Json:
    """Equal words are one string, which cuts what a year of events weighs."""
    record: Json = from_json(text, cache_strings=True)
    return record


def write_record(moved: Moved, events: Events) -> Json:
    return {
        "format": FORMAT,
        "position": write_position(moved.position),
        "battles": [write_battle(battle) for battle in moved.battles],
        "pending": write_orders(moved.pending),
        "events": [write_event(event) for event in events],
    }


def read_record(board: Board, record: Json, rules: Rules = STANDARD) -> tuple[Moved, Events]:
    battles, events = read_happenings(record)
    position = validated(_StoredPosition, record["position"]).position(board, rules)
    return Moved(position, battles, read_orders(record["pending"])), events


def read_happenings(record: Json) -> tuple[tuple[Battle, ...], Events]:
    """The battles and events alone, which take a third as long as the whole."""
    if record["format"] != FORMAT:
        raise ValueError(f"a later version of Fulda wrote this record (format {record['format']})")
    return tuple(map(_read_battle, record["battles"])), tuple(map(_read_event, record["events"]))


def write_event(event: Event) -> Json:
    given = zip(Event._fields, event, strict=True)
    return {
        name: str(value) if isinstance(value, Place) else value for name, value in given if value
    }


def _read_event(written: Json) -> Event:
    read: Json = written | {"what": WHATS[written["what"]]}
    if side := read.get("side"):
        read["side"] = SIDES[side]
    if hex := read.get("hex"):
        read["hex"] = place_named(hex)
    if to := read.get("to"):
        read["to"] = place_named(to)
    return Event(**read)


def write_battle(battle: Battle) -> Json:
    return {
        "engagement": battle.engagement,
        "hexes": [str(hex) for hex in battle.hexes],
        "forces": {
            side: {
                "units": list(force.units),
                "in_column": list(force.in_column),
                "strength": force.strength,
                "posture": force.posture,
                "odds": list(force.odds),
                "multiplier": force.multiplier,
            }
            | ({"joined": list(force.joined)} if force.joined else {})
            for side, force in battle.forces.items()
        },
        "thrusts": [
            [id, [str(hex) for hex in (thrust.start, *thrust.path)], thrust.supporting]
            for id, thrust in battle.thrusts.items()
        ],
    }


def _read_battle(written: Json) -> Battle:
    return Battle(
        Engagement(written["engagement"]),
        tuple(map(place_named, written["hexes"])),
        {side: _read_force(written["forces"][side]) for side in Side},
        {
            id: Thrust(place_named(start), tuple(map(place_named, path)), supporting)
            for id, (start, *path), supporting in written["thrusts"]
        },
    )


def _read_force(written: Json) -> Force:
    return Force(
        tuple(written["units"]),
        tuple(written["in_column"]),
        written["strength"],
        Posture(written["posture"]),
        Odds(*written["odds"]),
        written["multiplier"],
        tuple(written.get("joined", ())),
    )
