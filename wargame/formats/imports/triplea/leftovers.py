"""Everything in a game that no converter took, grouped so that a person can read it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from wargame.formats.imports.triplea.files import attachments as kinds
from wargame.formats.imports.triplea.files.attachments import Attachment, Option
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import Tag, key_of
from wargame.formats.plain_text import printable
from wargame.formats.spreadsheets.sheets import tidy

BY_OPTION = {
    kinds.UNIT: "Options of units",
    kinds.TERRITORY: "Options of territories",
    kinds.EFFECT: "Options of territory effects",
    kinds.PLAYER: "Options of players",
    kinds.RELATIONSHIP: "Options of relationships",
    "tech": "Technology at the start",
    "techability": "Effects of technology",
}
BY_NAME = {
    kinds.TRIGGER: "Triggers",
    kinds.CONDITION: "Conditions and objectives",
    kinds.SUPPORT: "Supports",
    kinds.CANAL: "Canals",
    "politicalaction": "Political actions",
    "useraction": "User actions",
}
LONGEST_VALUE = 40
DEEPEST = 6
"""No tag of TripleA's lies deeper, so one that does is listed with those around it."""


def leftovers(game: Game) -> dict[str, list[str]]:
    """Lines under headings."""
    groups: dict[str, list[str]] = defaultdict(list)
    by_kind = defaultdict(list)
    for each in game.attachments:
        by_kind[each.kind].append(each)
    for kind, found in by_kind.items():
        if kind in BY_OPTION:
            groups[BY_OPTION[kind]] += _by_option(found)
        else:
            groups[BY_NAME.get(kind, "Other attachments")] += _by_name(found)
    left = (each for each in game.properties.options if not each.taken)
    groups["Properties"] += [f"{each.name} = {_short(each.value)}" for each in left]
    tags: dict[str, list[str]] = defaultdict(list)
    for what, name in _tags(game.root, 0):
        tags[what].append(name)
    groups["Other parts of the XML"] += [f"{w}: {_listed(names)}" for w, names in tags.items()]
    both = {**game.left, **{key: [*game.left.get(key, ()), *groups[key]] for key in groups}}
    return {
        heading: [printable(" ".join(line.split())) for line in lines]
        for heading, lines in both.items()
        if lines
    }


def _by_option(attachments: Iterable[Attachment]) -> Iterator[str]:
    """A line for each option, such as `isRocket = true: V1, V2`."""
    holders: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    spelling: dict[str, str] = {}
    for each in attachments:
        for option in _left(each):
            name = spelling.setdefault(key_of(option.name), option.name)
            holders[name][_short(option.written)].append(each.target)
    for name, values in holders.items():
        said = (f"{value} for {_listed(_once(on))}" for value, on in values.items())
        yield f"{name[:80]} = {'; '.join(said)}"


def _by_name(attachments: Iterable[Attachment]) -> Iterator[str]:
    """A line for each attachment, or for all of a `foreach` that fared alike."""
    fates: dict[tuple[Tag, str], list[Attachment]] = defaultdict(list)
    made = Counter[Tag]()
    for each in attachments:
        made[each.tag] += 1
        if (left := _left(each)) or not each.options.options:
            only = "only its " * (len(left) < len(each.options.options))
            names = ", ".join(_once(option.name[:80] for option in left)) or "no options"
            fates[each.tag, only + names + f"; {each.why_not}" * bool(each.why_not)].append(each)
    for (tag, fate), alike in fates.items():
        if len(alike) == made[tag] > 1:
            yield f"{tag.peek('name')[:200]}, all {len(alike):,} of its foreach: {fate}"
        else:
            yield f"{_listed(f'{each.name[:200]} ({each.target[:80]})' for each in alike)}: {fate}"


def _left(attachment: Attachment) -> list[Option]:
    return [option for option in attachment.options.options if not option.taken]


def _tags(tag: Tag, depth: int) -> Iterator[tuple[str, str]]:
    """What is left, and of which tag. One that only holds others is known by them."""
    written, values = tag.element.tag[:40], list(tag.values.values())
    name = _short(tag.peek("name") or " ".join(values))
    if tag.reached:
        for key, value in tag.element.items():
            if key_of(key) not in tag.taken:
                yield f"{key[:40]} of <{written}>", f"{name} ({_short(value)})"
    elif depth and (values or depth == DEEPEST or (tag.element.text or "").strip()):
        yield f"<{written}>", name or _short(tag.element.text or "")
        return
    for child in tag.children if depth < DEEPEST else ():
        yield from _tags(child, depth + 1)


def _once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(name + f" ({n:,} times)" * (n > 1) for name, n in Counter(names).items())


def _short(text: str) -> str:
    text = tidy(text[: 10 * LONGEST_VALUE])
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
