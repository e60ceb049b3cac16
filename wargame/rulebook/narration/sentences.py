"""Events in plain words."""

from wargame.rulebook.forces.orders import Refusal
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.rules.nationhood import HasNations
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.battle import Engagement
from wargame.rulebook.state.events import Event, What, Why

# These have no tense, so that they suit both a report and a warning.
CAUSES: dict[str | None, str] = {
    Refusal.NOT_ON_MAP: "not on the map",
    Refusal.SURPRISED: "taken by surprise",
    Refusal.CANNOT_DIG: "not a kind of unit that digs in",
    Refusal.NO_SUCH_DIRECTION: "no such direction on this map",
    Refusal.NOT_ADJACENT: "a step to a place that is not adjacent",
    Refusal.NOT_A_LAND_UNIT: "an order that only a land unit can take",
    Refusal.IMMOBILE: "a kind of unit that does not move",
    Refusal.CANNOT_ASSAULT: "a kind of unit that attacks only in support",
    Refusal.IMPASSABLE: "water or the edge of the map in the way",
    Refusal.HQ_CANNOT_ATTACK: "an HQ cannot attack",
    Refusal.NO_TARGET: "no enemy combat unit in that {place}",
    Refusal.NO_ASSET: "no asset left to pay for the attack",
    Refusal.NEAR_ENEMY: "an enemy unit next to it",
    Refusal.NO_LINE_TO_HQ: "no line to its HQ",
    Refusal.HQ_UNSUPPLIED: "no line from the HQ to a supply source",
    Why.OFF_ROAD: "no road along both steps",
    Why.NOT_CONTROLLED: "{a_place} on the way not in friendly hands",
    Why.MIDDLE_FULL: "the middle {place} at the stacking limit",
    Why.OUT_AND_BACK: "a move back to its own start",
    Why.NO_ROOM: "no room under the stacking limit",
    Why.SUPPORTING: "a supporting attack takes no ground",
    Why.ENEMY_THERE: "the enemy still there",
    Why.ROAD_CUT: "the enemy across its road",
    Why.DRIVEN_BACK: "its own {place} lost",
    Why.SAFE_REAR: "the rear {place} clear of the enemy",
    Why.TO_FRIENDS: "{a_place} with friendly units",
    Why.REAR: "a rear {place}, though next to the enemy",
    Why.ONLY_WAY: "the only way left",
    Why.WIPED_OUT: "no equipment left",
    Why.SURROUNDED: "surrounded, with no asset for a stand",
    Why.CAPTURED: "the {place} in new hands",
    Why.UNMANNED: "no unit there that can keep them up",
    Why.NO_POINTS: "not enough logistics points",
    Why.NO_HQ: "no HQ on the map",
    Why.ENTRY_TAKEN: "its entry {place} in enemy hands",
    Why.ENTRY_FULL: "no room in its entry {place}",
    Why.FIRST_STRIKE: "a first strike",
    Why.OPENING_FIRE: "anti-aircraft fire or a bombardment",
    Why.DELAYED: "held up by a delaying action",
    Why.FULL_SIZE: "counted as a share of the whole force",
    Why.OBJECTIVE: "only a combat unit takes an objective",
    # These follow "because", in reports alone.
    Why.WORKS_FINISHED: "its works were already at the highest level",
    Why.ANOTHER_DIGGER: "another unit dug there, and {a_place} gains only one level a turn",
    Why.NOTHING_ASKED: "it asked for none",
    Why.NOT_LACKING: "that would have put it over its authorized strength",
    Why.LEFT_THE_MAP: "it was no longer on the map",
}

SENTENCES = {
    What.ORDER_REFUSED: "{unit} held, because its order was refused: {cause}",
    What.ROAD_MOVE_CUT: "{unit} had its road move cut to one step: {cause}",
    What.MARCH_CUT: "{unit} had its order cut short at {to}: {cause}",
    What.TASK_CUT: "{unit} left some of its task undone: {cause}",
    What.TASK_NOT_DONE: "{unit} did not begin its task, because {cause}",
    What.MARCH_HALTED: "{unit} had its move ended in {hex}, because {cause}",
    What.ASSETS_REFUSED: "{formation} bought no assets, because it was {cause}",
    What.SUPPORT_CUT: "{unit} went without {number} of the support asked for: {cause}",
    What.ATTACKED: "{unit} attacked {to}{cost}",
    What.SUPPORTED: "{unit} made a supporting attack on {to}{cost}",
    What.MET: "{unit} met the enemy on its way into {to}",
    What.STOPPED_SHORT: "{unit} stopped short of {to}, which lay in the enemy's path",
    What.TURNED_BACK: "{unit} was turned back from {to}: no room under the stacking limit",
    What.MOVED: "{unit} moved from {bare_hex} to {to}",
    What.WALKED_IN: "{unit} walked into {to}, which the enemy had left",
    What.STAYED_OUT: "{unit} did not enter {to}: {cause}",
    What.DISPLACED: "{unit} was driven from {bare_hex} to {to}: {cause}",
    What.ELIMINATED: "{unit} was overrun in {hex}, and is due back for turn {number}",
    What.HEX_TAKEN: "{unit} took {hex}",
    What.BATTLE_DECLARED: "A battle was declared in {hex}",
    What.BATTLE_SIMULATED: "The battle in {hex} was auto-resolved",
    What.NO_SHOW_ADVANTAGE: "{side} fought at {number}% of its power: the enemy did not take part",
    What.LUCK_FELL: "The day's luck favored {side}, and raised its odds by {number:,}%",
    What.HITS_SCORED: "{side} hit with {number} of its dice",
    What.ROUND_LOSSES: "{side} lost {tally} in round {number}",
    What.ROUND_ENDED: "{side} had the upper hand after round {number}",
    What.OVERRUN: "The force that {side} had in the battle was overrun, and destroyed",
    What.BATTLE_LOSSES: "{side}'s losses in {hex} count as {tally}, before the multiplier",
    What.BATTLE_DECIDED: "{side} won the battle in {hex}",
    What.LOST_EQUIPMENT: "{unit} lost {equipment} in the battle for {hex}, at ×{number}",
    What.DESTROYED: "{unit} was destroyed in {hex}: {cause}",
    What.RETREATED: "{unit} fell back to {to}: {cause}",
    What.STOOD: "{unit} was surrounded, and stood in {hex}{cost}",
    What.ADVANCED: "{unit} advanced into {to}",
    What.REPULSED: "{unit} was repulsed, and will not be ready to defend next turn",
    What.RECOVERED: "{unit} is no longer repulsed",
    What.WORKS_LOST: "The works in {hex} were lost: {cause}",
    What.WORKS_DUG: "{unit} dug the works in {hex} to level {number}",
    What.NOT_DUG: "{unit} was ordered to dig, but added nothing, because {cause}",
    What.REPLACEMENTS_REFUSED: "{unit} got no replacements: {cause}",
    What.REPLACED: "{unit} received {equipment} for {points}",
    What.REPLACEMENTS_CUT: "{unit} went without {tally}: its formation had run out of points",
    What.NOT_REPLACED: "{unit} got no replacements, because {cause}",
    What.ASSETS_BOUGHT: "{formation} bought {assets} for {points}",
    What.ASSETS_CUT: "{formation} went without {number} of the assets it asked for: {cause}",
    What.INCOME: "{formation} gained {points} and {assets}",
    What.NO_INCOME: "{formation} gained no points or assets: {cause}",
    What.CUT_OFF: "{unit} ended the turn cut off in {hex}: {cause}",
    What.RETURNED: "{unit} returned in {to}",
    What.RETURN_DELAYED: "{unit} could not return: its side holds no supply source",
    What.ARRIVED: "{unit} arrived in {to}",
    What.ARRIVAL_DELAYED: "{unit} could not arrive in {hex}, and waits a turn: {cause}",
    What.PLACED: "{unit} was moved by a webmaster from {bare_hex} to {to}",
    What.REINFORCED: "{unit} of {formation} was put on the map in {to} by a webmaster",
    What.WITHDRAWN: "{unit} was taken off the map from {hex} by a webmaster",
    What.HOLDINGS_RAISED: "{unit} was given {equipment} by a webmaster",
    What.HOLDINGS_CUT: "{unit} had {equipment} taken away by a webmaster",
    What.AUTHORIZED_SET: "{unit} had its authorized strength set by a webmaster to {tally}",
    What.ASSETS_SET: "{formation} had its assets changed by a webmaster {from_to}",
    What.POINTS_SET: "{formation} had its logistics points changed by a webmaster {from_to}",
    What.CONTROL_SET: "{hex} was given to {side} by a webmaster",
    What.WORKS_SET: "The works in {hex} were set to level {number} by a webmaster",
}

BY_CAUSE: dict[tuple[What, str | None], str] = {
    (What.MOVED, Why.BY_ROAD): "{unit} moved in column by road from {bare_hex} to {to}",
    (What.STOPPED_SHORT, Why.OBJECTIVE): "{unit} stopped short of {to}: {cause}",
    (What.ARRIVED, Why.OBJECTIVE): "{unit} arrived in {to} instead of {bare_hex}: {cause}",
    (What.BATTLE_DECLARED, Engagement.MEETING): "Both sides made for {hex}, and met there",
    (What.BATTLE_DECLARED, Engagement.MUTUAL_ATTACK): "Each side attacked the other at {hex}",
    (What.BATTLE_DECLARED, Engagement.ASSAULT): "The defenders of {hex} came under assault",
    (What.BATTLE_DECIDED, Why.WIPED_OUT): "{side} won in {hex}: the enemy had no unit left",
    (What.BATTLE_DECIDED, Why.DELAYED): "The defenders of {hex} delayed the attack",
    (
        What.BATTLE_LOSSES,
        Why.FULL_SIZE,
    ): "{side}'s losses in {hex} stand for {tally} of its whole force, before the multiplier",
    (
        What.LOST_EQUIPMENT,
        Why.FULL_SIZE,
    ): "{unit} lost {equipment} in the battle for {hex}, at ×{number}/{scale}",
    (What.ARRIVED, Why.ENTRY_TAKEN): "{unit} arrived in {to} instead of {bare_hex}: {cause}",
    (What.ARRIVED, Why.ENTRY_FULL): "{unit} arrived in {to} instead of {bare_hex}: {cause}",
    (What.REPLACEMENTS_CUT, Why.NO_ROOM): "{unit} went without {tally}: {cause}",
    (What.NOT_REPLACED, Why.NOT_LACKING): "{unit} went without {tally}, because {cause}",
    (What.NOT_DUG, Why.DRIVEN_BACK): "{unit} was ordered to dig, but was driven from its {place}",
    (What.TASK_NOT_DONE, Why.DRIVEN_BACK): "{unit} was driven back before it began its task",
    (What.WORKS_SET, Why.CAPTURED): "The works in {hex} were lost: {cause}",
}

UNMULTIPLIED = {
    What.BATTLE_LOSSES: "{side}'s losses in {hex} came to {tally}",
    What.LOST_EQUIPMENT: "{unit} lost {equipment} in the battle for {hex}",
}
"""Under a resolver that has no multipliers."""

WITH_NO_SIDE = {
    What.LUCK_FELL: "The day's luck favored neither side",
    What.ROUND_ENDED: "Neither side had the upper hand after round {number}",
    What.BATTLE_DECIDED: "The battle in {hex} was a draw",
    What.CONTROL_SET: "{hex} was made no one's by a webmaster",
}


def tell(scenario: Scenario, event: Event, *, just_named: bool = False) -> str:
    """One sentence, without its period, so that the rule's id can follow it."""
    if event.what is What.OPTIONAL:
        sentence = _words_for(scenario, event.cause)
    else:
        sentence = BY_CAUSE.get((event.what, event.cause)) or SENTENCES[event.what]
    if event.what in WITH_NO_SIDE and not event.side and event.cause != Why.DELAYED:
        sentence = WITH_NO_SIDE[event.what]
    elif event.what is What.BATTLE_SIMULATED and event.side:
        sentence += ", with the advantage against {side} for not taking part"
    elif event.what is What.INCOME and event.rule == "NA3":
        sentence = "{formation} gained {points}"
    elif event.what is What.LOST_EQUIPMENT and event.rule == "R4":
        sentence = "{unit} lost another {equipment} in its stand"
    elif event.rule == "R1" and not scenario.rules.multiplies_losses:
        sentence = UNMULTIPLIED.get(event.what, sentence)
    return worded(scenario, sentence.replace("{unit}", "It") if just_named else sentence, event)


def worded(scenario: Scenario, sentence: str, event: Event) -> str:
    """A sentence with an event's particulars filled in."""
    nations = scenario.rules.option(HasNations)
    return sentence.format(
        nation=nations.name_of(event.nation) if nations and event.nation else "",
        **scenario.terms.words,
        unit=scenario.insignia[event.unit].name if event.unit else "",
        other=scenario.insignia[event.other].name if event.other else "",
        formation=scenario.formation_names[event.formation] if event.formation else "",
        side=scenario.side_names[event.side] if event.side else "",
        hex=scenario.place(event.hex) if event.hex else "",
        bare_hex=event.hex,
        to=scenario.place(event.to) if event.to else "",
        cause=cause_in_words(scenario, event.cause) if "{cause}" in sentence else "",
        item=event.item or "",
        number=event.number,
        scale=scenario.rules.result_scale,
        tally=listed(scenario, event.tally),
        equipment=listed(scenario, event.equipment),
        assets=counted(abs(event.assets), "asset"),
        points=counted(abs(event.points), "point"),
        from_to=f"from {event.number - event.assets - event.points:,} to {event.number:,}",
        cost=f", at the cost of {counted(-event.assets, 'asset')}" if event.assets < 0 else "",
    )


def cause_in_words(scenario: Scenario, cause: str | None) -> str:
    words = CAUSES.get(cause) or _words_for(scenario, cause)
    return words.format_map(scenario.terms.words)


def _words_for(scenario: Scenario, cause: str | None) -> str:
    options = scenario.rules.options
    return next((option.words[cause] for option in options if cause in option.words and cause), "")


def listed(scenario: Scenario, holdings: Holdings) -> str:
    """Equipment, dearest first: "12 M1A1, 6 M113 and 9 Troops"."""
    items = [item for item in scenario.rules.dearest_first(holdings) if holdings[item]]
    return joined([f"{abs(holdings[item]):,} {item}" for item in items]) or "nothing"


def joined(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1) if count else f"no {noun}s"
