from io import BytesIO

import pytest
from PIL import ExifTags, Image

from scenarios.editing.map_tools import pictures
from scenarios.models import Picture
from tests.scenarios.authors import picture


def shape(author):
    place = author.draft.current.placement
    return place["width"] / place["height"]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_picture_keeps_its_shape_and_is_served_as_what_it_really_is(author, format):
    author.do("picture", picture=picture(format=format))
    response = author.get("picture", author.draft.current.picture_id)
    assert response["Content-Type"] == f"image/{format.lower()}"
    assert shape(author) == pytest.approx(4 / 3, abs=0.01)


def test_a_photo_taken_upright_is_laid_upright(author):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    author.do("picture", picture=picture(format="JPEG", exif=exif))
    assert shape(author) == pytest.approx(3 / 4, abs=0.01)


def test_what_is_no_picture_or_too_large_is_refused(author, monkeypatch):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    for content in (svg, picture().read()[:60], picture(format="GIF").read()):
        assert "PNG, JPEG or WebP" in author.refusal("picture", picture=BytesIO(content))
    monkeypatch.setattr(pictures, "MOST_MEGAPIXELS", 0.1)
    assert "megapixels" in author.refusal("picture", picture=picture())
    monkeypatch.setattr(pictures, "MOST_MEGABYTES", 0)
    assert "0 MB" in author.refusal("picture", picture=picture())
    assert not Picture.objects.exists()


def test_two_drags_put_two_landmarks_on_their_hexes(author):
    author.do("picture", picture=picture())

    def landmark(across, down):
        place = author.draft.current.placement
        return place["x"] + across * place["width"], place["y"] + down * place["height"]

    for mode, spot, (x, y) in (
        ("slide", (0.1, 0.2), (74, 82)),
        ("stretch", (0.9, 0.8), (874, 604)),
    ):
        from_x, from_y = landmark(*spot)
        author.do("pull-picture", mode=mode, from_x=from_x, from_y=from_y, to_x=x, to_y=y)
    assert (*landmark(0.1, 0.2), *landmark(0.9, 0.8)) == pytest.approx((74, 82, 874, 604), abs=0.5)
    near = {"from_x": 80, "from_y": 90, "to_x": 500, "to_y": 500}
    assert "well away from the pin" in author.refusal("pull-picture", mode="stretch", **near)


def test_the_pin_stays_on_its_landmark_when_everything_is_moved(author):
    author.do("picture", picture=picture())
    author.do("pull-picture", mode="slide", from_x=60, from_y=70, to_x=74, to_y=82)
    before = author.draft.current.placement
    author.do("resize", columns=20, rows=15, east=3, south=2, hexes="pointy")
    after = author.draft.current.placement
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((300, 174))
    assert after["pin"] == [374, 256]


def test_removing_a_picture_can_be_undone(author):
    author.do("picture", picture=picture())
    author.do("fade-picture", opacity=25)
    author.do("remove-picture")
    assert "<image" not in author.get("map").text
    author.send("undo")
    assert 'opacity="25%"' in author.get("map").text
