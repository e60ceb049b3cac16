"""A scenario's events in words, for the rules guide and for a unit's details."""

from collections.abc import Iterator

from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.theater.events.records import (
    AT_ONCE,
    ON_POINTS,
    Does,
    Effect,
    Trigger,
)
from wargame.rulebook.rules.nationhood import HasNations
from wargame.rulebook.scenario.definition import Scenario

COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
MOST_NAMED = 12
DOINGS = {
    Does.ATTACK: "attacks at {amount}% of its strength",
    Does.DEFENSE: "defends at {amount}% of its strength",
    Does.MOST_POINTS: "has at most {action_points}",
    Does.LOSE_SUPPLY: "loses {amount} from its supply value",
    Does.STAND_FAST: "is told to stand fast if it moves {compass}",
    Does.NO_OPERATIONAL_MOVES: "makes no operational move",
    Does.GAIN_EFFICIENCY: "gains {points} of efficiency for good",
    Does.LOSE_EFFICIENCY: "loses {points} of efficiency for good",
    Does.BRING_ON: "arrives {delay}, if it is not due sooner",
    Does.GAIN_POINTS: "gains {points}",
    Does.LOSE_POINTS: "loses {points}, or all that it has",
}
NATIONAL = {
    Does.JOIN: "{nation} enters the war on the side of {side}.",
    Does.PACT: "{nation} and {other} have a pact, and do not attack each other.",
    Does.CLOSE_BORDER: "{nation} closes its ground to its allies.",
    Does.OFFER: "{nation} can now buy {design}.",
    Does.WITHDRAW: "{nation} cannot buy {design}.",
}
REPORTS = {
    Does.STAND_FAST: "{unit} was told to stand fast",
    Does.GAIN_EFFICIENCY: "{unit} had its efficiency raised to {number}%",
    Does.LOSE_EFFICIENCY: "{unit} had its efficiency lowered to {number}%",
    Does.BRING_ON: "{unit} is now due on turn {number}",
    Does.GAIN_POINTS: "{formation} gained {points}",
    Does.LOSE_POINTS: "{formation} lost {points}",
}


def doing(effect: Effect) -> str:
    amount = effect.amount
    return DOINGS[effect.does].format(
        amount=amount,
        points=counted(amount, "point"),
        action_points=counted(amount, "action point"),
        compass=COMPASS[round(amount / 45) % 8],
        delay=f"{counted(amount, 'turn')} later" if amount else "at once",
    )


def effect_in_words(scenario: Scenario, effect: Effect) -> str:
    if effect.does in NATIONAL:
        return NATIONAL[effect.does].format(
            nation=_nation(scenario, effect.nation) or "Each nation",
            other=_nation(scenario, effect.other),
            side=effect.side and scenario.side_names[effect.side],
            design=effect.design,
        )
    odds = f", with a chance of {effect.chance}%" if effect.chance < 100 else ""
    if odds and effect.does not in AT_ONCE:
        odds += " each time" if effect.does is Does.STAND_FAST else " each turn"
    formation = scenario.formation_names.get(effect.formation or "")
    if effect.does in ON_POINTS:
        return f"{formation} {doing(effect)}{odds}."
    kinds = " or ".join(scenario.names.kinds[kind] for kind in effect.kinds)
    who = [f"Each {kinds or ('reinforcement' if effect.does is Does.BRING_ON else 'unit')}"]
    side = scenario.side_names[effect.side] if effect.side else None
    if owner := formation or _nation(scenario, effect.nation) or side:
        who.append(f"of {owner}")
    if effect.units is not None:
        # Fog has taken out those that the reader does not know of.
        names = [scenario.insignia[id].name for id in effect.units]
        who.append("that the scenario names" + (f" ({_few(names)})" if names else ""))
    where = [_nation(scenario, effect.country), _few([scenario.place(p) for p in effect.places])]
    if any(where):
        who.append(f"in {' or '.join(filter(None, where))}")
    return f"{' '.join(who)} {doing(effect)}{odds}."


def trigger_in_words(scenario: Scenario, trigger: Trigger) -> str:
    turns = f"From turn {trigger.from_turn}"
    if trigger.to_turn:
        once = trigger.to_turn == trigger.from_turn
        turns = f"On turn {trigger.to_turn}" if once else f"{turns} to turn {trigger.to_turn}"
    conditions = list(_conditions(scenario, trigger))
    sentences = [turns + (f", if {joined(conditions)}" if conditions else "")]
    if trigger.chance < 100:
        rises = (
            (trigger.chance_per_turn, f"turn after turn {trigger.from_turn}"),
            (trigger.chance_per_empty, "of them that it holds with no unit there"),
        )
        more = "".join(f", plus {percent}% for each {what}" for percent, what in rises if percent)
        sentences.append(f"The chance each turn is {trigger.chance}%{more}")
    if trigger.lasts:
        again = ", and can happen again" if trigger.repeats else ""
        sentences.append(f"It lasts {counted(trigger.lasts, 'turn')}{again}")
    if trigger.until:
        sentences.append(f"“{trigger.until}” ends it, or prevents it")
    return ". ".join(sentences) + "."


def _conditions(scenario: Scenario, trigger: Trigger) -> Iterator[str]:
    if trigger.after:
        yield f"“{trigger.after}” has happened"
    if trigger.at_war:
        yield f"{_nation(scenario, trigger.at_war)} is at war"
    if trigger.conquered:
        yield f"{_nation(scenario, trigger.conquered)} has been conquered"
    if trigger.research and trigger.researched_by:
        side = scenario.side_names[trigger.researched_by]
        yield f"{side} has researched {trigger.research.words} to level {trigger.level}"
    if trigger.side:
        places = [scenario.place(place) for place in trigger.holds]
        places += [f"the cities of {_nation(scenario, trigger.cities_of)}"] * bool(
            trigger.cities_of
        )
        some = f"at least {trigger.at_least} of " if trigger.at_least else ""
        yield f"{scenario.side_names[trigger.side]} holds {some}{_few(places)}"


def _nation(scenario: Scenario, id: str | None) -> str:
    nations = scenario.rules.option(HasNations)
    return nations.name_of(id) if nations and id else ""


def _few(names: list[str]) -> str:
    rest = len(names) - MOST_NAMED
    return joined([*names[:MOST_NAMED], f"{rest:,} more"] if rest > 0 else names)
