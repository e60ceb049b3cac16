"""Keeping the hexes and units that optional rules name in step with the rest of a draft."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import Field, fields, is_dataclass
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from wargame.formats.json_text import Json
from wargame.formats.sections.options import SETTINGS, STATES
from wargame.rulebook.map.places import Place

GONE = object()


def _parts_of(kind: Any) -> Iterator[tuple[Field[Any], Any]]:
    """A dataclass's fields, each with its type, less any "or None"."""
    hints = get_type_hints(kind)
    for each in fields(kind):
        hint = hints[each.name]
        yield each, get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint


def keys_naming_units(owner: type) -> list[str]:
    """The fields of an option, or of its state, that list units or are keyed by them."""
    is_state = owner in STATES.values()
    return [
        field.name
        for field, kind in _parts_of(owner)
        if field.metadata.get("of_units") or (is_state and get_args(kind)[:1] == (str,))
    ]


def move_hexes(document: Json, moved: Callable[[str], str]) -> None:
    """`moved` gives a hex's new name, or nothing, and then whatever names it is dropped."""
    for kind, given in _given(document):
        for each, hint in _parts_of(kind):
            if each.name in given:
                given[each.name] = _moved(hint, given[each.name], moved)
                if given[each.name] is GONE:
                    del given[each.name]


def forget_removed_units(document: Json) -> None:
    ids = {unit["id"] for unit in document["units"]}
    for listed in _lists_of_units(document):
        for id in [id for id in listed if id not in ids]:
            listed.pop(id if isinstance(listed, dict) else listed.index(id))


def forget_word(document: Json, table: object, word: str) -> None:
    """Take a `Kind` or a `Terrain` out of every option that lists it."""
    for kind, given in _given(document):
        for each, hint in _parts_of(kind):
            if get_args(hint)[:1] == (table,) and word in (listed := given.get(each.name, ())):
                listed.pop(word if isinstance(listed, dict) else listed.index(word))


def copy_unit(document: Json, original: str, copy: str) -> None:
    for listed in _lists_of_units(document):
        if original in listed and isinstance(listed, dict):
            listed[copy] = listed[original]
        elif original in listed:
            listed.append(copy)


def _given(document: Json) -> Iterator[tuple[type, Json]]:
    options, states = document.get("rules", {}).get("options", {}), document.get("states", {})
    yield from ((SETTINGS[name], given) for name, given in options.items() if given)
    yield from ((STATES[name], given) for name, given in states.items() if given)


def _lists_of_units(document: Json) -> Iterator[Any]:
    for kind, given in _given(document):
        yield from filter(None, map(given.get, keys_naming_units(kind)))


def _moved(kind: Any, value: Any, moved: Callable[[str], str]) -> Any:
    if value is None:
        return None
    if kind is Place:
        return moved(value) or GONE
    if is_dataclass(kind):
        hints = {each.name: hint for each, hint in _parts_of(kind)}
        record = {key: _moved(hints[key], each, moved) for key, each in value.items()}
        return GONE if GONE in record.values() else record
    inner = get_args(kind)
    if get_origin(kind) is Mapping:
        pairs = ((_moved(inner[0], k, moved), _moved(inner[1], v, moved)) for k, v in value.items())
        return dict(pair for pair in pairs if GONE not in pair)
    if get_origin(kind) is tuple:
        items = [_moved(inner[0], each, moved) for each in value]
        if inner[-1] is ...:
            kept = [each for each in items if each is not GONE]
            return list(dict.fromkeys(kept)) if inner[0] is Place else kept
        return GONE if GONE in items else items
    return value
