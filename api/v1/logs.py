"""Reading a battle's losses from the game's log or a table, and sending its replay."""

from typing import Annotated

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from ninja import P, PathEx, QueryEx, Router
from pydantic import BaseModel, Field

from api.calls import Slug, StageId
from api.errors import Invalid
from api.shapes import Given, about, name_of
from api.v1.battles import BATTLE, LOSSES, Place, dossier_in
from campaign import clock
from combat.battles.acting import leading_side, locked
from combat.dossiers import Dossier
from combat.losses import storage
from combat.losses.forms import replay_from
from combat.losses.reading import Reading, in_words, read
from combat.models import GameLog, Replay
from combat.reports.reporting import WHO_REPORTS
from combat.uploads import received, served
from wargame.formats.faults import BadFile, Fault
from wargame.formats.plain_text import printable
from wargame.rulebook.sides import Side
from wargame.tactical.losses.matching import NamedLosses

DIGEST = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
FileId = PathEx[str, P(description="The file’s `id`.", example=DIGEST)]
FileName = QueryEx[str, P(description="What to call the file.", example="debrief.log")]
Short = Annotated[str, Field(max_length=300)]
BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
TAKES_A_FILE = {"requestBody": {"required": True, "content": BYTES}}
GIVES_A_FILE = {"responses": {200: {"description": "The file", "content": BYTES}}}

router = Router(tags=["Losses from the game"])


class Counted(BaseModel):
    """Losses under one of a file's names."""

    side: str = about("Whose they are, in words.", "Warsaw Pact")
    name: str = about("As the file has it.", "T-72B")
    lost: int = about("How many.", 6)
    counted_as: str | None = about("The name in the battle’s `fielded`, if matched.", "T72")


class Question(BaseModel):
    """What a name, a column or a side in a file means."""

    key: str = about("Give it in `answers`.", "type:redt72b")
    label: str = about("For people.", "Warsaw Pact: 6 × T-72B")
    choices: dict[str, str] = about("Each answer, and its words.", {"red-T72": "T72"})
    answer: str | None = about("Null until someone says.", None)


class PlayerScore(BaseModel):
    """A player's kills and losses."""

    name: str = about("In the game.", "Red 1-1 | Anvil")
    user: str | None = about("Who that is in the campaign, if known.", "Anvil")
    kills: int = about("Of the enemy’s units.", 3)
    losses: int = about("Of their own.", 1)


class Log(BaseModel):
    """What a file comes to in this battle. Nothing counts until it is filed in a report."""

    id: str = about("Its SHA-256. Give it as `log` when you file the report.", DIGEST)
    filename: str = about("What it was called.", "debrief.log")
    losses: dict[Side, dict[str, int]] = about("As a report takes them.", LOSSES)
    matched: list[Counted] = about("How they were counted.")
    unmatched: list[Counted] = about("What is not in `losses`.")
    crashed: list[Counted] = about("What no one killed. It counts only if an answer says so.")
    left_out: dict[str, int] = about("Weapons, parachutists and the like.", {"AGM_65D": 2})
    warnings: list[str] = about("Such as that it is of another battle, or was used before.", [])
    fault: str | None = about("Why a table cannot be read as its columns stand.", None)
    questions: list[Question] = about("Those that are open, and those that are answered.")
    players: list[PlayerScore] = about("Where the file has them.")


class Answers(Given):
    """What a file's names and columns mean. The campaign remembers it."""

    answers: dict[Short, Short] = about("By each question’s `key`.", {"type:redt72b": "red-T72"})


class Evidence(BaseModel):
    """A log or a replay that a side has sent."""

    id: str = about("Its SHA-256.", DIGEST)
    kind: str = about("`log` or `replay`.", "log")
    side: Side = about("Who sent it.", "red")
    filename: str = about("What it was called.", "debrief.log")


@router.post(f"{BATTLE}/logs", response=Log, summary="Read a log", openapi_extra=TAKES_A_FILE)
def add_log(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, filename: FileName = "log"
) -> Log:
    """The body is the file: a Tacview XML debriefing, a DCS `debrief.log`, or a table as HTML,
    CSV or XLSX. The same file again is the same log."""
    dossier = _led(request, slug, stage, hex)
    try:
        sent = received(file_in(request, filename), storage.LOG_MEGABYTES)
        return _log(storage.add_log(dossier, sent, arrived=clock.arrival(request)))
    except forms.ValidationError as error:
        raise Invalid(Fault("body", error.messages[0])) from None
    except BadFile as error:
        raise Invalid(Fault("body", in_words(sent.name, error))) from None


@router.get(f"{BATTLE}/logs/{{slug:id}}", response=Log, summary="What your side’s log comes to")
def get_game_log(request: HttpRequest, slug: Slug, stage: StageId, hex: Place, id: FileId) -> Log:
    dossier = _led(request, slug, stage, hex)
    return _log(read(dossier, _own(dossier, id)))


@router.patch(f"{BATTLE}/logs/{{slug:id}}", response=Log, summary="Say what a log’s names mean")
def answer_log(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, id: FileId, body: Answers
) -> Log:
    """Answers that are left out stay as they were. Some answers raise new questions."""
    dossier = _led(request, slug, stage, hex)
    read(dossier, _own(dossier, id))  # Parsed before the lock.
    with locked(dossier) as dossier:
        reading = storage.answer(dossier, id, body.answers, arrived=clock.arrival(request))
        for key, given in body.answers.items():
            asked = reading.inquiry.questions.get(key)
            if not asked or asked.answer != given:
                cause = "is not one of its choices" if asked else "is not one of the questions"
                raise Invalid(Fault(f"answers.{key}", cause))
    return _log(reading)


@router.post(
    f"{BATTLE}/replays", response=Evidence, summary="Send a replay", openapi_extra=TAKES_A_FILE
)
def add_replay(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, filename: FileName = "replay"
) -> Evidence:
    """The body is the file. It is kept with your side's report, and never opened."""
    dossier = _led(request, slug, stage, hex)
    try:
        sent = replay_from(file_in(request, filename))
    except forms.ValidationError as error:
        raise Invalid(Fault("body", error.messages[0])) from None
    storage.keep_replays(dossier, [sent], [], arrived=clock.arrival(request))
    return Evidence(id=sent.digest, kind="replay", side=dossier.side, filename=sent.name)


@router.get(f"{BATTLE}/evidence", response=list[Evidence], summary="A battle’s logs and replays")
def list_evidence(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> list[Evidence]:
    """For the campaign's own people. The other side's are listed once it has reported."""
    return [
        Evidence(
            id=each.upload_id,
            kind="log" if isinstance(each, GameLog) else "replay",
            side=Side(each.side),
            filename=each.filename,
        )
        for each in _evidence(dossier_in(request, slug, stage, hex))
    ]


@router.get(
    f"{BATTLE}/evidence/{{slug:id}}", summary="Download a log or replay", openapi_extra=GIVES_A_FILE
)
def get_evidence(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, id: FileId
) -> HttpResponse:
    for each in _evidence(dossier_in(request, slug, stage, hex)):
        if each.upload_id == id:
            return served(each.upload, each.filename)
    raise Http404("This battle has no such file that you may have.")


def _led(request: HttpRequest, slug: str, stage: str, hex: str) -> Dossier:
    dossier = dossier_in(request, slug, stage, hex)
    leading_side(dossier, WHO_REPORTS)
    return dossier


def _own(dossier: Dossier, id: str) -> GameLog:
    if log := dossier.row.logs.filter(side=dossier.side, upload=id).first():
        return log
    raise Http404("Your side has sent no such log for this battle.")


def _evidence(dossier: Dossier) -> list[GameLog | Replay]:
    return [*storage.logs_shown(dossier).distinct(), *storage.replays_shown(dossier)]


def file_in(request: HttpRequest, filename: str) -> UploadedFile:
    if request.content_type != "multipart/form-data":
        name = printable(filename)[-200:].strip("./\\ ")
        return SimpleUploadedFile(name or "file", request.read())
    if len(files := [each for _, some in request.FILES.lists() for each in some]) != 1:
        raise forms.ValidationError("Send one file, as the whole body or as a form’s only file.")
    return files[0]


def _log(reading: Reading) -> Log:
    matching = reading.matching
    return Log(
        id=reading.log.upload_id,
        filename=reading.log.filename,
        losses={side: dict(losses) for side, losses in matching.losses.items()},
        matched=_counted(matching.matched),
        unmatched=_counted(matching.unmatched),
        crashed=_counted(matching.crashed),
        left_out=dict(matching.left_out),
        warnings=[*reading.warnings, *reading.found.notes],
        fault=reading.fault or None,
        questions=[
            Question(key=key, label=each.label, choices=dict(each.choices), answer=each.answer)
            for key, each in reading.inquiry.questions.items()
        ],
        players=[
            PlayerScore(
                name=each.name, user=name_of(each.user), kills=each.kills, losses=each.losses
            )
            for each in reading.scores
        ],
    )


def _counted(entries: list[NamedLosses]) -> list[Counted]:
    return [
        Counted(side=each.whose, name=each.name, lost=each.lost, counted_as=each.line or None)
        for each in entries
    ]
