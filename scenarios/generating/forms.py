"""The choices on the page, as its address holds them."""

import re
from functools import cached_property
from itertools import groupby

from django import forms
from django.http import QueryDict

from scenarios.editing.operations import chips
from scenarios.editing.ready_made import eras
from wargame.atlas.request import (
    COARSEST_KM,
    FINEST_KM,
    MOST_FRONT_POINTS,
    SHORTEST_SIDE,
    Country,
    Front,
    Location,
    MapRequest,
    Shape,
)
from wargame.catalogs.catalog import ERAS, catalog
from wargame.formats.limits import LONGEST_SIDE
from wargame.rulebook.sides import Side

SHAPES = [(Shape.POINTY, "Hexes"), (Shape.FLAT, "Flat-topped hexes"), (Shape.AREAS, "Areas")]
DIVISIONS = [("countries", "By country"), ("front", "Draw the front")]
POINT = re.compile(r"(100|\d\d?),(100|\d\d?)", re.ASCII)
"""Percent of the map's width and height."""
NEUTRAL = "neutral"
SIDE_OF = "side-"
"""With a country's code, the name of its field."""
OF_ONE_PLACE = ("division", "front", "point", "swap", SIDE_OF)


def _slider(label: str) -> forms.IntegerField:
    widget = forms.NumberInput({"type": "range", "step": 5})
    return forms.IntegerField(label=label, min_value=0, max_value=100, initial=50, widget=widget)


def _length(label: str, initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=SHORTEST_SIDE, max_value=LONGEST_SIDE, initial=initial
    )


class PlaceForm(forms.Form):
    """Always bound: whatever the address leaves out takes its usual value."""

    place = forms.CharField(
        label="Town or coordinates",
        max_length=200,
        required=False,
        widget=forms.SearchInput({"placeholder": "Suwałki, or 54.1,22.9"}),
    )
    km = forms.IntegerField(
        label="Km a hex", min_value=FINEST_KM, max_value=COARSEST_KM, initial=10
    )
    columns, rows = _length("Columns", 30), _length("Rows", 24)
    shape = chips("Places", SHAPES)
    towns, roads, hills = _slider("Towns"), _slider("Roads"), _slider("Hills")
    division = chips("Sides", DIVISIONS)
    swap = forms.BooleanField(label="Swap the sides", required=False)
    era = chips("Era", eras())
    red_army = forms.ChoiceField(label="Red’s army", required=False)
    blue_army = forms.ChoiceField(label="Blue’s army", required=False)

    def __init__(self, query: QueryDict) -> None:
        usual = {name: each.initial for name, each in self.base_fields.items()} | {"era": "today"}
        given = usual | query.dict()
        # `of` is the place that was on the page. Its countries and its front suit no other.
        if given.get("of", given["place"]) != given["place"]:
            given = usual | {k: v for k, v in given.items() if not k.startswith(OF_ONE_PLACE)}
        armies = catalog(given["era"]).armies if given["era"] in ERAS else {}
        names = [f"{side}_army" for side in Side]
        given |= {name: "" for name in names if given[name] not in armies}
        super().__init__(given, label_suffix="")
        for name in names:
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [
                ("", "Its own"),
                *((id, a.name) for id, a in armies.items()),
            ]

    def measures(self) -> list[forms.BoundField]:
        return [self[name] for name in ("km", "columns", "rows")]

    def sliders(self) -> list[forms.BoundField]:
        return [self[name] for name in ("towns", "roads", "hills")]

    @cached_property
    def points(self) -> list[tuple[int, int]]:
        """Of the front, with the one just clicked, or without the one just taken back."""
        if self.data["division"] != "front" or (click := self.data.get("point", "")) == "clear":
            return []
        found = filter(None, map(POINT.fullmatch, f"{self.data.get('front', '')} {click}".split()))
        points = [point for point, _ in groupby((int(each[1]), int(each[2])) for each in found)]
        return points[: min(len(points) - (click == "back"), MOST_FRONT_POINTS)]

    def map_request(self, center: Location) -> MapRequest:
        """With no countries on either side. Raises `AtlasError`."""
        given, shares = self.cleaned_data, tuple((x / 100, y / 100) for x, y in self.points)
        return MapRequest(
            center,
            **{key: given[key] for key in ("km", "columns", "rows", "towns", "roads", "hills")},
            shape=Shape(given["shape"]),
            front=Front(shares, red_on_left=not given["swap"]) if len(shares) > 1 else None,
        )

    def side_of(self, country: Country) -> str:
        """Red, blue, neutral, or nothing if it has not been chosen."""
        return str(self.data.get(SIDE_OF + country.code, ""))
