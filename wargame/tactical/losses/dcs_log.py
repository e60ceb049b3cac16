"""DCS World's debrief.log, which is a Lua table of events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PureWindowsPath

from wargame.formats.faults import BadFile, Fault
from wargame.tactical.losses.debriefing import NEUTRAL, Debriefing, Named, clean_name
from wargame.tactical.losses.lua import Table, read_lua

START = re.compile(r'(?:\s++|--[^\r\n]*+)*+(?!sep=)\w++\s*+=\s*+["{\w]')
"""An assignment, other than the one with which Excel may begin a CSV file."""
COALITIONS = {"1": "red", "2": "blue", "0": NEUTRAL, "red": "red", "blue": "blue"}
WEAPON = "4"
"""Of `ws_type1`, where 1 is an aircraft, 2 a ground unit and 3 a ship."""
VICTIMS = {"kill": "target", "crash": "initiator", "dead": "initiator", "unit lost": "initiator"}
THE_PROGRAMS_LOG = "is dcs.log, the program’s own log; send debrief.log, from the same folder"
TOO_OLD = (
    "is from an old version of DCS, which names no lost unit’s type or side; "
    "send Tacview’s XML debriefing, or a table"
)

Event = dict[str, str]


@dataclass
class Unit:
    """One object. A slot that is taken again after a death is a new one."""

    type: str = ""
    side: str = ""
    is_weapon: bool = False
    driver: str = ""
    """The player who controls it just now."""
    entered: bool = False


def read_dcs_log(text: str) -> Debriefing | None:
    if text.startswith("=== Log opened"):
        raise BadFile(Fault("", THE_PROGRAMS_LOG))
    if not START.match(text):
        return None
    log = read_lua(text)
    if isinstance(wrapped := log.get("debriefing"), dict):
        log = wrapped
    if not isinstance(log.get("events"), dict):
        raise BadFile(Fault("", "has no events; copy debrief.log again once the mission has ended"))
    path = PureWindowsPath(str(log.get("mission_file_path", ""))[-500:])
    found = Debriefing(
        "DCS debrief.log",
        mission=clean_name(path.stem) if path.suffix.casefold() == ".miz" else "",
        seconds=clean_name(log.get("mission_time")),
    )
    events = list(_rows(log, "events"))
    units = _units(events, {row.get("unitId", ""): row for row in _rows(log, "world_state")})
    found.present = {Named(u.side, u.type) for u in units.values() if u.type and not u.is_weapon}
    _count(events, units, found)
    if not found.present and any(event.get("type") in VICTIMS for event in events):
        raise BadFile(Fault("", TOO_OLD))
    return found


def _rows(log: Table, name: str) -> Iterator[Event]:
    rows = log.get(name)
    for row in rows.values() if isinstance(rows, dict) else ():
        if isinstance(row, dict):
            yield {key: value for key, value in row.items() if isinstance(value, str)}


def _id(event: Event, role: str) -> str:
    """Empty if the event has no one in that role."""
    for prefix, key in (("", f"{role}_object_id"), ("slot ", f"{role}MissionID")):
        if (id := event.get(key, "")) not in ("", "0"):
            return prefix + id
    return ""


def _units(events: list[Event], survivors: dict[str, Event]) -> dict[str, Unit]:
    """The event of a death may not say what died, so every event's word is gathered first."""
    units: dict[str, Unit] = {}
    for event in events:
        for role in ("initiator", "target"):
            if not (id := _id(event, role)):
                continue
            unit = units.get(id) or units.setdefault(id, Unit())
            if not (unit.type and unit.side):
                slot = survivors.get(event.get(f"{role}MissionID") or "none", {})
                side = event.get(f"{role}_coalition", slot.get("coalition", ""))
                type = event.get(f"{role}_unit_type") or slot.get("type")
                unit.type = unit.type or clean_name(type)
                unit.side = unit.side or COALITIONS.get(side, "")
                unit.is_weapon |= event.get(f"{role}_ws_type1") == WEAPON
        # A server's log may not say when a player got in, but only when they left.
        if event.get("type") in ("under control", "relinquished"):
            unit = units.get(_id(event, "initiator"), Unit())
            if event["type"] == "relinquished" and not unit.entered:
                unit.driver = clean_name(event.get("initiatorPilotName"))
            unit.entered = True
    return units


def _count(events: list[Event], units: dict[str, Unit], found: Debriefing) -> None:
    fates: dict[str, set[str]] = {}
    for event in events:
        kind, actor = event.get("type", ""), units.get(_id(event, "initiator"), Unit())
        if kind in ("under control", "relinquished"):
            driver = clean_name(event.get("initiatorPilotName"))
            actor.driver = driver if kind == "under control" else ""
        if not (role := VICTIMS.get(kind)) or not (id := _id(event, role)):
            continue
        victim, earlier = units[id], fates.setdefault(id, set())
        if _counts(victim):
            if not earlier and (player := _player(event, role, victim)):
                found.deaths[player] += 1
            scored = kind == "kill" and kind not in earlier and actor.side != victim.side
            if scored and (player := _player(event, "initiator", actor)):
                found.kills[player] += 1
        earlier.add(kind)
    for id, fate in fates.items():
        unit = units[id]
        if not _counts(unit):
            found.left_out[unit.type or "unnamed object"] += 1
        elif "crash" in fate and "kill" not in fate:
            found.crashed[Named(unit.side, unit.type)] += 1
        else:
            found.destroyed[Named(unit.side, unit.type)] += 1


def _counts(unit: Unit) -> bool:
    """A parachutist has no type, and scenery no coalition."""
    return bool(unit.type and unit.side and not unit.is_weapon)


def _player(event: Event, role: str, unit: Unit) -> Named | None:
    """The computer's pilots are named for their type."""
    name = unit.driver or clean_name(event.get(f"{role}PilotName"))
    return Named(unit.side, name) if name and name != unit.type else None
