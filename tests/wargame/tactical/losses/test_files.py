import zipfile
from collections import Counter
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wargame.tactical.losses.logs import (
    debrief,
    event,
    happened,
    read,
    tacview,
    thing,
    unit,
    zipped,
)
from wargame.formats.faults import BadFile
from wargame.tactical.losses.limits import LARGEST_LOG, LARGEST_TABLE, MOST_LUA_VALUES

QUICK = settings(max_examples=30, derandomize=True, deadline=None, database=None)
LOG = debrief(event("kill", unit(1, "M-60", 2), unit(2, "T-72B")))
XML = tacview(happened(thing(1, "T-72B")))
RECORDING = "FileType=text/acmi/tacview\nFileVersion=2.2\n"
BAD = {
    "is empty": lambda: " \n",
    "Export Flight Log": lambda: "\ufeff" + RECORDING,
    "marks no losses": lambda: zipped({"a.txt.acmi": RECORDING}),
    "DCS mission or track": lambda: zipped({"mission": "", "options": ""}),
    "ZIP archive of 2 files": lambda: zipped({"a.xml": XML, "b.xml": XML}),
    "damaged ZIP": lambda: zipped({"a.xml": XML})[:-30],
    "unusual method": lambda: zipped({"a.xml": XML}, zipfile.ZIP_BZIP2),
    "another archive": lambda: zipped({"a.zip": zipped({"a.xml": XML})}),
    "bytes when unpacked": lambda: zipped({"a.xml": b" " * (LARGEST_LOG + 1)}),
    "limit of 32 MB": lambda: b" " * (LARGEST_LOG + 1),
    "characters for a table": lambda: "a,b\n" * (LARGEST_TABLE // 4 + 1),
    "is a picture": lambda: b"\x89PNG\r\n",
    "program’s own log": lambda: "=== Log opened UTC 2027-01-01 10:00:00\n",
    "ends in the middle": lambda: LOG[:-40],
    "sets mission_file_path twice": lambda: LOG * 2,
    "line 2: this is not data": lambda: 'events = {\n os.execute("rm x") }',
    "has no events": lambda: 'callsign = "x"',
    "old version of DCS": lambda: debrief(event("dead", {"MissionID": "7"})),
    "1,500,000 values": lambda: "events = {" + "1," * (MOST_LUA_VALUES + 1),
    "limit of 32 levels": lambda: "events = " + "{" * 33 + "}" * 33,
    "of 32 levels": lambda: XML.replace("<Events>", "<a>" * 32 + "</a>" * 32 + "<Events>"),
    "32 levels": lambda: "<table><tr><td>" * 33,
    "not valid XML": lambda: XML[:-30],
    "XML entities": lambda: XML.replace("<Tac", '<!DOCTYPE a [<!ENTITY b "c">]><Tac'),
    "500 types": lambda: tacview(*(happened(thing(n, f"T{n}")) for n in range(501))),
    "no table in it": lambda: "<map></map>",
    "is not a Tacview XML debriefing": lambda: '{"a": 1, "b": 2}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        read(BAD[cause]())


NAMES = st.from_regex(r"[A-Z][a-zé\"<&\\,;}=-]{1,5}[0-9]", fullmatch=True)
VICTIMS = st.lists(st.tuples(st.sampled_from(["red", "blue"]), NAMES), min_size=1, max_size=6)


@QUICK
@given(VICTIMS, st.randoms(use_true_random=False))
def test_every_format_gives_back_the_losses_that_were_written_in_any_order(victims, random):
    things = [
        thing(n, name, "Allies" if s == "red" else "Enemies") for n, (s, name) in enumerate(victims)
    ]
    units = [unit(n + 1, name, 1 if s == "red" else 2) for n, (s, name) in enumerate(victims)]
    xml = [
        happened(each, did) for each in things for did in ["HasFired", *["HasBeenDestroyed"] * 2]
    ]
    lua = [e for each in units for e in (event("kill", (), each), event("crash", each))]
    random.shuffle(xml)
    random.shuffle(lua)
    quoted = [(side, name.replace('"', '""')) for side, name in victims]
    csv = "Side,Type,Lost\n" + "".join(f'{side},"{name}",1\n' for side, name in quoted)
    rows = "".join(f"<tr><td>{side}<td>{escape(name)}<td>1" for side, name in victims)
    for text in (tacview(*xml), debrief(*lua), csv, f"<table><th>Side<th>Type<th>Lost{rows}"):
        assert read(text).destroyed == Counter(victims)


WHOLE = [
    *(text.encode() for text in (LOG, XML, "Side,Type,Lost\nRed,T-72,2\n\nPlayer,Kills\nJo,1")),
    b"<p>Red<table><tr><th>Type<th colspan=2>Lost<tr><td rowspan=2>T-72<td>2</table>",
    zipped({"debrief.log": LOG}),
]
JUNK = st.binary(max_size=8) | st.sampled_from([b"{", b"}", b'"', b"<![", b"\n", b",", b"9" * 5000])


@settings(QUICK, max_examples=400)
@given(
    st.sampled_from(WHOLE),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), JUNK), max_size=3),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(content, edits):
    for where, length, junk in edits:
        at = int(where * len(content))
        content = content[:at] + junk + content[at + length :]
    with suppress(BadFile):
        found = read(content)
        assert all(count > 0 and name.isprintable() for (_, name), count in found.destroyed.items())
