"""Where a record's half of a turn differs from the same half recomputed, in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from wargame.formats.fields import places_of
from wargame.formats.sections.outcome import BattleSection, EventSection, HalfSection
from wargame.formats.sections.position import PositionSection
from wargame.rulebook.state.events import What, Why

Facts = Iterator[tuple[str, object]]
"""Each is what it is about, such as "the hex of b1", and its value."""

NOTHING = "none"


def differences(recorded: HalfSection, recomputed: HalfSection) -> list[str]:
    """Stray events are listed only if all else agrees, since they would mostly repeat it."""
    said, found = _gathered(_facts(recorded)), _gathered(_facts(recomputed))
    both = ((about, said.get(about, NOTHING), found.get(about, NOTHING)) for about in found | said)
    return [
        f"{about}: the record says {claim}, but the rules give {truth}"
        for about, claim, truth in both
        if claim != truth
    ] or list(_stray_events(recorded.events, recomputed.events))


def _gathered(facts: Facts) -> dict[str, str]:
    """A fact stated twice keeps both values, so that a true one cannot cover for a false one."""
    values = defaultdict(list)
    for about, value in facts:
        values[about].append(_worded(value))
    return {about: " and also ".join(each) for about, each in values.items()}


def _facts(half: HalfSection) -> Facts:
    for battle in half.battles:
        yield from _battle_facts(battle)
    yield from _result_facts(half.events)
    yield from _position_facts(half.position)
    yield from _account_facts(half.events)


def _battle_facts(battle: BattleSection) -> Facts:
    place = _worded(battle.hexes)
    yield f"the battle in {place}", battle.engagement
    for side, force in battle.forces.items():
        for key, value in force:
            shown = ":".join(map(str, value)) if key == "odds" else value
            yield f"{side}'s {key.replace('in_column', 'units in column')} in {place}", shown
    for id, path, supporting in battle.thrusts:
        yield f"the way of {id} into {place}", [*path, *["in support"] * supporting]


def _result_facts(events: list[EventSection]) -> Facts:
    simulated = {event.hex for event in events if event.what == What.BATTLE_SIMULATED}
    for event in events:
        place = f"the battle in {event.hex}"
        if event.what == What.BATTLE_SIMULATED:
            yield f"the auto-resolving of {place}", f"yes ({event.rule})"
        elif event.what == What.BATTLE_DECIDED:
            tie = "a delay" if event.cause == Why.DELAYED else "a draw"
            yield f"the winner of {place}", event.side or tie
        elif event.what == What.BATTLE_LOSSES:
            kind = "simulated" if event.hex in simulated else "reported"
            yield f"{event.side}'s {kind} losses in {place}", event.tally


def _account_facts(events: list[EventSection]) -> Facts:
    hits = defaultdict(list)
    for event in events:
        place, round = f"the battle in {event.hex}", f"round {event.number}"
        if event.what == What.NO_SHOW_ADVANTAGE:
            yield f"the no-show advantage in {place}", f"{event.side} at {event.number}%"
        elif event.what == What.LUCK_FELL:
            yield f"the luck in {place}", f"{event.number}% to {event.side or 'neither side'}"
        elif event.what == What.HITS_SCORED:
            hits[f"{event.side}'s hits in {place}"].append(event.number)
        elif event.what == What.ROUND_LOSSES:
            yield f"{event.side}'s losses in {round} of {place}", event.tally
        elif event.what == What.ROUND_ENDED:
            yield f"the upper hand after {round} of {place}", event.side or "neither side"
    yield from hits.items()


def _position_facts(position: PositionSection) -> Facts:
    yield "the turn's number", position.turn
    yield "the surprised side", position.surprised
    for unit in position.units:
        yield f"the hex of {unit.id}", unit.hex or "off the map"
        for item, count in unit.equipment.items():
            yield f"the number of {item} in {unit.id}", count or None
        yield f"the authorized strength of {unit.id}", unit.authorized
        yield f"the kind of {unit.id}", unit.kind
        yield f"the formation of {unit.id}", unit.formation
        yield f"the state of {unit.id}", "repulsed" if unit.repulsed else "not repulsed"
        yield f"the turn on which {unit.id} returns", unit.returns
        yield f"the turn on which {unit.id} arrives", unit.arrives
    yield "the roster", [unit.id for unit in position.units]
    for formation in position.formations:
        for key in ("side", "assets", "logistics", "income"):
            yield f"the {key} of {formation.id}", getattr(formation, key)
    for side, areas in position.control.items():
        for hex in sorted({hex for each in set(areas) for hex in places_of(each)}):
            yield f"control of {hex}", side
    for hex, level in position.works.items():
        yield f"the level of the works in {hex}", level or None
    for option, state in position.states:
        yield f"what the option {option} keeps", state


def _stray_events(recorded: list[EventSection], recomputed: list[EventSection]) -> Iterator[str]:
    """Their order is left out of it: it can follow the order of keys, which JSON does not keep."""
    said, found = Counter(map(_event, recorded)), Counter(map(_event, recomputed))
    yield from (f"the record has an event that the rules do not give: {e}" for e in said - found)
    yield from (f"the rules give an event that the record lacks: {e}" for e in found - said)


def _event(event: EventSection) -> str:
    details = (f"{key} {_worded(value)}" for key, value in event if value and key != "what")
    return f"{event.what} ({'; '.join(details)})"


def _worded(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{count} {item}" for item, count in sorted(value.items())]
    if isinstance(value, list):
        return ", ".join(map(str, value)) or NOTHING
    return NOTHING if value is None else str(value)
