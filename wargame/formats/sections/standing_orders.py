"""An order sheet's standing orders, as the site stores them. No turn file has any."""

from collections.abc import Iterator
from itertools import pairwise

from wargame.formats.faults import Fault
from wargame.formats.fields import Count, Name, PlaceName, Section, validated
from wargame.formats.json_text import Json
from wargame.rulebook.map.board import Board
from wargame.rulebook.planning.standing_orders import Aim, Ending, Progress, Standing, StandingOrder


class ProgressSection(Section):
    do: Aim
    since: Count
    to: PlaceName | None = None
    route: tuple[PlaceName, ...] = ()
    ended: Ending | None = None

    def causes(self, board: Board) -> Iterator[str]:
        if (self.do is Aim.MARCH) != (self.to is not None):
            yield "a march has a destination, and no other has"
        elif self.to and not board.is_land(self.to):
            yield "its destination should be on land"
        elif self.route and not (
            self.route[-1] == self.to
            and len(set(self.route)) == len(self.route)
            and all(map(board.is_land, self.route))
            and all(end in board.neighbors(start) for start, end in pairwise(self.route))
        ):
            yield "its route should lead over land, from hex to next hex, to its destination"


class StandingSection(Section):
    standing: dict[Name, ProgressSection]

    def faults(self, board: Board) -> Iterator[Fault]:
        for id, each in self.standing.items():
            yield from (Fault(f"standing.{id}", cause) for cause in each.causes(board))


def read_standing(document: Json) -> Standing:
    """What `write_standing` wrote."""
    entries = validated(StandingSection, {"standing": document}).standing if document else {}
    return {
        id: Progress(StandingOrder(each.do, each.to), each.since, each.route, each.ended)
        for id, each in entries.items()
    }


def write_standing(standing: Standing) -> Json:
    return {id: _write_progress(each) for id, each in standing.items()}


def _write_progress(progress: Progress) -> Json:
    written: Json = {"do": progress.order.aim, "since": progress.since}
    if progress.order.to:
        written["to"] = str(progress.order.to)
    if progress.route:
        written["route"] = list(map(str, progress.route))
    if progress.ending:
        written["ended"] = progress.ending
    return written
