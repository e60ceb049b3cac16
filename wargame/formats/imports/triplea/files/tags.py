"""The tags of a game's XML, each of which remembers what has been taken from it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from xml.etree.ElementTree import Element

from wargame.formats.faults import BadFile, Fault, unknown
from wargame.formats.spreadsheets.sheets import tidy

WHOLE = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """TripleA reads names in any case, and once spelled "attach" with another t."""
    return name.strip().casefold().replace("attatch", "attach")


def whole(text: str | None) -> int | None:
    return int(text) if text and WHOLE.fullmatch(text) else None


class Names:
    """The names of one kind of thing, in the file's order, to be found in any case."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self.what, self._names = what, dict.fromkeys(names)
        self._folded = {name.strip().casefold(): name for name in self._names}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def find(self, name: str) -> str | None:
        return name if name in self._names else self._folded.get(name.strip().casefold())

    def among(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.find, names))))


class Tag:
    """Whatever is not `take`n, or reached with `all`, ends in the list of what was not taken."""

    def __init__(self, element: Element) -> None:
        self.element, self.key = element, key_of(element.tag)
        self.values = {key_of(name): value for name, value in element.items()}
        self.taken: set[str] = set()
        self.reached = False

    @cached_property
    def children(self) -> list["Tag"]:
        return [Tag(element) for element in self.element]

    def seek(self, path: str) -> list["Tag"]:
        """The tags at a path such as `map/territory`, without taking them."""
        tags = [self]
        for key in map(key_of, path.split("/")):
            tags = [child for tag in tags for child in tag.children if child.key == key]
        return tags

    def all(self, path: str) -> list["Tag"]:
        for tag in (tags := self.seek(path)):
            tag.reached = True
        return tags

    def peek(self, name: str) -> str:
        return self.values.get(key_of(name), "")

    def take(self, name: str) -> str:
        self.reached = True
        self.taken.add(key_of(name))
        return self.peek(name)

    def take_whole(self) -> None:
        self.reached = True
        self.taken.update(self.values)
        for child in self.children:
            child.reached = True
            child.taken.update(child.values)

    def flag(self, name: str) -> bool:
        return key_of(self.take(name)) == "true"

    def required(self, name: str) -> str:
        if not (value := self.take(name)).strip():
            raise self.refusal(f"has no {name}")
        return value

    def number(self, name: str, usual: int | None = None) -> int:
        text = self.take(name)
        if (number := whole(text) if text else usual) is None or number < 0:
            raise self.refusal(f"its {name} should be a whole number, from 0 to 999,999,999")
        return number

    def one_of(self, name: str, names: Names) -> str:
        if (found := names.find(value := self.required(name))) is None:
            raise self.refusal(unknown(names.what, value[:80], names))
        return found

    def refusal(self, cause: str) -> BadFile:
        return BadFile(Fault(str(self), cause))

    def __str__(self) -> str:
        values = (f' {name[:30]}="{value[:60]}"' for name, value in list(self.element.items())[:4])
        return tidy(f"<{self.element.tag[:40]}{''.join(values)}>")
