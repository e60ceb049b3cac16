"""The tool for what lies between two areas: a link, a river or a border."""

from itertools import pairwise

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.areas import references
from scenarios.editing.map_tools.hexes import place_on, where
from scenarios.editing.map_tools.rivers import STEMS
from scenarios.editing.map_tools.roads import DRAW, ERASE, another, highways_in, numbered
from scenarios.editing.operations import Operation, chips
from wargame.formats.json_text import Json
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Area

LINK = "links"


class LinkAreas(Operation):
    title = "Links"
    on_maps = AreaMap
    hint = (
        "Drag from one area to another. Units move only along links, which may also join areas "
        "that do not touch. A river or a border runs between linked areas."
    )
    line = chips("Line", [(LINK, "Link"), *STEMS.items()])
    mode = chips("Pen", [(DRAW, "Draw"), (ERASE, "Erase")])
    name = forms.CharField(max_length=100, required=False, help_text="Of a river or a border.")
    major = forms.BooleanField(label="Wide", required=False)
    where = where("Between the areas", "")

    def clean_where(self) -> tuple[str, str]:
        names = self.board.graph.split(self.cleaned_data["where"].replace("/", ","))
        areas = list(dict.fromkeys(str(place_on(self.board, name)) for name in names))
        if len(areas) != 2:
            raise forms.ValidationError("Give two areas, with a comma between them.")
        return areas[0], areas[1]

    def apply(self, work: DraftContents) -> str:
        given, (one, other) = self.cleaned_data, self.cleaned_data["where"]
        linked = self.board.graph.follow(Area(one), Area(other))
        if given["line"] == LINK and given["mode"] == DRAW:
            if linked:
                raise Refused(f"{one} and {other} are linked already.")
            self._set_link(work.document, linked=True)
            return f"Link {one} and {other}"
        if not linked:
            raise Refused(f"{one} and {other} are not linked.")
        if given["line"] == LINK:
            self._set_link(work.document, linked=False)
            self._clear(work.document)
            self._cut_roads(work.document)
            return f"Unlink {one} and {other}"
        return self._draw(work.document.setdefault("geography", {}))

    def _draw(self, land: Json) -> str:
        given, key = self.cleaned_data, self.cleaned_data["line"]
        stem, between_them = STEMS[key], " and ".join(given["where"])
        part = {"geography": {key: land.get(key, [])}}
        self._clear(part)
        courses = land[key] = part["geography"][key]
        if given["mode"] == ERASE:
            return f"Erase the {stem.lower()} between {between_them}"
        name = given["name"] or numbered(stem, {each["name"] for each in courses})
        alike = (c for c in courses if (c["name"], c.get("major", False)) == (name, given["major"]))
        if not (course := next(alike, None)):
            courses.append(course := {"name": name, "major": given["major"], "course": []})
        course["course"].append("/".join(given["where"]))
        return f"Draw {name} between {between_them}"

    def _set_link(self, document: Json, *, linked: bool) -> None:
        pair = self.cleaned_data["where"]
        for area in document["map"]["areas"]:
            if area["name"] in pair:
                others = {name for name in pair if name != area["name"]}
                links = set(area.get("links", ()))
                area["links"] = sorted(links | others if linked else links - others)

    def _clear(self, document: Json) -> None:
        pair = set(self.cleaned_data["where"])
        references.relink(document, lambda one, other: [(one, other)] * ({one, other} != pair))

    def _cut_roads(self, document: Json) -> None:
        pair, main = set(self.cleaned_data["where"]), highways_in(document)
        roads: dict[str, list[str]] = {}
        highways = []
        for old, road in document["map"].get("roads", {}).items():
            cuts = [n for n, step in enumerate(pairwise(road), 1) if set(step) == pair]
            for start, end in pairwise([0, *cuts, len(road)]):
                if end - start > 1 or not cuts:
                    roads[name := another(old, roads)] = road[start:end]
                    highways += [name] * (old in main)
        document["map"]["roads"] = roads
        document.setdefault("geography", {})["highways"] = highways
