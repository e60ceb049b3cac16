"""The board as engineers have changed it (EN8 to EN10), so that no rule need ask who built what."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Link
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import FOREST, FORESTED_HILLS, HILLS, OPEN

CLEARED = {FOREST: OPEN, FORESTED_HILLS: HILLS}
"""What is left of each wooded terrain, and of those that are like it."""


class Groundworks(NamedTuple):
    bridged: frozenset[Place] = frozenset()
    roads: frozenset[Place] = frozenset()
    cleared: frozenset[Place] = frozenset()


class ChangesTheGround:
    """An option's state. A position that holds one has its board changed to match."""

    @property
    def groundworks(self) -> Groundworks:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class WorkedBoard(Board):
    """Its `roads` and rivers are still the map's own, which is what a file is to hold."""

    original: Board
    groundworks: Groundworks

    def opening(self, nations: frozenset[str]) -> Board:
        if nations == self.opened:
            return self
        return worked(self.original.opening(nations), self.groundworks)

    def river_between(self, start: Place, end: Place) -> bool:
        return super().river_between(start, end) and (start, end) not in self.new_links

    def joined_by_road(self, start: Place, end: Place) -> bool:
        return super().joined_by_road(start, end) or (start, end) in self.new_links

    @cached_property
    def on_roads_or_rivers(self) -> PlaceSet:
        return self.original.on_roads_or_rivers.plus(end for _, end in self.new_links)

    @cached_property
    def new_links(self) -> frozenset[Link]:
        """The engineers' bridges and roads, each both ways."""
        board, (bridged, roads, _) = self.original, self.groundworks
        served = roads.union(*board.roads.values()) if roads else roads
        links = {
            (place, near)
            for place in bridged | roads
            for near in board.neighbors(place)
            if (
                place in bridged
                if board.river_between(place, near)
                else place in roads and near in served
            )
        }
        return frozenset(links) | {(end, start) for start, end in links}


def groundworks_on(board: Board) -> Groundworks:
    return board.groundworks if isinstance(board, WorkedBoard) else Groundworks()


def worked(board: Board, groundworks: Groundworks) -> Board:
    """The board with these groundworks and no others."""
    if groundworks == groundworks_on(board):
        return board
    board = board.original if isinstance(board, WorkedBoard) else board
    if not any(groundworks):
        return board
    land = board.geography
    woods = (place for place in sorted(groundworks.cleared) if land.like(place) in CLEARED)
    if cleared := {place: CLEARED[land.like(place)] for place in woods}:
        terrain = {**land.terrain, **cleared}
        land = replace(land, terrain={p: each for p, each in terrain.items() if each != OPEN})
    plain = {each.name: getattr(board, each.name) for each in fields(Board)}
    plain["geography"] = land
    return WorkedBoard(**plain, original=board, groundworks=groundworks)
