"""The ZIP file around an archive, and its limits. No member's name is ever used as a path."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from campaign.storage.storable import parse_storable
from combat.uploads import MEGABYTE
from umpire.exports.backups import DAMAGE, LABEL
from wargame.formats.faults import BadFile, Fault
from wargame.formats.json_text import Json
from wargame.formats.limits import LARGEST_FILE

CONTENTS, SCENARIO = "campaign.json", "scenario.json"

LARGEST_ARCHIVE = 500 * MEGABYTE
LARGEST_UNPACKED = 1024 * MEGABYTE
MOST_JSON = 256 * MEGABYTE
MOST_MEMBERS = 10_000
MOST_EXPANSION = 100
LARGEST_INDEX = 300 * MOST_MEMBERS
NOT_AN_ARCHIVE = "choose the .zip file from a campaign’s Archive page"


def record_name(number: int) -> str:
    return f"records/{number}.json"


def file_name(digest: str) -> str:
    return f"files/{digest}"


def refusal(cause: str, field: str = "") -> BadFile:
    return BadFile(Fault(field, cause))


@contextmanager
def within(member: str) -> Iterator[None]:
    """Say which member the faults found inside this are in."""
    try:
        yield
    except BadFile as error:
        places = ((f"{member}, {f.field}" if f.field else member, f.cause) for f in error.faults)
        raise BadFile(*(Fault(*each) for each in places)) from None


class Package:
    """An archive that is within its limits. It may have been unpacked and zipped up again."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, io.SEEK_END)
        if size > LARGEST_ARCHIVE:
            raise refusal(f"is larger than the limit of {LARGEST_ARCHIVE // MEGABYTE} MB")
        rationed = _Rationed(file)
        try:
            self._zip = zipfile.ZipFile(rationed)
        except (*DAMAGE, OSError) as error:
            raise refusal(f"is not a whole ZIP file; {NOT_AN_ARCHIVE}") from error
        rationed.most = LARGEST_ARCHIVE
        members = self._zip.infolist()
        _check_sizes(members, size)
        self._members = _below_the_root(members)

    def json(self, name: str) -> Json:
        content = self.read(name)
        with within(name):
            return parse_storable(content)

    def read(self, name: str) -> bytes:
        if (member := self._members.get(name)) is None:
            raise refusal("is missing", name)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise refusal("is packed in an unusual way; zip it with Deflate", name)
        try:
            with self._zip.open(member) as packed:
                # With no size given, it would unpack all there is before it saw the header's lie.
                return bytes(packed.read(member.file_size + 1))
        except (*DAMAGE, OSError, OverflowError) as error:
            raise refusal("is damaged or encrypted; download the archive again", name) from error


class _Rationed:
    """`zipfile` reads the index of members at one go, and would then parse millions of them."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.most = file, LARGEST_INDEX
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise _too_many()
        return self.file.read(size)


def _too_many() -> BadFile:
    return refusal(f"has more than the limit of {MOST_MEMBERS:,} members")


def _check_sizes(members: list[zipfile.ZipInfo], packed: int) -> None:
    if len(members) > MOST_MEMBERS:
        raise _too_many()
    unpacked = sum(member.file_size for member in members)
    if unpacked > LARGEST_UNPACKED:
        raise refusal(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE:,} MB")
    if unpacked > max(MOST_EXPANSION * packed, MEGABYTE):
        raise refusal(f"unpacks to more than the limit of {MOST_EXPANSION} times its size")
    if sum(m.file_size for m in members if m.filename.endswith(".json")) > MOST_JSON:
        raise refusal(f"holds more than the limit of {MOST_JSON // MEGABYTE} MB of JSON")
    if any(member.filename == LABEL for member in members):
        raise refusal("is a backup of a whole site; put it back with `fulda restore`")
    if any(member.file_size > LARGEST_FILE for member in members):
        raise refusal(f"has a member larger than the limit of {LARGEST_FILE // MEGABYTE} MB")


def _below_the_root(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """By name, from the folder that holds the contents."""
    by_name = {member.filename.replace("\\", "/"): member for member in members}
    if len(by_name) < len(members):
        raise refusal("has two members of one name")
    roots = [name.removesuffix(CONTENTS) for name in by_name if f"/{name}".endswith(f"/{CONTENTS}")]
    if len(roots) != 1:
        raise refusal(f"should hold one {CONTENTS}, and holds {len(roots)}; {NOT_AN_ARCHIVE}")
    return {n.removeprefix(roots[0]): m for n, m in by_name.items() if n.startswith(roots[0])}
