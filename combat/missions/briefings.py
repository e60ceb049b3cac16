"""A battle's briefing: who fights and why, what the forces stand for, and what is at stake."""

from dataclasses import dataclass

from campaign.history.stories import Sentence
from campaign.storage.situations import known
from combat.dossiers import Dossier
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.fitting import held_in
from wargame.rulebook.combat.postures import Grounds, grounds_for
from wargame.rulebook.combat.tactical import TacticalForce, handicaps
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.narration.sentences import worded
from wargame.rulebook.options.battles.delay import verdicts
from wargame.rulebook.options.konrad import sectors
from wargame.rulebook.planning.forecast import events_if
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Force, Result, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.tactical.sheet.places import quarter

CONSEQUENCES = {
    What.RETREATED: "{unit} falls back to {to}",
    What.STOOD: "{unit} is surrounded, and stands in {hex}{cost}",
    What.DESTROYED: "{unit} is destroyed: {cause}",
    What.ADVANCED: "{unit} advances into {to}",
    What.STAYED_OUT: "{unit} does not enter {to}: {cause}",
    What.HEX_TAKEN: "{side} takes {hex}",
    What.WORKS_LOST: "The works in {hex} are lost",
    What.DISPLACED: "{unit} is driven from {bare_hex} to {to}",
    What.ELIMINATED: "{unit} is overrun in {hex}",
    What.REPULSED: "{unit} is repulsed, and will not be ready to defend next turn",
}
IN_SECTORS = {
    sectors.HELD_ON: "{unit} holds on, with a morale of {number}%",
    sectors.BROKE: "{unit} breaks, with a morale of {number}%",
    sectors.NO_WAY_BACK: "{unit} has no way back, and stays",
}
"""By cause."""


@dataclass(frozen=True)
class ForceTable:
    """A tactical force beside what it stands for. `lines` are by the game's names."""

    side: Side
    force: TacticalForce
    lines: list[tuple[str, int, Holdings]]
    real_worth: int
    scaled_worth: int
    left_out: Holdings
    handicap: float
    """What its scale is raised by, for the optional rules that tell against it."""

    @property
    def has_stand_ins(self) -> bool:
        return any(list(types) != [name] for name, _, types in self.lines)


@dataclass(frozen=True)
class Contingent:
    """One side's half of a briefing."""

    force: Force
    units: list[tuple[Unit, str]]
    grounds: Grounds


def muster(dossier: Dossier, side: Side, force: TacticalForce) -> ForceTable:
    rules, held = dossier.rules, held_in(dossier.position, dossier.battle, side)
    return ForceTable(
        side,
        force,
        [(name, sum(types.values()), types) for name, types in as_debriefed(rules, force).items()],
        rules.worth(held),
        rules.worth(force.fielded) * force.scale,
        {item: count for item, count in held.items() if item not in force.fielded},
        handicaps(rules, dossier.position, dossier.battle)[side],
    )


def musters(dossier: Dossier) -> list[ForceTable]:
    return [muster(dossier, side, dossier.forces[side]) for side in Side]


def contingents(dossier: Dossier) -> dict[Side, Contingent]:
    moved, battle = known(dossier.seat, dossier.stage).moved, dossier.battle
    return {
        side: Contingent(
            force,
            [(dossier.position.units[id], _task(dossier, side, id)) for id in force.engaged],
            grounds_for(dossier.rules, moved, battle, side),
        )
        for side, force in battle.forces.items()
    }


def stakes(dossier: Dossier) -> dict[str, list[Sentence]]:
    """By verdict, what the rulebook does with that result if neither side loses anything."""
    scenario, rules, battle = dossier.campaign.scenario, dossier.rules, dossier.battle
    red, blue, *ties = verdicts(rules, battle)
    return {
        verdict: [
            Sentence(worded(scenario, words, event), event.rule)
            for event in events_if(rules, dossier.position, battle, Result.of(verdict, {}))
            # Part L happens to the whole map, whatever this battle's result.
            if (words := _consequence(battle, event)) and not event.rule.startswith("L")
        ]
        for verdict in (red, *ties, blue)
    }


def _consequence(battle: Battle, event: Event) -> str | None:
    if event.cause == "sea.reembarked" and event.unit in battle.thrusts:
        return "{unit} goes back aboard its transport"
    return CONSEQUENCES.get(event.what) or IN_SECTORS.get(event.cause or "")


def _task(dossier: Dossier, side: Side, id: str) -> str:
    if id in dossier.battle.forces[side].joined:
        unit = dossier.position.units[id]
        if not unit.hex:
            return "Flies from a base out of sight"
        return f"{'Flies' if unit.domain is Domain.AIR else 'Bombards'} from {unit.hex}"
    thrust = dossier.battle.thrusts.get(id)
    task = _approach(dossier, thrust) if thrust else f"Defends {dossier.position.units[id].hex}"
    return f"{task}, in column" if id in dossier.battle.forces[side].in_column else task


def _approach(dossier: Dossier, thrust: Thrust) -> str:
    last, _ = thrust.last_step
    way = quarter(dossier.position.board.graph.bearing(thrust.target, last))
    if last in dossier.position.board.water:
        return f"Lands at {thrust.target} from the sea, to the {way} ({last})"
    verb = "Supports the attack on" if thrust.supporting else "Advances on"
    rivers = (
        f", across the {river.name or 'river'}"
        for river in dossier.campaign.scenario.geography.rivers
        if any({*hexside} == {last, thrust.target} for hexside in river.links)
    )
    return f"{verb} {thrust.target} from the {way} ({last}){next(rivers, '')}"
