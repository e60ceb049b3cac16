"""Writing a GIF one frame at a time. Pillow's own `save_all` holds every frame in memory."""

from collections.abc import Sequence
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

UNCHANGED = 255
"""The transparent color, which lets the frame before show through."""
LEAVE_IN_PLACE = 1
MOST_BYTES_A_PIXEL = 1.6
"""At worst each pixel takes a code of 12 bits."""


class Gif:
    """All frames share one undithered palette, or still ground would shimmer and cost bytes."""

    def __init__(self, sample: Image.Image, exact: Sequence[str]) -> None:
        """Its colors are the `exact` ones, and as many of the sample's as there is room for."""
        colors = [channel for color in exact for channel in ImageColor.getrgb(color)]
        colors += sample.quantize(UNCHANGED - len(exact)).getpalette() or []
        self.palette = Image.new("P", (1, 1))
        self.palette.putpalette(colors[: 3 * UNCHANGED])
        self.file = BytesIO()
        self.shown: Image.Image | None = None

    @property
    def size(self) -> int:
        return self.file.tell()

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        """Only what differs from the frame before is stored."""
        indexed = frame.quantize(palette=self.palette, dither=Image.Dither.NONE)
        pixels = Image.frombytes("L", frame.size, indexed.tobytes())
        if self.shown is None:
            indexed.putpalette(bytes(self.palette.getpalette() or []).ljust(3 * 256, b"\0"))
            self.file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
            box, part = (0, 0, *frame.size), pixels
        else:
            changes = ImageChops.difference(pixels, self.shown)
            box = changes.getbbox() or (0, 0, 1, 1)
            part = pixels.crop(box)
            part.paste(UNCHANGED, mask=changes.crop(box).point([255] + [0] * 255))
        options = {"duration": milliseconds, "transparency": UNCHANGED, "disposal": LEAVE_IN_PLACE}
        self.file.writelines(GifImagePlugin.getdata(part, box[:2], **options))
        self.shown = pixels

    def finished(self) -> bytes:
        return self.file.getvalue() + b";"
