"""The computer as a head, in politics."""

from collections import Counter

from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.politics.chancellery import Openings
from wargame.rulebook.options.theater.politics.records import ALLIED, Policy
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side

SUPERIORITY = 1.25
"""How much stronger than all its foes together it must be to make another."""
BEST_LEFT_ALONE = 20
"""The chance of success, in 100, below which pressure does more harm than good."""
REACH = 6
"""How many places from its land units an enemy is still one that it has to fight."""


def policy_for(rules: Rules, open: Openings) -> Policy:
    """A side's heads share its points, so only the first of them spends any."""
    leads = open.nations.leader(open.now, open.side) == open.government
    targets = [each for each in open.declare_war if leads or each not in open.neutrals]
    war = next((each.id for each in targets if _is_worth_a_war(rules, open, each)), None)
    war = war or next((each.id for each in open.declare_war if _abuses_a_pact(open, each)), None)
    pact = _pact_to_offer(open)
    if not leads:
        return Policy(offer_a_pact=pact, declare_war=war)

    def promise(id: NationId) -> float:
        """What a step toward the side is worth: most for a valuable nation that is nearly won."""
        nation, numbers = open.nations.by_id[id], open.numbers
        government = open.now.formations.get(nation.government or "")
        if nation not in open.neutrals or (government and government.side is not open.side):
            return 0
        to_go = ALLIED + 1 - numbers.level(open.now, id, open.side)
        return (1 + numbers.attitude(id).political_value) / to_go

    chances = {each.id: open.numbers.chance(open.now, each.id) for each in open.pressure}
    likely = [id for id in chances if id != war and chances[id] >= BEST_LEFT_ALONE and promise(id)]
    backed = {
        key: max(each.first, each.second, key=promise) for key, each in open.conflicts.items()
    }
    return Policy(
        pressure=max(likely, key=lambda id: chances[id] * promise(id), default=None),
        take_sides={key: id for key, id in backed.items() if promise(id)},
        offer_a_pact=pact,
        declare_war=war,
    )


def _pact_to_offer(open: Openings) -> NationId | None:
    """While one enemy is within reach, offer a pact to another that is not."""
    graph = open.now.board.graph
    reach = {near for place in _stands(open, open.own) for near in graph.within(place, REACH)}
    at_hand = [
        each for each in open.enemies if not reach.isdisjoint((*each.ground, *_stands(open, each)))
    ]
    if not any(each in at_hand for each in open.offer_a_pact):
        return None
    return next((each.id for each in open.offer_a_pact if each not in at_hand), None)


def _abuses_a_pact(open: Openings, partner: Nation) -> bool:
    """Its units are in this nation's country, or shield another enemy's from this nation's."""
    if partner not in open.enemies:
        return False
    theirs, graph = _stands(open, partner), open.now.board.graph
    front = {near for place in _stands(open, open.own) for near in graph.adjacent(place)}
    foes = {place for each in open.offer_a_pact for place in _stands(open, each)}
    return not theirs.isdisjoint((*open.own.ground, *(front & foes)))


def _stands(open: Openings, nation: Nation) -> set[Place]:
    """Where its land combat units are known to be."""
    units = (unit for unit in open.now.units.values() if unit.fights)
    return {u.hex for u in units if u.hex and open.nations.nation_of(open.now, u) is nation}


def _is_worth_a_war(rules: Rules, open: Openings, nation: Nation) -> bool:
    """It has an objective, lies within the side's reach, is not about to join it, and is weak."""
    now, ground = open.now, set(nation.ground)
    wanted = [p for p in now.board.objectives & ground if now.control.get(p) is not open.side]
    border = {near for place in ground for near in now.board.graph.adjacent(place)} - ground
    if not (wanted and any(now.control.get(place) is open.side for place in border)):
        return False
    if nation in open.neutrals and open.numbers.level(now, nation.id, open.side) >= ALLIED // 2:
        return False
    strength = Counter[Side]()
    for unit in now.units.values():
        home = open.nations.nation_of(now, unit)
        if home is None or home is nation or open.nations.side_of(now, home):
            strength[unit.side] += rules.worth(unit.equipment)
    army = sum(
        rules.worth(each.equipment) for each in open.nations.armies if each.nation == nation.id
    )
    return strength[open.side] > SUPERIORITY * (strength[open.side.enemy] + army)
