"""Putting towns, sources, objectives and units on the map."""

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.map_tools.hexes import OnOnePlace, OnPlaces, spoken
from scenarios.editing.map_tools.roads import ERASE
from scenarios.editing.operations import chips, entry, side_names, worded
from wargame.formats.json_text import Json
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Place

REGION, AS_IT_IS = "region", "same"
SIZES = (TownSize.TOWN, TownSize.VILLAGE, TownSize.CITY)
PLACE_OR_REMOVE = [("place", "Place"), (ERASE, "Remove")]


class NameTown(OnOnePlace):
    title = "Towns"
    hint = (
        "Click a hex, type the name and press Enter. A new place is a town, unless you choose its "
        "kind. Battles are named for the nearest town."
    )
    hint_on_areas = "Click an area, type the name of its town and press Enter."
    mode = chips("Pen", [("place", "Name"), (ERASE, "Remove")])
    size = chips("Kind", [(AS_IT_IS, "As it is"), *worded([*SIZES, REGION])])
    name = forms.CharField(max_length=100, required=False)
    field_order = ["mode", "size", "name", "where"]

    def apply(self, work: DraftContents) -> str:
        given, geography = self.cleaned_data, work.document.setdefault("geography", {})
        hex, key = str(given["where"]), "regions" if given["size"] == REGION else "towns"
        places = geography.get(key, [])
        old: Json = next((place for place in places if place["hex"] == hex), {})
        geography[key] = [place for place in places if place["hex"] != hex]
        if given["mode"] == ERASE:
            if not old:
                raise Refused(f"There is no {key[:-1]} in {hex}.")
            return f"Remove the {key[:-1]} in {hex}"
        if not given["name"]:
            raise Refused(f"Type a name for {hex} first.")
        size = {"size": given["size"]} if given["size"] in SIZES else {}
        named = old | {"name": given["name"], "hex": hex} | size
        geography[key].insert(places.index(old) if old else len(places), named)
        return f"Name {hex} {given['name']}"


class Marking(OnPlaces):
    mode = chips("Pen", PLACE_OR_REMOVE)
    field_order = ["side", "mode", "where"]

    def without(self, names: list[str]) -> list[str]:
        chosen = set(map(str, self.cleaned_data["where"]))
        return [name for name in names if name not in chosen]

    def marked(self, names: list[str]) -> list[str]:
        if self.cleaned_data["mode"] == ERASE:
            return self.without(names)
        return list(dict.fromkeys([*names, *map(str, sorted(self.cleaned_data["where"]))]))

    def words(self, what: str) -> str:
        verb = "Remove" if self.cleaned_data["mode"] == ERASE else "Place"
        return f"{verb} {what} in {spoken(self.board, self.cleaned_data['where'])}"


class PlaceSource(Marking):
    title = "Sources"
    hint = "Click the hex where a side's supply enters the map, usually on a road at the edge."
    hint_on_areas = "Click the area where a side's supply enters the map."
    side = chips("Side")

    def prepare(self) -> None:
        self.offer("side", list(side_names(self.document).items()))

    def apply(self, work: DraftContents) -> str:
        sources = work.document["map"].setdefault("sources", {})
        for side in side_names(work.document):
            # A hex is the source of one side at most.
            change = self.marked if side == self.cleaned_data["side"] else self.without
            sources[side] = change(sources.get(side, []))
        return self.words("a source")


class PlaceObjective(Marking):
    title = "Objectives"
    hint = "Click the hexes that decide the campaign. The Victory page says how many are needed."
    hint_on_areas = "Click the areas that decide the campaign."

    def apply(self, work: DraftContents) -> str:
        victory = work.document["victory"]
        victory["objectives"] = self.marked(victory.get("objectives", []))
        return self.words("an objective")


class PlaceUnit(OnOnePlace):
    title = "Units"
    hint = (
        "Drag a counter on the map, or from the tray. Click a stack again to reach the units "
        "beneath. With no place, a unit goes back to the tray."
    )
    unit = forms.CharField(widget=forms.Select, max_length=50)
    field_order = ["unit", "where"]

    def prepare(self) -> None:
        self.fields["where"].required = False
        units = self.document["units"]
        self.fields["unit"].widget.choices = lambda: [(unit["id"], unit["name"]) for unit in units]
        self.fields["unit"].error_messages["required"] = "Choose a unit first."

    def apply(self, work: DraftContents) -> str:
        unit = entry(work.document, "units", self.cleaned_data["unit"])
        hex: Place | None = self.cleaned_data["where"]
        units = work.document["units"]
        # Cargo that is put on the map has left its carrier.
        kept = {key: value for key, value in unit.items() if not (hex and key == "aboard")}
        units[units.index(unit)] = kept | {"hex": str(hex) if hex else None}
        return f"Move {unit['name']} to {hex or 'the tray'}"
