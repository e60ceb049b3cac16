"""The kinds of value that the files hold, and plain words for a value of the wrong kind."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from sys import intern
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
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import ErrorDetails, PydanticKnownError

from wargame.formats.faults import MOST_FAULTS, BadFile, Fault, place_of
from wargame.formats.json_text import Json
from wargame.formats.vocabulary import (
    KINDS,
    STANDARD_WORDS,
    TABLE,
    TERRAIN,
    WORD,
    Vocabulary,
    own_words,
)
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import (
    NOT_IN_A_NAME,
    Area,
    Hex,
    Place,
    hex_at,
    hex_named,
    place_named,
)
from wargame.rulebook.map.terrain import Terrain

LARGEST_NUMBER = 10**15
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Section(BaseModel):
    """A part of a file. A key that it does not know is a mistake, most often a typo."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Rectangle(NamedTuple):
    """A hex, or a rectangle of them such as A1:D7."""

    first: Hex
    last: Hex

    def hexes(self) -> Iterator[Hex]:
        for row in range(self.first.row, self.last.row + 1):
            for column in range(self.first.column, self.last.column + 1):
                yield hex_at(column, row)


Range = Rectangle | Area
"""An entry in a long list of places, such as that of a side's ground."""


def places_of(places: Range) -> Iterable[Place]:
    return places.hexes() if isinstance(places, Rectangle) else [places]


def ranges_of(places: Iterable[Place]) -> list[str]:
    """Places written briefly: hexes as runs along each row, and areas by name."""
    rows: dict[int, set[int]] = defaultdict(set)
    ranges = []
    for place in places:
        if isinstance(place, Hex):
            rows[place[1]].add(place[0])
        else:
            ranges.append(str(place))
    ranges.sort()
    for row, columns in sorted(rows.items()):
        firsts = sorted(column for column in columns if column - 1 not in columns)
        lasts = sorted(column for column in columns if column + 1 not in columns)
        for first, last in zip(firsts, lasts, strict=True):
            start, end = Hex(first, row), Hex(last, row)
            ranges.append(f"{start}:{end}" if last > first else str(start))
    return ranges


def read_place(value: object, words: Vocabulary | None = None) -> Place:
    """With no file to say which kind of map it is on, the name itself does."""
    on_areas = words and words.on_areas
    if not isinstance(value, str):
        raise ValueError(
            "should be an area's name" if on_areas else 'should be a hex name such as "C4"'
        )
    return hex_named(value) if words and not on_areas else place_named(value)


def read_range(value: object, words: Vocabulary | None = None) -> Range:
    if not (isinstance(value, str) and ":" in value):
        place = read_place(value, words)
        return Rectangle(place, place) if isinstance(place, Hex) else Area(place)
    corners = Rectangle(*map(hex_named, value.split(":", 1)))
    if corners.first.column > corners.last.column or corners.first.row > corners.last.row:
        raise ValueError(f"{value!r} should run from its north-west corner to its south-east")
    return corners


def read_by(reader: Callable[[object, Vocabulary | None], object], pattern: str) -> PlainValidator:
    """The `pattern` is for the schema, which cannot see inside a reader of our own."""
    written = Annotated[str, Field(pattern=f"^({pattern})$")]
    return PlainValidator(lambda value, info: reader(value, _words_in(info)), written)


def one_of(table: str) -> PlainValidator:
    """A word from a table to which the file may add, such as the kinds of unit."""

    def read(value: object, info: ValidationInfo) -> object:
        known = words.tables[table] if (words := _words_in(info)) else None
        if isinstance(value, str) and (value in known if known else re.fullmatch(WORD, value)):
            return intern(str(value))
        *others, last = (f"'{word}'" for word in known or STANDARD_WORDS[table])
        raise PydanticKnownError("enum", {"expected": f"{', '.join(others)} or {last}"})

    notes: Json = {"examples": list(STANDARD_WORDS[table]), TABLE: table}
    return PlainValidator(read, Annotated[str, Field(pattern=f"^{WORD}$", json_schema_extra=notes)])


def _words_in(info: ValidationInfo) -> Vocabulary | None:
    """The API reads some of the same values, with a context of its own."""
    return info.context if isinstance(info.context, Vocabulary) else None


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


PLACE = f"[^{NOT_IN_A_NAME}]+"
PlaceName = Annotated[Place, read_by(read_place, PLACE), PlainSerializer(str)]
RangeName = Annotated[Range, read_by(read_range, f"{PLACE}(:{PLACE})?")]
KindName = Annotated[Kind, one_of(KINDS)]
TerrainName = Annotated[Terrain, one_of(TERRAIN)]
NewWord = Annotated[
    StrictStr,
    Field(pattern=f"^{WORD}$"),
    described("up to 20 lower-case letters, digits and underscores, such as light_infantry"),
]
Color = Annotated[
    StrictStr, Field(pattern=r"^#[0-9a-fA-F]{6}$"), described("a color such as #b03030")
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


def validated(
    section: type[S], document: Json, within: str = "", words: Vocabulary | None = None
) -> S:
    """The document as a section, or a `BadFile` with every value that is of the wrong kind.

    A whole file has its own `words`. A part with none may use any that is well formed.
    """
    try:
        return section.model_validate(document, context=words or own_words(document))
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
