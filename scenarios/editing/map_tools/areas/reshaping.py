"""The tool that renames, merges and splits areas, and moves their centers."""

import re
from collections.abc import Collection, Sequence
from itertools import count, pairwise

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.areas import references
from scenarios.editing.map_tools.areas.cutting import cut, with_corners
from scenarios.editing.map_tools.hexes import place_on, where
from scenarios.editing.map_tools.roads import extend
from scenarios.editing.operations import Operation, chips, grid_of
from wargame.cartography.geometry import Point
from wargame.formats.json_text import Json
from wargame.formats.sections.areas import write_ring
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.outlines import Ring, a_point_in, holds, union
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Area, Place, area_named
from wargame.rulebook.narration.sentences import joined

RENAME, MERGE, SPLIT, CENTER = "name", "merge", "split", "center"
POINT = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})")


class ReshapeAreas(Operation):
    title = "Areas"
    on_maps = AreaMap
    hint = (
        "To rename an area, click it and type. To merge, drag from one over its neighbors. To "
        "split one, drag a line across it. To move its counters, click their new spot."
    )
    mode = chips(
        "Pen", [(RENAME, "Rename"), (MERGE, "Merge"), (SPLIT, "Split"), (CENTER, "Center")]
    )
    name = forms.CharField(required=False, help_text="The new name, or that of the new half.")
    where = where("Areas", "")
    points = forms.CharField(
        required=False, max_length=50, help_text="For a split, two such as 120,80 300,95."
    )

    def prepare(self) -> None:
        assert isinstance(self.board.graph, AreaMap)
        self.areas = self.board.graph

    def clean_where(self) -> list[Place]:
        names = self.areas.split(self.cleaned_data["where"])
        if not (areas := list(dict.fromkeys(place_on(self.board, name) for name in names))):
            raise forms.ValidationError(f"Name an area, such as {self.areas.example}.")
        return areas

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        try:
            return name and str(area_named(name))
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None

    def clean_points(self) -> list[Point]:
        return [(int(x), int(y)) for x, y in POINT.findall(self.cleaned_data["points"])]

    def apply(self, work: DraftContents) -> str:
        self.file = work.document
        self.entries = {each["name"]: each for each in self.file["map"]["areas"]}
        for name, each in self.entries.items():
            each["links"] = sorted(map(str, self.areas.adjacent(Area(name))))
        pens = {RENAME: self._rename, MERGE: self._merge, SPLIT: self._split, CENTER: self._center}
        area, *others = self.cleaned_data["where"]
        if others and self.cleaned_data["mode"] != MERGE:
            raise Refused("Name only one area for that.")
        return pens[self.cleaned_data["mode"]](area)

    def _rename(self, area: Area) -> str:
        if not (name := self._free_name(area)):
            raise Refused(f"Type a new name for {area} first.")
        for town in self.file.get("geography", {}).get("towns", ()):
            town["name"] = name if town["name"] == town["hex"] == area else town["name"]
        references.rename(self.file, {area: name})
        return f"Rename {area} to {name}"

    def _merge(self, heir: Area) -> str:
        everyone, entry = self.cleaned_data["where"], self.entries[heir]
        others, whole = everyone[1:], PlaceSet.of(self.areas, everyone)
        if not others:
            raise Refused("Drag from one area over those that are to join it.")
        touching = {a for a, b in self.areas.borders if a in everyone and b in everyone}
        if (
            apart := set(everyone)
            - touching
            - {*whole.reached_from(PlaceSet.of(self.areas, [heir]))}
        ):
            raise Refused(f"{min(apart)} does not touch the others, so it cannot join them.")
        rings = union(ring for area in everyone for ring in self.areas.rings[area])
        entry["links"] += (link for area in others for link in self.entries[area]["links"])
        self._shape(entry, rings or self.areas.rings[heir])
        self._retie(entry, everyone)
        self.file["map"]["areas"] = [each for n, each in self.entries.items() if n not in others]
        references.give_way(self.file, others, heir)
        references.rename(self.file, dict.fromkeys(others, str(heir)))
        return f"Merge {joined(list(map(str, others)))} into {heir}"

    def _split(self, area: Area) -> str:
        points, entry = self.cleaned_data["points"], self.entries[area]
        if len(points) != 2 or not (parting := cut(self.areas.rings[area], *points)):
            raise Refused(f"Drag a line across {area}, clear of any area inside it.")
        numbered = (f"{str(area)[:44].rstrip()} {number}" for number in count(2))
        name = self._free_name(None) or next(n for n in numbered if not self.areas.find(n))
        kept, given = sorted(parting.halves, key=lambda half: not holds(half, *entry["center"]))
        for other in (b for a, b in self.areas.borders if a == area and b):
            rings = (with_corners(ring, parting.corners) for ring in self.areas.rings[other])
            self.entries[other]["outline"] = list(map(write_ring, rings))
        self.file["map"]["areas"].append(half := {"name": name})
        self.entries[name] = half
        self._shape(entry, kept)
        self._shape(half, given)
        self._retie(entry, [area])
        self._share_links(area, Area(name))
        references.paint_alike(self.file, name, like=area)
        return f"Split {name} from {area}"

    def _center(self, area: Area) -> str:
        points = self.cleaned_data["points"]
        if not (points and holds(self.areas.rings[area], *points[-1])):
            raise Refused(f"Click a spot inside {area}.")
        self.entries[area]["center"] = list(points[-1])
        self._retie(self.entries[area], [area])
        return f"Move the center of {area}"

    def _share_links(self, old: Area, new: Area) -> None:
        """Each half has the links across its own edges, and roads and rivers follow them."""
        borders = grid_of(self.file).graph
        assert isinstance(borders, AreaMap)
        halves: dict[str, list[str]] = {}
        for link in self.entries[old]["links"]:
            halves[link] = [str(h) for h in (old, new) if (h, link) in borders.borders] or [
                str(old)
            ]
            self.entries[link]["links"] = sorted(
                {*self.entries[link]["links"]} - {old} | {*halves[link]}
            )
        for half, other in ((old, new), (new, old)):
            own = (link for link in halves if half in halves[link])
            self.entries[half]["links"] = sorted([*own, str(other)])

        def parted(one: str, other: str) -> list[tuple[str, str]]:
            if old not in (one, other):
                return [(one, other)]
            link = other if one == old else one
            return [(half, link) for half in halves.get(link, [str(old)])]

        references.relink(self.file, parted)
        for road in self.file["map"].get("roads", {}).values():
            way = road[:1]
            for start, end in pairwise(road):
                way += [str(new)] * ((new, end if start == old else start) == parted(start, end)[0])
                way.append(end)
            road[:] = _without_detours(way)

    def _shape(self, entry: Json, rings: Sequence[Ring]) -> None:
        entry |= {"center": list(a_point_in(rings)), "outline": list(map(write_ring, rings))}

    def _retie(self, entry: Json, moved: Collection[Place]) -> None:
        if (self.file.get("globe") or {}).get("hex") in moved:
            references.tie_to_globe(self.file, self.board, entry["name"], entry["center"])

    def _free_name(self, area: Area | None) -> str:
        name: str = self.cleaned_data["name"]
        if name and (taken := self.areas.find(name)) not in (None, area):
            raise Refused(f"There is already an area called {taken}.")
        return name


def _without_detours(road: list[str]) -> list[str]:
    """A road that now only crosses the new half does not go to the old one and back."""
    way: list[str] = []
    for name in road:
        extend(way, name)
    return way
