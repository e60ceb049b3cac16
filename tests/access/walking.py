"""Trying rows of the table as each member of the cast."""

from contextlib import nullcontext
from unittest.mock import patch

from django.template.backends.django import Template

from tests.access.answers import admits
from tests.access.cast import ANYONE


def walk(world, rows, *, shut_out=frozenset(), drawn_for=lambda row: ()):
    """Filling in templates is half of a page's time, so the others get theirs blank."""
    faults = []
    for row in rows:
        faults += _faults_of(world, row, row.who - shut_out, drawn_for(row))
    assert not faults, "\n".join(faults)


def _faults_of(world, row, allowed, readers):
    has_worked = False
    for who in sorted(ANYONE):
        with nullcontext() if who in readers else patch.object(Template, "render", _blank):
            response = world.send(world.call(row, who))
        if admits(response) != (who in allowed):
            yield f"{row}: {who} gets {response.status_code} {response.get('Location', '')}"
        if (wrote := response.wrote - _excused(row)) and not (who in allowed and row.changes):
            yield f"{row}: {who} changes {wrote}"
        if not response["Content-Security-Policy"].startswith("default-src 'none';"):
            yield f"{row}: {who} gets no strict policy"
        has_worked = has_worked or bool(wrote)
    if allowed and row.changes and not has_worked:
        yield f"{row}: it changes nothing for anyone, so its refusals prove nothing"


def _blank(template, context=None, request=None):
    return ""


def _excused(row):
    """An attempt is counted whatever comes of it, and to open a notice is to read it."""
    opens_notices = row.method == "GET" and row.address.startswith("/inbox/")
    return {"accounts_attempt", "notices_notice"} if opens_notices else {"accounts_attempt"}
