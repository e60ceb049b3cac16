"""Pick out what mattered in a turn, from the events that the reader knows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaign.history.news.wording import Kind
from campaign.history.stories import BattleStory
from wargame.rulebook.forces.stacks import formation_of_part
from wargame.rulebook.map.geography import TownSize
from wargame.rulebook.map.places import Area, Place
from wargame.rulebook.options.theater.events.option import BEGAN
from wargame.rulebook.options.theater.nations.option import CONQUERED, JOINED, SURRENDERED, Nations
from wargame.rulebook.options.theater.politics.chancellery import DECLARED, DENOUNCED
from wargame.rulebook.options.theater.sea.wording import LANDED, LOST, WON
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement
from wargame.rulebook.state.events import REMOVALS, Event, Events, What, Why

UPSET_ODDS = {Posture.DELIBERATE_DEFENSE: 4.0, Posture.HASTY_DEFENSE: 2.0}
"""The odds against a winner, by its posture, from which its win is an upset."""
OTHER_UPSET_ODDS = 1.5
FATES = {What.DESTROYED: Kind.DESTROYED, What.ELIMINATED: Kind.OVERRUN, What.ARRIVED: Kind.ARRIVED}
OF_NATIONS = {
    CONQUERED: Kind.CONQUERED,
    JOINED: Kind.JOINED,
    DECLARED: Kind.WAR_DECLARED,
    DENOUNCED: Kind.WAR_DECLARED,
}
DETAILS = {
    Kind.DESTROYED: "Its last fight was {}.",
    Kind.OVERRUN: "It was caught {}.",
    Kind.CUT_OFF: "It stands {}.",
    Kind.SURROUNDED: "It holds out {}.",
}


@dataclass(frozen=True)
class Happening:
    """One kind of thing that befell a side, with the places or units that it concerns."""

    kind: Kind
    side: Side | None = None
    names: tuple[str, ...] = ()
    hexes: tuple[Place, ...] = ()
    odds: str = ""
    detail: str = ""
    """A second sentence, which is left out when several are told as one."""


def grouped(happenings: Sequence[Happening]) -> list[Happening]:
    """The weightiest first, with those of one kind and side made one. Upsets stay apart."""
    groups: dict[object, list[Happening]] = defaultdict(list)
    for each in happenings:
        groups[each if each.odds else (each.kind, each.side)].append(each)
    merged = [
        Happening(
            group[0].kind,
            group[0].side,
            tuple(dict.fromkeys(name for each in group for name in each.names)),
            tuple(hex for each in group for hex in each.hexes),
            group[0].odds,
            "" if group[1:] else group[0].detail,
        )
        for group in groups.values()
    ]
    return sorted(merged, key=lambda each: (list(Kind).index(each.kind), -len(each.names)))


def name_of(scenario: Scenario, hex: Place) -> str:
    """A town's name, or else the hex with its landmark."""
    town = scenario.geography.town_in.get(hex)
    return town.name if town else scenario.place(hex)


def where(scenario: Scenario, hex: Place) -> str:
    """Such as "at Fulda", "near Fulda" or "in B2"."""
    landmark = scenario.opening.board.landmark(hex)
    if hex in scenario.geography.town_in or isinstance(hex, Area):
        return f"at {landmark}"
    return landmark or f"in {hex}"


def ground_taken(
    scenario: Scenario, events: Events, before: Mapping[Place, Side], after: Mapping[Place, Side]
) -> Iterator[Happening]:
    """`before` and `after` say who held the objectives. A webmaster's gift is no capture."""
    last = {e.hex: e for e in events if e.hex and e.what in (What.HEX_TAKEN, What.CONTROL_SET)}
    for hex, side in after.items():
        event = last.get(hex)
        if before.get(hex) is side or (event and event.what is What.CONTROL_SET):
            continue
        taker = event.unit if event and event.side is side else None
        if not taker:
            kind = Kind.OBJECTIVE_FOUND_TAKEN
        elif scenario.opening.control.get(hex) is side:
            kind = Kind.OBJECTIVE_RETAKEN
        else:
            kind = Kind.OBJECTIVE_TAKEN
        detail = f"{scenario.insignia[taker].name} was first in." if taker else ""
        yield Happening(kind, side, (name_of(scenario, hex),), (hex,), detail=detail)
    towns = [scenario.geography.town_in.get(hex) for hex in last if hex not in after]
    for town in sorted(filter(None, towns), key=lambda each: -list(TownSize).index(each.size)):
        if (event := last[town.hex]).what is What.HEX_TAKEN:
            yield Happening(Kind.TOWN_TAKEN, event.side, (town.name,), (town.hex,))


def fortunes_of_nations(scenario: Scenario, events: Events) -> Iterator[Happening]:
    """A minor nation that joins of its own accord is lesser news than the fighting."""
    nations = scenario.rules.option(Nations)
    attacked = {event.nation for event in events if event.cause == DECLARED}
    for event in events:
        if nations and event.nation and (kind := OF_NATIONS.get(event.cause or "")):
            nation = nations.by_id[event.nation]
            if kind is Kind.JOINED and not (nation.government or nation.id in attacked):
                kind = Kind.MINOR_JOINED
            scene = (nation.capital,) if nation.capital else ()
            yield Happening(kind, event.side, (nation.name,), scene)


def objectives_held(
    scenario: Scenario,
    battles: Sequence[BattleStory],
    before: Mapping[Place, Side],
    after: Mapping[Place, Side],
) -> Iterator[Happening]:
    """Those that were assaulted, and whose defenders won or drew."""
    for story in battles:
        hex, side = story.battle.hex, after.get(story.battle.hex)
        assaulted = story.decided and story.battle.engagement is Engagement.ASSAULT
        kept = side and before.get(hex) is side and story.winner is not side.enemy
        if assaulted and kept and not story.delayed:
            yield Happening(Kind.OBJECTIVE_HELD, side, (name_of(scenario, hex),), (hex,))


def fates(scenario: Scenario, events: Events, earlier: Events) -> Iterator[Happening]:
    """What befell units. `earlier` are the last turn's events: a unit is cut off as news once."""
    gone = {event.unit for event in events if event.what in REMOVALS}
    # Units with names of their own come before detachments.
    for event in sorted(events, key=lambda each: bool(formation_of_part(each.unit or ""))):
        if event.cause == SURRENDERED:  # The nation is the news.
            continue
        if kind := FATES.get(event.what):
            yield _befell(scenario, kind, event)
        elif event.what is What.STOOD and event.unit not in gone:
            yield _befell(scenario, Kind.SURROUNDED, event)
    was, now = _cut_off(earlier), _cut_off(events)
    for key, event in now.items():
        if key not in was and (event.formation, None) not in was:
            yield _befell(scenario, Kind.CUT_OFF, event)
    paid = {event.formation for event in events if event.what is What.INCOME}
    for key, event in was.items():
        if event.formation in paid and key not in now and event.unit not in gone:
            yield _befell(scenario, Kind.RELIEVED, event)


def events_begun(events: Events) -> Iterator[Happening]:
    """The scenario's own (EV1)."""
    return (Happening(Kind.EVENT, names=(f"“{e.item}”",)) for e in events if e.cause == BEGAN)


def war_at_sea(scenario: Scenario, events: Events) -> Iterator[Happening]:
    """Sea battles, of which a reader may know only their own side's part, and hostile landings."""
    taken = {(event.unit, event.hex) for event in events if event.what is What.HEX_TAKEN}
    for event in events:
        if event.side and event.hex and event.cause in (*WON, *LOST):
            winner = event.side if event.cause in WON else event.side.enemy
            yield Happening(Kind.WON_AT_SEA, winner, (scenario.place(event.hex),), (event.hex,))
        elif event.cause == LANDED and event.to and (event.unit, event.to) in taken:
            yield Happening(Kind.LANDED, event.side, (where(scenario, event.to),), (event.to,))


def result_of(scenario: Scenario, story: BattleStory) -> Happening:
    battle, winner = story.battle, story.winner
    if not story.decided:
        kind = Kind.BATTLE_JOINED
    elif not winner:
        kind = Kind.DELAYED if story.delayed else Kind.DRAWN
    elif battle.engagement is not Engagement.ASSAULT:
        kind = Kind.MEETING_WON
    elif battle.thrusts.keys() & battle.forces[winner].units:
        kind = Kind.ATTACK_WON
    else:
        kind = Kind.DEFENSE_WON
    return Happening(kind, winner, (where(scenario, battle.hex),), (battle.hex,))


def upset_in(scenario: Scenario, story: BattleStory) -> Happening | None:
    """By the strengths stored with the battle. A win over a side that did not show is none."""
    if not story.winner or story.no_show:
        return None
    if not (odds := odds_overcome(story.battle, story.winner)):
        return None
    hex = story.battle.hex
    return Happening(Kind.UPSET, story.winner, (where(scenario, hex),), (hex,), f"{odds:g} to 1")


def odds_overcome(battle: Battle, winner: Side) -> float | None:
    """None unless they were long enough for an upset."""
    own, enemy = battle.forces[winner], battle.forces[winner.enemy]
    if not 0 < own.strength * UPSET_ODDS.get(own.posture, OTHER_UPSET_ODDS) <= enemy.strength:
        return None
    return round(enemy.strength / own.strength, 1)


def _cut_off(events: Events) -> dict[tuple[str | None, str | None], Event]:
    """Units, and whole formations. One that has lost its HQ is told of as overrun instead."""
    return {
        (event.formation, event.unit): event
        for event in events
        if event.what is What.CUT_OFF or (event.what is What.NO_INCOME and event.cause != Why.NO_HQ)
    }


def _befell(scenario: Scenario, kind: Kind, event: Event) -> Happening:
    assert event.formation
    name = (
        scenario.insignia[event.unit].name
        if event.unit
        else scenario.formation_names[event.formation]
    )
    hex = event.to or event.hex
    detail = DETAILS[kind].format(where(scenario, hex)) if hex and kind in DETAILS else ""
    return Happening(kind, event.side, (name,), (hex,) if hex else (), detail=detail)
