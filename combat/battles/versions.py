"""Hashes of what a battle's page showed, to detect a post from an outdated page."""

import json
from enum import StrEnum
from hashlib import sha256

from campaign.refusal import Refused
from combat.dossiers import Dossier
from combat.models import Party


class Subject(StrEnum):
    """`EVIDENCE` is all that a ruling rests on."""

    TIMES = "times"
    SEATS = "seats"
    CLAIMS = "claims"
    REPORTS = "reports"
    SET_UPS = "set-up files"
    MOVES = "moves"
    EVIDENCE = "evidence"


def version_of(dossier: Dossier, subject: Subject) -> str:
    return sha256(json.dumps(_shown(dossier, subject), default=str).encode()).hexdigest()[:16]


def has_changed(dossier: Dossier, subject: Subject, version: str | None) -> bool:
    """`version` is None for a caller that has no page."""
    return version is not None and version != version_of(dossier, subject)


def require_unchanged(dossier: Dossier, subject: Subject, version: str | None) -> None:
    if has_changed(dossier, subject, version):
        raise Refused(
            f"Nothing was changed: the {subject} changed after you opened that page. "
            "Look at them as they are now, and choose again."
        )


def _shown(dossier: Dossier, subject: Subject) -> list[object]:
    """No row's id is in it, since a waiting request keeps its version through an archive."""
    row, parties = dossier.row, dossier.parties.values()
    match subject:
        case Subject.TIMES:
            return [dossier.time, *(party.proposed for party in parties)]
        case Subject.SEATS:
            side = dossier.seat.side
            return [(each.seat, each.user) for each in dossier.teams[side].sign_ups] if side else []
        case Subject.CLAIMS:
            return [dossier.time, *((party.claim, party.denial) for party in parties)]
        case Subject.REPORTS:
            return [_testimony(party) for party in parties]
        case Subject.SET_UPS:
            return [row.set_up_files.count()]
        case Subject.MOVES:
            return [row.edition, *_moves(dossier)]
        case Subject.EVIDENCE:
            waived = all(party.waived_at for party in parties)
            claims = [(party.claim, party.denial) for party in parties]
            said = [*map(_testimony, parties), *_moves(dossier)]
            return [row.edition, row.agreed_at, waived, claims, *said]


def _moves(dossier: Dossier) -> list[object]:
    if not dossier.row.by_file:
        return []
    files = [(each.upload_id, bool(each.returned_at)) for each in dossier.turn_files]
    return [files, bool(dossier.row.ended_at)]


def _testimony(party: Party) -> list[object]:
    if not (report := party.report):
        return [party.says_unplayed]
    return [json.dumps(report.outcome, sort_keys=True), report.left_early, report.narrative]
