"""All that a campaign has stored, but for ids and times, so that two can be compared."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length
from django.db.models.lookups import IsNull

from campaign.models import Campaign, ConductMark, Decision, LogEntry, Situation, Stage
from combat.models import Attachment, Battle, BattleWeek, Party, Report, Ruling
from notices.models import Message, Notice
from orders.models import ComputerSheet, OrderSheet

Record = Counter[str]
"""Each row as text, and how many there are of it."""

DIFFERS_BY_CHANCE = re.compile(
    r"\w{3}, \w{3} \d+, (midnight|\d\d:\d\d) \w+"  # a deadline
    r"|(?<=seed is )\w{64}"  # the hash of a seed that the script then replaced
)
MOST_SHOWN = 8


def record_of(campaign: Campaign) -> Record:
    with _one_instant():
        return Counter(
            DIFFERS_BY_CHANCE.sub("…", f"{rows.model.__name__} {row}")
            for rows in _tables(campaign)
            for row in rows
        )


def difference(found: Record, expected: Record) -> str:
    lines = [
        f"\n  {word}: {row[:200]}"
        for word, rows in (("missing", expected - found), ("extra", found - expected))
        for row in list(rows.elements())[:MOST_SHOWN]
    ]
    return "".join(lines)


def _tables(campaign: Campaign) -> Iterator[QuerySet[Any, Any]]:
    ours, in_battle = Q(stage__campaign=campaign), Q(battle__stage__campaign=campaign)
    stage, battle = ("stage__turn", "stage__kind"), ("battle__stage__turn", "battle__place")
    yield Campaign.objects.filter(pk=campaign.pk).values_list(*stage, "trouble")
    yield Stage.objects.filter(campaign=campaign).values_list(
        "turn",
        "kind",
        "parent__kind",
        _is_null("closed_at"),
        _is_null("paused_at"),
        "undone",
        "situation__record",
    )
    yield Situation.objects.filter(campaign=campaign).values_list("inputs", "record")
    yield OrderSheet.objects.filter(ours).values_list(
        *stage, "formation__key", "revision", "submitted_by", _is_null("submitted_at"), "lines"
    )
    yield ComputerSheet.objects.filter(ours).values_list(*stage, "formation__key", "lines")
    yield BattleWeek.objects.filter(ours).values_list(*stage)
    yield Battle.objects.filter(ours).values_list(*stage, "place", "announced", "confirmed__side")
    yield Party.objects.filter(in_battle).values_list(
        *battle, "side", "gave_orders", "computer", "report__outcome"
    )
    yield Report.objects.filter(in_battle).values_list(*battle, "author", "outcome", "narrative")
    yield Ruling.objects.filter(in_battle).values_list(*battle, "outcome", "reason")
    yield Attachment.objects.filter(in_battle).values_list(*battle, Length("upload__content"))
    yield Decision.objects.filter(ours).values_list(*stage, "act", "verdict", "reason")
    yield LogEntry.objects.filter(ours).values_list(*stage, "author", "text")
    yield ConductMark.objects.filter(ours).values_list(*stage, "user", "kind", "subject")
    yield Notice.objects.filter(about=campaign.title).values_list("user", "text")
    yield Message.objects.filter(about=campaign.title).values_list("user", "topic")


def _is_null(field: str) -> IsNull:
    return IsNull(F(field), True)


@contextmanager
def _one_instant() -> Iterator[None]:
    """Not `atomic`, which on SQLite would wait for the writer that the script is holding."""
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
