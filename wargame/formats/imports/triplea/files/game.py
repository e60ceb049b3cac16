"""A game's XML: the names that it defines, and its attachments and properties."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.imports.triplea.files.attachments import (
    Attachment,
    Option,
    Options,
    attachments_in,
)
from wargame.formats.imports.triplea.files.grids import grid_of
from wargame.formats.imports.triplea.files.tags import Names, Tag, key_of
from wargame.formats.limits import MOST_AREAS, MOST_EQUIPMENT_TYPES

NOBODY = ""
"""The owner of what no player owns."""
MONEY = ("PUs", "IPCs")


class Placement(NamedTuple):
    territory: str
    owner: str
    piece: str
    quantity: int


class Game:
    """Names are as the file has them. `notes` say what was changed, and `left` what was lost."""

    def __init__(self, element: Element) -> None:
        self.root = root = Tag(element)
        self.notes: list[str] = []
        self.left: dict[str, list[str]] = defaultdict(list)
        self.grids = []
        squares = bounds.Allowance(MOST_AREAS, "territories")
        for tag in root.all("map/grid"):
            self.grids.append(grid_of(tag))
            squares.spend(len(self.grids[-1].squares) or 1)
        territories = self._listed("map/territory", MOST_AREAS - squares.spent, "territories")
        on_grids = [name for grid in self.grids for name in grid.squares]
        self.territories = Names("territory", [*on_grids, *territories])
        self.water = {tag.peek("name") for tag in root.all("map/territory") if tag.flag("water")}
        self.water.update(*(grid.water for grid in self.grids))
        if len(self.water) == len(self.territories):
            raise BadFile(Fault("<map>", "has no territory on land"))
        players = self._listed("playerList/player", bounds.MOST_PLAYERS, "players")
        self.players = Names("player", players)
        pieces = self._listed("unitList/unit", MOST_EQUIPMENT_TYPES, "types of unit")
        self.pieces = Names("unit", pieces)
        self.attachments = list(attachments_in(root))
        self.properties = Options(map(_property, root.all("propertyList/property")))
        self._attached: dict[tuple[str, str], list[Option]] = defaultdict(list)
        for each in self.attachments:
            self._attached[each.kind, key_of(each.target)] += each.options.options
        self._merged: dict[tuple[str, str], Options] = {}

    def _listed(self, path: str, most: int, what: str) -> list[str]:
        bounds.within(len(tags := self.root.all(path)), most, what)
        for tag in tags:
            if len(tag.required("name")) > bounds.LONGEST_NAME:
                raise tag.refusal(f"its name is past the limit of {bounds.LONGEST_NAME} characters")
        return [tag.peek("name") for tag in tags]

    def options(self, kind: str, target: str) -> Options:
        """Those of every attachment of one kind on one thing."""
        if (key := (kind, key_of(target))) not in self._merged:
            self._merged[key] = Options(self._attached.get(key, ()))
        return self._merged[key]

    def of_kind(self, kind: str) -> Iterator[Attachment]:
        return (each for each in self.attachments if each.kind == kind)

    @cached_property
    def links(self) -> dict[str, dict[str, None]]:
        """Each territory's neighbors. A connection may be given twice, or from either end."""
        tags = self.root.all("map/connection")
        bounds.within(len(tags), bounds.MOST_CONNECTIONS, "connections")
        pairs = [pair for grid in self.grids for pair in grid.links]
        pairs += [
            (t.one_of("t1", self.territories), t.one_of("t2", self.territories)) for t in tags
        ]
        links: dict[str, dict[str, None]] = {name: {} for name in self.territories}
        for one, other in pairs:
            if one == other:
                self.left["Connections"].append(f"{one} to itself")
            else:
                links[one][other] = links[other][one] = None
        return links

    @cached_property
    def owners(self) -> dict[str, str]:
        tags = self.root.all("initialize/ownerInitialize/territoryOwner")
        owners = {tag.one_of("territory", self.territories): self._owner(tag) for tag in tags}
        return {territory: owner for territory, owner in owners.items() if owner}

    @cached_property
    def placements(self) -> list[Placement]:
        tags = self.root.all("initialize/unitInitialize/unitPlacement")
        bounds.within(len(tags), bounds.MOST_PLACEMENTS, "placements")
        found = (
            Placement(
                tag.one_of("territory", self.territories),
                self._owner(tag),
                tag.one_of("unitType", self.pieces),
                tag.number("quantity"),
            )
            for tag in tags
        )
        placements = [each for each in found if each.quantity]
        bounds.within(sum(each.quantity for each in placements), bounds.MOST_PIECES, "units placed")
        return placements

    def _owner(self, tag: Tag) -> str:
        name = tag.take("owner")
        if key_of(name) in ("", "neutral") and not self.players.find(name):
            return NOBODY
        return tag.one_of("owner", self.players)

    @cached_property
    def money(self) -> str:
        """The one resource that Fulda keeps."""
        tags = {tag.peek("name"): tag for tag in self.root.seek("resourceList/resource")}
        money = next(iter([*Names("resource", tags).among(MONEY), *tags]), MONEY[0])
        if money in tags:
            tags[money].take("name")
        return money

    def is_money(self, resource: str) -> bool:
        return key_of(resource) == key_of(self.money)


def _property(tag: Tag) -> Option:
    """Its other attributes and tags only say how TripleA lets a player edit it."""
    tag.take_whole()
    inner = [each.element.text or "" for each in tag.seek("value")]
    value = "".join(inner) or tag.peek("value")
    return Option(tag.peek("name"), value, value)
