"""Part B: who fights whom, in what posture and at what odds."""

from collections import ChainMap, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.combat.postures import attack_grounds, defense_grounds
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.calculator import odds_of
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Force, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.phases import Moving

RULES = {Engagement.MEETING: "B1", Engagement.MUTUAL_ATTACK: "B2", Engagement.ASSAULT: "B3"}

Thrusts = dict[str, Thrust]


def declare_meetings(turn: Moving) -> None:
    for hex, thrusts in _by_target(turn.meetings).items():
        _declare(turn, Engagement.MEETING, [hex], thrusts)


def declare_attacks(turn: Moving) -> None:
    attacks = _by_target(turn.attacks)
    lines = {(attack.start, attack.target) for attack in turn.attacks.values()}
    while attacks:
        hexes = [next(iter(attacks))]
        for hex in hexes:  # B2: the list grows as links are found
            hexes += [
                other
                for other in turn.table.board.neighbors(hex)
                if other not in hexes and (hex, other) in lines and (other, hex) in lines
            ]
        thrusts = {id: attack for hex in hexes for id, attack in attacks.pop(hex).items()}
        engagement = Engagement.MUTUAL_ATTACK if len(hexes) > 1 else Engagement.ASSAULT
        _declare(turn, engagement, sorted(hexes), thrusts)


def _by_target(thrusts: Thrusts) -> dict[Place, Thrusts]:
    grouped: dict[Place, Thrusts] = defaultdict(dict)
    for id, thrust in thrusts.items():
        grouped[thrust.target][id] = thrust
    return grouped


def _declare(turn: Moving, engagement: Engagement, hexes: list[Place], thrusts: Thrusts) -> None:
    table = turn.table
    present = {unit.id for hex in hexes for unit in table.units_in(hex) if unit.fights}
    engaged = table.in_roster_order(present | thrusts.keys())
    units = {side: [id for id in engaged if table.units[id].side is side] for side in Side}

    postures = dict.fromkeys(Side, Posture.CONTACT)
    if engagement is Engagement.ASSAULT:
        postures = _postures_in_assault(turn, hexes[0], units, thrusts)
    forces = _forces(turn, units, postures, thrusts)
    for id in table.in_roster_order(id for id, hex in turn.joining.items() if hex in hexes):
        if (unit := table.units[id]).hex:
            forces[unit.side] = replace(forces[unit.side], joined=(*forces[unit.side].joined, id))
    in_order = {id: thrusts[id] for id in engaged if id in thrusts}
    turn.battles.append(Battle(engagement, tuple(hexes), forces, in_order))
    table.events.append(
        Event(What.BATTLE_DECLARED, RULES[engagement], hex=hexes[0], cause=engagement)
    )


def _forces(
    turn: Moving,
    units: Mapping[Side, list[str]],
    postures: Mapping[Side, Posture],
    thrusts: Thrusts,
) -> dict[Side, Force]:
    rules = turn.table.rules
    strengths = {side: sum(might(turn, id, thrusts) for id in units[side]) for side in Side}
    forces = {}
    for side in Side:
        odds = odds_of(rules, strengths[side], strengths[side.enemy])
        forces[side] = Force(
            units=tuple(units[side]),
            in_column=tuple(id for id in units[side] if id in turn.in_column),
            strength=strengths[side],
            posture=postures[side],
            odds=odds,
            multiplier=resolver_of(rules).multiplier(
                rules, postures[side], postures[side.enemy], odds
            ),
        )
    return forces


def _postures_in_assault(
    turn: Moving, hex: Place, units: Mapping[Side, list[str]], thrusts: Thrusts
) -> dict[Side, Posture]:
    table, side = turn.table, turn.table.units[next(iter(thrusts))].side
    attackers, defenders = ([table.units[id] for id in units[each]] for each in (side, side.enemy))
    attack = attack_grounds(table.rules, table.works, attackers, thrusts, turn.in_column)
    defense = defense_grounds(
        table.rules,
        hex,
        table.works.get(hex, 0),
        defenders,
        in_column=turn.in_column,
        busy=ChainMap(turn.attacks, turn.meetings),
        surprised=table.start.is_surprised(side.enemy),
    )
    return {side: attack.posture, side.enemy: defense.posture}


def might(turn: Moving, id: str, thrusts: Thrusts) -> float:
    """A unit's strength in one battle, as the options leave it."""
    table, unit = turn.table, turn.table.units[id]
    plain = table.rules.strength(unit.equipment, in_column=id in turn.in_column)
    return modified_strength(plain, table, unit, thrusts.get(id))
