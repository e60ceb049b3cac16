"""The briefing's part on where each unit sets up (SU1, SU2)."""

from dataclasses import dataclass

from combat.dossiers import Dossier
from wargame.rulebook.options.konrad.set_up import SetUp
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Places:
    """One side's. `rear` says why each unit is there."""

    forward: list[str]
    rear: dict[str, str]
    rear_equipment: list[str]


@dataclass(frozen=True)
class Zones:
    option: SetUp
    places: dict[Side, Places]


def zones_of(dossier: Dossier) -> Zones | None:
    if not (option := dossier.rules.option(SetUp)):
        return None
    position, battle, places = dossier.position, dossier.battle, {}
    for side in Side:
        rear = option.in_the_rear(position, battle, side)
        places[side] = Places(
            [id for id in battle.forces[side].units if id not in rear],
            rear,
            [item for item in dossier.forces[side].fielded if item in option.rear_equipment],
        )
    return Zones(option, places)
