"""Hide and blur a position for one reader under fog of war (FW). Only `known_to` calls this."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, assert_never

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Formation, LastSeen, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.options.fog.option import FOUND, LOST, Fog
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Visible
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Engagement
from wargame.rulebook.state.events import ACCOUNT, REMOVALS, Event, Events, What, Why
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.national import own_entries

SEEN_FROM_AFAR = frozenset(
    {What.ATTACKED, What.SUPPORTED, What.MET, What.MOVED, What.WALKED_IN, What.STAYED_OUT}
    | {What.DISPLACED, What.HEX_TAKEN, What.WORKS_DUG, What.PLACED, *REMOVALS}
)
SEEN_IN_BATTLE = SEEN_FROM_AFAR | {
    *(What.LOST_EQUIPMENT, What.RETREATED, What.STOOD, What.ADVANCED, What.REPULSED),
    What.OPTIONAL,
}
"""What can be seen of an enemy unit. A kind of event that is in neither set is a secret."""
SEEN_ON_THE_GROUND = ACCOUNT | {
    *(What.BATTLE_DECLARED, What.BATTLE_SIMULATED, What.BATTLE_LOSSES, What.BATTLE_DECIDED),
    *(What.WORKS_LOST, What.CONTROL_SET, What.WORKS_SET, What.OPTIONAL),
}
"""The same for the events that belong to no formation."""
STANDARD_CAUSES = frozenset({None, *Why, *Refusal, *Engagement})
HIDDEN = object()


class Mask:
    """It builds the reader's view from what is known, and never by taking out what is not."""

    def __init__(self, rules: Rules, fog: Fog, reader: Side | None, truth: Position) -> None:
        self.rules, self.fog, self.reader, self.truth = rules, fog, reader, truth
        stored = truth.state(Intelligence).chart_of(reader)
        self.chart, self.sight = fog.survey(rules, truth, reader, stored)
        self.followed, self.engaged = set(self.chart.followed), set(self.chart.engaged)
        self.uncovered = set(self.chart.uncovered).difference(self.chart.watched)
        self.visible_events = {cause for each in rules.options for cause in each.visible_events}
        self.public_events = {cause for each in rules.options for cause in each.public_events}
        self.units = {
            id: unit if unit.side is reader else self._enemy(unit)
            for id, unit in truth.units.items()
            if unit.side is reader or id in self.chart.sightings
        }

    def position(self) -> Position:
        """A unit that was never seen is not in it at all."""
        truth = self.truth
        in_sight = Counter(u.formation for u in self.units.values() if u.hex and u.fights)
        states = {
            kind: self._declared(state)
            for kind, state in truth.states.items()
            if kind is not Intelligence
        }
        return Position(
            turn=truth.turn,
            board=truth.board,
            control=self.chart.control,
            works=self._shown(truth.works, (Visible.BY_HEX,)),
            formations={id: self._formation(f, in_sight[id]) for id, f in truth.formations.items()},
            units=self.units,
            surprised=truth.surprised,
            # One that is left empty would tell that it holds something hidden.
            states={kind: state for kind, state in states.items() if state != kind()}
            | {Intelligence: Intelligence(in_sight=tuple(sorted(self.sight)))},
        )

    def events(self, events: Events) -> Events:
        told = (each for event in events if (each := self._told(event)))
        return (
            *self._contacts(FOUND, self.chart.found),
            *told,
            *self._contacts(LOST, self.chart.lost),
        )

    def _enemy(self, unit: Unit) -> Unit:
        seen, turn = self.chart.sightings[unit.id], self.truth.turn
        known = unit.id, unit.formation, unit.side, unit.kind
        bare = Unit(*known, None, {}, seen.authorized, insignia=unit.insignia, domain=unit.domain)
        if unit.hex in self.sight:
            if self.fog.is_exact(seen, turn):
                return unit
            seems = seen.equipment
            return bare._replace(hex=unit.hex, equipment=seems, repulsed=unit.repulsed, rough=True)
        if seen.gone and (not unit.is_hq or turn < seen.turn + self.rules.hq_return_turns):
            return bare._replace(merged=unit.merged)
        last_seen = LastSeen(seen.turn, seen.hex)
        return bare._replace(equipment=seen.equipment, rough=True, last_seen=last_seen)

    def _formation(self, formation: Formation, in_sight: int) -> Formation:
        """FW5: the enemy is taken to have an asset for each of its units in sight."""
        if formation.side is self.reader:
            return formation
        return Formation(formation.id, formation.side, assets=in_sight, secret=True)

    def _declared(self, state: Any) -> Any:
        """A dataclass with its visible fields alone. The others have their defaults."""
        shown = {}
        for each in fields(state):
            visible = each.metadata.get("visible", ())
            value = self._shown(getattr(state, each.name), visible) if visible else HIDDEN
            if value is not HIDDEN:
                shown[each.name] = value
            elif each.default is MISSING and each.default_factory is MISSING:
                return HIDDEN
        return type(state)(**shown)

    def _shown(self, value: Any, visible: tuple[Visible, ...]) -> Any:
        """As much of a value as its declaration covers, or else `HIDDEN`."""
        if visible[:1] == (Visible.NATIONAL,):
            return own_entries(value, self.truth, self.reader)
        if not (isinstance(value, Mapping) or type(value) is tuple):
            if any(level is not Visible.TO_ALL for level in visible):
                return HIDDEN
            if is_dataclass(value):
                return self._declared(value)
            return value if isinstance(value, int | float | str | Place | None) else HIDDEN
        if not visible:
            return HIDDEN
        keys = [key for key in value if self._shows(key, visible[0])]
        if type(value) is tuple:
            items = (self._shown(item, visible[1:]) for item in keys)
            return tuple(item for item in items if item is not HIDDEN)
        # Sorted, because the order in which entries were made can depend on hidden ones.
        entries = ((key, self._shown(value[key], visible[1:])) for key in sorted(keys))
        return {key: entry for key, entry in entries if entry is not HIDDEN}

    def _shows(self, key: Any, visible: Visible) -> bool:
        """Whether the reader may have an entry."""
        match visible:
            case Visible.TO_ALL:
                return True
            case Visible.BY_HEX:
                return key in self.sight
            case Visible.BY_HOLDER:
                holder = self.truth.control.get(key)
                return key in self.sight or (holder is not None and holder is self.reader)
            case Visible.BY_UNIT:
                if not (unit := self.units.get(key)):
                    return False
                return unit.side is self.reader or (bool(unit.hex) and not unit.rough)
            case Visible.BY_FORMATION | Visible.NATIONAL:
                formation = self.truth.formations.get(key)
                return formation is not None and formation.side is self.reader
            case Visible.BY_SIDE:
                return self.reader is not None and key is self.reader
            case _:
                assert_never(visible)

    def _told(self, event: Event) -> Event | None:
        if (event.formation and event.side is self.reader) or event.cause in self.public_events:
            return event
        of_an_option = event.what is What.OPTIONAL or event.cause not in STANDARD_CAUSES
        if of_an_option and event.cause not in self.visible_events:
            return None
        hexes = {hex for hex in (event.hex, event.to) if hex}
        if not hexes <= self.sight:
            return None
        if event.unit:
            return self._deed(event, event.unit)
        if event.formation or event.what not in SEEN_ON_THE_GROUND:
            return None
        if not hexes:
            return event if event.side in (None, self.reader) else None
        # Ground that has only now come into sight tells nothing of how it got so.
        return event if hexes.isdisjoint(self.uncovered) else None

    def _deed(self, event: Event, id: str) -> Event | None:
        if id not in self.followed:
            return None
        if id not in self.engaged:
            seen = event.what in SEEN_FROM_AFAR
            return event._replace(equipment={}, tally={}, assets=0, points=0) if seen else None
        if event.what is What.OPTIONAL and (event.assets or event.points):
            return None
        return event._replace(assets=0) if event.what in SEEN_IN_BATTLE else None

    def _contacts(self, cause: str, ids: tuple[str, ...]) -> Iterator[Event]:
        for id in filter(self.units.__contains__, ids):
            unit, hex = self.units[id], self.chart.sightings[id].hex
            yield Event(What.OPTIONAL, "FW3", unit.side, unit.formation, id, hex, cause=cause)
