"""The tiles of a layer, in each encoding that Tiled writes."""

import base64
import struct
import zlib
from collections.abc import Sequence

import zstandard

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.tiled.tiled_file import Chunk, Layer
from wargame.formats.spreadsheets.sheets import quoted

# The top four bits of a tile's number flip or turn its picture, which changes no terrain.
WITHOUT_FLAGS = 0x0FFFFFFF
GZIP_OR_ZLIB = zlib.MAX_WBITS + 32
LARGEST_ZSTD_WINDOW = 2**27


def tiles_of(layer: Layer, chunk: Chunk) -> list[int]:
    """The chunk's tiles in reading order, with 0 for none. Its size must be within the limits."""
    count = chunk.width * chunk.height
    field = f"layer {quoted(layer.name)}"
    try:
        numbers = _numbers(layer, chunk.data, count)
        if len(numbers) == count and min(numbers, default=0) < 0:
            raise ValueError("a tile's number is never negative")
        tiles = [number & WITHOUT_FLAGS for number in numbers[: count + 1]]
    except (ValueError, TypeError, struct.error, zlib.error, zstandard.ZstdError) as error:
        raise BadFile(Fault(field, "its tiles are damaged; save the map again in Tiled")) from error
    size = f"{chunk.width} by {chunk.height}"
    if len(tiles) > count:
        raise BadFile(Fault(field, f"expands past the limit of {count:,} tiles, for its {size}"))
    if len(tiles) < count:
        raise BadFile(Fault(field, f"has {len(tiles):,} tiles, but {size} needs {count:,}"))
    return tiles


def _numbers(layer: Layer, data: object, count: int) -> Sequence[int]:
    """Never much more than `count` of them, however far the data would expand."""
    if isinstance(data, list):
        return data
    if not isinstance(data, str):
        raise TypeError("a layer needs data")
    if layer.encoding != "base64":
        numbers = data.strip().rstrip(",").split(",", count)
        return [*map(int, numbers[:count]), *[0] * len(numbers[count:])] if data.strip() else []
    packed, most = base64.b64decode(data), 4 * (count + 1)
    if layer.compression == "zstd":
        unpacker = zstandard.ZstdDecompressor(max_window_size=LARGEST_ZSTD_WINDOW)
        packed = unpacker.stream_reader(packed).read(most)
    elif layer.compression:
        packed = zlib.decompressobj(GZIP_OR_ZLIB).decompress(packed, most)
    packed = packed[:most]
    return struct.unpack(f"<{len(packed) // 4}I", packed)
