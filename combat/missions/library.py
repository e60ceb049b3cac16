"""A campaign's ready-made missions, and which of them suits a battle best."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from hashlib import sha256

from django.shortcuts import get_object_or_404

from campaign.models import Campaign
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import Refused
from combat.dossiers import Dossier
from combat.models import Battle, Mission
from combat.uploads import Sent, drop_if_unused
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.fitting import Fit, fit, held_in
from wargame.rulebook.combat.postures import ATTACKS, DEFENSES
from wargame.rulebook.combat.tactical import TacticalForce, handicaps
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.map.terrain import (
    FOREST,
    FORESTED_HILLS,
    HILLS,
    MARSH,
    MOUNTAINS,
    OPEN,
    Terrain,
)
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.tactical.sheet.contents import listed

KINDRED_GROUND = [
    {OPEN, HILLS},
    {OPEN, MARSH},
    {FOREST, FORESTED_HILLS},
    {HILLS, FORESTED_HILLS, MOUNTAINS},
]
NOTABLE_SKEW = 1.25
"""A scale makes the losses fair, but not the chance of winning, so odds this far out are shown."""


@dataclass(frozen=True)
class MissionDetails:
    """What the library says of a mission."""

    title: str
    terrain: str
    red_posture: str
    blue_posture: str
    forces: dict[Side, Holdings]


@dataclass(frozen=True)
class Suggestion:
    """The lower `distance`, the nearer. `differences` says where it is not this battle."""

    mission: Mission
    differences: list[str]
    distance: tuple[int, int, float]
    changes: list[str]
    """For each side, what to add to the mission and remove from it to match the mission sheet."""


def mission_in(campaign: Campaign, number: int) -> Mission:
    return get_object_or_404(campaign.missions, pk=number)


def version_of(mission: Mission) -> str:
    """Changes with whatever a battle would take from the mission."""
    taken = json.dumps([mission.upload_id, mission.forces], sort_keys=True)
    return sha256(taken.encode()).hexdigest()


def may_take_files(seat: Seat) -> bool:
    """Webmasters, and whoever has a mission to build this turn."""
    if seat.may_umpire():
        return True
    undecided = Battle.objects.filter(stage=seat.campaign.current.battles_stage_id)
    return bool(seat.posts) and undecided.filter(builder=seat.user).exists()


def may_be_listed(dossier: Dossier) -> bool:
    """A force list names types alone, so it cannot say that one is played as another."""
    return not any(force.stand_ins for force in dossier.forces.values())


def entry_for(dossier: Dossier, title: str) -> MissionDetails:
    if not may_be_listed(dossier):
        raise Refused("These forces come from a library mission. Add the file in the library.")
    red, blue = (dossier.battle.forces[side].posture for side in Side)
    forces = {side: force.fielded for side, force in dossier.forces.items()}
    return MissionDetails(title, _terrain(dossier), red, blue, forces)


def keep(seat: Seat, entry: MissionDetails, file: Sent) -> None:
    """Add a mission. The same one again changes nothing."""
    with seat.locked() as seat:
        require_webmaster(seat)
        _, added = seat.campaign.missions.get_or_create(
            upload=file.store(), **asdict(entry), defaults={"filename": file.name}
        )
        if added:
            seat.log(f"{entry.title} was added to the mission library.")


def revise(seat: Seat, number: int, entry: MissionDetails, file: Sent | None) -> None:
    """Battles that already use the mission keep the file and forces that they took."""
    with seat.locked() as seat:
        require_webmaster(seat)
        before = mission_in(seat.campaign, number)
        new_file = {"upload": file.store(), "filename": file.name} if file else {}
        others = seat.campaign.missions.exclude(pk=number)
        if others.filter(upload=file.digest if file else before.upload_id, **asdict(entry)):
            raise Refused("The library has that very mission already.")
        seat.campaign.missions.filter(pk=number).update(**asdict(entry), **new_file)
        drop_if_unused(before.upload_id)


def remove(seat: Seat, number: int, *, version: str | None = None) -> None:
    """`version` is the mission's as the page showed it."""
    with seat.locked() as seat:
        require_webmaster(seat)
        if mission := seat.campaign.missions.filter(pk=number).first():
            if version not in (None, version_of(mission)):
                raise Refused(f"{mission} was edited after you opened that page. Look at it again.")
            mission.delete()
            drop_if_unused(mission.upload_id)
            seat.log(f"{mission} was removed from the mission library.")


def fits(dossier: Dossier, mission: Mission) -> dict[Side, Fit]:
    position, battle = dossier.position, dossier.battle
    return {
        side: fit(dossier.rules, held_in(position, battle, side), mission.forces[side])
        for side in Side
    }


def suggestions(dossier: Dossier) -> list[Suggestion]:
    """Nearest first: by who attacks, then by terrain and postures, then by the odds."""
    found = (suggestion(dossier, mission) for mission in dossier.campaign.missions.all())
    return sorted(found, key=lambda each: each.distance)


def suggestion(dossier: Dossier, mission: Mission) -> Suggestion:
    scenario, forces = dossier.campaign.scenario, dossier.battle.forces
    names = scenario.side_names
    differences, wrong_roles, steps = [], 0, 0
    if mission.terrain != (terrain := _terrain(dossier)):
        pair = [Terrain(mission.terrain), Terrain(terrain)]
        its, wanted = (scenario.names.terrain[each] for each in pair)
        likes = {scenario.geography.terrain_types[each].like for each in pair}
        differences.append(f"{its} terrain, not {wanted}")
        steps += 1 if any(likes <= kin for kin in KINDRED_GROUND) else 2
    for side, posture in zip(Side, (mission.red_posture, mission.blue_posture), strict=True):
        if posture != (real := forces[side].posture):
            differences.append(f"{names[side]} in " + f"{posture}, not {real}".replace("_", " "))
            steps += 1
            wrong_roles += _role(Posture(posture)) != _role(real)

    red, blue = (dossier.rules.worth(mission.forces[side]) for side in Side)
    handicap = handicaps(dossier.rules, dossier.position, dossier.battle)
    real_red, real_blue = (
        dossier.rules.worth(held_in(dossier.position, dossier.battle, side)) / handicap[side]
        for side in Side
    )
    built, true = red / blue, real_red / real_blue
    skew = max(built / true, true / built)
    if skew >= NOTABLE_SKEW:
        odds = f"odds of {_ratio(built)} for {names[Side.RED]}, not {_ratio(true)}"
        differences.append(odds)
    return Suggestion(mission, differences, (wrong_roles, steps, skew), _changes(dossier, mission))


def _changes(dossier: Dossier, mission: Mission) -> list[str]:
    """By the game's names, so that a type which the same vehicle plays needs no change."""

    def counts(force: TacticalForce) -> Counter[str]:
        lines = as_debriefed(dossier.rules, force)
        return Counter({name: sum(types.values()) for name, types in lines.items()})

    changes = []
    for side, name in dossier.campaign.scenario.side_names.items():
        wanted, built = counts(dossier.forces[side]), counts(TacticalForce(1, mission.forces[side]))
        steps = {"add": wanted - built, "remove": built - wanted}
        if said := "; ".join(f"{verb} {listed(what)}" for verb, what in steps.items() if what):
            changes.append(f"{name}: {said}")
    return changes


def _ratio(odds: float) -> str:
    return f"{odds:.1f} to 1" if odds >= 1 else f"1 to {1 / odds:.1f}"


def _role(posture: Posture) -> tuple[bool, bool]:
    return posture in ATTACKS, posture in DEFENSES


def _terrain(dossier: Dossier) -> str:
    return dossier.position.board.geography.terrain_of(dossier.battle.hex)
