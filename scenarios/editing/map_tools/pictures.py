"""Laying a picture under the grid, and lining it up. Its place is in the sheet's units."""

from hashlib import sha256
from io import BytesIO
from typing import Any

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import Operation, chips
from scenarios.models import Picture
from wargame.cartography.shapes import sheet
from wargame.formats.json_text import Json

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 80
MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "WEBP": "image/webp"}
TURNED_ON_ITS_SIDE = (5, 6, 7, 8)
FARTHEST, SMALLEST = 1_000_000, 50
LEVER = 150
"""How far from the pin a spot must be, along an axis, to say anything about the scale there."""


def _place(label: str, least: int = -FARTHEST, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=FARTHEST, **options)


def _examined(content: bytes) -> tuple[str, int, int]:
    """By its bytes, whatever its name says: the type, and the size as a browser shows it."""
    # Imported late, so that a server starts without it.
    from PIL import ExifTags, Image

    too_large = forms.ValidationError(
        f"The picture is over the limit of {MOST_MEGAPIXELS} megapixels. Save it smaller."
    )
    try:
        with Image.open(BytesIO(content), formats=list(MEDIA_TYPES)) as image:
            width, height = image.size
            if width * height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            # A phone's photo is a JPEG with more inside, which Pillow calls an MPO.
            media_type = MEDIA_TYPES.get(image.format or "", "image/jpeg")
            exif = image.getexif() if media_type == "image/jpeg" else Image.Exif()
            if exif.get(ExifTags.Base.Orientation) in TURNED_ON_ITS_SIDE:
                width, height = height, width
            image.verify()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise forms.ValidationError(
            "That is not a whole PNG, JPEG or WebP picture. Save it as one and try again."
        ) from None
    return media_type, width, height


class LayPicture(Operation):
    title = "Picture"
    button = "Upload"
    hint = "Lay a map under the grid and trace it. Only you see the picture."
    picture = forms.FileField(
        help_text=f"PNG, JPEG or WebP, up to {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ",".join(MEDIA_TYPES.values())}),
    )

    def clean_picture(self) -> Picture:
        file = self.cleaned_data["picture"]
        if file.size > MOST_MEGABYTES * 2**20:
            raise forms.ValidationError(
                f"The picture is over the limit of {MOST_MEGABYTES} MB. Save it as a smaller JPEG."
            )
        content = file.read()
        media_type, self.width, self.height = _examined(content)
        return Picture(sha256(content).hexdigest(), content, media_type)

    def apply(self, work: DraftContents) -> str:
        picture, grid = self.cleaned_data["picture"], sheet(self.board)
        Picture.objects.bulk_create([picture], ignore_conflicts=True)
        scale = min(grid.width / self.width, grid.height / self.height)
        width, height = round(self.width * scale), round(self.height * scale)
        work.picture = picture.digest
        work.placement = {"x": (grid.width - width) // 2, "y": (grid.height - height) // 2}
        work.placement |= {"width": width, "height": height, "opacity": 60}
        return "Lay a picture under the grid"


def _placement(work: DraftContents) -> Json:
    if not work.picture:
        raise Refused("Upload a picture first.")
    return work.placement


class PlacePicture(Operation):
    """Whatever is left empty stays as it is."""

    title = "Place the picture"
    hint = "A hex is 100 units across."
    x, y = _place("Left", required=False), _place("Top", required=False)
    width = _place("Width", SMALLEST, required=False)
    height = _place("Height", SMALLEST, required=False)

    def prepare(self) -> None:
        # Shown but not filled in, so that a post holds only what was typed.
        for name, field in self.fields.items():
            field.widget.attrs["placeholder"] = self.initial.pop(name, "")

    def apply(self, work: DraftContents) -> str:
        _placement(work).update({k: v for k, v in self.cleaned_data.items() if v is not None})
        return "Place the picture"


class FadePicture(Operation):
    title = button = "Fade the picture"
    opacity = forms.IntegerField(
        label="Strength of the picture",
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"type": "range", "step": 5}),
    )

    def apply(self, work: DraftContents) -> str:
        _placement(work)["opacity"] = self.cleaned_data["opacity"]
        return "Fade the picture"


class StretchPicture(Operation):
    title = button = "Stretch to the grid"

    def apply(self, work: DraftContents) -> str:
        _placement(work).update(sheet(self.board)._asdict())
        return "Stretch the picture to the grid"


class RemovePicture(Operation):
    title = button = "Remove the picture"

    def apply(self, work: DraftContents) -> str:
        work.picture, work.placement = None, {}
        return "Remove the picture"


class PullPicture(Operation):
    """Takes one spot of the picture to another place: by sliding, or by stretching from a pin."""

    title = "Line it up"
    hint = (
        "Drag a landmark near one corner onto its hex, which pins it. Then drag a landmark near "
        "the opposite corner onto its hex, and the picture stretches to fit."
    )
    mode = chips("Next drag", [("slide", "1. Slide and pin"), ("stretch", "2. Stretch")])
    from_x, from_y = _place("From left"), _place("From top")
    to_x, to_y = _place("To left"), _place("To top")

    def apply(self, work: DraftContents) -> str:
        given, place = self.cleaned_data, _placement(work)
        spot, goal = ([given[f"{end}_x"], given[f"{end}_y"]] for end in ("from", "to"))
        if given["mode"] == "slide":
            place["x"] = round(place["x"] + goal[0] - spot[0], 1)
            place["y"] = round(place["y"] + goal[1] - spot[1], 1)
            place["pin"] = goal
            return "Slide the picture"
        pin = place.get("pin") or [place["x"], place["y"]]
        scales = [
            (to - pinned) / (at - pinned)
            for at, to, pinned in zip(spot, goal, pin, strict=True)
            if abs(at - pinned) >= LEVER
        ]
        if not scales or min(scales) <= 0:
            raise Refused("Choose a landmark well away from the pin, and stay on its side of it.")
        for start, length, pinned, scale in zip(
            ("x", "y"), ("width", "height"), pin, (scales[0], scales[-1]), strict=True
        ):
            place[start] = round(pinned + (place[start] - pinned) * scale, 1)
            place[length] = round(place[length] * scale, 1)
            if not SMALLEST <= place[length] <= FARTHEST:
                raise Refused("That would make the picture too small or too large to use.")
        return "Stretch the picture"
