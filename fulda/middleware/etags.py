"""Answering 304 for a page that has not changed."""

from hashlib import sha1

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.http import ConditionalGetMiddleware


class ETags(ConditionalGetMiddleware):
    """By SHA-1, which processors work out several times as fast as Django's MD5."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        wanted = request.method == "GET" and self.needs_etag(response) and "ETag" not in response
        if wanted and isinstance(response, HttpResponse) and response.content:
            response["ETag"] = f'"{sha1(response.content, usedforsecurity=False).hexdigest()}"'
        return super().process_response(request, response)
