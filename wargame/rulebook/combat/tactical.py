"""The tactical battle: the forces that players field, and what their losses count for (T1)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil

from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table

LEAST_LOSS = 1
"""What a result counts, however fine the scale, of each type that lost any."""
MOST_PLAYERS = 50
SQUAD = 10
"""How many on foot are as much to command as one vehicle."""


@dataclass(frozen=True, slots=True)
class TacticalForce:
    """What a side fields, dearest type first. Each stands for `scale` of its kind on the map."""

    scale: int
    fielded: Holdings
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Where a mission plays a type as something other than the price list says."""
    held: Holdings = field(default_factory=dict, compare=False)
    """In a battle fitted to its players, all that the force stands for. Losses are shares of it."""


TacticalForces = Mapping[Side, TacticalForce]


def tactical_forces(
    rules: Rules, position: Position, battle: Battle, players: int | None = None
) -> TacticalForces:
    """Fitted to so many players a side, or else at the fixed scale."""
    holdings = {
        side: pooled(position.units[id].equipment for id in force.exposed(position))
        for side, force in battle.forces.items()
    }
    handicap = handicaps(rules, position, battle)
    if players:
        return _fitted(rules, holdings, handicap, players)
    scale = _common_scale(rules, list(holdings.values()))
    return {
        side: _force(rules, held, int(scale * handicap[side] + 0.5))
        for side, held in holdings.items()
    }


def handicaps(rules: Rules, position: Position, battle: Battle) -> dict[Side, float]:
    """By how much each side's scale is raised, so that what options do to its strength counts.

    The side that they favor most has 1. It cannot field more than it has, so the other fields less.
    """
    factors = dict.fromkeys(Side, 1.0)
    if not rules.options:
        return factors
    table = Table(rules, position)
    for side, force in battle.forces.items():
        plain = sum(_as_played(table, battle, position.units[id]) for id in force.units)
        factors[side] = force.strength / plain if plain else 1.0
    return {side: max(factors.values()) / factor for side, factor in factors.items()}


def _as_played(table: Table, battle: Battle, unit: Unit) -> float:
    """A unit's strength with only what the mission itself gives it."""
    in_column = unit.id in battle.forces[unit.side].in_column
    value = table.rules.strength(unit.equipment, in_column=in_column)
    options = [each for each in table.rules.options_of(OptionHooks) if each.in_the_mission]
    return modified_strength(value, table, unit, battle.thrusts.get(unit.id), options)


def is_walkover(rules: Rules, battle: Battle) -> bool:
    """Whether the battle is too lopsided to be played."""
    weaker, stronger = sorted(force.strength for force in battle.forces.values())
    return stronger >= weaker * rules.tactical.walkover_ratio


def at_standard_scale(rules: Rules, forces: TacticalForces, played: Result) -> Result:
    """A played battle's result: each loss times its side's scale over 8, and at least 1.

    Fitted forces lose the same share of what they hold as of what they field. That is left at full
    size, since rounding an eighth of it would be unfair to a small force.
    """
    if all(force.held for force in forces.values()):
        shares = {
            side: _by_share(rules, forces[side], lost) for side, lost in played.losses.items()
        }
        return replace(played, losses=shares, full_size=True)
    standard = rules.result_scale

    def counted(lost: int, scale: int) -> int:
        """Halves are rounded up."""
        return max((2 * lost * scale + standard) // (2 * standard), LEAST_LOSS)

    losses = {
        side: {item: counted(lost, forces[side].scale) for item, lost in each.items() if lost}
        for side, each in played.losses.items()
    }
    return replace(played, losses=losses)


def rounded_to_worth(
    rules: Rules,
    exact: Mapping[str, float],
    worth: float,
    *,
    at_least_one: bool = False,
    halves_up: bool = False,
) -> Holdings:
    """Round down, then up wherever that comes nearer a worth, the largest fractions first."""
    part = {item: int(share) for item, share in exact.items()}
    for item in sorted(exact, key=lambda item: part[item] - exact[item]):
        gain = 2 * (worth - rules.worth(part)) - rules.equipment[item].price
        nearer = gain > 0 or (halves_up and gain == 0)
        if exact[item] and (nearer or (at_least_one and not any(part.values()))):
            part[item] += 1
    return {item: count for item, count in part.items() if count}


def size_of(rules: Rules, holdings: Holdings) -> float:
    """How much there is to command, in vehicles. Troops ride in them, unless they are too many."""
    vehicles = vehicles_in(rules, holdings)
    return max(vehicles, (sum(holdings.values()) - vehicles) / SQUAD)


def most_at_once(rules: Rules, players: int) -> int:
    """The vehicles in one wave."""
    return min(players * rules.tactical.most_per_player, rules.tactical.most_vehicles)


def _fitted(
    rules: Rules, holdings: Mapping[Side, Holdings], handicap: Mapping[Side, float], players: int
) -> TacticalForces:
    """A platoon for each player of the smaller side, or less where the other would be too large."""
    numbers = rules.tactical
    size = {side: size_of(rules, held) / handicap[side] for side, held in holdings.items()}
    small, large = sorted(size, key=size.__getitem__)
    for_platoons = round(size[small] / (players * numbers.per_player))
    for_companies = ceil(size[large] / (players * numbers.most_per_player))
    for_fewest = round(size[small] / (players * numbers.fewest_per_player))
    for_waves = ceil(size[large] / (numbers.most_waves * most_at_once(rules, players)))
    coarsest = int(size[small] / max(players, numbers.fewest_vehicles))
    scale = max(1, min(max(for_platoons, min(for_companies, for_fewest), for_waves), coarsest))

    def force(side: Side, exact: float) -> TacticalForce:
        held = {item: count for item, count in holdings[side].items() if count}
        # A side never fields more than it has, nor nothing.
        fielded = _fielded(rules, held, max(exact * handicap[side], 1))
        fielded = fielded or {max(held, key=held.__getitem__): 1}
        return TacticalForce(int(scale * handicap[side] + 0.5), fielded, held=held)

    # The larger side follows the smaller one's rounding, which keeps the ratio of their strengths.
    first = force(small, scale)
    second = force(large, rules.worth(first.held) / rules.worth(first.fielded) / handicap[small])
    return {side: first if side is small else second for side in holdings}


def _by_share(rules: Rules, force: TacticalForce, lost: Holdings) -> Holdings:
    """Each loss counts for as many of its type as keep the share of the force's worth.

    A type that was rounded up stands for more than is held of it. That much of its losses falls on
    what was rounded down or left out.
    """
    held, price = force.held, {item: rules.equipment[item].price for item in force.held}
    scale = rules.worth(held) / rules.worth(force.fielded)
    own, spare = {}, {}
    for item in rules.dearest_first(held):
        fielded = force.fielded.get(item, 0)
        played = min(held[item], fielded * scale)
        own[item] = played * lost.get(item, 0) / fielded if fielded else 0
        spare[item] = held[item] - played
    worth = rules.worth(lost) * scale
    left_over = max(worth - sum(own[item] * price[item] for item in held), 0)
    share = left_over / max(sum(spare[item] * price[item] for item in held), 1)
    exact = {item: own[item] + spare[item] * share for item in own}
    return rounded_to_worth(rules, exact, worth)


def _common_scale(rules: Rules, sides: list[Holdings]) -> int:
    most = rules.tactical.most_vehicles
    # Rounding down drops less than one vehicle of each type, so no finer scale than this can do.
    floor = max(vehicles_in(rules, held) // (most + len(held) + 1) for held in sides)
    scale = max(rules.tactical.scale, floor)
    while any(vehicles_in(rules, _fielded(rules, held, scale)) > most for held in sides):
        scale += 1
    return scale


def _force(rules: Rules, held: Holdings, scale: int) -> TacticalForce:
    fielded = _fielded(rules, held, scale)
    while scale > 1 and vehicles_in(rules, fielded) < rules.tactical.fewest_vehicles:
        scale -= 1
        fielded = _fielded(rules, held, scale)
    return TacticalForce(scale, fielded)


def _fielded(rules: Rules, held: Holdings, scale: float) -> Holdings:
    dearest_first = rules.dearest_first(held)
    fielded = {item: int(held[item] // scale) for item in dearest_first}
    shortfall = rules.worth(held) - rules.worth(fielded) * scale
    for item in dearest_first:
        step = rules.equipment[item].price * scale
        if held[item] % scale and abs(shortfall - step) < abs(shortfall):
            fielded[item] += 1
            shortfall -= step
    return {item: count for item, count in fielded.items() if count}


def vehicles_in(rules: Rules, holdings: Holdings) -> int:
    return sum(count for item, count in holdings.items() if rules.equipment[item].vehicle)
