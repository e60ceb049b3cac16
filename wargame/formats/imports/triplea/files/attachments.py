"""Attachments: the lists of options that a game hangs on its units, territories and players."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from wargame.formats.imports.triplea.files.tags import Names, Tag, key_of, whole
from wargame.formats.imports.triplea.files.variables import Variables

UNIT, TERRITORY, EFFECT, CANAL = "unit", "territory", "territoryeffect", "canal"
SUPPORT, PLAYER, RELATIONSHIP = "unitsupport", "player", "relationshiptype"
CONDITION, TRIGGER = "rules", "trigger"
FORMER_NAMES = {
    "isparatroop": "isairtransportable",
    "isinfantry": "islandtransportable",
    "ismechanized": "islandtransportable",
    "occupiedterrof": "originalowner",
    "isimpassible": "isimpassable",
    "turns": "rounds",
    "trigger": "conditions",
}


@dataclass
class Option:
    """`value` has any `count` in front, as TripleA reads it. `written` is before expansion."""

    name: str
    value: str
    written: str = ""
    taken: bool = False

    @property
    def parts(self) -> list[str]:
        return [part.strip() for part in self.value.split(":") if part.strip()]

    def counted(self, usual: int = 1) -> tuple[int, list[str]]:
        """Such as `2:infantry:artillery`, whose number may be left out."""
        parts = self.parts
        number = whole(parts[0]) if parts else None
        return (usual, parts) if number is None else (number, parts[1:])


class Options:
    """Asking for a value takes it, unless it is not of the kind that was asked for."""

    def __init__(self, options: Iterable[Option] = ()) -> None:
        self.options = list(options)
        self._by_key: dict[str, list[Option]] = defaultdict(list)
        for option in self.options:
            self._by_key[FORMER_NAMES.get(key := key_of(option.name), key)].append(option)

    def keys(self) -> set[str]:
        return set(self._by_key)

    def seek(self, name: str) -> list[Option]:
        """The options of this name, without marking them as taken."""
        return self._by_key.get(key_of(name), [])

    def peek(self, name: str) -> str:
        return found[-1].value.strip() if (found := self.seek(name)) else ""

    def says(self, name: str) -> bool:
        """As `flag`, without taking it."""
        return key_of(self.peek(name)) == "true"

    def take(self, *names: str) -> None:
        for option in (option for name in names for option in self.seek(name)):
            option.taken = True

    def text(self, name: str) -> str:
        self.take(name)
        return self.peek(name)

    def flag(self, name: str, usual: bool = False) -> bool:
        if key_of(self.peek(name)) not in ("true", "false"):
            return usual
        self.take(name)
        return self.says(name)

    def number(self, name: str, usual: int = 0, least: int = 0, most: int = 100_000) -> int:
        """One that is out of bounds gives the nearest that is not, and counts as not taken."""
        if (number := whole(self.peek(name))) is None:
            return usual
        if least <= number <= most:
            self.take(name)
        return min(max(number, least), most)

    def names(self, name: str, known: Names) -> list[str]:
        """From every option of this name. One that names something unknown is not taken."""
        for option in self.seek(name):
            option.taken = all(map(known.find, option.parts))
        return known.among(part for option in self.seek(name) for part in option.parts)


@dataclass
class Attachment:
    """`kind` is its class, such as `unit`. Those of one `foreach` share their `tag`."""

    kind: str
    name: str
    target: str
    tag: Tag
    options: Options = field(default_factory=Options)
    why_not: str = ""
    """Why it was not taken, if a converter has looked at it."""


def attachments_in(root: Tag) -> Iterator[Attachment]:
    variables = Variables(root)
    for tag in root.all("attachmentList/attachment"):
        tag.take("type")
        kind = key_of(tag.take("javaClass") or tag.peek("name")).rpartition(".")[2]
        written = [(each.take("name"), _value_of(each)) for each in tag.all("option")]
        for bindings in variables.rounds(tag):
            name, target = (
                variables.expanded(tag.take(key), bindings, tag) for key in ("name", "attachTo")
            )
            options = Options(
                Option(key, variables.expanded(value, bindings, tag), value)
                for key, value in written
            )
            yield Attachment(kind.partition("attachment")[0], name, target, tag, options)


def _value_of(option: Tag) -> str:
    count, value = option.take("count"), option.take("value")
    return f"{count}:{value}" if count else value
