"""The turn file: a position, its orders and its results, and the answer to it."""

from dataclasses import replace
from typing import Any

from pydantic import Field, StrictStr, field_validator

from wargame.formats.faults import reject
from wargame.formats.fields import PlaceName, Whole, ranges_of, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.board import MapSection, off_the_map, write_map
from wargame.formats.sections.edits import EditsSection
from wargame.formats.sections.geography import GeographySection
from wargame.formats.sections.orders import OrdersSection
from wargame.formats.sections.position import PositionSection, write_position
from wargame.formats.sections.results import ResultsSection
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.formats.vocabulary import words_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.rules.numbers import VERSION, Rules
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.state.battle import Battle, Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

FORMAT = 1
REFUSALS = (What.ORDER_REFUSED, What.REPLACEMENTS_REFUSED)
CARRIED_ON = ("map", "geography", "objectives", "rules", "rules_version", "seed")


class BoardFile(PositionSection):
    """What turn files and scenario files have in common."""

    format: Whole
    map: MapSection
    rules: dict[str, Any] = {}
    geography: GeographySection = Field(default_factory=GeographySection)

    @field_validator("format")
    @classmethod
    def _is_known(cls, format: int) -> int:
        if format != FORMAT:
            raise ValueError(f"this version of Fulda reads format {FORMAT}, not {format}")
        return format

    def board(self) -> Board:
        board = self.map.board()
        return replace(board, geography=self.geography.geography(board))

    def checked_opening(self) -> tuple[Rules, Position]:
        own = {"terrain_types": self.geography.terrain_types}
        file = {"map": {"areas": self.map.areas}, "geography": own, "rules": self.rules}
        rules = read_rules(self.rules, words_of(file))
        reject(self.map.faults())
        reject(self.geography.faults(board := self.board()))
        return rules, self.checked_position(rules, board)


class TurnFile(BoardFile, OrdersSection, ResultsSection):
    rules_version: Whole = VERSION
    objectives: tuple[PlaceName, ...] = ()
    seed: StrictStr = ""
    edits: EditsSection = Field(default_factory=EditsSection)
    # These make the file a finished turn's record. They are for `verify`, and change no answer.
    seed_hash: StrictStr | None = None
    moves_rules_version: Whole | None = None
    outcome: dict[str, Any] | None = None

    @field_validator("rules_version")
    @classmethod
    def _is_known_version(cls, version: int) -> int:
        if not 1 <= version <= VERSION:
            known = f"rules versions 1 to {VERSION}"
            raise ValueError(f"this version of Fulda has {known}, not {version}")
        return version

    def board(self) -> Board:
        board = super().board()
        reject(off_the_map(board, "objectives", self.objectives))
        return replace(board, objectives=frozenset(self.objectives))

    def edited_opening(self) -> tuple[Rules, Position]:
        """The position in which the orders are carried out."""
        rules, position = self.checked_opening()
        rules = replace(rules, version=self.rules_version)
        return rules, self.edits.applied(rules, Moved(position), "before_orders").position


def adjudicate(document: Json) -> Json:
    """Resolve a turn file. Raises `BadFile`, which lists each field at fault and the cause."""
    file = validated(TurnFile, document)
    rules, position = file.edited_opening()
    reject(file.order_faults(rules, position))

    dice = Dice(file.seed)
    moved, moves = move(rules, position, file.given_orders(), dice)
    edited = file.edits.applied(rules, moved, "before_results")
    after, endings = finish(rules, edited, file.checked_results(rules, moved), dice)

    carried = {key: document[key] for key in CARRIED_ON if key in document}
    return {
        "refused": {e.unit: e.cause for e in moves + endings if e.what in REFUSALS},
        "after_movement": {
            id: str(unit.hex) if unit.hex else None for id, unit in moved.position.units.items()
        },
        "battles": [_write_battle(battle) for battle in moved.battles],
        "next": {"format": FORMAT} | write_position(after) | carried,
    }


def write_turn_file(rules: Rules, position: Position) -> Json:
    """A turn file with no orders or results."""
    numbers = {} if rules == STANDARD else {"rules": write_rules(rules)}
    heading = {"format": FORMAT, "rules_version": rules.version, "map": write_map(position.board)}
    ground: Json = {"geography": _write_ground(position.board)} if rules.options else {}
    if objectives := position.board.objectives:
        ground["objectives"] = [str(hex) for hex in sorted(objectives)]
    return heading | ground | numbers | write_position(position)


def _write_ground(board: Board) -> Json:
    """As much of the geography as optional rules read."""
    land = board.geography
    links = sorted({tuple(sorted(link)) for link in land.crossings})
    own = {k: {"like": each.like} for k, each in land.terrain_types.items() if k != each.like}
    return ({"terrain_types": own} if own else {}) | {
        "terrain": {
            kind: ranges_of(hex for hex, its in land.terrain.items() if its == kind)
            for kind in sorted(set(land.terrain.values()))
        },
        "rivers": [{"name": "River", "course": [f"{one}/{other}"]} for one, other in links],
        "towns": [{"name": str(t.hex), "hex": str(t.hex), "size": t.size} for t in land.towns],
    }


def _write_battle(battle: Battle) -> Json:
    return {"hexes": [str(hex) for hex in battle.hexes]} | {
        side: {
            "units": list(force.units),
            "posture": force.posture,
            "odds": str(force.odds),
            "multiplier": force.multiplier,
        }
        | ({"joined": list(force.joined)} if force.joined else {})
        for side, force in battle.forces.items()
    }
