"""The `symbols` key: the arms and sizes that a scenario adds to those that counters can show."""

from typing import Annotated

from pydantic import Field, StrictStr

from wargame.formats.fields import Name, NewWord, Printable, Section, described, one_of
from wargame.formats.vocabulary import ARM_SYMBOLS, MOST_WORDS, SIZE_SYMBOLS
from wargame.rulebook.forces.symbols import ARMS, SIZES, Arm, Part, Symbols

Label = Annotated[StrictStr, Field(min_length=1, max_length=8), Printable]
ArmName = Annotated[str, one_of(ARM_SYMBOLS)]
SizeName = Annotated[str, one_of(SIZE_SYMBOLS)]


class ArmSection(Section):
    name: Annotated[Name, Field(max_length=40)] | None = None
    parts: Annotated[tuple[Part, ...], Field(max_length=len(Part))] = ()
    letters: Annotated[StrictStr, Field(max_length=3), Printable] = ""

    def arm(self, id: str) -> Arm:
        return Arm(self.name or id.replace("_", " ").capitalize(), self.parts, self.letters)


class SizeSection(Section):
    marks: Annotated[
        StrictStr,
        Field(pattern="^[XIo]{0,6}$"),
        described("up to six of X, I and o, which is a dot"),
    ] = ""


class SymbolsSection(Section):
    arms: Annotated[dict[NewWord, ArmSection], Field(max_length=MOST_WORDS)] = {}
    sizes: Annotated[dict[NewWord, SizeSection], Field(max_length=MOST_WORDS)] = {}

    def symbols(self) -> Symbols:
        arms = {id: each.arm(id) for id, each in self.arms.items()}
        return Symbols(ARMS | arms, SIZES | {id: each.marks for id, each in self.sizes.items()})


class InsigniaSection(Section):
    name: Name
    label: Label
    arm: NewWord
    size: NewWord
