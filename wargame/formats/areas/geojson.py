"""Reading the polygons of a GeoJSON file."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports import bounds
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_AREAS
from wargame.formats.spreadsheets.known import entries, part

TYPES = ("FeatureCollection", "Feature", "GeometryCollection", "Polygon", "MultiPolygon")
OTHER_SHAPES = {
    "Point": "point",
    "MultiPoint": "point",
    "LineString": "line",
    "MultiLineString": "line",
}
SIMPLIFY = "simplify the shapes in a program such as QGIS or mapshaper"
FARTHEST = 1e12

Rings = list[list[complex]]
"""A polygon's outer ring and then its holes, with points east (real) and north (imaginary)."""


class Feature(NamedTuple):
    properties: Json
    polygons: list[Rings]


def features_in(document: Json, notes: list[str]) -> list[Feature]:
    """Those that have a polygon. Raises `BadFile`."""
    listed = document.get("features") if document["type"] == "FeatureCollection" else [document]
    if not isinstance(listed, list):
        raise BadFile(Fault("features", "should be a list of features"))
    features, skipped = [], Counter[str]()
    points = bounds.Allowance(bounds.MOST_POINTS, f"points; {SIMPLIFY}")
    for number, each in enumerate(listed):
        field = f"features[{number}]"
        if not isinstance(each, dict):
            raise BadFile(Fault(field, "should be a feature, in { and }"))
        geometry = each.get("geometry", each if each.get("type") != "Feature" else None)
        polygons = [_polygon(rings, field, points) for rings in _polygons(geometry, skipped)]
        properties = part(each, "properties") | ({"id": each["id"]} if "id" in each else {})
        if usable := list(filter(None, polygons)):
            features.append(Feature(properties | part(each, "properties"), usable))
            bounds.within(len(features), MOST_AREAS, "areas", "merge some, or leave some out")
        elif polygons:
            skipped["flat polygon"] += 1
    found = ", ".join(f"{n:,} {what}{'s' * (n > 1)}" for what, n in skipped.items())
    if not features:
        cause = f"has no polygons{found and f', only {found}'}"
        raise BadFile(Fault("", f"{cause}; each area needs a Polygon or a MultiPolygon"))
    if found:
        notes.append(f"left out {found}, since only polygons make areas")
    return features


def _polygons(geometry: Any, skipped: Counter[str]) -> Iterator[Any]:
    kind = str(geometry.get("type")) if isinstance(geometry, dict) else ""
    if kind == "GeometryCollection":
        for each in entries(geometry, "geometries"):
            yield from _polygons(each, skipped)
    elif kind == "MultiPolygon" and isinstance(geometry.get("coordinates"), list):
        yield from geometry["coordinates"]
    elif kind in ("Polygon", "MultiPolygon"):
        yield geometry.get("coordinates")
    else:
        skipped[OTHER_SHAPES.get(kind, "shapeless feature")] += 1


def _polygon(rings: Any, field: str, points: bounds.Allowance) -> Rings:
    """Empty if it has no surface."""
    try:
        points.spend(sum(map(len, rings)))
        polygon = [[complex(_number(x), _number(y)) for x, y, *_ in ring] for ring in rings]
    except (TypeError, ValueError) as error:
        cause = "should be rings of points, each with two numbers, such as [[[9.6, 50.5], ...]]"
        raise BadFile(Fault(f"{field}.geometry.coordinates", cause)) from error
    if not polygon or not surface(polygon[0]):
        return []
    return [ring for ring in polygon if len(ring) > 2]


def _number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < FARTHEST:
        raise ValueError(value)
    return value


def surface(ring: list[complex]) -> float:
    ways = [point - ring[0] for point in ring]
    return abs(math.fsum((a.conjugate() * b).imag for a, b in pairwise(ways))) / 2
