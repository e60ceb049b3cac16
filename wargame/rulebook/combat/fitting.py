"""Fitting a ready-made mission's force list to what a side really has in a battle (T1)."""

from collections import defaultdict
from dataclasses import dataclass

from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.forces.units import Holdings, pooled
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.position import Position


@dataclass(frozen=True, slots=True)
class Part:
    """A line of the list, and the held type that bears its losses, if any does."""

    count: int
    vehicle: str
    counts_as: str | None


@dataclass(frozen=True, slots=True)
class Fit:
    force: TacticalForce
    parts: tuple[Part, ...]


def held_in(position: Position, battle: Battle, side: Side) -> Holdings:
    held = pooled(position.units[id].equipment for id in battle.forces[side].exposed(position))
    return {item: count for item, count in held.items() if count}


def fair_scale(rules: Rules, held: Holdings, fielded: Holdings) -> int:
    """The whole scale at which what is fielded is worth most nearly what is held."""
    real, played = rules.worth(held), rules.worth(fielded)
    return max(1, (2 * real + played) // (2 * played))


def fit(rules: Rules, held: Holdings, listed: Holdings) -> Fit:
    """Both hold something. Where two vehicles play one type, the debriefing adds them up."""
    # Dozens of soldiers counted as vehicles would swamp the scale, so they are left out.
    has_troops = not all(rules.equipment[item].vehicle for item in held)
    counted = [item for item in listed if has_troops or rules.equipment[item].vehicle] or listed
    parts = tuple(
        Part(
            listed[item],
            _vehicle(rules, item),
            _nearest(rules, held, item) if item in counted else None,
        )
        for item in rules.dearest_first(listed)
    )
    fielded = pooled({part.counts_as: part.count} for part in parts if part.counts_as)
    vehicles: dict[str, dict[str, None]] = defaultdict(dict)
    for part in parts:
        if part.counts_as:
            vehicles[part.counts_as][part.vehicle] = None
    names = {item: " or ".join(each) for item, each in vehicles.items()}
    force = TacticalForce(
        fair_scale(rules, held, fielded),
        {item: fielded[item] for item in rules.dearest_first(fielded)},
        {item: name for item, name in names.items() if name != _vehicle(rules, item)},
    )
    return Fit(force, parts)


def _nearest(rules: Rules, held: Holdings, wanted: str) -> str:
    """The type itself, else one played by a variant of the same vehicle, else by price."""
    sought = rules.equipment[wanted]

    def model(item: str) -> str:
        return _vehicle(rules, item).partition(" (")[0]

    def distance(item: str) -> tuple[bool, bool, bool, float, int, str]:
        cheaper, dearer = sorted([rules.equipment[item].price, sought.price])
        unlike = rules.equipment[item].vehicle != sought.vehicle
        return (
            item != wanted,
            unlike,
            model(item) != model(wanted),
            dearer / cheaper,
            -held[item],
            item,
        )

    return min(held, key=distance)


def _vehicle(rules: Rules, item: str) -> str:
    return rules.equipment[item].stand_in or item
