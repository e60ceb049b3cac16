"""A mission sheet's facts in words, as both the printed sheet and its text file give them."""

from wargame.rulebook.narration.sentences import counted
from wargame.tactical.sheet.contents import MissionSheet, Platoon, SideSheet
from wargame.tactical.sheet.places import Point


def facts(sheet: MissionSheet) -> dict[str, list[str]]:
    """Each heading's lines."""
    objective, corners, timing = sheet.objective, sheet.corners, sheet.timing
    size = f"{sheet.width / 1000:g} by {sheet.height / 1000:g} km"
    box = [f"{size}, on any map with such ground"]
    if sheet.center:
        southwest, northeast = (_place(sheet, corners[each]) for each in ("southwest", "northeast"))
        box = [size, f"SW {southwest}", f"NE {northeast}"]
    zone = f" ({timing.start:%Z})" if timing.dated and sheet.center else ""
    return {
        "Objective": [
            f"{objective.name}, radius {objective.radius:,} m",
            _place(sheet, objective.center),
        ],
        "Game time": [timing.when + zone, f"It lasts {sheet.length}"],
        "Box": box,
        "Weather": [str(sheet.weather), timing.daylight],
        "Ground": list(sheet.ground),
        "To win": [sheet.victory],
    }


def support(own: SideSheet) -> dict[str, str]:
    """What a side has beside its platoons, by heading."""
    given, waves = own.support, enumerate(own.waves if own.waves[1:] else (), 1)
    guns = counted(given.tubes, "tube")
    if given.rounds:
        guns += f" with {counted(given.rounds, 'round')} each"
    lines = {
        "Artillery": given.tubes and f"{guns}, off the map",
        "Mines": given.mine_meters and f"{given.mine_meters:,} m",
        "Helicopters": given.helicopters and f"{counted(given.helicopters, 'flight')} of two",
        "Air strikes": given.air_strikes and f"{given.air_strikes}, on call",
        "Allotted": given.allotted and f"{given.allotted}, counted above",
        "Positions": given.dug_in and "Dug in",
        "Cross-attached": ", ".join(each.call_sign for each in own.platoons if each.attached),
        "Columns": given.march_spacing and f"{given.march_spacing} m between vehicles",
        "Waves": ", ".join(f"wave {number} {when}" for number, when in waves).capitalize(),
        # Beside numbers, the scenario's words explain them and add nothing.
        "By rule T2" if given.tubes else "Support": " ".join(given.notes),
    }
    return {heading: line for heading, line in lines.items() if isinstance(line, str) and line}


def remarks(own: SideSheet, platoon: Platoon) -> str:
    parts = (
        own.waves[1:] and f"wave {platoon.wave}",
        platoon.march_order and f"no. {platoon.march_order} in column",
        platoon.attached and "cross-attached",
        not platoon.vehicle and "on foot",
    )
    return ", ".join(part for part in parts if isinstance(part, str)).capitalize()


def _place(sheet: MissionSheet, point: Point) -> str:
    grid = sheet.grid(point)
    return f"{grid}, {sheet.center.locate(point)}" if sheet.center else grid
