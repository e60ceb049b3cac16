"""Django's gzip, but not for files that are compressed already."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

PACKED = ("image/png", "image/jpeg", "image/gif", "image/webp", "application/zip")


class GZipUnlessPacked(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in PACKED:
            return response
        return super().process_response(request, response)
