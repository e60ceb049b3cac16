"""Why a scenario's events do not fit together, or do not fit the scenario."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from wargame.rulebook.options.theater.events.records import (
    ON_DESIGNS,
    ON_NATIONS,
    ON_POINTS,
    Does,
    Effect,
    History,
    Trigger,
)
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.purchases import Purchasing
from wargame.rulebook.options.theater.research.numbers import ResearchNumbers
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

MOST_EVENTS, MOST_EFFECTS = 200, 1000
AMOUNTS = {
    Does.ATTACK: (1, 1000),
    Does.DEFENSE: (1, 1000),
    Does.MOST_POINTS: (0, LONGEST),
    Does.LOSE_SUPPLY: (1, 100),
    Does.STAND_FAST: (0, 359),
    Does.NO_OPERATIONAL_MOVES: (0, 0),
    Does.GAIN_EFFICIENCY: (1, 100),
    Does.LOSE_EFFICIENCY: (1, 100),
    Does.BRING_ON: (0, 100),
    Does.GAIN_POINTS: (1, 1_000_000),
    Does.LOSE_POINTS: (1, 1_000_000),
    **dict.fromkeys(ON_NATIONS, (0, 0)),
}


def event_faults(
    triggers: Sequence[Trigger], effects: Sequence[Effect], rules: Rules, position: Position
) -> Iterator[str]:
    if len(triggers) > MOST_EVENTS or len(effects) > MOST_EFFECTS:
        yield f"a scenario has at most {MOST_EVENTS} events and {MOST_EFFECTS:,} effects"
        return
    names = Counter(trigger.name for trigger in triggers)
    yield from (f"{n} events are called {name!r}" for name, n in names.items() if n > 1)
    for trigger in triggers:
        faults = _of_trigger(trigger, names, rules)
        yield from (f"the event {trigger.name!r} {fault}" for fault in faults)
    for row, effect in enumerate(effects, 1):
        faults = _of_effect(effect, names, rules, position)
        yield from (f"effect {row}, of {effect.event!r}, {fault}" for fault in faults)
    history = position.state(History)
    for name in (each.name for each in history.happened if each.name not in names):
        yield f"its state names {name!r}, which is no event's name"
    if any(n >= len(effects) for numbers in history.under.values() for n in numbers):
        yield "its state puts a unit under an effect that the scenario does not have"


def _of_trigger(trigger: Trigger, names: Container[str], rules: Rules) -> Iterator[str]:
    for other in filter(None, (trigger.after, trigger.until)):
        if other not in names or other == trigger.name:
            yield f"names {other!r}, which is not the name of another event"
    if trigger.to_turn and trigger.to_turn < trigger.from_turn:
        yield "could never begin: its last turn is before its first"
    has_places = bool(trigger.holds or trigger.cities_of)
    if has_places != bool(trigger.side):
        yield "needs both a side and places for it to hold, or neither"
    if (trigger.at_least or trigger.chance_per_empty) and not has_places:
        yield "counts places, but names none"
    elif not trigger.cities_of and (trigger.at_least or 0) > len(set(trigger.holds)):
        yield "needs more places held than it names"
    if bool(trigger.research) != bool(trigger.researched_by):
        yield "needs both a field of research and a side to research it, or neither"
    elif trigger.research and not rules.option(ResearchNumbers):
        yield "waits for research, and that option is off"
    if trigger.repeats and not trigger.lasts:
        yield "repeats, and so must last a number of turns"
    yield from _unknown_nations(rules, trigger.cities_of, trigger.at_war, trigger.conquered)


def _of_effect(
    effect: Effect, names: Container[str], rules: Rules, position: Position
) -> Iterator[str]:
    if effect.event not in names:
        yield "names no event that the scenario has"
    least, most = AMOUNTS[effect.does]
    if not least <= effect.amount <= most:
        yield f"needs an amount from {least} to {most:,}" if most else "takes no amount"
    if effect.formation and effect.formation not in position.formations:
        yield f"names {effect.formation!r}, which is no formation's id"
    if effect.does in ON_POINTS and not effect.formation:
        yield "needs the formation whose points it changes"
    if effect.does is Does.BRING_ON and (effect.places or effect.country):
        yield "cannot choose by place: a reinforcement is not on the map"
    for id in (id for id in effect.units or () if id not in position.units):
        yield f"names {id!r}, which is no unit's id"
    yield from _unknown_nations(rules, effect.nation, effect.other, effect.country)
    if effect.does in ON_NATIONS:
        yield from _of_a_national_effect(effect, rules, position)


def _of_a_national_effect(effect: Effect, rules: Rules, position: Position) -> Iterator[str]:
    nations, shops = rules.option(Nations), rules.options_of(Purchasing)

    def side_of(id: str | None) -> Side | None:
        """A major nation's side, which is always that of its government."""
        nation = nations.by_id.get(id or "") if nations else None
        government = position.formations.get(nation.government or "") if nation else None
        return government.side if government else None

    if effect.chance < 100:
        yield "takes no chance of its own: give that to its event"
    if effect.does in ON_DESIGNS:
        if not any(effect.design in shop.by_name for shop in shops):
            yield "needs the name of a design that nations can buy"
    elif not effect.nation:
        yield "needs a nation"
    elif effect.does is Does.JOIN:
        if not effect.side or side_of(effect.nation) is effect.side.enemy:
            yield "needs a side that the nation can join"
    elif effect.does is Does.PACT and {side_of(effect.nation), side_of(effect.other)} != set(Side):
        yield "needs two major nations of opposite sides, as nation and other"


def _unknown_nations(rules: Rules, *ids: str | None) -> Iterator[str]:
    nations = rules.option(Nations)
    for id in filter(None, ids):
        if not nations:
            yield f"names the nation {id!r}, but the option nations is off"
        elif id not in nations.by_id:
            yield f"names {id!r}, which is no nation's id"
