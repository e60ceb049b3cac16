"""A request's body, which is received whole before Django sees it."""

from contextlib import suppress
from functools import cached_property
from io import BytesIO
from tempfile import SpooledTemporaryFile
from wsgiref.types import WSGIEnvironment

from fulda.middleware import sizes

IN_MEMORY = 64 * 1024


class Body:
    """Past its route's limit it only counts, so what `sizes` will refuse never fills the disk."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        """The environment must be clean. A body that comes in chunks declares a length of 0."""
        self.environ, self.declared, self.received = environ, int(environ["CONTENT_LENGTH"]), 0
        self.file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    @property
    def size(self) -> int:
        return max(self.declared, self.received)

    @property
    def is_worth_reading(self) -> bool:
        return self.size <= sizes.MOST_HEARD_OUT

    def add(self, chunk: bytes) -> None:
        self.received += len(chunk)
        if self.size > sizes.ORDINARY and self.size > self._largest:
            self.close()
        if not self.file.closed:
            try:
                self.file.write(chunk)
                self.file.flush()
            except OSError as error:
                self.environ[sizes.NOT_KEPT] = error
                self.close()

    def finish(self) -> None:
        """Put it into the request's environment."""
        if not self.file.closed:
            self.file.seek(0)
        self.environ["wsgi.input"] = BytesIO() if self.file.closed else self.file
        self.environ["CONTENT_LENGTH"] = str(self.size)

    def close(self) -> None:
        with suppress(OSError):  # a full disk fails the last flush too
            self.file.close()

    @cached_property
    def _largest(self) -> int:
        return sizes.largest_for(
            self.environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        )
