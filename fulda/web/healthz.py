"""`/healthz`, for a container's check and an uptime monitor.

Anyone may read it, so it counts nothing: the outbox's length shows when the enemy is at work.
"""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from notices import outbox
from umpire.uptime import disk, health, outages

logger = logging.getLogger(__name__)

Finding = dict[str, Any]
DISK_FULL: Finding = {"ok": False, "cause": "the disk is full"}


def _database() -> Finding:
    if health.disk_is_full():
        return DISK_FULL
    if not health.takes_orders():
        return {"ok": False, "cause": "nothing can be written"}
    return {"ok": True}


def _clock() -> Finding:
    last = outages.last_beat()
    return {"ok": health.clock_runs(last), "last_sweep": last and last.replace(microsecond=0)}


def _outbox() -> Finding:
    """A channel that refuses messages is told of, but it is not the site that is down."""
    found = outbox.health()
    mail = "failing" if found.mail_is_failing else "ok" if found.mail_is_set_up else "not set up"
    discord = "failing" if found.failing_webhooks else "ok"
    return {"ok": not outbox.is_stalled(), "mail": mail, "discord": discord}


PARTS: dict[str, Callable[[], Finding]] = {
    "database": _database,
    "clock": _clock,
    "outbox": _outbox,
}


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    names = request.GET.getlist("only") or list(PARTS)
    if not set(names) <= PARTS.keys():
        words = f"“only” takes one of: {', '.join(PARTS)}."
        return JsonResponse({"error": words}, status=HTTPStatus.BAD_REQUEST)
    findings: dict[str, Finding] = {name: {"ok": False} for name in names}
    try:
        for name in findings:
            findings[name] = PARTS[name]()
    except Error as error:
        logger.error("The health check could not read the database: %s", error)
        if "database" in findings and disk.filled_up(error):
            findings["database"] = DISK_FULL
    ok = all(finding["ok"] for finding in findings.values())
    status = HTTPStatus.OK if ok else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse({"ok": ok, **findings}, status=status)
