"""Keeping the rest of a scenario in step when its areas change."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby

from scenarios.editing.options import move_hexes
from wargame.formats.json_text import Json
from wargame.rulebook.map.area_map import UNITS
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.globe import Globe
from wargame.rulebook.map.places import Area

COURSES = ("rivers", "borders")


def rename(document: Json, names: Mapping[str, str]) -> None:
    """Several areas may get one name. Whatever then stands twice in a list is kept once."""
    ground, land, victory = document["map"], document.get("geography", {}), document["victory"]

    def new(name: str) -> str:
        return names.get(name, name)

    lists = [*_painted(document), *ground.get("sources", {}).values(), victory["objectives"]]
    for listed in [*lists, *(area.get("links", []) for area in ground["areas"])]:
        listed[:] = dict.fromkeys(map(new, listed))
    for area in ground["areas"]:
        area["name"] = new(area["name"])
        area["links"] = [link for link in area.get("links", []) if link != area["name"]]
    for road in ground.get("roads", {}).values():
        road[:] = [name for name, _ in groupby(map(new, road))]
    for each in (*document["units"], *land.get("towns", ()), *land.get("regions", ())):
        each["hex"] = each["hex"] and new(each["hex"])
    if "works" in document:
        document["works"] = {new(name): level for name, level in document["works"].items()}
    if document.get("globe"):
        document["globe"]["hex"] = new(document["globe"]["hex"])
    relink(document, lambda one, other: [(new(one), new(other))] * (new(one) != new(other)))
    move_hexes(document, new)


def relink(document: Json, links: Callable[[str, str], Iterable[tuple[str, str]]]) -> None:
    """Put others in the place of each link along a river or a border, or none."""
    land = document.get("geography", {})
    for key in land.keys() & COURSES:
        for each in land[key]:
            pairs = (pair for link in each["course"] for pair in links(*link.split("/")))
            each["course"] = list({frozenset(pair): "/".join(pair) for pair in pairs}.values())
        land[key] = [each for each in land[key] if each["course"]]


def give_way(document: Json, areas: Collection[str], heir: str) -> None:
    """Before a merger: drop what the heir has its own of, such as its terrain, holder and town."""
    for listed in _painted(document):
        listed[:] = [name for name in listed if name not in areas]
    for name in areas:
        document.get("works", {}).pop(name, None)
    land = document.get("geography", {})
    for key in land.keys() & {"towns", "regions"}:
        rivals = [each for each in land[key] if each["hex"] == heir or each["hex"] in areas]
        kept = min(rivals, key=lambda each: each["hex"] != heir, default=None)
        land[key] = [each for each in land[key] if each is kept or each not in rivals]


def paint_alike(document: Json, new: str, like: str) -> None:
    for listed in _painted(document):
        listed += [new] * (like in listed)


def tie_to_globe(document: Json, before: Board, area: str, center: Sequence[int]) -> None:
    """Tie the map by an area's new center, so that it stays where it is on the globe."""
    tie, km = document.get("globe"), document.get("geography", {}).get("km_per_hex")
    if tie and km and before.has(anchor := Area(tie["hex"])):
        globe = Globe(anchor, tie["latitude"], tie["longitude"], km)
        way = complex(center[0], -center[1]) / UNITS - before.graph.center(anchor)
        latitude, longitude = (round(degrees, 4) for degrees in globe.away(way))
        tie |= {"hex": area, "latitude": latitude, "longitude": longitude}


def _painted(document: Json) -> list[list[str]]:
    terrain = document.get("geography", {}).get("terrain", {})
    control = document.get("control", {})
    return [document["map"].get("water", []), *terrain.values(), *control.values()]
