"""The conformance cases in `cases/`, each run as a turn file."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.wargame.boards import play, turn_file
from wargame.formats.turn.turn_file import adjudicate
from wargame.rulebook.map.places import hex_named

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text("utf-8"))["case"]]
PARTS = {"G": 6, "O": 7, "M": 5, "B": 6, "R": 6, "L": 6}


def turn_file_of(case):
    keys = {key: value for key, value in case.items() if key not in ("name", "rules", "expect")}
    return turn_file(seed=case["name"], **keys)


def owner(position, name):
    hex = hex_named(name)
    for side, areas in position["control"].items():
        for area in areas:
            corners = [hex_named(corner) for corner in area.split(":")]
            first, last = corners[0], corners[-1]
            if first.column <= hex.column <= last.column and first.row <= hex.row <= last.row:
                return side
    return ""


def battle_checks(expected, found):
    by_hexes = {tuple(sorted(battle["hexes"])): battle for battle in found}
    yield "battles", *(sorted(sorted(b["hexes"]) for b in each) for each in (expected, found))
    for battle in expected:
        actual = by_hexes.get(tuple(sorted(battle["hexes"])), {})
        for side in battle.keys() - {"hexes"}:
            for key, value in battle[side].items():
                yield f"battle {battle['hexes']} {side} {key}", value, actual.get(side, {}).get(key)


def checks(expect, answer):
    """What, the expected value and the value found, for everything that a case states."""
    position = answer["next"]
    units = {unit["id"]: unit for unit in position["units"]}
    formations = {formation["id"]: formation for formation in position["formations"]}
    readers = {
        "after_movement": lambda id: answer["after_movement"][id] or "",
        "at": lambda id: units[id]["hex"] or "",
        "equipment": lambda id: units[id]["equipment"],
        "repulsed": lambda id: units[id].get("repulsed", False),
        "returns": lambda id: units[id].get("returns", 0),
        "assets": lambda id: formations[id]["assets"],
        "logistics": lambda id: formations[id]["logistics"],
        "works": lambda hex: position["works"].get(hex, 0),
        "control": lambda hex: owner(position, hex),
    }
    yield "refused", expect.get("refused", {}), answer["refused"]
    yield from battle_checks(expect.get("battles", []), answer["battles"])
    for key in sorted(expect.keys() - {"refused", "battles"}):
        for name, value in expect[key].items():
            yield f"{key} {name}", value, readers[key](name)


def mismatches(case):
    answer = json.loads(json.dumps(adjudicate(turn_file_of(case))))
    return [
        f"{what}: expected {expected!r}, found {found!r}"
        for what, expected, found in checks(case["expect"], answer)
        if expected != found
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_rules_say_that(case):
    if wrong := mismatches(case):
        heading = f"Rules {', '.join(case['rules'])}"
        pytest.fail("\n".join([heading, *wrong, "", str(play(turn_file_of(case)))]), pytrace=False)


def test_every_rule_of_a_turn_has_a_case():
    rules = {f"{part}{number + 1}" for part, count in PARTS.items() for number in range(count)}
    assert rules - {rule for case in CASES for rule in case["rules"]} == set()


def test_a_failing_case_shows_the_mismatch_the_board_and_the_events():
    case = {
        "name": "a wrong case",
        "rules": ["M3"],
        "units": {"b1": {"kind": "brigade", "hex": "C4"}},
        "orders": {"b1": {"do": "move", "path": ["E"]}},
        "expect": {"at": {"b1": "C4"}},
    }
    with pytest.raises(pytest.fail.Exception) as failure:
        test_the_rules_say_that(case)
    assert "at b1: expected 'C4', found 'D4'" in str(failure.value)
    assert "4    .   .   .b1 .   +   +   +   +   +" in str(failure.value)
    assert "M3 moved side=blue formation=blue unit=b1 hex=C4 to=D4" in str(failure.value)
