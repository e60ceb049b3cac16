"""A program that prints bands of SVG, one below the other, as a single PNG.

It reads lines of JSON: the picture's size, resvg's options, and then each band. It has a process of
its own, since resvg holds the GIL and would stop the site for seconds. It holds only one band at a
time, and imports nothing of Fulda's, since its memory counts toward the server's.
"""

import json
import struct
import sys
import zlib
from collections.abc import Iterable, Iterator

import resvg_py

SIGNATURE = b"\x89PNG\r\n\x1a\n"
RGB = 2
NONE, SUB, UP, AVERAGE, PAETH = range(5)
"""A row's first byte names its filter, which predicts each byte from those left of and above it."""


def main() -> None:
    (width, height), options = json.loads(next(sys.stdin)), json.loads(next(sys.stdin))
    bands = (resvg_py.svg_to_bytes(json.loads(line), **options) for line in sys.stdin)
    sys.stdout.buffer.writelines(joined(bands, width, height))


def joined(bands: Iterable[bytes], width: int, height: int) -> Iterator[bytes]:
    """Opaque RGBA pictures as one in RGB. Pillow would hold all its pixels at once."""
    yield SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, RGB))
    packer = zlib.compressobj(4)
    for band in bands:
        yield _chunk(b"IDAT", b"".join(map(packer.compress, _rows(band, width))))
    yield _chunk(b"IDAT", packer.flush()) + _chunk(b"IEND", b"")


def _rows(png: bytes, width: int) -> Iterator[bytearray]:
    """Still filtered. A filter works on each channel apart, so alpha can simply be left out."""
    pixels, length = zlib.decompress(b"".join(_packed_pixels(png))), 1 + 4 * width
    for start in range(0, len(pixels), length):
        row = bytearray(pixels[start : start + length])
        del row[4::4]
        yield row if start else _standing_alone(row)


def _standing_alone(row: bytearray) -> bytearray:
    """A band's first row was filtered against zeros, and will now have another above it."""
    if row[0] == AVERAGE:
        for at in range(4, len(row)):
            row[at] = (row[at] + row[at - 3] // 2) % 256
    row[0] = SUB if row[0] in (SUB, PAETH) else NONE
    return row


def _packed_pixels(png: bytes) -> Iterator[bytes]:
    at = len(SIGNATURE)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


if __name__ == "__main__":
    main()
