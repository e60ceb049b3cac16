"""Made-up logs, written as the games write theirs."""

import io
import zipfile
from xml.sax.saxutils import escape

from wargame.tactical.games import READERS
from wargame.tactical.losses.files import debriefing_of, parse
from wargame.tactical.losses.questions import Inquiry


def read(content, inquiry=None, names=None):
    content = content.encode() if isinstance(content, str) else content
    return debriefing_of(parse(content, READERS), inquiry or Inquiry(), names or {})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(target := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return target.getvalue()


def thing(id, name, coalition="Allies", type="Tank", pilot=""):
    """An object in a Tacview debriefing."""
    parts = {"Type": type, "Name": name, "Pilot": pilot, "Coalition": coalition}
    return id, "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in parts.items() if text)


def happened(subject, action="HasBeenDestroyed", by=None):
    killer = f'<SecondaryObject ID="{by[0]}">{by[1]}</SecondaryObject>' if by else ""
    return (
        f'\t\t<Event>\n\t\t\t<Time>61.5</Time>\n\t\t\t<PrimaryObject ID="{subject[0]}">{subject[1]}'
        f"</PrimaryObject>\n\t\t\t<Action>{action}</Action>{killer}\n\t\t</Event>\n"
    )


def tacview(*events, title="", recorded="2100-01-01T20:00:00.25Z"):
    return (
        '<?xml version="1.0" encoding="utf-8" standalone="yes"?>\n'
        '<TacviewDebriefing Version="1.2.6">\n'
        f"\t<FlightRecording><RecordingTime>{recorded}</RecordingTime></FlightRecording>\n"
        f"\t<Mission><Title>{title}</Title><Duration>3600</Duration></Mission>\n"
        f"\t<Events>\n{''.join(events)}\t</Events>\n</TacviewDebriefing>\n"
    )


def unit(id, type, coalition=1, pilot=None, slot=None, category=2):
    """An object in a DCS log."""
    return {
        "_object_id": 16_777_000 + id,
        "MissionID": str(slot or id),
        "_unit_type": type,
        "PilotName": pilot or type,
        "_coalition": coalition,
        "_ws_type1": category,
    }


def event(type, initiator=(), target=()):
    roles = {"initiator": dict(initiator), "target": dict(target)}
    parts = {role + key: value for role, each in roles.items() for key, value in each.items()}
    return {"type": type, "t": 61.5} | parts


def debrief(*events, mission="battle.miz", **more):
    whole = {"mission_file_path": f"C:\\Missions\\{mission}", "mission_time": 3600.5, **more}
    return "".join(
        f"{key} = {_lua(value)}\n" for key, value in (whole | {"events": events}).items()
    )


def _lua(value, indent=""):
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\\n") + '"'
    if isinstance(value, tuple | list):
        value = {f"[{number}]": each for number, each in enumerate(value, 1)}
    if not isinstance(value, dict):
        return str(value)
    inner = indent + "\t"
    lines = (
        f"{inner}{key}\t=\t{_lua(each, inner)},{f' -- end of {key}' * isinstance(each, dict)}\n"
        for key, each in value.items()
    )
    return f"\n{indent}{{\n{''.join(lines)}{indent}}}"
