"""A formation's war diary: its order of battle, its battles and its story."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from campaign.history.chronicle import Chapter, milestones_of
from campaign.history.honors import Decorated, decorated_units
from campaign.history.ledger import Ledger, ledger_of
from campaign.history.overview import Standing, standing_of
from campaign.history.stories import BattleStory, Sentence, battle_story
from campaign.history.strength import Strength, losses_in, strength_of
from campaign.history.timeline import Turn
from campaign.models import Formation, Post
from campaign.permissions import Seat
from campaign.storage.situations import known, viewpoint
from wargame.cartography.charts import Benchmark, Chart
from wargame.rulebook.forces.stacks import formation_of_part
from wargame.rulebook.forces.units import Holdings, Unit
from wargame.rulebook.narration.sentences import cause_in_words, tell
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.events import REMOVALS, Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import lines_in
from wargame.rulebook.state.supply_routes import supply_state


@dataclass(frozen=True)
class UnitReturn:
    """A unit's strength return. `fate` is the turn in which it left the map, and how."""

    unit: Unit
    strength: Strength
    holdings: dict[str, Strength]
    cut_off: bool
    fate: tuple[int, Sentence] | None
    decorated: Decorated | None


@dataclass(frozen=True)
class Action:
    """The formation's part in a battle: its own units, and their losses."""

    turn: int
    story: BattleStory
    units: list[str]
    enemies: tuple[str, ...]
    losses: Holdings


@dataclass(frozen=True)
class WarDiary:
    """`actions` and `story` have the latest turn first."""

    standing: Standing
    posts: list[Post]
    order_of_battle: list[UnitReturn]
    losses: Holdings
    chart: Chart
    actions: list[Action]
    ledger: Ledger
    story: list[tuple[Turn, list[Sentence]]]
    hq_fault: str
    """Why its HQ, being on the map, brings no income or replacements."""
    unreached: dict[str, int]
    """For each reason why replacements cannot reach a unit, how many units it holds for."""
    content: Hashable
    """All that decides its `actions`, `ledger` and `story`, as the key to what is made of them."""

    @property
    def hq(self) -> UnitReturn | None:
        return next((each for each in self.order_of_battle if each.unit.is_hq), None)


def war_diary_of(seat: Seat, chronicle: list[Chapter], formation: Formation) -> WarDiary:
    scenario, key = seat.campaign.scenario, formation.key
    now = known(seat, seat.campaign.current).position
    standing = standing_of(seat, now, formation)
    own = {c.turn.number: tuple(e for e in c.events if e.formation == key) for c in chronicle}
    begun = [each for each in chronicle[::-1] if each.turn.battles or own[each.turn.number]]
    strengths = [each.strengths[key].held for each in milestones_of(seat, chronicle)]
    roll = decorated_units(seat, chronicle)
    hq_fault, unreached = _supply(scenario, now, key)
    ledger = ledger_of(seat, chronicle, key)
    turns = [(c.content, c.turn.battles and c.turn.battles.pk) for c in chronicle]
    return WarDiary(
        standing=standing,
        posts=[post for post in seat.roster if post.formation == formation],
        order_of_battle=_order_of_battle(scenario, now, key, own, roll),
        losses=losses_in(event for events in own.values() for event in events),
        chart=Chart(
            {standing.stores.side: strengths},
            scenario.victory.last_turn,
            benchmark=Benchmark("Authorized", standing.strength.authorized),
        ),
        actions=[a for c in begun for a in _actions(seat, c, now, key, own[c.turn.number])],
        ledger=ledger,
        story=[(c.turn, _unit_by_unit(scenario, now, own[c.turn.number])) for c in begun],
        hq_fault=hq_fault,
        unreached=unreached,
        content=(viewpoint(seat, seat.campaign.current), key, ledger.opening, *turns),
    )


def _supply(scenario: Scenario, position: Position, key: str) -> tuple[str, dict[str, int]]:
    """In words, what L5 and L2 would hold against the formation as things stand."""
    units = [unit for unit in position.units_of(key) if unit.hex]
    hq = next((unit.hex for unit in units if unit.is_hq), None)
    if position.formations[key].secret or not hq:
        return "", {}
    lines = lines_in(scenario.rules, position)
    faults = (lines.unit_fault(unit.hex, hq) for unit in units if unit.hex and unit.fights)
    unreached = Counter(cause_in_words(scenario, fault) for fault in faults if fault)
    return cause_in_words(scenario, lines.hq_fault(hq)), dict(unreached)


def _order_of_battle(
    scenario: Scenario,
    position: Position,
    key: str,
    events: dict[int, Events],
    roll: list[Decorated],
) -> list[UnitReturn]:
    cut_off = supply_state(position, scenario.rules).cut_off
    decorated = {each.unit.id: each for each in roll}
    fates = {
        event.unit: (turn, Sentence(tell(scenario, event), event.rule))
        for turn in sorted(events)
        for event in events[turn]
        if event.what in REMOVALS
    }
    return [
        UnitReturn(
            unit=unit,
            strength=strength_of(scenario.rules, [unit]),
            holdings={
                item: Strength(unit.equipment.get(item, 0), unit.authorized.get(item, 0))
                for item in scenario.rules.dearest_first({**unit.authorized, **unit.equipment})
            },
            cut_off=unit.id in cut_off,
            fate=None if unit.hex or unit.aboard or unit.last_seen else fates.get(unit.id),
            decorated=decorated.get(unit.id),
        )
        for unit in position.units_of(key)
        if not unit.merged
    ]


def _actions(
    seat: Seat, chapter: Chapter, position: Position, key: str, own: Events
) -> list[Action]:
    side, actions = position.formations[key].side, []
    for battle in chapter.battles:
        if units := [
            id for id in battle.forces[side].units if _formation_of(id, seat, position) == key
        ]:
            lost = losses_in(event for event in own if event.hex in battle.hexes)
            story, enemies = battle_story(seat, chapter, battle), battle.forces[side.enemy].units
            actions.append(Action(chapter.turn.number, story, units, enemies, lost))
    return actions


def _unit_by_unit(scenario: Scenario, position: Position, events: Events) -> list[Sentence]:
    """Any stacks that have left the roster, then the rest in its order, and then the formation."""
    place = {id: place for place, id in enumerate([*position.units, None])}
    in_order = sorted(events, key=lambda event: (place.get(event.unit, -1), event.unit or ""))
    return [Sentence(tell(scenario, event), event.rule) for event in in_order]


def _formation_of(id: str, seat: Seat, position: Position) -> str:
    """A unit's formation, even if it is a stack that has since left the roster (SK6)."""
    unit = position.units.get(id) or seat.campaign.scenario.opening.units.get(id)
    return unit.formation if unit else formation_of_part(id)
