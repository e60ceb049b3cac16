"""Every kind of junk. Each is a function from a field's valid values to the values to send."""

import json
import os
import re

from tests.junk.awkward import awkward
from tests.junk.calls import File

THOROUGH = os.environ.get("FULDA_TEST_JUNK") == "all"
"""Every junk in every field, in place of a seeded share."""

TEXTS = {
    "empty": "",
    "NUL": "a\x00b",
    "lone surrogate": "a\ud800",
    "control codes": "a\r\n\x07\x1b\x7f\x85\u2028\ufffe b",
    "markup": awkward("junk", 60),
    "long": "Ab " * 4000,
    "longer in another form": "ßİ\ufdfa" * 20,
    "5,000 digits": "9" * 5000,
    "past 32 bits": str(2**31),
    "past 64 bits": str(2**63),
    "large": "999999",
    "zero": "0",
    "negative": "-1",
    "tiny": "1e-320",
    "NaN": "nan",
    "infinity": "1e999",
    "superscript": "²",
    "Arabic digit": "٣",
    "impossible date": "2027-02-30T25:61",
    "year 1": "0001-01-01T00:00+14:00",
    "year 9999": "9999-12-31T23:59-12:00",
    "nested": "[" * 3000,
    "JSON": '{"a": [null, {"b": 1e999}]}',
    "half an address": "//[",
}
EXTREME_NUMBERS = {"empty", "large", "zero", "negative", "tiny", "past 32 bits", "past 64 bits"}
EXTREME_NUMBERS |= {"year 1", "year 9999"}
EXTREME_TEXTS = {"empty", "NUL", "control codes", "long", "longer in another form", "huge within"}


def _text(values):
    return values[0] if values and isinstance(values[0], str) else ""


def _in_its_digits(digits):
    """So that it gets past the check of a hex's name, a date or an order's code."""
    return lambda values: [re.sub(r"\d+(?=\D*$)", digits, _text(values) or "D4")]


def _a_file(name=None, content=None):
    def spoil(values):
        valid = values[0] if values and isinstance(values[0], File) else File("a.txt", b"text")
        return [File(name + valid.name if name else valid.name, content(valid.content))]

    return spoil


IN_A_FIELD = {name: lambda _, text=text: [text] for name, text in TEXTS.items()} | {
    "missing": lambda _: [],
    "repeated": lambda values: [*values, *values, "x"],
    "cut short": lambda values: [_text(values)[:-1]],
    "with a tail": lambda values: [_text(values) + "=?&:-/ ²=x"],
    "superscript within": _in_its_digits("²"),
    "huge within": _in_its_digits("9" * 20),
    "a file": lambda _: [File("a.txt", b"1")],
}
IN_A_FILE = {
    "missing": IN_A_FIELD["missing"],
    "repeated": lambda values: values * 2,
    "text": lambda _: ["a.txt"],
    "empty": _a_file(content=lambda _: b""),
    "cut short": _a_file(content=lambda valid: valid[: len(valid) // 2]),
    "NUL within": _a_file(content=lambda valid: re.sub(rb"(?<=[a-z])(?=[a-z])", b"\0", valid)),
    "noise": _a_file(content=lambda valid: valid[:40] + bytes(range(256)) * 4),
    "nested": _a_file(content=lambda _: b'{"a":' * 3000),
    "long name": _a_file("ß" * 400, bytes),
    "unprintable name": _a_file("../\x00\x1b\ud800\\", bytes),
    "markup in its name": _a_file(awkward("file"), bytes),
}
IN_JSON = {name: json.dumps(text) for name, text in TEXTS.items()} | {
    f"JSON {text[:20]}, {len(text)} long": text
    for text in (
        *("null", "true", "1.5", "9" * 5000),
        *("NaN", "-Infinity", "1e999", "[]", "{}", "[[null]]", '{"a": {"b": []}}'),
        *('{"\\u0000": 1}', '{"a": 1, "a": 2}', "[" * 90 + "]" * 90, "[" * 3000 + "]" * 3000),
    )
}
IN_JSON |= {
    name: TEXTS[name] for name in ("large", "zero", "negative", "past 32 bits", "past 64 bits")
}
"""As JSON text, since Python cannot write all of them."""

IN_A_HEADER = ["", "\xff\xfe\x01", "9" * 5000, "-1", "\xb2", "http://[", '";=,%00\\000"' * 9]
CHARSETS = ["utf-7", "utf-16", "unicode_escape", "rot13", "hex", "idna", "undefined", "nonsense"]
COOKIES = ["", "a" * 5000, '"abcdefgh\\000ijk"', '"\\377\\376"', "\xff" * 32, ":::"]
