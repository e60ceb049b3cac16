"""Small cached summaries of stored situations, so that a page can cover a year of turns."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping
from hashlib import sha256
from typing import NamedTuple

from campaign.cache import memoized
from campaign.history.strength import Strength, strength_of
from campaign.models import Situation
from campaign.permissions import Seat
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import places_listed
from wargame.formats.turn.record import parse_record, read_happenings, read_record
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.victory.scoring import Scoring
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import Progress, Score
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.secrets import known_to


class PositionSummary(NamedTuple):
    """A position in brief: each formation's strength, and who holds each objective."""

    turn: int
    strengths: Mapping[str, Strength]
    holders: Mapping[Place, Side]
    points: int = 0
    """Red's victory points, where objectives score turn by turn."""

    @property
    def progress(self) -> Progress:
        return Progress(self.turn, self.holders, self.points)


class Annal(NamedTuple):
    events: Events
    battles: tuple[Battle, ...]
    muster: PositionSummary
    digest: bytes
    """The whole record's hash, for the keys of caches. Never show it."""


class Source(NamedTuple):
    situation_id: int
    turn_is_over: bool


def annals_of(seat: Seat, sources: Collection[Source]) -> dict[Source, Annal]:
    """As the user may know them. The records come in one query, and are read one at a time."""
    scenario, lifted, found = seat.campaign.scenario, not seat.campaign.keeps_secrets, {}
    rows = Situation.objects.filter(pk__in=[each.situation_id for each in sources])
    for pk, record in rows.values_list("pk", "record").iterator(chunk_size=1):
        for over in (False, True):
            if (source := Source(pk, over)) in sources:
                digest = sha256(record.encode()).digest()
                found[source] = _annals(scenario, record, digest, over, lifted)[seat.side]
    return found


def muster_of(scenario: Scenario, position: Position) -> PositionSummary:
    units: dict[str, list[Unit]] = defaultdict(list)
    for unit in position.units.values():
        units[unit.formation].append(unit)
    return PositionSummary(
        position.turn,
        {key: strength_of(scenario.rules, units[key]) for key in scenario.formation_names},
        {hex: side for side in Side for hex in scenario.victory.held_by(side, position)},
        position.state(Score).known,
    )


def _stored_muster(scenario: Scenario, position: Json) -> PositionSummary:
    """`muster_of`, straight from what `write_position` wrote."""
    worth, held, full = scenario.rules.worth, Counter[str](), Counter[str]()
    for unit in position["units"]:
        if "equipment" in unit and unit.get("arrives", 0) <= position["turn"]:
            held[unit["formation"]] += worth(unit["equipment"])
            full[unit["formation"]] += worth(unit["authorized"])
    ground = {s: places_listed(scenario.opening.board.graph, position["control"][s]) for s in Side}
    return PositionSummary(
        position["turn"],
        {key: Strength(held[key], full[key]) for key in scenario.formation_names},
        {hex: side for side in Side for hex in scenario.victory.objectives if hex in ground[side]},
        position.get("states", {}).get(Scoring.name, {}).get("points") or 0,
    )


def _key(scenario: Scenario, record: str, digest: bytes, over: bool, lifted: bool) -> Hashable:
    """With the record's hash, since the record is larger than what is kept of it."""
    return scenario, digest, over, lifted


def _weight(annals: dict[Side | None, Annal]) -> int:
    """Readers share the battles, and most of the events that they both know."""
    events = {id(event) for annal in annals.values() for event in annal.events}
    musters = {id(annal.muster): len(annal.muster.strengths) for annal in annals.values()}
    return 210 * len(events) + 2000 * len(annals[None].battles) + 170 * sum(musters.values()) + 3000


@memoized(_weight, _key)
def _annals(
    scenario: Scenario, record: str, digest: bytes, over: bool, lifted: bool
) -> dict[Side | None, Annal]:
    """For each side and for spectators at once, since reading the record is most of the work."""
    written = parse_record(record)
    if over and lifted:  # There are no secrets, so the position need not be built.
        battles, events = read_happenings(written)
        annal = Annal(events, battles, _stored_muster(scenario, written["position"]), digest)
        return dict.fromkeys((*Side, None), annal)
    moved, events = read_record(scenario.opening.board, written, scenario.rules)
    annals, whole = {}, muster_of(scenario, moved.position)
    for reader in (*Side, None):
        seen = known_to(
            scenario.rules, reader, moved, events, turn_is_over=over, campaign_is_over=lifted
        )
        muster = whole if seen.position is moved.position else muster_of(scenario, seen.position)
        annals[reader] = Annal(seen.events, seen.moved.battles, muster, digest)
    return annals
