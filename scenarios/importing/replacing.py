"""Putting another map under a scenario, where the old map's places do not carry over."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from scenarios.editing.options import move_hexes
from wargame.formats.json_text import Json
from wargame.rulebook.narration.sentences import counted


def replace_map(document: Json, parts: Json) -> list[str]:
    """`parts` are the new map's keys. What stood in an area stays if that name is still land."""
    ground, geography, victory = document["map"], document.get("geography", {}), document["victory"]
    land = {area["name"] for area in parts["map"].get("areas", ())}
    land -= set(parts["map"].get("water", ()))
    lost = {"terrain": bool(geography.get("terrain")), "roads": bool(ground.get("roads"))}
    lost |= {key: bool(geography.get(key)) for key in ("rivers", "borders")}

    def kept(what: str, items: Iterable[Any], place: Callable[[Any], str] = str) -> list[Any]:
        left = [each for each in items if place(each) in land]
        lost[what] = lost.get(what, False) or len(left) < len(list(items))
        return left

    sources = {side: kept("supply sources", at) for side, at in ground.get("sources", {}).items()}
    document["map"] = parts["map"] | ({"sources": sources} if any(sources.values()) else {})
    own = {key: geography[key] for key in geography.keys() & {"terrain_types"}}
    for key in ("towns", "regions"):
        if named := kept(key, geography.get(key, ()), itemgetter("hex")):
            own[key] = named
    document["geography"] = own | parts.get("geography", {})
    control = {side: kept("control", at) for side, at in document.get("control", {}).items()}
    document["control"] = parts.get("control") or {side: at for side, at in control.items() if at}
    document["works"] = dict(kept("works", document.get("works", {}).items(), itemgetter(0)))
    victory["objectives"] = kept("objectives", victory.get("objectives", ()))
    lost["tie to the globe"] = bool(document.pop("globe", None)) and "globe" not in parts
    if "globe" in parts:
        document["globe"] = parts["globe"]
    move_hexes(document, lambda name: name if name in land else "")
    lifted = [unit for unit in document["units"] if unit["hex"] and unit["hex"] not in land]
    for unit in lifted:
        unit["hex"] = None
    changes = []
    if erased := [what for what, gone in lost.items() if gone]:
        changes.append(f"Erases what was on the old map: {', '.join(erased)}.")
    if lifted:
        changes.append(f"Takes {counted(len(lifted), 'unit')} to the tray, to be placed again.")
    if staying := sum(bool(unit["hex"]) for unit in document["units"]):
        changes.append(f"Keeps {counted(staying, 'unit')} in the areas of the same names.")
    return changes
