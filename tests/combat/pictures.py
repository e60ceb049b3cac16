"""Pictures that do not compress."""

from io import BytesIO
from random import Random

from PIL import Image


def noise(width, height, format="PNG", mode="RGB", **options):
    pixels = Random(0).randbytes(width * height * len(mode))
    Image.frombytes(mode, (width, height), pixels).save(file := BytesIO(), format, **options)
    return file.getvalue()
