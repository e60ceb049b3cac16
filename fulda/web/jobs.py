"""The progress and the response of a request that runs in the background.

They are kept in files, since the browser may ask any web process, and the work itself may hold
SQLite's lock.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from campaign.progress import Progress
from umpire.exports.backups import JOB

LIFE = 15 * 60
"""Seconds for which a response waits to be fetched."""
SILENT = 60
"""Seconds with no news, after which a job's process is taken to have died."""


@dataclass(frozen=True)
class Job:
    path: Path

    @classmethod
    def of(cls, request: HttpRequest, token: str) -> "Job":
        """Its name depends on the session and the address, so the token alone finds nothing."""
        owner = ascii((token, request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.path))
        name = salted_hmac("fulda.web.jobs", owner, algorithm="sha256").hexdigest()
        return cls(Path(settings.PREVIEWS, JOB + name))

    def report(self, progress: Progress, seconds: float) -> None:
        self._write(asdict(progress) | {"seconds": round(seconds)})

    def finish(self, response: Any) -> None:
        with open(self._body, "wb", opener=_private) as body:
            try:
                body.writelines(response)
            except OSError:
                self._body.unlink()  # or it would keep the last room on a full disk
                raise
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        headers = dict(response.headers)
        is_file = "Content-Disposition" in headers
        self._write(
            {
                "status": response.status_code,
                "headers": headers,
                "cookies": cookies,
                "file": is_file,
            }
        )

    def state(self) -> dict[str, Any]:
        """Its progress, or once it is done its `status` too. Empty if it is gone."""
        try:
            state: dict[str, Any] = json.loads(self.path.read_text())
        except FileNotFoundError:
            return {}
        age = time.time() - state["at"]
        if "status" in state:
            return state if age < LIFE else {}
        return state | {"running": age < SILENT}

    def response(self, state: dict[str, Any]) -> HttpResponseBase:
        """A file can be fetched again. A page is given once, since its cookies would go stale."""
        response: HttpResponseBase
        if state["file"]:
            response = FileResponse(self._body.open("rb"))
        else:
            response = HttpResponse(self._body.read_bytes(), status=state["status"])
            self.delete()
            for cookie in state["cookies"]:
                response.cookies.load(cookie)
        for name, value in state["headers"].items():
            response[name] = value
        return response

    def delete(self) -> None:
        for path in (self.path, self._body):
            path.unlink(missing_ok=True)

    @property
    def _body(self) -> Path:
        return self.path.with_suffix(".body")

    def _write(self, state: dict[str, Any]) -> None:
        with open(draft := self.path.with_suffix(".new"), "w", opener=_private) as file:
            json.dump(state | {"at": time.time()}, file)
        draft.replace(self.path)


def tidy() -> None:
    """Delete what a process that has since stopped left behind."""
    for path in Path(settings.PREVIEWS).glob(f"{JOB}*"):
        with suppress(OSError):  # another process has just tidied it
            if path.stat().st_mtime <= time.time() - LIFE:
                path.unlink()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
