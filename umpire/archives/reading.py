"""Read and validate an untrusted archive, without touching the database."""

from dataclasses import dataclass
from typing import IO, get_args, get_origin

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from campaign.progress import counting
from combat.exchanges.forms import turn_file_from
from combat.losses.forms import replay_from
from combat.losses.storage import LOG_MEGABYTES
from combat.missions.forms import MissionFile
from combat.reports.reporting import SCREENSHOT_MEGABYTES
from combat.uploads import Sent, received
from umpire.archives import zip_file
from umpire.archives.consistency import ConsistencyChecks, broken_links
from umpire.archives.format import battles, campaigns
from umpire.archives.format.contents import FORMAT, Contents
from umpire.archives.records import Record, checked_record
from umpire.archives.zip_file import CONTENTS, SCENARIO, Package, refusal, within
from wargame.formats.faults import reject
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.options.konrad.correspondence import MOST_MEGABYTES
from wargame.rulebook.scenario.definition import Scenario

WithFile = (
    battles.Mission
    | battles.Attachment
    | battles.SetUpFile
    | battles.TurnFile
    | battles.Screenshot
    | battles.GameLog
    | battles.Replay
)


@dataclass(frozen=True)
class Archive:
    """All of it has been checked. Its files are read from `package` one at a time."""

    package: Package
    contents: Contents
    scenario_file: Json
    scenario: Scenario
    records: list[Record]

    @property
    def current(self) -> campaigns.Stage:
        return self.contents.stages[self.contents.campaign.stage - 1]

    @property
    def undone(self) -> int:
        return sum(stage.undone for stage in self.contents.stages)

    @property
    def digests(self) -> set[str]:
        return {row.file for row in _with_files(self.contents)}

    def file(self, digest: str) -> Sent:
        return Sent("", self.package.read(zip_file.file_name(digest)))


def read_archive(file: IO[bytes]) -> Archive:
    """Raises `BadFile`, with the member and the place of each fault."""
    package = Package(file)
    contents, scenario_file = _contents(package), package.json(SCENARIO)
    with within(SCENARIO):
        scenario = read_scenario(scenario_file)
    with within(CONTENTS):
        reject(broken_links(contents, scenario))
    names = [zip_file.record_name(n) for n in range(1, len(contents.situations) + 1)]
    # A record past a limit is refused before the slow work on any of the others.
    for name in counting(names, "Opening the situations"):
        position = package.json(name).get("position")
        with within(name):
            reject(oversteps(position))
    records: list[Record] = []
    for name in counting(names, "Checking the situations"):
        document = package.json(name)
        with within(name):
            records.append(checked_record(scenario, document, records[-1] if records else None))
    with within(CONTENTS):
        reject(ConsistencyChecks(contents, scenario, records).faults())
    _check_files(package, contents, scenario)
    return Archive(package, contents, scenario_file, scenario, records)


def _contents(package: Package) -> Contents:
    document = package.json(CONTENTS)
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise refusal("comes from a later version of Fulda; upgrade this site first")
    with within(CONTENTS):
        _check_rows(document)
        return validated(Contents, document)


def _check_rows(document: Json) -> None:
    """Stop at the first bad row, or a million of them would each be put into words."""
    lists = {name: rows for name, rows in document.items() if isinstance(rows, list)}
    for name, field in Contents.model_fields.items():
        for place, row in enumerate(
            lists.get(name, ()) if get_origin(field.annotation) is list else ()
        ):
            validated(get_args(field.annotation)[0], row, f"{name}[{place}]")


def _with_files(contents: Contents) -> list[WithFile]:
    return [
        *contents.missions,
        *contents.attachments,
        *contents.set_up_files,
        *contents.turn_files,
        *contents.screenshots,
        *contents.game_logs,
        *contents.replays,
    ]


def _check_files(package: Package, contents: Contents, scenario: Scenario) -> None:
    """As if each were uploaded. Many rows may share a file, which is read only once."""
    content, last = b"", ""
    for row in sorted(_with_files(contents), key=lambda row: row.file):
        name = zip_file.file_name(row.file)
        if name != last:
            content, last = package.read(name), name
            if Sent("", content).digest != row.file:
                raise refusal("is not the file that its name is the SHA-256 of", name)
        try:
            row.filename = _as_uploaded(row, content, scenario).name
        except ValidationError as error:
            raise refusal(" ".join(error.messages).removesuffix("."), name) from None


def _as_uploaded(row: WithFile, content: bytes, scenario: Scenario) -> Sent:
    file = ContentFile(content, row.filename)
    if isinstance(row, battles.GameLog):
        return received(file, LOG_MEGABYTES)
    if isinstance(row, battles.TurnFile):
        return turn_file_from(file, MOST_MEGABYTES)
    if isinstance(row, battles.Replay):
        return replay_from(file)
    if not isinstance(row, battles.Screenshot):
        mission = MissionFile(scenario.game, "").clean(file)
        assert mission
        return mission
    picture = received(file, SCREENSHOT_MEGABYTES)
    if picture.picture_type != row.media_type:
        raise ValidationError(f"{picture.name} is not a picture of type {row.media_type}")
    return picture
