"""Part B: who fights whom, in what posture and at what odds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from wargame.rulebook.battle import Battle, Engagement, Force, Thrust
from wargame.rulebook.calculator import odds_of
from wargame.rulebook.events import Event, What
from wargame.rulebook.forces import Side
from wargame.rulebook.hexes import Hex
from wargame.rulebook.modifiers import modified_strength
from wargame.rulebook.phases import Moving
from wargame.rulebook.resolver import resolver_of
from wargame.rulebook.rules import Posture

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


def _by_target(thrusts: Thrusts) -> dict[Hex, Thrusts]:
    grouped: dict[Hex, Thrusts] = defaultdict(dict)
    for id, thrust in thrusts.items():
        grouped[thrust.target][id] = thrust
    return grouped


def _declare(turn: Moving, engagement: Engagement, hexes: list[Hex], thrusts: Thrusts) -> None:
    table = turn.table
    present = {unit.id for hex in hexes for unit in table.units_in(hex) if unit.fights}
    engaged = table.in_roster_order(present | thrusts.keys())
    units = {side: [id for id in engaged if table.units[id].side is side] for side in Side}

    postures = dict.fromkeys(Side, Posture.CONTACT)
    if engagement is Engagement.ASSAULT:
        attacker = table.units[next(iter(thrusts))].side
        postures[attacker] = _attack_posture(turn, units[attacker])
        postures[attacker.enemy] = _defense_posture(turn, units[attacker.enemy], hexes[0])

    forces = _forces(turn, units, postures, thrusts)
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
    strengths = {side: sum(_might(turn, id, thrusts) for id in units[side]) for side in Side}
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


def _attack_posture(turn: Moving, attackers: list[str]) -> Posture:
    table = turn.table

    def in_works(id: str) -> bool:
        return table.works.get(table.hex_of(id), 0) >= table.rules.works_to_attack_deliberately

    return Posture.DELIBERATE_ATTACK if _half(turn, attackers, in_works) else Posture.HASTY_ATTACK


def _defense_posture(turn: Moving, defenders: list[str], hex: Hex) -> Posture:
    table = turn.table

    def ready(id: str) -> bool:
        unit = table.units[id]
        busy = id in turn.in_column or id in turn.attacks or id in turn.meetings
        return not (busy or unit.repulsed or table.start.is_surprised(unit.side))

    dug_in = table.works.get(hex, 0) >= table.rules.works_to_defend_deliberately
    if dug_in and _half(turn, defenders, ready):
        return Posture.DELIBERATE_DEFENSE
    return Posture.HASTY_DEFENSE


def _half(turn: Moving, units: list[str], test: Callable[[str], bool]) -> bool:
    """Whether at least half the units' strength passes a test."""
    return 2 * _strength(turn, filter(test, units)) >= _strength(turn, units)


def _might(turn: Moving, id: str, thrusts: Thrusts) -> float:
    """A unit's strength in one battle, as the options leave it."""
    unit = turn.table.units[id]
    return modified_strength(_strength(turn, [id]), turn.table, unit, thrusts.get(id))


def _strength(turn: Moving, units: Iterable[str]) -> float:
    table = turn.table
    return sum(
        table.rules.strength(table.units[id].equipment, in_column=id in turn.in_column)
        for id in units
    )
