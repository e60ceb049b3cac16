"""Making a battle's mission sheet. No dice are asked, so it is the same on every reading."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.combat.tactical import TacticalForces
from wargame.rulebook.combat.waves import Wave
from wargame.rulebook.forces.orders import SupportType
from wargame.rulebook.forces.units import Domain, pooled
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.battles import support as bought
from wargame.rulebook.options.battles.delay import delaying_goal
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.options.konrad.sectors import Contested
from wargame.rulebook.options.movement.mud import Ground, ground_in
from wargame.rulebook.options.theater.air.option import strikes_for
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.position import Position
from wargame.tactical.sheet import conditions
from wargame.tactical.sheet.battlefield import Battlefield
from wargame.tactical.sheet.contents import MissionKind, MissionSheet, Order, SideSheet, Support
from wargame.tactical.sheet.deployment import Deployment
from wargame.tactical.sheet.orders import order_for
from wargame.tactical.sheet.organization import Group, aircraft_in, organize
from wargame.tactical.sheet.places import quarter


@dataclass(frozen=True)
class Fixture:
    """A declared battle as it is to be played."""

    scenario: Scenario
    position: Position
    battle: Battle
    title: str
    forces: TacticalForces
    waves: Mapping[Side, Sequence[Wave]]
    minutes: int
    game_turns: int | None = None
    """Where these end the battle, and time its waves."""

    def organized(self, side: Side) -> dict[str, list[Group]]:
        force, waves = self.forces[side], self.waves[side]
        return organize(self.scenario, self.position, self.battle, side, force, waves)

    @property
    def time_limit(self) -> int:
        return self.game_turns or self.minutes

    @property
    def hold_until(self) -> int | None:
        goal = delaying_goal(self.scenario.rules, self.battle)
        return goal.until(self.time_limit) if goal else None

    def span(self, time: int) -> str:
        return counted(time, "game turn" if self.game_turns else "minute")

    def in_minutes(self, time: int) -> int:
        return time * self.minutes // self.time_limit


def build_sheet(fixture: Fixture) -> MissionSheet:
    """With both sides' plans. `MissionSheet.with_plans_of` takes out what a reader may not know."""
    scenario, battle, turn = fixture.scenario, fixture.battle, fixture.position.turn
    field, until = Battlefield(scenario, fixture.position, battle), fixture.hold_until
    kind = MissionKind.ASSAULT if field.defender else MissionKind.MEETING
    sheet = MissionSheet(
        title=fixture.title,
        turn=turn,
        hex=str(battle.hex),
        kind=MissionKind.DELAY if until else kind,
        defender=field.defender,
        center=field.center,
        width=2 * field.half,
        height=2 * field.half,
        objective=field.objective,
        obstacles=field.rivers(),
        timing=conditions.timing(scenario, turn, field.center, fixture.minutes),
        weather=conditions.weather(
            scenario, turn, ground_in(scenario.rules, fixture.position, battle.hex)
        ),
        sides={},
        ground=tuple(_ground(fixture, field)),
        length=fixture.span(fixture.time_limit),
        victory=_victory(fixture, field),
        hold_until=fixture.in_minutes(until) if until else None,
    )
    sheet = replace(sheet, sides={side: _side(fixture, field, sheet, side) for side in Side})
    units = {s: [scenario.insignia[id].name for id in battle.forces[s].engaged] for s in Side}
    sides = {
        side: replace(each, order=order_for(sheet, side, units[side], units[side.enemy]))
        for side, each in sheet.sides.items()
    }
    return replace(sheet, sides=sides)


def _side(fixture: Fixture, field: Battlefield, sheet: MissionSheet, side: Side) -> SideSheet:
    scenario, times = fixture.scenario, [wave.at for wave in fixture.waves[side]]
    arrivals = list(map(fixture.in_minutes, times))
    deployment = Deployment(field, side, fixture.organized(side), arrivals)
    support = _support(fixture, side, deployment)
    lines = as_debriefed(scenario.rules, fixture.forces[side])
    return SideSheet(
        side=side,
        name=scenario.side_names[side],
        posture=fixture.battle.forces[side].posture,
        task=_task(fixture, sheet, side),
        companies=deployment.companies,
        zones=tuple(field.zones[side]),
        routes=field.routes(side),
        obstacles=field.minefields(side, support.mine_meters),
        support=support,
        order=Order(()),
        fielded={name: sum(types.values()) for name, types in lines.items()},
        waves=tuple(f"after {fixture.span(at)}" if at else "at the start" for at in times),
    )


def _support(fixture: Fixture, side: Side, deployment: Deployment) -> Support:
    """T2. A force that is partly in column has that share of a column's artillery."""
    numbers, posture = fixture.scenario.missions, fixture.battle.forces[side].posture
    platoons = [platoon for company in deployment.companies for platoon in company.platoons]
    marching = sum(bool(each.march_order) for each in platoons) / max(len(platoons), 1)

    def number(by_case: Mapping[str, int]) -> int:
        ready = by_case.get(posture, by_case.get("usual", 0))
        return round(ready + (by_case.get("in_column", ready) - ready) * marching)

    words, dug_in = fixture.scenario.game.support, posture is Posture.DELIBERATE_DEFENSE
    notes = [words.get(posture, "")]
    if marching and words.get("in_column"):
        notes.append(f"In column: {words['in_column']}")
    notes += _joining(fixture, side)
    given = Support(
        tubes=number(numbers.tubes),
        rounds=number(numbers.rounds),
        mine_meters=numbers.mine_meters if dug_in else 0,
        dug_in=dug_in,
        march_spacing=deployment.spacing if marching else 0,
        notes=tuple(filter(None, notes)),
    )
    given = _with_what_was_bought(fixture, side, given)
    flown = strikes_for(fixture.position, fixture.battle, side)  # AR7
    return replace(given, air_strikes=given.air_strikes + flown)


def _joining(fixture: Fixture, side: Side) -> Iterator[str]:
    """DB12."""
    position, battle = fixture.position, fixture.battle
    units = [position.units[id] for id in battle.forces[side].joined]
    aircraft = aircraft_in(position, battle, side, fixture.forces[side])
    ships = pooled(unit.equipment for unit in units if unit.domain is Domain.SEA)
    for held, words in (
        (aircraft, "In the air: {}. They start over their own side's edge. Report their losses."),
        (ships, "Offshore: {}. Each ship that can bombard fires once, before the battle."),
    ):
        if held:
            yield words.format(", ".join(f"{count} {item}" for item, count in held.items()))


def _with_what_was_bought(fixture: Fixture, side: Side, given: Support) -> Support:
    """SP4."""
    rules = fixture.scenario.rules
    if not (option := rules.option(bought.Support)):
        return given
    counts = Counter(bought.support_in(rules, fixture.position, fixture.battle, side))
    return replace(
        given,
        tubes=given.tubes + counts[SupportType.ARTILLERY] * option.tubes,
        mine_meters=given.mine_meters + counts[SupportType.MINES] * option.mine_meters,
        helicopters=counts[SupportType.HELICOPTERS],
        air_strikes=counts[SupportType.AIR_STRIKES],
        allotted=bought.in_words(counts),
    )


def _task(fixture: Fixture, sheet: MissionSheet, side: Side) -> str:
    name, until = fixture.scenario.side_names[side], fixture.hold_until
    objective = f"objective {sheet.objective.name} ({sheet.grid(sheet.objective.center)})"
    if side is sheet.defender:
        if until:
            return f"{name} delays the enemy at {objective} for at least {fixture.span(until)}."
        return f"{name} defends {objective}, and holds it for {sheet.length}."
    if until:
        return f"{name} attacks to seize {objective} within {fixture.span(until)}, and holds it."
    verb = "attacks" if sheet.defender else "advances to contact"
    return f"{name} {verb}, seizes {objective}, and holds it at the end."


def _victory(fixture: Fixture, field: Battlefield) -> str:
    end = "the last game turn ends" if fixture.game_turns else "time is up"
    won = f"Be the only side on the objective when {end}."
    if field.defender and (until := fixture.hold_until):
        name, time = fixture.scenario.side_names[field.defender], fixture.span(until)
        won += f" If {name} keeps the enemy from holding it alone for {time}, a loss is a delay."
    return f"{won} Anything else is a draw, and a side that leaves early has lost."


def _ground(fixture: Fixture, field: Battlefield) -> Iterator[str]:
    scenario, position = fixture.scenario, fixture.position
    engineered = position.state(Engineered)
    built = engineered.built
    fighting = {id for force in fixture.battle.forces.values() for id in force.units}
    for hex in fixture.battle.hexes:
        town, works = scenario.geography.town_in.get(hex), position.works.get(hex)
        features = [f"the {town.size} of {town.name}"] if town else []
        features += [f"level {works} works"] if works else []
        terrain = scenario.names.terrain[position.board.geography.terrain_of(hex)]
        place = f"{scenario.terms.one.title()} {hex}"
        yield f"{place} is {terrain}{', with ' if features else ''}{' and '.join(features)}."
        if built.get(hex):
            yield f"Fieldworks to place in {hex}: {built[hex]}."
        if hex in engineered.cleared:
            yield "Engineers have cleared its woods."
        if hex in engineered.roads:
            yield "Engineers have built a road through it."
        if (day := position.state(Contested).days.get(hex, 1)) > 1:
            yield f"This is day {day} of the battle: use the same map, with its works as they were."
    for river in dict.fromkeys(each.name for each in field.rivers()):
        yield f"The {river} must be crossed."
    for bearing in field.beaches():
        yield f"The sea lies to the {quarter(bearing)}, and the landing force starts on the beach."
    steps = dict.fromkeys(thrust.last_step for thrust in fixture.battle.thrusts.values())
    for start, end in filter(scenario.geography.crossings.__contains__, steps):
        if not position.board.river_between(start, end):
            yield f"An engineers' bridge carries the way from {start}."
    if improved := [scenario.insignia[id].name for id in engineered.improved if id in fighting]:
        yield f"In improved positions: {joined(improved)}."
    if (ground := ground_in(scenario.rules, position, fixture.battle.hex)) is not Ground.CLEAR:
        yield f"The ground is deep in {ground}."
