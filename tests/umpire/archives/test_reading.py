"""An archive is trusted in nothing."""

import io
import json
import struct
import zipfile
from copy import deepcopy
from hashlib import sha256

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from accounts.models import User
from bench.rig.processes import ROOT
from campaign.approvals import acts
from campaign.history.timeline import turns_of
from campaign.models import Role
from campaign.roster import appointments
from combat.models import Attachment, Battle
from tests.umpire.archives.campaigns import imported, packed, unpacked
from umpire.archives import zip_file
from umpire.archives.format.contents import Contents
from umpire.archives.reading import read_archive
from umpire.clock import deadlines
from wargame.formats.faults import BadFile

GOOD = (ROOT / "tests/umpire/archives/format-1.zip").read_bytes()
MEMBERS = unpacked(GOOD)
CONTENTS = MEMBERS["campaign.json"]
CURRENT = CONTENTS["campaign"]["stage"] - 1
RECORD = f"records/{CONTENTS['stages'][CURRENT]['situation']}.json"
MISSION = f"files/{CONTENTS['missions'][0]['file']}"
GONE = object()
QUICK = settings(
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def changed(path, value, members=MEMBERS):
    holder = members = deepcopy(members)
    for step in path[:-1]:
        holder = holder[step]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return members


def records_of(members):
    return [record.text for record in read_archive(io.BytesIO(packed(members))).records]


def refusal_of(content):
    with pytest.raises(BadFile) as refused:
        read_archive(io.BytesIO(content))
    return str(refused.value)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("format",), 2, "later version"),
        (("campaign", "stage"), 99, "stages has no row of that number"),
        (("campaign", "title"), "a\x00b", "holds a NUL"),
        (("people", 0, "password"), "x", "people[0].password: is not a known key"),
        (("posts", 1, "formation"), "navy", "no formation 'navy'"),
        (("posts", 1, "side"), "blue", "do not fit together"),
        (("stages", 0, "parent"), 2, "no earlier row"),
        (("stages", CURRENT, "deadline"), "9999-12-31T23:59:59Z", "from 2000 to 2199"),
        (("stages", CURRENT, "parent"), 1, "cannot follow its parent"),
        (("stages", CURRENT, "undone"), True, "not in the history"),
        (("sheets", 0, "lines", "orders", "a1"), {"do": "dig"}, "for another formation"),
        (("battles", 0, "ruling"), 1, "another battle's"),
        (("battles", 0, "place"), "A1", "declares no battle"),
        (("parties", 0, "report"), 1, "not its own"),
        (("parties", 0), GONE, "one for each side"),
        (("weeks", 0), GONE, "a row in weeks"),
        (("missions", 0, "filename"), "page.html", "not one of those types"),
        (("missions", 0, "file"), "../../secret-key", "missions[0].file"),
        (("screenshots", 0, "file"), MISSION.removeprefix("files/"), "is not a picture"),
    ],
)
def test_a_row_that_does_not_fit_is_refused_with_its_place(path, value, words):
    assert words in refusal_of(packed(changed(("campaign.json", *path), value)))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((RECORD,), GONE, f"{RECORD}: is missing"),
        ((RECORD, "position", "units", 0, "id"), "ghost", "has no unit 'ghost'"),
        ((RECORD, "battles", 0, "forces", "red", "units"), ["a1"], "its own combat units"),
        ((RECORD, "events", 0, "what"), "nuked", "knows no event"),
        ((RECORD, "events", 0, "side"), GONE, "events[0]: its side should be its formation's"),
        (("scenario.json", "map", "columns"), 9999, "limit of 500 columns"),
        ((RECORD, "position", "control", "red"), ["A1:ZZ9999"], "limit of 1,000,000"),
        ((MISSION,), b"something else", "SHA-256"),
    ],
)
def test_a_member_that_does_not_fit_is_refused_by_name(path, value, words):
    assert words in refusal_of(packed(changed(path, value)))


def test_a_file_past_a_limit_is_refused_with_the_limit_named(monkeypatch):
    assert "100 times its size" in refusal_of(packed(MEMBERS | {"bomb": bytes(2**23)}))
    assert "limit of 20 levels" in refusal_of(packed(MEMBERS | {RECORD: b"[" * 50_000}))
    assert "Deflate" in refusal_of(packed(MEMBERS, zipfile.ZIP_BZIP2))
    crowd = packed({str(n): b"" for n in range(zip_file.MOST_MEMBERS + 1)}, zipfile.ZIP_STORED)
    assert "limit of 10,000 members" in refusal_of(crowd)
    index = bytes(zip_file.LARGEST_INDEX + 1)
    end = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, len(index), 0, 0)
    assert "limit of 10,000 members" in refusal_of(index + end)

    vast = changed(("campaign.json", "situations"), CONTENTS["situations"] * 90)
    vast["scenario.json"]["map"] |= {"columns": 200, "rows": 200}
    assert "limit of 20,000,000 hexes" in refusal_of(packed(vast))

    big = sha256(content := bytes(range(256)) * 2**15).hexdigest()
    members = changed(("campaign.json", "screenshots", 0, "file"), big) | {f"files/{big}": content}
    assert "limit of 5 MB" in refusal_of(packed(members, zipfile.ZIP_STORED))
    for limit in ("LARGEST_FILE", "MOST_JSON", "LARGEST_UNPACKED", "LARGEST_ARCHIVE"):
        with monkeypatch.context() as patch:
            patch.setattr(zip_file, limit, 1000)
            assert "the limit of 0 MB" in refusal_of(GOOD)


def test_a_member_that_lies_about_its_size_is_not_unpacked():
    bomb = bytearray(packed({"campaign.json": bytes(2**23)}))
    struct.pack_into("<L", bomb, bomb.rindex(b"PK\x01\x02") + 24, 100)
    assert "campaign.json: is damaged" in refusal_of(bytes(bomb))


def test_an_archive_that_was_unpacked_and_zipped_again_reads_the_same():
    saved = changed(("campaign.json",), json.dumps(CONTENTS, indent=4).encode("utf-8-sig"))
    again = {f"My war/{name}": member for name, member in saved.items()}
    again |= {"My war/": b"", "__MACOSX/My war/._campaign.json": b"\x00"}
    one, other = (read_archive(io.BytesIO(content)) for content in (GOOD, packed(again)))
    assert (one.contents, one.records) == (other.contents, other.records)


def test_a_null_in_an_event_reads_as_if_its_key_were_left_out():
    blanks = dict.fromkeys(("side", "formation", "unit", "hex", "to", "cause"))
    events = [blanks | event for event in MEMBERS[RECORD]["events"]]
    assert records_of(changed((RECORD, "events"), events)) == records_of(MEMBERS)


def test_a_whole_number_with_a_decimal_point_is_stored_without_it():
    members = {
        name: json.loads(json.dumps(member), parse_int=float) | {"format": 1}
        for name, member in MEMBERS.items()
        if name.startswith("records/")
    }
    assert records_of(MEMBERS | members) == records_of(MEMBERS)


def test_a_files_name_is_never_a_path(db, travel):
    name = "..\\..\\/etc/cron\n.sce"
    imported(packed(changed(("campaign.json", "attachments", 0, "filename"), name)), travel)
    assert Attachment.objects.get().filename == "cron.sce"


@settings(QUICK, max_examples=60)
@given(st.integers(0, len(GOOD)), st.integers(0, 40), st.binary(max_size=8))
def test_damaged_bytes_are_refused_or_make_no_difference(place, lost, put):
    try:
        archive = read_archive(io.BytesIO(GOOD[:place] + put + GOOD[place + lost :]))
    except BadFile:
        return
    assert archive.contents == Contents.model_validate(CONTENTS)


def places(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for step, part in inner:
        yield (*path, step), part
        yield from places(part, (*path, step))


PLACES = [
    (path, value) for path, value in places(MEMBERS) if path[0] != "scenario.json" and path[1:]
]
JUNK = [
    GONE,
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    10**9,
    2.0,
    "",
    "red",
    "A1",
    "ghq",
    "x" * 300,
    [],
    {},
]


@st.composite
def changes(draw):
    """One value gives way to junk, or to what that key holds somewhere else."""
    path, _ = draw(st.sampled_from(PLACES))
    kin = [value for other, value in PLACES if other[-1] == path[-1]]
    return path, draw(st.sampled_from(kin) | st.sampled_from(JUNK))


def look_around_and_play_on(war):
    umpire, campaign = war.seat("webmaster"), war.campaign
    co = User.objects.get_or_create(username="co")[0]
    appointments.appoint(umpire, co, Role.CO, formation=war.formation("guards"))
    pages = [("campaign:overview",), ("campaign:formation", "guards"), ("combat:battles",)]
    for turn in turns_of(campaign):
        pages += [("campaign:turn", turn.number), ("orders:sheet", turn.orders.pk, "guards")]
    for stage, place in Battle.objects.values_list("stage", "place"):
        pages += [(f"combat:{name}", stage, place) for name in ("battle", "briefing", "schedule")]
    client = war.client("co")
    for name, *more in pages:
        assert client.get(reverse(name, args=[campaign.slug, *more])).status_code == 200
    acts.perform(umpire, deadlines.Resume(), "Onward")
    war.pass_deadline()


@settings(QUICK, max_examples=10)
@given(changes())
def test_an_archive_with_any_one_value_changed_is_refused_or_works(db, travel, change):
    with transaction.atomic():
        try:
            war = imported(packed(changed(*change)), travel)
        except BadFile:
            return
        look_around_and_play_on(war)
        transaction.set_rollback(True)
