"""Taking a report's screenshots, and shrinking those that are too large to keep."""

from io import BytesIO
from pathlib import PurePath

from django import forms
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from combat.reports.reporting import SCREENSHOT_MEGABYTES
from combat.uploads import MEGABYTE, Sent, received

MOST_MEGABYTES_SENT = 100
MOST_PIXELS = 40_000_000
"""An 8K screen has 33 million. A picture takes four bytes for each while it is shrunk."""
LONGEST_EDGE = 3840


def screenshot_from(file: UploadedFile) -> Sent:
    """For a form's `clean`. It is slow for a large picture, so do not hold the lock."""
    picture = received(file, MOST_MEGABYTES_SENT)
    if not picture.picture_type:
        raise forms.ValidationError(f"{picture.name} is not a PNG, JPEG or WebP picture.")
    if len(picture.content) <= SCREENSHOT_MEGABYTES * MEGABYTE:
        return picture
    try:
        return Sent(f"{PurePath(picture.name).stem}.jpg", _shrunk(picture.content))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        fault = f"has over {MOST_PIXELS // 10**6} million pixels. Crop it"
    except (OSError, SyntaxError, ValueError):
        fault = f"is over {SCREENSHOT_MEGABYTES} MB, and too damaged to shrink. Save it again"
    raise forms.ValidationError(f"{picture.name} {fault}, or leave it out.")


def _shrunk(content: bytes) -> bytes:
    """As a JPEG, at the picture's own size if that is small enough."""
    with Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as opened:
        opened.draft("RGB", (LONGEST_EDGE // 2, LONGEST_EDGE // 2))
        if opened.width * opened.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(opened, in_place=True)
        picture = opened.convert("RGB")
    edge = min(max(picture.size), LONGEST_EDGE)
    while True:
        picture.thumbnail((edge, edge))
        picture.save(jpeg := BytesIO(), "JPEG", quality=88)
        if jpeg.tell() <= SCREENSHOT_MEGABYTES * MEGABYTE:
            return jpeg.getvalue()
        edge = edge * 3 // 4
