"""Variables, which stand for lists of names, and `foreach`, which repeats an attachment."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from wargame.formats.faults import unknown
from wargame.formats.imports import bounds
from wargame.formats.imports.triplea.files.tags import Tag

WHOLE_LIST = re.compile(r"\$([^$:]{1,200})\$")
ONE_OF_A_LIST = re.compile(r"@([^@:]{1,200})@")
DEEPEST = 50


class Variables:
    def __init__(self, root: Tag) -> None:
        self.lists: dict[str, list[str]] = {}
        self._letters = bounds.Allowance(bounds.MOST_EXPANDED, "characters once it is expanded")
        self._options = bounds.Allowance(bounds.MOST_OPTIONS, "attachments and options")
        self._lengths: dict[str, int] = {}
        self._tags = {tag.required("name"): tag for tag in root.all("variableList/variable")}
        for name in self._tags:
            self._resolve(name, ())

    def _resolve(self, name: str, within: tuple[str, ...]) -> None:
        if name in self.lists:
            return
        tag, names, length = self._tags[name], list[str](), 0
        if name in within:
            raise tag.refusal("holds itself, or a variable that holds it")
        if len(within) > DEEPEST:
            raise tag.refusal(f"is nested more deeply than the limit of {DEEPEST} variables")
        for element in tag.all("element"):
            found = WHOLE_LIST.fullmatch(value := element.take("name"))
            if inner := found[1] if found and found[1] in self._tags else None:
                self._resolve(inner, (*within, name))
            length += (size := self._lengths[inner] if inner else len(value) + 1)
            _spend(self._letters, size, tag)
            names += self.lists[inner] if inner else [value]
        self.lists[name], self._lengths[name] = names, length

    def rounds(self, tag: Tag) -> Iterator[dict[str, str]]:
        """What each `@name@` stands for. Lists joined by ":" go in step, and "^" crosses them."""
        foreach = tag.take("foreach").strip()
        groups = [self._in_step(tag, group) for group in foreach.split("^")] if foreach else []
        times = 1
        for group in groups:
            times *= len(group)
        _spend(self._options, times * (1 + len(tag.element) + foreach.count("$") // 2), tag)
        for bindings in product(*groups):
            yield {name: value for each in bindings for name, value in each.items()}

    def _in_step(self, tag: Tag, group: str) -> list[dict[str, str]]:
        names = [name.strip().strip("$") for name in group.split(":")]
        for name in names:
            if name not in self.lists:
                raise tag.refusal(unknown("variable", name[:80], self.lists))
            _spend(self._letters, self._lengths[name], tag)
        if len({len(self.lists[name]) for name in names}) > 1:
            raise tag.refusal("the variables that its foreach joins with ':' differ in length")
        rows = zip(*(self.lists[name] for name in names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def expanded(self, text: str, bindings: Mapping[str, str], tag: Tag) -> str:
        def one(found: re.Match[str]) -> str:
            _spend(self._letters, len(value := bindings.get(found[1], found[0])), tag)
            return value

        def every(found: re.Match[str]) -> str:
            if found[1] not in self.lists:
                return found[0]
            _spend(self._letters, self._lengths[found[1]], tag)
            return ":".join(self.lists[found[1]])

        _spend(self._letters, len(text), tag)
        return WHOLE_LIST.sub(every, ONE_OF_A_LIST.sub(one, text))


def _spend(allowance: bounds.Allowance, count: int, tag: Tag) -> None:
    if allowance.spent + count > allowance.limit:
        cause = f"takes the game past the limit of {allowance.limit:,} {allowance.what}"
        raise tag.refusal(cause)
    allowance.spend(count)
