"""The least of a browser: cookies, redirects and the CSRF token of the last page."""

import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bench.rig.processes import PATIENCE


class Visitor:
    def __init__(self, address: str) -> None:
        self.address = address
        self.text, self.status = "", 0
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, path: str, data: bytes | None = None) -> str:
        try:
            response = self.opener.open(self.address + path, data, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            self.status, self.text = response.status, str(response.read(), "utf-8")
        return self.text

    def post(self, path: str, **fields: object) -> str:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.text)
        assert token, "the last page has no form"
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token[1]}).encode())
