"""What is allowed in a scenario, but is more likely a slip than a design."""

from collections.abc import Iterable, Iterator

from wargame.formats.faults import Fault
from wargame.formats.scenario.scenario_file import ScenarioFile
from wargame.formats.sections.position import RAISE_MOST_WORKS
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.correspondence import Correspondence, game_turns_of
from wargame.rulebook.options.theater.events.option import ScenarioEvents
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.options.theater.purchases import Purchasing
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.stacking import Stacking
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.shipping import Shipping
from wargame.rulebook.state.supply import lines_in

LEAST_COLOR_GAP = 60
"""Summed over red, green and blue. Below it, only their shapes tell the sides' counters apart."""


def likely_mistakes(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    for find in (_of_sides, _of_formations, _of_units, _of_supply, _of_victory, _of_map, _of_rules):
        yield from find(file, scenario)


def _of_sides(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    names, fighting = scenario.side_names, {u.side for u in _units(scenario) if u.fights}
    for side in Side:
        if side not in fighting:
            yield Fault("units", f"{names[side]} has no combat unit", "Give it one.")
    if names[Side.RED].casefold() == names[Side.BLUE].casefold():
        yield Fault("sides", "both sides have the same name", "Rename one.")
    if len(scenario.colors) == len(Side):
        red, blue = (bytes.fromhex(color[1:]) for color in scenario.colors.values())
        if sum(abs(a - b) for a, b in zip(red, blue, strict=True)) < LEAST_COLOR_GAP:
            yield Fault("sides", "the sides' colors are hard to tell apart", "Change one.")


def _of_formations(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    manned = {unit.formation for unit in _units(scenario)}
    with_hq = {unit.formation for unit in _units(scenario) if unit.is_hq}
    # A nation that buys units needs a formation for them to join.
    nations = scenario.rules.option(NationNumbers) if scenario.rules.option(Purchasing) else None
    buyers = (nation for nation in nations.nations if nation.government) if nations else ()
    recruiting = {id for nation in buyers for id in nation.formations[:1]}
    for place, formation in enumerate(file.formations):
        field = f"formations[{place}]"
        if formation.id in scenario.rules.governments or formation.id in recruiting - manned:
            continue
        if formation.id not in manned:
            yield Fault(field, f"{formation.name} has no units", "Give it some, or remove it.")
        elif formation.id not in with_hq and scenario.has_supply:
            cause = f"{formation.name} has no HQ, so it never gets income or replacements (L5)"
            yield Fault(field, cause, Phrase("Add a unit of the kind hq.", "add_hq"))


def _of_units(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    opening, last_turn = scenario.opening, scenario.victory.last_turn
    claims = {side: file.claims(side, opening.board) for side in Side}
    for place, given in enumerate(file.units):
        if not (unit := opening.units.get(given.id)):
            continue
        field, enemy = f"units[{place}]", scenario.side_names[unit.side.enemy]
        if unit.hex and unit.on_land and unit.hex in claims[unit.side.enemy]:
            cause = f"{given.name} starts in {unit.hex}, which is ground of {enemy}"
            yield Fault(f"{field}.hex", cause, "Move it, or give that hex to its side.", unit.hex)
        if unit.arrival and opening.control.get(entry := unit.arrival.hex) is unit.side.enemy:
            cause = f"{given.name} is to enter at {entry}, which {enemy} holds at first (L7)"
            yield Fault(f"{field}.hex", cause, "Choose a hex behind its own lines.", entry)
        events = scenario.rules.option(ScenarioEvents)
        if (
            unit.arrival
            and unit.arrival.turn > last_turn
            and not (events and events.held_back(unit))
        ):
            cause = f"{given.name} arrives after the last turn, which is {last_turn}"
            yield Fault(f"{field}.arrives", cause, "Let it arrive sooner, or add turns.")
        if not (unit.hex or unit.aboard or unit.arrival or unit.returns is not None):
            cause = f"{given.name} is off the map, and never arrives"
            yield Fault(f"{field}.hex", cause, "Give it a hex.")
        if over := [item for item, n in unit.equipment.items() if n > unit.authorized.get(item, 0)]:
            cause = f"{given.name} has more {over[0]} than it is authorized"
            yield Fault(f"{field}.authorized", cause, "Raise the authorized number.")


def _of_supply(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    opening, board = scenario.opening, scenario.opening.board
    for side, name in scenario.side_names.items():
        field, sources = f"map.sources.{side}", board.sources.get(side, ())
        if not sources and scenario.has_supply:
            cause = f"{name} has no supply source, so it never gets income or replacements (L5)"
            yield Fault(field, cause, "Add one on its own ground.")
        for hex in filter(board.has, sources):
            if opening.control.get(hex) is not side:
                cause = f"{hex} is {'water' if hex in board.water else f'not held by {name}'}"
                yield Fault(field, f"the source in {cause}", "Move it to the side's ground.", hex)
    lines = lines_in(scenario.rules, opening)
    for place, given in enumerate(file.units):
        hq = opening.units.get(given.id)
        if not hq or not hq.is_hq or not hq.hex or not board.sources.get(hq.side):
            continue
        if lines.hq_fault(hq.hex):
            cause = f"{given.name} starts unsupplied, with no line to a supply source (L5)"
            suggestion = "Join it to a source by hexes that its side controls."
            yield Fault(f"units[{place}].hex", cause, suggestion, hq.hex)


def _of_victory(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    opening, victory = scenario.opening, scenario.victory
    held, formations = len(victory.held_by(Side.RED, opening)), opening.formations.values()
    assets = {side: sum(each.assets for each in formations if each.side is side) for side in Side}
    # Where Blue has more assets to attack with, Red is meant to defend what it holds.
    if held >= victory.red_needs and assets[Side.BLUE] <= assets[Side.RED]:
        red = scenario.side_names[Side.RED]
        cause = f"{red} has won at the start: it needs {victory.red_needs} and holds {held} already"
        yield Fault("victory.red_needs", cause, "Raise it, or choose objectives on enemy ground.")
    for side, name in scenario.side_names.items():
        starts = [_start(unit) for unit in _units(scenario) if unit.side is side and unit.fights]
        wanted = {hex for hex in victory.objectives if opening.control.get(hex) is not side}
        wanted = set(filter(opening.board.is_land, wanted))
        if scenario.rules.option(Shipping) or not any(starts):
            continue
        for hex in sorted(_out_of_reach(opening.board, filter(None, starts), wanted)):
            cause = f"no unit of {name} can reach the objective in {hex} by land"
            yield Fault("victory.objectives", cause, "Move it, or join it to the land.", hex)


def _of_map(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    board, occupied = scenario.opening.board, scenario.opening.stacks()
    for name, road in board.roads.items():
        if len(road) < 2:
            yield Fault(f"map.roads.{name}", "the road goes nowhere", "Give it two hexes or more.")
        if wet := next((hex for hex in road if hex in board.water), None):
            cause = f"the road runs through water in {wet}, where no unit can follow it"
            yield Fault(f"map.roads.{name}", cause, "Make that hex land, or go around it.", wet)
    for place, town in enumerate(file.geography.towns):
        if town.hex in board.water:
            cause = f"{town.name} is in the water"
            yield Fault(f"geography.towns[{place}].hex", cause, "Move it to land.", town.hex)
        placed = (town.latitude, town.longitude) != (None, None)
        if placed and scenario.globe and not scenario.globe.position_of(board, town.town()):
            cause = f"the latitude and longitude of {town.name} are not near {town.hex}"
            advice = "Check both, and the map’s place on the globe. Its battles use the hex."
            yield Fault(f"geography.towns[{place}]", cause, advice, town.hex)
    for hex in scenario.opening.works:
        if not any(scenario.rules.kinds[unit.kind].digs for unit in occupied.get(hex, ())):
            cause = "no unit that digs starts in these works, so they are lost after turn 1 (L1)"
            yield Fault(f"works.{hex}", cause, "Put one there, or remove them.", hex)


def _of_rules(file: ScenarioFile, scenario: Scenario) -> Iterator[Fault]:
    rules, week = scenario.rules, scenario.week
    for kind in dict.fromkeys(unit.kind for unit in _units(scenario)):
        if rules.kinds[kind].stacking > rules.stacking_limit and not rules.option(Stacking):
            cause = f"a {scenario.names.kinds[kind]} has more points than fit in any hex"
            suggestion = Phrase("Raise rules.stacking_limit.", "raise_stacking_limit")
            yield Fault(f"rules.kinds.{kind}.stacking", cause, suggestion)
    for key in ("works_to_attack_deliberately", "works_to_defend_deliberately"):
        if getattr(rules, key) > rules.most_works:
            cause = f"works never pass level {rules.most_works}, so this posture cannot occur"
            yield Fault(f"rules.{key}", cause, RAISE_MOST_WORKS)
    used = {item for unit in _units(scenario) for item in unit.equipment}
    if used and used.isdisjoint(STANDARD.equipment) and file.rules.get("standard_equipment", True):
        cause = "the price list includes the standard types, which no unit has"
        suggestion = Phrase("Set rules.standard_equipment to false.", "drop_standard_equipment")
        yield Fault("rules.equipment", cause, suggestion)
    hours = 24 * ((week.results_day - week.orders_day) % week.days)
    for key in ("proposal_hours", "mission_hours", "answer_hours"):
        if 0 < hours <= getattr(scenario.periods, key):
            cause = f"a turn has only {hours} hours for battles, so no one can give this notice"
            yield Fault(f"periods.{key}", cause, "Shorten it, or leave it out.")
    if (by_file := rules.option(Correspondence)) and (turns := game_turns_of(rules)):
        each = min(by_file.least_hours, by_file.move_hours)
        if 0 < hours < (needed := turns * len(Side) * each + scenario.periods.answer_hours):
            cause = (
                f"{turns} game turns by turn file need {needed} hours at {each} for a move, "
                f"and a turn has only {hours} hours for battles (TF3)"
            )
            yield Fault("week", cause, "Give the battles more days, or play fewer game turns.")


def _units(scenario: Scenario) -> Iterable[Unit]:
    return scenario.opening.units.values()


def _start(unit: Unit) -> Place | None:
    return unit.arrival.hex if unit.arrival else unit.hex


def _out_of_reach(board: Board, starts: Iterable[Place], wanted: set[Place]) -> set[Place]:
    land = ~PlaceSet.of(board.graph, board.water)
    reached = land.reached_from(PlaceSet.of(board.graph, starts).grown())
    return {hex for hex in wanted if hex not in reached}
