"""A turn's events, gathered into the story of each battle, formation and unit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple

from campaign.history.chronicle import Chapter
from campaign.history.strength import losses_in
from campaign.history.timeline import Turn
from campaign.maps.drawing import battle_url
from campaign.permissions import Seat
from campaign.storage.situations import as_opened, events_of_edit, known
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.narration.sentences import counted, joined, tell
from wargame.rulebook.narration.trails import told_whole
from wargame.rulebook.rules.rule_option import Slot
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.events import ACCOUNT, Event, Events, What, Why
from wargame.rulebook.state.position import Position

AFTERMATH = ("R1", "R3", "R4", "R5", "R6", "DL2", "DL3", "SE3", "SE4")
CHOSEN = ("sectors.hold", "sectors.withdraw")
"""These are orders, and follow from no battle."""
MOST_EDITS = 12
MOST_ROWS = 10
"""A scenario may fight up to 50 rounds, which an account then tells several at a time."""


class Sentence(NamedTuple):
    text: str
    rule: str


class Round(NamedTuple):
    """`name` is its number, or a range if several are told at once. `leader` led at its end."""

    name: str
    losses: dict[Side, Holdings]
    leader: Side | None
    hits: dict[Side, int]
    first_hits: dict[Side, int]
    """Those of the hits that were first strikes."""


@dataclass(frozen=True)
class AutoResolution:
    """How an auto-resolved battle went. The standard resolver's losses are tactical ones."""

    fortunes: list[Sentence]
    rounds: list[Round]
    losses: dict[Side, Holdings]
    gist: str

    @property
    def title(self) -> str:
        return "round by round" if self.rounds else "by the table"


@dataclass(frozen=True)
class BattleStory:
    """`losses` are those on the map, after the multiplier. `events` are the whole turn's."""

    scenario: Scenario = field(repr=False)
    events: Events = field(repr=False)
    battle: Battle
    url: str
    decided: bool
    winner: Side | None
    simulated: bool
    losses: dict[Side, Holdings]
    no_show: Side | None = None
    delayed: bool = False

    @property
    def verdict(self) -> str:
        return Result(self.winner, delayed=self.delayed).verdict

    @cached_property
    def lines(self) -> list[Sentence]:
        battle, own = self.battle, self._resolvers_own
        told = (event for event in self.events if _follows_from(battle, event) or event in own)
        return [_line(self.scenario, event) for event in told]

    @cached_property
    def account(self) -> AutoResolution | None:
        """None for a battle that was played."""
        told = [event for event in self._here if event.what in ACCOUNT]
        return _account(self.scenario, told, self._resolvers_own)

    @cached_property
    def _here(self) -> list[Event]:
        hex = self.battle.hex
        return [event for event in self.events if event.hex == hex]

    @property
    def _resolvers_own(self) -> list[Event]:
        return list(filter(resolver_of(self.scenario.rules).tells, self._here))


@dataclass(frozen=True)
class FormationStory:
    key: str
    side: Side
    units: list[tuple[Unit, list[Sentence]]]
    idle: list[Unit]
    lines: list[Sentence]
    secret: bool


class Correction(NamedTuple):
    """One of a webmaster's edits."""

    after_the_moves: bool
    lines: list[Sentence]
    reason: str


def corrections(seat: Seat, turn: Turn) -> list[Correction]:
    campaign = seat.campaign
    halves = (False, turn.edits_before_orders), (True, turn.edits_after_moves)
    return [
        Correction(
            after_the_moves,
            [_line(campaign.scenario, event) for event in events_of_edit(seat, edit)],
            edit.reason,
        )
        for after_the_moves, edits in halves
        for edit in edits
    ]


def edits_in_brief(scenario: Scenario, events: Sequence[Event]) -> list[tuple[Side | None, str]]:
    """The first of an edit's events as sentences, each with its side, and a count of the rest."""
    told = [(event.side, f"{tell(scenario, event)}.") for event in events[:MOST_EDITS]]
    if rest := len(events[MOST_EDITS:]):
        told.append((None, f"The turn’s report has {counted(rest, 'more change')}."))
    return told


def battle_stories(seat: Seat, chapter: Chapter) -> list[BattleStory]:
    campaign, stage, by_hex = seat.campaign, chapter.turn.battles, defaultdict(list)
    if not stage:
        return []
    for event in chapter.events:
        by_hex[event.hex].append(event)
    return [
        _story(
            campaign.scenario,
            battle,
            chapter.events,
            [event for hex in battle.hexes for event in by_hex[hex]],
            battle_url(campaign, stage, battle),
        )
        for battle in chapter.battles
    ]


def battle_story(seat: Seat, chapter: Chapter, battle: Battle) -> BattleStory:
    assert chapter.turn.battles
    url = battle_url(seat.campaign, chapter.turn.battles, battle)
    return tell_battle(seat.campaign.scenario, battle, chapter.events, url)


def formation_stories(seat: Seat, chapter: Chapter) -> list[FormationStory]:
    turn = chapter.turn
    position = (
        as_opened(seat, turn.after) if turn.after else known(seat, turn.stages[-1])
    ).position
    return tell_formations(seat.campaign.scenario, position, chapter.events, seat.side)


def tell_formations(
    scenario: Scenario, position: Position, events: Events, reader: Side | None
) -> list[FormationStory]:
    """`position` is the one that the events led to. The reader's own side comes first."""
    lines: dict[tuple[str | None, str | None], list[Sentence]] = defaultdict(list)
    public = {cause for option in scenario.rules.options for cause in option.public_events}
    # A sandbox can work out accounts for an enemy with secrets, but from stand-in figures.
    secret = {id for id, formation in position.formations.items() if formation.secret}
    told = (e for e in events if e.unit or e.formation not in secret or e.cause in public)
    for event, hexes in told_whole(event for event in told if event.formation):
        so_far = lines[event.formation, event.unit]
        text = tell(scenario, event, just_named=bool(so_far))
        if hexes:
            before = ", by way of" if event.what is What.MOVED else ", and before it"
            text += f"{before} {joined([str(hex) for hex in hexes])}"
        so_far.append(Sentence(text, event.rule))
    stories = []
    for id, formation in position.formations.items():
        units = position.units_of(id)
        active = [(unit, lines[id, unit.id]) for unit in units if lines[id, unit.id]]
        idle = [unit for unit in units if unit.hex and not lines[id, unit.id]]
        accounts = lines[id, None]
        stories.append(FormationStory(id, formation.side, active, idle, accounts, formation.secret))
    return sorted(stories, key=lambda story: story.side is not (reader or Side.RED))


def tell_works(scenario: Scenario, events: Events) -> list[Sentence]:
    """The events that belong to no formation and no battle, such as a change in the weather."""
    accounts = tuple(each.letter for each in scenario.rules.options if each.slot is Slot.RESOLVER)
    accounts += AFTERMATH
    return [
        _line(scenario, event)
        for event in events
        if event.what is What.WORKS_LOST
        or (
            event.what is What.OPTIONAL and not (event.formation or event.rule.startswith(accounts))
        )
    ]


def tell_battle(scenario: Scenario, battle: Battle, events: Events, url: str = "") -> BattleStory:
    hexes = battle.hexes
    return _story(scenario, battle, events, [e for e in events if e.hex in hexes], url)


def _story(
    scenario: Scenario, battle: Battle, events: Events, around: list[Event], url: str
) -> BattleStory:
    """`around` are those of the events that happened in the battle's hexes."""
    here = [event for event in around if event.hex == battle.hex]
    decision = next((event for event in here if event.what is What.BATTLE_DECIDED), None)
    return BattleStory(
        scenario=scenario,
        events=events,
        battle=battle,
        url=url,
        decided=decision is not None,
        winner=decision.side if decision else None,
        delayed=decision is not None and decision.cause == Why.DELAYED,
        simulated=any(event.what is What.BATTLE_SIMULATED for event in here),
        losses={side: losses_in(e for e in around if e.side is side) for side in Side},
        no_show=next((e.side for e in here if e.what is What.BATTLE_SIMULATED), None),
    )


def _account(scenario: Scenario, events: list[Event], own: list[Event]) -> AutoResolution | None:
    """`own` are the events in which an optional resolver tells of the battle."""
    leaders = [event.side for event in events if event.what is What.ROUND_ENDED]
    if not (leaders or own):
        return None
    by_round: list[list[Event]] = [[]]
    for event in events:
        by_round[-1].append(event)
        by_round += [[]] if event.what is What.ROUND_ENDED else []

    def told(first: int, last: int) -> Round:
        then = [event for each in by_round[first - 1 : last] for event in each]
        lost = [event for event in then if event.what is What.ROUND_LOSSES]
        hits = [event for event in then if event.what is What.HITS_SCORED]
        early = [event for event in hits if event.cause == Why.FIRST_STRIKE]
        return Round(
            str(first) if first == last else f"{first}–{last}",
            {side: pooled(e.tally for e in lost if e.side is side) for side in Side},
            leaders[last - 1] if last else None,
            {side: sum(e.number for e in hits if e.side is side) for side in Side},
            {side: sum(e.number for e in early if e.side is side) for side in Side},
        )

    count, step = len(leaders), ceil(len(leaders) / MOST_ROWS) or 1
    rounds = [told(first, min(first + step - 1, count)) for first in range(1, count + 1, step)]
    fortunes = [e for e in events if e.what in (What.NO_SHOW_ADVANTAGE, What.LUCK_FELL)]
    overrun = [event for event in events if event.what is What.OVERRUN]
    gist = ". ".join(tell(scenario, e) for e in own[:2] or overrun) or _gist(scenario, leaders)
    lines = [_line(scenario, event) for event in fortunes + own + overrun]
    return AutoResolution(lines, rounds, told(1, count).losses, gist)


def _gist(scenario: Scenario, leaders: list[Side | None]) -> str:
    last = leaders[-1]
    changed = max((n for n, side in enumerate(leaders, 1) if side is not last), default=0)
    if not last:
        return f"Neither side {'kept' if changed else 'gained'} the upper hand"
    name = scenario.side_names[last]
    if changed:
        return f"{name} gained the upper hand in round {changed + 1}"
    return f"{name} had the upper hand throughout"


def _follows_from(battle: Battle, event: Event) -> bool:
    """A unit can be in two battles (B4), and each tells only what it caused."""
    if event.what is What.BATTLE_SIMULATED:
        return event.hex == battle.hex
    if event.rule not in AFTERMATH or event.what is What.RECOVERED or event.cause in CHOSEN:
        return False
    if event.what in (What.ADVANCED, What.STAYED_OUT, What.REPULSED):
        return event.unit in battle.thrusts
    if event.what is What.DESTROYED:
        return any(event.unit in force.engaged for force in battle.forces.values())
    return event.hex in battle.hexes


def _line(scenario: Scenario, event: Event) -> Sentence:
    return Sentence(tell(scenario, event), event.rule)
