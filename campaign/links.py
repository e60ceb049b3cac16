"""The addresses of pages. A map has scores of them, and `reverse` works each one out afresh."""

from functools import lru_cache

from django.urls import get_script_prefix, get_urlconf, reverse


def link(view: str, *args: object) -> str:
    return _reversed(get_urlconf(), get_script_prefix(), view, *map(str, args))


@lru_cache(maxsize=2048)
def _reversed(urlconf: str | None, prefix: str, view: str, *args: str) -> str:
    """`reverse` reads the `prefix` for itself."""
    return reverse(view, urlconf, args)
