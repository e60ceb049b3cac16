"""Reading Lua assignments of strings, numbers and tables as data. Nothing is ever run."""

import re

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.bounds import past, within
from wargame.tactical.losses.limits import DEEPEST, MOST_LUA_VALUES

Table = dict[str, "str | Table"]
"""Keys and plain values are text. A value with no key has its position, from 1."""

SPACE = r"(?:[\s,;]++|--[^\r\n]*+)*+"
STRING = r'"(?:[^"\\]++|\\.)*+"'
WORD = r"[-+]?[\w.#]++(?:[-+]\d++|\(\w++\))?"
"""A number, a Boolean, or what Windows prints for a number that is none, such as -nan(ind)."""
KEY = rf"(?:(\w++)|\[\s*+({STRING}|{WORD})\s*+\])\s*+="
ITEM = re.compile(rf"{SPACE}(?:(\}}|\Z)|(?:{KEY}{SPACE})?(\{{|{STRING}|{WORD}))", re.DOTALL)
BLANK = re.compile(SPACE)
ESCAPE = re.compile(r"\\(.)", re.DOTALL)
CUT_SHORT = "ends in the middle; copy it again once the mission has ended"


def read_lua(text: str) -> Table:
    root: Table = {}
    table, parents, at = root, list[Table](), 0
    within(max(map(text.count, "=,{")), MOST_LUA_VALUES, "values")
    for _ in range(MOST_LUA_VALUES):
        if not (item := ITEM.match(text, at)):
            raise _unreadable(text, at)
        end, name, index, value = item.groups()
        if end == "":
            if parents:
                raise BadFile(Fault("", CUT_SHORT))
            return root
        if not parents and not name:
            raise _unreadable(text, at)
        at = item.end()
        if end:
            table = parents.pop()
            continue
        key = name or (_plain(index) if index else str(len(table) + 1))
        if key in table and not parents:
            raise BadFile(Fault("", f"sets {key[:40]} twice; send one mission’s log at a time"))
        if value == "{":
            parents.append(table)
            within(len(parents), DEEPEST, "levels of nesting")
            table = parents[-1][key] = {}
        else:
            table[key] = _plain(value)
    raise past(MOST_LUA_VALUES, "values")


def _plain(value: str) -> str:
    if value[0] != '"':
        return value
    return ESCAPE.sub(r"\1", value[1:-1]) if "\\" in value else value[1:-1]


def _unreadable(text: str, at: int) -> BadFile:
    blank = BLANK.match(text, at)
    at = blank.end() if blank else at
    if "}" not in text[at:]:
        return BadFile(Fault("", CUT_SHORT))
    line = text.count("\n", 0, at) + 1
    return BadFile(Fault(f"line {line}", "this is not data as the game writes it"))
