"""Pages are compressed, and files that are compressed already are left alone."""

import pytest
from django.http import HttpResponse

from fulda.middleware.compression import GZipUnlessPacked


@pytest.mark.parametrize(
    ("media_type", "encoding"),
    [("text/html", "gzip"), ("image/svg+xml", "gzip"), ("image/png", None)],
)
def test_only_what_would_shrink_is_compressed(rf, media_type, encoding):
    middleware = GZipUnlessPacked(lambda _: HttpResponse(b"x" * 1000, content_type=media_type))
    response = middleware(rf.get("/", headers={"Accept-Encoding": "gzip"}))
    assert response.get("Content-Encoding") == encoding
