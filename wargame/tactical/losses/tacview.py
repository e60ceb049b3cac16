"""Tacview's XML debriefing, which it exports as the flight log."""

from contextlib import suppress
from datetime import UTC, datetime
from xml.etree.ElementTree import Element

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.bounds import past
from wargame.formats.imports.safe_xml import parse_xml_text
from wargame.formats.spreadsheets.sheets import folded
from wargame.tactical.losses.debriefing import Debriefing, Named, clean_name
from wargame.tactical.losses.limits import DEEPEST

A_RECORDING = (
    "is a Tacview recording (.acmi), which marks no losses; "
    "open it in Tacview, choose File, Export Flight Log, and save that as XML"
)
COALITIONS = {
    **dict.fromkeys(("allies", "alliés", "verbündete", "aliados", "союзники"), "red"),
    **dict.fromkeys(("enemies", "ennemis", "feinde", "enemigos", "враги", "противники"), "blue"),
}
"""DCS calls Red the allies and Blue the enemies, whichever side made the recording."""
NOT_UNITS = frozenset(
    {"missile", "bomb", "rocket", "torpedo", "shell", "projectile", "bullet", "grenade", "weapon"}
    | {"flare", "chaff", "decoy", "smokegrenade", "shrapnel", "explosion", "container"}
    | {"parachutist", "bullseye", "waypoint"}
)


def read_tacview(text: str) -> Debriefing | None:
    if text.startswith("FileType=text/acmi"):
        raise BadFile(Fault("", A_RECORDING))
    if "<TacviewDebriefing" not in text[:5000]:
        return None
    root = parse_xml_text(text)
    _refuse_if_deep(root)
    if (events := root.find("Events")) is None:
        raise BadFile(Fault("", "has no events; export the flight log from Tacview again"))
    found = Debriefing(
        "Tacview debriefing",
        mission=clean_name(root.findtext("Mission/Title")),
        recorded_at=_moment(clean_name(root.findtext("FlightRecording/RecordingTime"))),
        seconds=clean_name(root.findtext("Mission/Duration")),
    )
    seen, gone = set(), set()
    for event in events:
        if (subject := event.find("PrimaryObject")) is None:
            continue
        id = (subject.get("ID") or subject, subject.findtext("Name"))
        if id not in seen and _is_unit(subject):
            found.present.add(_type(subject))
        seen.add(id)
        if clean_name(event.findtext("Action")) == "HasBeenDestroyed" and id not in gone:
            gone.add(id)
            _count(subject, event.find("SecondaryObject"), found)
    return found


def _count(victim: Element, killer: Element | None, found: Debriefing) -> None:
    if not _is_unit(victim):
        found.left_out[_type(victim).name] += 1
        return
    found.destroyed[_type(victim)] += 1
    if player := _player(victim):
        found.deaths[player] += 1
    if killer is not None and _side(killer) != _side(victim) and (player := _player(killer)):
        found.kills[player] += 1


def _is_unit(thing: Element) -> bool:
    return NOT_UNITS.isdisjoint(folded(clean_name(thing.findtext("Type"))).split("+"))


def _side(thing: Element) -> str:
    coalition = clean_name(thing.findtext("Coalition"))
    return COALITIONS.get(coalition.casefold(), coalition)


def _type(thing: Element) -> Named:
    name = clean_name(thing.findtext("Name")) or clean_name(thing.findtext("Type"))
    return Named(_side(thing), name or "unnamed object")


def _player(thing: Element) -> Named | None:
    name = clean_name(thing.findtext("Pilot"))
    return Named(_side(thing), name) if name else None


def _moment(text: str) -> datetime | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if 2000 <= moment.year < 2200:
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _refuse_if_deep(root: Element) -> None:
    level = [root]
    for _ in range(DEEPEST):
        level = [child for each in level for child in each]
    if level:
        raise past(DEEPEST, "levels of nesting")
