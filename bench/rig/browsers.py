"""Hundreds of browsers in one thread, each with its own connection, cookies and cache."""

import asyncio
import gzip
import html
import re
import time
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urlencode, urlsplit

from bench.rig.in_process import LOADED_AT_ONCE

FILES = re.compile(r'<(?:link [^>]*href|script [^>]*src|img src|image href)="(/[^"]+)"')
HIDDEN_INPUTS = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


class Failed(Exception):
    """An answer that a browser would show as an error."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @property
    def lifetime(self) -> int:
        """The seconds for which a browser uses it again without asking."""
        found = re.search(r"max-age=(\d+)", self.headers.get("cache-control", ""))
        return int(found[1]) if found else 0


@dataclass
class Browser:
    """`files` says until when each file is fresh. Browsers may share it, to be warmed but once."""

    address: str
    cookies: dict[str, str]
    files: dict[str, float]
    url: str = ""
    page: str = ""
    _line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = field(
        default=None, repr=False
    )

    async def open(self, url: str) -> None:
        """The page, whatever of it is not fresh in the cache, and what htmx loads at once."""
        self.url, self.page = url, (await self._ask("GET", url, HTTPStatus.OK)).text
        for file in FILES.findall(self.page):
            if self.files.get(file, 0) < time.monotonic():
                lifetime = (await self._ask("GET", file, HTTPStatus.OK)).lifetime
                self.files[file] = time.monotonic() + lifetime
        for fragment in LOADED_AT_ONCE.findall(self.page):
            await self._ask("GET", html.unescape(fragment), HTTPStatus.OK, {"HX-Request": "true"})

    async def send_form(self) -> str:
        """Post the page's hidden inputs. Returns where the answer leads."""
        form = urlencode(HIDDEN_INPUTS.findall(self.page))
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.address}
        answer = await self._ask("POST", self.url, HTTPStatus.FOUND, headers, form)
        return answer.headers["location"]

    def hang_up(self) -> None:
        if self._line:
            self._line[1].close()
        self._line = None

    async def _ask(
        self, method: str, url: str, wanted: int, more: dict[str, str] | None = None, body: str = ""
    ) -> Answer:
        headers = {
            "Host": urlsplit(self.address).netloc,
            "Accept-Encoding": "gzip, deflate, br",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Length": str(len(body)),
        } | (more or {})
        lines = [f"{method} {url} HTTP/1.1", *(f"{name}: {v}" for name, v in headers.items())]
        request, reused = "\r\n".join([*lines, "", body]).encode(), bool(self._line)
        try:
            answer = await self._exchange(request)
        except (asyncio.IncompleteReadError, ConnectionError):
            # A server may close an idle connection, and any browser then opens another.
            self.hang_up()
            if not reused:
                raise
            answer = await self._exchange(request)
        if answer.status != wanted:
            raise Failed(f"{method} {url} answered {answer.status}")
        return answer

    async def _exchange(self, request: bytes) -> Answer:
        where = urlsplit(self.address)
        self._line = self._line or await asyncio.open_connection(where.hostname, where.port)
        reader, writer = self._line
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.strip().partition(";")[0].partition("=")
                self.cookies[cookie] = content
        length = headers.get("content-length")
        body = await (reader.readexactly(int(length)) if length else _chunks(reader))
        if headers.get("connection") == "close":
            self.hang_up()
        return Answer(int(first.split()[1]), headers, body)


async def _chunks(reader: asyncio.StreamReader) -> bytes:
    body = b""
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:size]
    await reader.readexactly(2)
    return body
