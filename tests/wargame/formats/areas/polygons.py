"""Small GeoJSON files."""

import json


def box(west, south, width=1.0, height=1.0):
    east, north = west + width, south + height
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *rings, **properties):
    geometry = {"type": "Polygon", "coordinates": list(rings)}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def collection(*features, **more):
    return json.dumps({"type": "FeatureCollection", "features": features, **more}).encode()


QUARTERS = [
    feature("Northwest", box(9, 51), side="Blue", terrain="Woods"),
    feature("Northeast", box(10, 51), side="red"),
    feature("Southwest", box(9, 50), water=True),
    feature("Southeast", box(10, 50), side="Red", terrain="hills"),
]
