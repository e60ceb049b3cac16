"""The kinds of value that the files hold, and plain words for a value of the wrong kind."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictStr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import ErrorDetails

from wargame.formats.faults import MOST_FAULTS, BadFile, Fault, place_of
from wargame.formats.json_text import Json
from wargame.rulebook.map.hexes import Hex, hex_at, hex_named

LARGEST_NUMBER = 10**15
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Section(BaseModel):
    """A part of a file. A key that it does not know is a mistake, most often a typo."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Area(NamedTuple):
    """A hex, or a rectangle such as A1:D7."""

    first: Hex
    last: Hex

    def hexes(self) -> Iterator[Hex]:
        for row in range(self.first.row, self.last.row + 1):
            for column in range(self.first.column, self.last.column + 1):
                yield hex_at(column, row)


def areas_of(hexes: Iterable[Hex]) -> list[str]:
    """Hexes written briefly, as runs along each row."""
    rows: dict[int, set[int]] = defaultdict(set)
    for column, row in hexes:
        rows[row].add(column)
    areas = []
    for row, columns in sorted(rows.items()):
        firsts = sorted(column for column in columns if column - 1 not in columns)
        lasts = sorted(column for column in columns if column + 1 not in columns)
        for first, last in zip(firsts, lasts, strict=True):
            start, end = Hex(first, row), Hex(last, row)
            areas.append(f"{start}:{end}" if last > first else str(start))
    return areas


def read_hex(value: object) -> Hex:
    if not isinstance(value, str):
        raise ValueError('should be a hex name such as "C4"')
    return hex_named(value)


def _read_area(value: object) -> Area:
    first, colon, last = value.partition(":") if isinstance(value, str) else (value, "", "")
    area = Area(read_hex(first), read_hex(last if colon else first))
    if area.first.column > area.last.column or area.first.row > area.last.row:
        raise ValueError(f"{value!r} should run from its north-west corner to its south-east")
    return area


def _only_a_number(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError(f"should be a number, not {_shown(value)}")
    return value


def _printable(text: str) -> str:
    """PostgreSQL cannot store a NUL, and no SVG can hold any of these."""
    if found := CONTROL_CODE.search(text):
        raise ValueError(f"holds the control code {found[0]!r}")
    return text


def described(form: str) -> WrapValidator:
    """For text that must match a pattern: the words that a fault gives in the pattern's place."""

    def check(value: object, inner: ValidatorFunctionWrapHandler) -> object:
        try:
            return inner(value)
        except ValidationError as error:
            if error.errors()[0]["type"] != "string_pattern_mismatch":
                raise
            raise ValueError(f"should be {form}; found {_shown(value)}") from None

    return WrapValidator(check)


def written_as(pattern: str) -> Any:
    """For the schema, which cannot see inside a reader of our own."""
    return Annotated[str, Field(pattern=f"^{pattern}$")]


HEX = "[A-Z]{1,3}[1-9][0-9]{0,3}"
HexName = Annotated[
    Hex, PlainValidator(read_hex, json_schema_input_type=written_as(HEX)), PlainSerializer(str)
]
AreaName = Annotated[
    Area, PlainValidator(_read_area, json_schema_input_type=written_as(f"{HEX}(:{HEX})?"))
]
Printable = AfterValidator(_printable)
Name = Annotated[StrictStr, Field(min_length=1, max_length=200), Printable]
Text = Annotated[StrictStr, Field(max_length=20_000), Printable]
Whole = Annotated[int, BeforeValidator(_only_a_number)]
Number = Annotated[float, BeforeValidator(_only_a_number)]
Count = Annotated[Whole, Field(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[Whole, Field(ge=1, le=LARGEST_NUMBER)]
Stock = Annotated[Whole, Field(ge=0, le=1_000_000)]

S = TypeVar("S", bound=Section)

CAUSES = {
    "missing": "is required",
    "extra_forbidden": "is not a known key",
    "model_type": "should be an object, in { and }",
    "dict_type": "should be an object, in { and }",
    "list_type": "should be a list, in [ and ]",
    "tuple_type": "should be a list, in [ and ]",
    "is_instance_of": "should be a list, in [ and ]",  # only a Sequence checks this way
    "string_pattern_mismatch": "is not written in the right form",
    "sequence_str": "should be a list, in [ and ]",
}


def validated(section: type[S], document: Json, within: str = "") -> S:
    """The document as a section, or a `BadFile` with every value that is of the wrong kind."""
    try:
        return section.model_validate(document)
    except ValidationError as error:
        errors = error.errors(include_url=False)[:MOST_FAULTS]
        raise BadFile(*(fault_of(each, within) for each in errors)) from None


def fault_of(error: ErrorDetails, within: str = "") -> Fault:
    steps = [step for step in error["loc"] if step != "[key]"]
    if error["type"] == "value_error":
        cause = error["ctx"]["error"].args[0]
    elif error["type"] in CAUSES:
        cause = CAUSES[error["type"]]
    elif error["type"] in ("too_short", "too_long"):
        cause = error["msg"].partition(" ")[2].replace(" after validation", "")
    else:
        said = error["msg"].removeprefix("Input ")
        cause = f"{said[0].lower()}{said[1:]}; found {_shown(error['input'])}"
    return Fault(place_of([within, *steps] if within else steps), cause)


def _shown(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:40]}…"
