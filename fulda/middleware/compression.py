"""Compressing responses, which on a large map would otherwise take longer than all the rest."""

import gzip
import secrets

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from isal import igzip

LARGE = 20_000
HEADER = 10


class Compression(GZipMiddleware):
    """A large page goes through ISA-L, which is 12 times as fast and leaves it a sixth larger."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        wanted = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        if not (wanted and isinstance(response, HttpResponse) and _is_large_page(response)):
            return super().process_response(request, response)
        response.content = self._padded(igzip.compress(response.content, 2, mtime=0))
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        patch_vary_headers(response, ["Accept-Encoding"])
        if etag := response.get("ETag"):
            response["ETag"] = f"W/{etag.removeprefix('W/')}"
        return response

    def _padded(self, zipped: bytes) -> bytes:
        """With a file name of a random length, which is how Django hinders BREACH."""
        name = b"a" * secrets.randbelow(self.max_random_bytes) + b"\0"
        return b"".join([zipped[:3], bytes([gzip.FNAME]), zipped[4:HEADER], name, zipped[HEADER:]])


def _is_large_page(response: HttpResponse) -> bool:
    is_page = response.get("Content-Type", "").startswith("text/html")
    return is_page and "Content-Encoding" not in response and len(response.content) > LARGE
