"""All that a mission sheet puts on the ground, as one list and as GeoJSON and KML."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wargame.cartography.svg import INK, SIDE
from wargame.formats.json_text import Json
from wargame.formats.plain_text import one_line
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.contents import MissionSheet, SideSheet
from wargame.tactical.sheet.places import Coordinates, Point

KML = "http://www.opengis.net/kml/2.2"


class Shape(StrEnum):
    POINT = "Point"
    LINE = "LineString"
    AREA = "Polygon"


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    kind: str
    shape: Shape
    points: tuple[Point, ...]
    note: str = ""
    side: Side | None = None


def control_measures(sheet: MissionSheet) -> Iterator[Feature]:
    """Everything but the platoons."""
    size, objective = f"{sheet.width:,} by {sheet.height:,} m", sheet.objective
    yield Feature("Battlefield", "box", Shape.AREA, tuple(sheet.corners.values()), size)
    name, radius = f"Objective {objective.name}", f"Radius {objective.radius:,} m"
    yield Feature(name, "objective", Shape.POINT, (objective.center,), radius)
    for river in sheet.obstacles:
        yield Feature(river.name, river.kind, Shape.LINE, river.points, "River")
    for own in sheet.sides.values():
        yield from _of_side(own)


def _of_side(own: SideSheet) -> Iterator[Feature]:
    for zone in own.zones:
        around = any(
            other.rear and other != zone and zone.holds(other.center) for other in own.zones
        )
        note = "Deployment, outside the rear zone" if around and not zone.rear else "Deployment"
        yield Feature(zone.name, "zone", Shape.AREA, zone.corners, note, own.side)
    for route in own.routes:
        note = f"{route.purpose}, on the {route.road}" if route.road else route.purpose
        yield Feature(route.name, "route", Shape.LINE, route.points, note, own.side)
    for each in own.obstacles:
        yield Feature(each.name, each.kind, Shape.LINE, each.points, f"{each.meters:,} m", own.side)


def features(sheet: MissionSheet) -> Iterator[Feature]:
    yield from control_measures(sheet)
    for side, own in sheet.sides.items():
        for each in own.platoons:
            note = f"{each.count} {each.plays_as}, facing {each.heading:03}°"
            if own.waves[1:]:
                note += f", {own.waves[each.wave - 1]}"
            yield Feature(each.call_sign, "platoon", Shape.POINT, (each.start,), note, side)


def as_geojson(sheet: MissionSheet, center: Coordinates) -> Json:
    """RFC 7946."""

    def geometry(feature: Feature) -> Json:
        line = _positions(feature, center)
        nested = {Shape.POINT: line[0], Shape.LINE: line, Shape.AREA: [line]}
        return {"type": feature.shape.value, "coordinates": nested[feature.shape]}

    return {
        "type": "FeatureCollection",
        "features": [
            {
                "type": "Feature",
                "geometry": geometry(each),
                "properties": {
                    "name": each.name,
                    "kind": each.kind,
                    "side": each.side,
                    "description": each.note,
                },
            }
            for each in features(sheet)
        ],
    }


def as_kml(sheet: MissionSheet, center: Coordinates) -> bytes:
    root = Element("kml", xmlns=KML)
    document = SubElement(root, "Document")
    _text(document, "name", sheet.title)
    for id, color in [("ground", INK), *SIDE.items()]:
        style, ink = SubElement(document, "Style", id=id), bytes.fromhex(color[1:])[::-1].hex()
        _text(SubElement(style, "IconStyle"), "color", f"ff{ink}")
        line = SubElement(style, "LineStyle")
        _text(line, "color", f"ff{ink}")
        _text(line, "width", "3")
        _text(SubElement(style, "PolyStyle"), "color", f"{'40' if id in SIDE else '00'}{ink}")
    for feature in features(sheet):
        mark = SubElement(document, "Placemark")
        _text(mark, "name", feature.name)
        # Readers take a description as HTML.
        _text(mark, "description", escape(feature.note))
        _text(mark, "styleUrl", f"#{feature.side or 'ground'}")
        shape = SubElement(mark, feature.shape.value)
        if feature.shape is not Shape.POINT:
            _text(shape, "tessellate", "1")
        if feature.shape is Shape.AREA:
            shape = SubElement(SubElement(shape, "outerBoundaryIs"), "LinearRing")
        pairs = (f"{east:.5f},{north:.5f}" for east, north in _positions(feature, center))
        _text(shape, "coordinates", " ".join(pairs))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _positions(feature: Feature, center: Coordinates) -> list[list[float]]:
    """Longitude first. An area ends where it began."""
    points = feature.points + feature.points[:1] * (feature.shape is Shape.AREA)
    return [[each.longitude, each.latitude] for each in map(center.locate, points)]


def _text(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = one_line(text)
