"""An unsent post. Its text travels in the pages that ask about it, and is never stored."""

import re
from dataclasses import asdict, dataclass
from typing import Self

from django.core import signing
from django.http import HttpRequest

from accounts.resending.files import HeldFile, HeldUpload, hold

SALT = "accounts.resending.posts"
WHOLE, FILE = "unsent-post", "unsent-file"
"""The inputs that carry a whole post through signing in, and each of its files."""
SECRET = re.compile(r"(\w+_)?(password[12]?|secret)")
"""The names of the inputs that are typed again, since no page may hold them."""


@dataclass(frozen=True)
class UnsentPost:
    path: str
    fields: list[tuple[str, str]]
    secrets: list[str]
    file_tokens: list[str]

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """The request's own post, or else the one that it carries."""
        if carried := cls.carried_by(request):
            return carried
        pairs = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in ("csrfmiddlewaretoken", FILE)
        ]
        new_files = [
            hold(field, upload).token
            for field, uploads in request.FILES.lists()
            for upload in uploads
            if not isinstance(upload, HeldUpload)
        ]
        return cls(
            request.get_full_path(),
            fields=[(name, value) for name, value in pairs if not SECRET.fullmatch(name)],
            secrets=[name for name, value in pairs if value and SECRET.fullmatch(name)],
            file_tokens=request.POST.getlist(FILE) + new_files,
        )

    @classmethod
    def carried_by(cls, request: HttpRequest) -> Self | None:
        try:
            return cls(**signing.loads(request.POST.get(WHOLE, ""), salt=SALT))
        except signing.BadSignature:
            return None

    @property
    def token(self) -> str:
        return signing.dumps(asdict(self), salt=SALT, compress=True)

    @property
    def files(self) -> list[HeldFile]:
        return [held for held in map(HeldFile.from_token, self.file_tokens) if held]

    @property
    def secret_labels(self) -> list[tuple[str, str]]:
        return [
            (name, name.replace("_", " ").replace("1", "").replace("2", " again"))
            for name in self.secrets
        ]
