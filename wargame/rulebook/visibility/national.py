"""Hide national secrets, with or without fog of war (NA5). Only `known_to` calls this."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Visible
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Event, Events
from wargame.rulebook.state.position import Position


def without_national_secrets(
    rules: Rules, reader: Side | None, moved: Moved, events: Events
) -> tuple[Moved, Events]:
    position = moved.position
    foreign = {id for id in rules.governments if position.formations[id].side is not reader}
    formations = {
        id: Formation(id, each.side, secret=True) if id in foreign else each
        for id, each in position.formations.items()
    }
    states = (_declassified(state, position, reader) for state in position.states.values())
    # One that is left empty would tell that it holds something hidden.
    kept = {type(state): state for state in states if not _is_blank(state)}
    public = {cause for option in rules.options for cause in option.public_events}
    secret = {cause for option in rules.options for cause in option.secret_events}

    def is_told(event: Event) -> bool:
        if event.cause in secret:
            return reader is not None and event.side is reader
        return event.formation not in foreign or event.cause in public

    pending = moved.pending.only(position.units, position.formations.keys() - foreign)
    position = replace(position, formations=formations, states=kept)
    return replace(moved, position=position, pending=pending), tuple(filter(is_told, events))


def own_entries(table: Mapping[Any, Any], position: Position, reader: Side | None) -> Any:
    """Of a table that is `Visible.NATIONAL`."""

    def side_of(key: Any) -> Side:
        return key if isinstance(key, Side) else position.formations[key].side

    # Sorted, because the order in which entries were made can depend on hidden ones.
    return {key: table[key] for key in sorted(table) if side_of(key) is reader}


def _secret_fields(state: Any) -> list[str]:
    national = (Visible.NATIONAL,)
    return [each.name for each in fields(state) if each.metadata.get("visible", ())[:1] == national]


def _declassified(state: Any, position: Position, reader: Side | None) -> Any:
    shown = {n: own_entries(getattr(state, n), position, reader) for n in _secret_fields(state)}
    return replace(state, **shown) if shown else state


def _is_blank(state: Any) -> bool:
    return bool(_secret_fields(state)) and state == type(state)()
