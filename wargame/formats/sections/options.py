"""The keys that optional rules own, all read and written from their dataclasses' types."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Union, get_args, get_origin, get_type_hints

import pydantic

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import KindName, Name, Number, PlaceName, Section, TerrainName, Whole
from wargame.formats.json_text import Json
from wargame.formats.sections.board import off_the_map
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Visible
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

SETTINGS = {option.name: option for option in OPTIONS}
STATES = {option.name: option.State for option in OPTIONS if option.State}
TASKS = {key: kind for option in OPTIONS for key, kind in option.Tasks.items()}
DIRECTIVES = {option.name: option.Directive for option in OPTIONS if option.Directive}
LONGEST_TABLE = 250_000
READ_AS: dict[Any, Any] = {
    Place: PlaceName,
    Kind: KindName,
    Terrain: TerrainName,
    str: Name,
    NationId: Name,
    FormationId: Name,
    bool: pydantic.StrictBool,
}


def plain(value: Any) -> Any:
    """As JSON."""
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Place | Enum):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, tuple) else value


def usual_value(field: Field[Any]) -> Any:
    """What a field has when a file leaves it out, or `MISSING` if it must be given."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def by_option(kinds: Mapping[str, type], values: Iterable[object]) -> Json:
    """Each value under the name of the option that owns it, in the options' order."""
    given = {type(value): value for value in values}
    return {name: plain(given[kind]) for name, kind in kinds.items() if kind in given}


def given_in(section: Section) -> tuple[Any, ...]:
    return tuple(value for _, value in section if value is not None)


def option_faults(rules: Rules, position: Position) -> Iterator[Fault]:
    for name, kind in STATES.items():
        if state := position.states.get(kind):
            if rules.option(SETTINGS[name]):
                yield from _stray_names(f"states.{name}", state, position, by_unit=True)
            else:
                suggestion = Phrase(
                    "Switch it on in rules.options, or leave this out.", "switch_on"
                )
                cause: str = Phrase("the option {name} is off", "option_off", name=name)
                yield Fault(f"states.{name}", cause, suggestion)
    for option in rules.options_of(OptionHooks):
        field = f"rules.options.{option.name}"
        yield from (stray := list(_stray_names(field, option, position, by_unit=False)))
        for cause in () if stray else option.faults(rules, position):
            yield Fault(field, cause, "Put that right, or switch the option off.")


def places_off_the_map(field: str, directive: object, position: Position) -> Iterator[Fault]:
    return _stray_names(field, directive, position, by_unit=False)


def meanings() -> Iterator[tuple[str, str]]:
    """For the scenario file's schema."""
    for name, option in SETTINGS.items():
        yield f"rules.options.{name}", option.summary
        yield from _meanings(f"rules.options.{name}", option)
    for name, state in STATES.items():
        yield f"states.{name}", f"What the option {name} keeps from turn to turn."
        yield from _meanings(f"states.{name}", state)


def _meanings(place: str, kind: Any) -> Iterator[tuple[str, str]]:
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        for each in fields(kind):
            yield f"{place}.{each.name}", each.metadata.get("meaning", f"Its {each.name}.")
            yield from _meanings(f"{place}.{each.name}", hints[each.name])
    elif get_origin(kind) is Mapping:
        yield from _meanings(f"{place}.*", get_args(kind)[1])
    elif parts := get_args(kind):
        yield from _meanings(f"{place}.*" if get_origin(kind) is tuple else place, parts[0])


def _stray_names(field: str, value: Any, position: Position, *, by_unit: bool) -> Iterator[Fault]:
    """Hexes that are off the map, and in a state's own tables, units that do not exist."""
    if isinstance(value, Place):
        yield from off_the_map(position.board, field, [value])
    elif is_dataclass(value):
        for each in fields(value):
            place, inner = f"{field}.{each.name}", getattr(value, each.name)
            keyed_by = get_args(each.type)[0] if by_unit and isinstance(inner, Mapping) else None
            for id in inner if keyed_by else ():
                if keyed_by is FormationId or _is_national(each, id):
                    if id not in position.formations:
                        yield Fault(place, unknown("formation", id, position.formations))
                elif keyed_by is str and id not in position.units:
                    suggestion = Phrase("Use a unit's id.", "use_unit_id")
                    yield Fault(place, unknown("unit", id, position.units), suggestion)
            yield from _stray_names(place, inner, position, by_unit=False)
    elif isinstance(value, Mapping | tuple):
        for inner in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from _stray_names(field, inner, position, by_unit=False)


def _is_national(field: Field[Any], key: object) -> bool:
    return type(key) is str and Visible.NATIONAL in field.metadata.get("visible", ())


def _read_as(kind: Any, bounds: Mapping[str, Any]) -> Any:
    """The type that pydantic checks, and that gives a value of the rulebook's type."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (int, float):
        limits = pydantic.Field(ge=bounds.get("least", 0), le=bounds.get("most", 1_000_000))
        return Annotated[Whole if kind is int else Number, limits]
    if is_dataclass(kind):
        return _model_of(kind)
    inner: Any = tuple(each if each is ... else _read_as(each, bounds) for each in parts)
    if origin in (Union, UnionType):
        return inner[0] | None
    if origin in (Mapping, tuple):
        holder: Any = dict if origin is Mapping else tuple
        return Annotated[holder[inner], pydantic.Field(max_length=LONGEST_TABLE)]
    return READ_AS.get(kind, kind)


def _model_of(kind: Any) -> Any:
    hints = get_type_hints(kind)
    keys: dict[str, Any] = {
        each.name: (_read_as(hints[each.name], each.metadata), _default(each))
        for each in fields(kind)
    }
    model = pydantic.create_model(kind.__name__, __base__=Section, **keys)
    return Annotated[model, pydantic.AfterValidator(lambda section: kind(**dict(section)))]


def _default(field: Field[Any]) -> Any:
    value = usual_value(field)
    if value is MISSING:
        return ...
    shown = {"default": plain(value)}
    return pydantic.Field(default_factory=lambda: value, json_schema_extra=shown)


def _section(title: str, kinds: Mapping[str, type]) -> Any:
    keys: dict[str, Any] = {name: (_model_of(kind) | None, None) for name, kind in kinds.items()}
    return pydantic.create_model(title, __base__=Section, **keys)


if TYPE_CHECKING:
    OptionsSection = Section
    StatesSection = Section
    TaskSection = Section
    DirectivesSection = Section
else:
    OptionsSection = _section("Options", SETTINGS)
    StatesSection = _section("States", STATES)
    TaskSection = _section("Task", TASKS)
    DirectivesSection = _section("Directives", DIRECTIVES)
