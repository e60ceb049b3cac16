"""Checking a finished turn's record: its seed against its hash, and its outcome by the rules."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field, StrictStr

from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.fields import Positive, Section, described, validated
from wargame.formats.json_text import Json
from wargame.formats.sections.board import ranges_off_the_map
from wargame.formats.sections.outcome import HalfSection, TurnOutcomeSection, write_half
from wargame.formats.turn.differences import differences
from wargame.formats.turn.turn_file import TurnFile
from wargame.rulebook.map.board import Board
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.rules.numbers import VERSION
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

NOT_A_RECORD = (
    "is not a finished turn's record, since it has no seed_hash or outcome; "
    "download one from the report of a turn that has ended"
)


class Verdict(Enum):
    VERIFIED = "is verified"
    DOES_NOT_MATCH = "DOES NOT MATCH"
    OTHER_VERSION = "was played under another version of the rules"


class Finding(NamedTuple):
    """`lines` are sentences that say what was checked, or what differs."""

    turn: int
    verdict: Verdict
    lines: list[str]


class Check(NamedTuple):
    passed: bool
    lines: list[str]


class Seal(Section):
    """The keys that a record has under every version of the rules, whatever else it holds."""

    model_config = ConfigDict(extra="ignore")

    turn: Positive
    rules_version: Positive
    moves_rules_version: Positive | None = None
    seed: StrictStr
    seed_hash: Annotated[
        StrictStr, Field(pattern="^[0-9a-fA-F]{64}$"), described("64 hexadecimal digits")
    ]


def verify(document: Json, noted_hash: str | None = None) -> Finding:
    """`noted_hash` is the player's own copy. Raises `BadFile` for what is not a record."""
    if not document.keys() & {"seed_hash", "outcome"}:
        raise BadFile(Fault("", NOT_A_RECORD))
    seal = validated(Seal, document)
    dice = _check_the_seed(seal, noted_hash)
    if max(seal.rules_version, seal.moves_rules_version or 1) > VERSION:
        # A hash owes nothing to the rules, so another version is no excuse for a wrong seed.
        verdict, lines = Verdict.OTHER_VERSION, _later_version(seal)
    else:
        passed, lines = _check_the_outcome(document)
        verdict = Verdict.VERIFIED if passed else Verdict.DOES_NOT_MATCH
    if verdict is Verdict.VERIFIED and dice.passed and not noted_hash:
        lines.append("To compare with the hash that you noted while the turn was open, use --hash.")
    return Finding(
        seal.turn, verdict if dice.passed else Verdict.DOES_NOT_MATCH, dice.lines + lines
    )


def _check_the_seed(seal: Seal, noted_hash: str | None) -> Check:
    actual, claims = Dice(seal.seed).hash, {"the record's hash": seal.seed_hash}
    if noted_hash:
        claims["the hash that you noted"] = noted_hash
    wrong = [
        f"The seed does not fit {whose}, {claim}: its SHA-256 is {actual}."
        for whose, claim in claims.items()
        if claim.lower() != actual
    ]
    return Check(not wrong, wrong or [f"The seed fits {' and '.join(claims)}: {actual}."])


def _later_version(seal: Seal) -> list[str]:
    moves, end = seal.moves_rules_version or seal.rules_version, seal.rules_version
    ran = f"Its moves ran under rules version {moves}, and its battles under version {end}."
    return [
        f"It ran under rules version {end}." if moves == end else ran,
        f"This Fulda has version {VERSION}, so upgrade it to recompute the turn. "
        "A change of version is not tampering.",
    ]


def _check_the_outcome(document: Json) -> Check:
    file = validated(TurnFile, document)
    rules, position = file.edited_opening()
    if file.outcome is None:
        raise BadFile(Fault("outcome", "is required"))
    outcome = validated(TurnOutcomeSection, file.outcome, within="outcome")
    reject([*file.order_faults(rules, position), *_off_the_map(position.board, outcome)])

    dice = Dice(file.seed)
    moves_version = file.moves_rules_version or rules.version
    moved, moves = move(replace(rules, version=moves_version), position, file.given_orders(), dice)
    found = _compared("After the moves", outcome.moves, moved, moves)
    try:
        results = file.checked_results(rules, moved)
    except BadFile as error:
        # A changed order can leave a result with no battle, and that is no slip of the keyboard.
        reject(fault for fault in error.faults if not fault.field.endswith(".hex"))
        return Check(False, found + [f"A result does not fit: {f.cause}." for f in error.faults])
    try:
        edited = file.edits.applied(rules, moved, "before_results")
    except BadFile as error:
        return Check(False, found + [f"An edit does not fit: {f.cause}." for f in error.faults])
    after, endings = finish(rules, edited, results, dice)
    found += _compared("At the end", outcome.end, Moved(after), endings)
    return Check(not found, found or _checked(file, moved, after, moves + endings))


def _off_the_map(board: Board, outcome: TurnOutcomeSection) -> Iterator[Fault]:
    for name, half in outcome:
        for side, areas in half.position.control.items():
            yield from ranges_off_the_map(board, f"outcome.{name}.position.control.{side}", areas)


def _compared(when: str, recorded: HalfSection, moved: Moved, events: Events) -> list[str]:
    recomputed = validated(HalfSection, write_half(moved, events))
    return [f"{when}, {difference}." for difference in differences(recorded, recomputed)]


def _checked(file: TurnFile, moved: Moved, after: Position, events: Events) -> list[str]:
    simulated = sum(event.what is What.BATTLE_SIMULATED for event in events)
    battles = counted(len(moved.battles), "battle")
    lines = [f"The moves match: {counted(len(file.orders), 'order')} led to {battles}."]
    if edits := len(file.edits.before_orders) + len(file.edits.before_results):
        lines.append(f"The rules allow {counted(edits, 'edit')} by a webmaster.")
    if simulated:
        lines.append(f"The dice match in every round of {counted(simulated, 'simulated battle')}.")
    if file.results:
        lines.append(f"The losses match {counted(len(file.results), 'reported result')}.")
    units, told = counted(len(after.units), "unit"), counted(len(events), "event")
    return [*lines, f"The end matches: {units}, control, works, assets, points and {told}."]
