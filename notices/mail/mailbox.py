"""Where mail is kept while none is set up: files that the host can open, and that no page shows."""

import time
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage

from notices.outbox import REMEMBERED


def folder() -> Path:
    return Path(settings.MAILBOX)


def keep(number: int, mail: EmailMessage) -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder() / f"{number:08}.eml").write_bytes(mail.message().as_bytes(linesep="\r\n"))


def tidy() -> None:
    oldest = time.time() - REMEMBERED.total_seconds()
    for path in folder().glob("*.eml"):
        if path.stat().st_mtime < oldest:
            path.unlink(missing_ok=True)
