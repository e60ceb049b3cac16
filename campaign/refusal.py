"""`Refused`: the error for a permitted action that cannot be done, with words for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest


class Refused(Exception):
    """Its text is for the user: what happened, and what to do next."""


@contextmanager
def explaining(form: BaseForm) -> Iterator[None]:
    """A refusal goes on the form, so that what was typed is kept."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusing(request: HttpRequest) -> Iterator[None]:
    """For a button whose success has words of its own: a refusal is shown on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
