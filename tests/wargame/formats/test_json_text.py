import codecs

import pytest

from tests.wargame.formats.samples import complaints
from wargame.formats import json_text
from wargame.formats.json_text import load

TEXT = '{\r\n\t"town": "Hünfeld"\r\n}\r\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "turn.json"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_is_read_however_an_editor_saved_it(file, mark, encoding):
    file.write_bytes(mark + TEXT.encode(encoding))
    assert load(file) == {"town": "Hünfeld"}


@pytest.mark.parametrize("title", ["Kisbér €5", "ÄÖÜ§§😀", "Hünfeld charset=cp1252", "8-я ×"])
def test_sound_utf_8_is_never_taken_for_another_encoding(file, title):
    file.write_bytes(f'{{"format": 1, "title": "{title}"}}'.encode())
    assert load(file)["title"] == title


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "is empty"),
        (b"[1]", "should hold one JSON object, in { and }"),
        (b'{\n  "turn" 2}', "line 2, column 10: not valid JSON: Expecting ':' delimiter"),
        (b'{"orders": {"b1": 1, "b1": 2}}', "b1: this key appears twice in one object; keep one"),
        (b"\x81\x8d\x90", "is not text; save it as UTF-8"),
        (b"[" * 200_000, "is nested more deeply than the limit of 20 levels"),
        (b'{"turn": ' + b"9" * 5000 + b"}", "has a number with too many digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_one_json_object_says_what_it_is(file, content, message):
    file.write_bytes(content)
    assert complaints(load, file) == [message]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"turn": 2,\n}', "remove the comma after the last item"),
        ('{"path": ["W", ]}', "remove the comma after the last item"),
        ('```json\n{"turn": 2}\n```', "remove the lines of backticks around it"),
        ('// Tuesday\n{"turn": 2}', "remove the comment"),
        ('{"turn": 2, # Tuesday\n"seed": ""}', "remove the comment"),
    ],
)
def test_a_common_slip_of_a_hand_edit_says_what_to_do(text, advice):
    (found,) = complaints(json_text.parse, text)
    assert found.startswith("line ")
    assert found.endswith(f"not valid JSON: {advice}")


def test_a_missing_file_cannot_be_read(file):
    assert complaints(load, file) == ["cannot be read: No such file or directory"]


def test_a_file_is_read_up_to_the_size_limit_and_no_further(file, monkeypatch):
    monkeypatch.setattr(json_text, "LARGEST_FILE", 2**20)
    file.write_bytes(b"{}".ljust(2**20))
    assert load(file) == {}
    file.write_bytes(b"{}".ljust(2**20 + 1))
    assert complaints(load, file) == ["is larger than the limit of 1 MB"]
