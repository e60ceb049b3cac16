"""Maps as Tiled saves them, from a dictionary of tiles by x and y."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

import zstandard

PACKERS = {
    "base64": bytes,
    "gzip": gzip.compress,
    "zlib": zlib.compress,
    "zstd": zstandard.compress,
}
ENCODINGS = ["xml", "csv", *PACKERS]
CHUNK = 4
SIDE, LONG, SHORT = 16, 32, 28


def layer(tiles, encoding="csv", size=None, **more):
    """A finite layer if it has a size, and else an infinite one."""

    def chunk(x, y, width, height):
        data = [tiles.get((x + i, y + j), 0) for j in range(height) for i in range(width)]
        if encoding in PACKERS:
            packed = PACKERS[encoding](struct.pack(f"<{len(data)}I", *data))
            data = base64.b64encode(packed).decode()
        return {"x": x, "y": y, "width": width, "height": height, "data": data}

    corners = sorted({(x - x % CHUNK, y - y % CHUNK) for x, y in tiles})
    body = chunk(0, 0, *size) if size else {"chunks": [chunk(*c, CHUNK, CHUNK) for c in corners]}
    if encoding in PACKERS:
        body |= {"encoding": "base64", "compression": encoding.removeprefix("base64")}
    elif encoding == "csv":
        body["encoding"] = "csv"
    return {"type": "tilelayer", "name": "Ground", **body, **more}


def drawing(*layers, size=None, axis="y", index="odd", **more):
    width, height = size or (30, 20)
    return {
        "type": "map",
        "orientation": "hexagonal",
        "infinite": not size,
        "width": width,
        "height": height,
        "tilewidth": LONG if axis == "x" else SHORT,
        "tileheight": SHORT if axis == "x" else LONG,
        "hexsidelength": SIDE,
        "staggeraxis": axis,
        "staggerindex": index,
        "tilesets": [{"firstgid": 1, "source": "../art/ground.tsx"}],
        "layers": list(layers),
    } | more


def pixel_center(x, y, axis, index):
    """Where Tiled draws a tile: every other row or column is pushed along by half a tile."""
    pushed = ((x if axis == "x" else y) & 1) != (index == "even")
    pitch = (LONG - SIDE) // 2 + SIDE
    if axis == "x":
        return x * pitch + LONG / 2, y * SHORT + pushed * SHORT / 2 + SHORT / 2
    return x * SHORT + pushed * SHORT / 2 + SHORT / 2, y * pitch + LONG / 2


def as_json(document):
    return json.dumps(document).encode()


def as_tmx(document):
    tilesets = "".join(_tag("tileset", each) for each in document["tilesets"])
    body = _tag("map", document, tilesets + "".join(map(_layer, document["layers"])))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'.encode()


def _tag(name, values, inside="", without=("type", "data", "encoding", "compression", "point")):
    plain = {k: int(v) if isinstance(v, bool) else v for k, v in values.items() if k not in without}
    given = (f" {k}={quoteattr(str(v))}" for k, v in plain.items() if not isinstance(v, list))
    return f"<{name}{''.join(given)}>{inside}</{name}>\n"


def _layer(layer):
    if layer["type"] == "group":
        return _tag("group", layer, "".join(map(_layer, layer["layers"])))
    if layer["type"] == "objectgroup":
        objects = (_tag("object", o, "<point/>" * o.get("point", 0)) for o in layer["objects"])
        return _tag("objectgroup", layer, "".join(objects))

    def data(chunk):
        if isinstance(chunk["data"], str):
            return f"\n   {chunk['data']}\n  "
        if "encoding" in layer:
            return ",\n".join(map(str, chunk["data"]))
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in chunk["data"])

    chunks = "".join(_tag("chunk", each, data(each)) for each in layer.get("chunks", ()))
    how = {key: layer[key] for key in ("encoding", "compression") if layer.get(key)}
    return _tag("layer", layer, _tag("data", how, chunks if "chunks" in layer else data(layer), ()))
