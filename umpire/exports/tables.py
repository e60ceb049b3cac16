"""A campaign's forces, losses and ledger as tables, from what the reader may know."""

from collections import Counter
from collections.abc import Callable

from campaign.history.chronicle import chronicle_of
from campaign.history.ledger import ledger_of
from campaign.history.strength import losses_in
from campaign.permissions import Seat
from campaign.storage.situations import known
from umpire.exports.spreadsheets import Sheet, Value
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.meanings.cargo import aboard
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.scenario.definition import Scenario


def forces(seat: Seat) -> Sheet:
    """As an order of battle, which the importer reads. A destroyed unit has no place in one."""
    scenario, position = seat.campaign.scenario, known(seat, seat.campaign.current).position
    units = [unit for unit in position.units.values() if unit.hex or unit.arrival or unit.aboard]
    # A cell cannot say that it is an estimate, so it is left empty.
    counted = {unit.id: {} if unit.rough else unit.equipment for unit in units}
    held = {item for holdings in counted.values() for item in holdings}
    items = [item for item in scenario.rules.equipment if item in held]
    rows, stated, locations = [], set(), _locations(scenario, units)
    for unit in units:
        looks, stores = scenario.insignia_of(unit), position.formations[unit.formation]
        cells: dict[Column, Value] = {
            Column.SIDE: scenario.side_names[unit.side],
            Column.FORMATION: scenario.formation_names[unit.formation],
            Column.UNIT: looks.name,
            Column.KIND: unit.kind,
            Column.HEX: locations[unit.id],
            Column.ARRIVES: unit.arrival.turn if unit.arrival else None,
            Column.LABEL: looks.label,
            Column.ARM: looks.arm,
            Column.SIZE: looks.size,
        }
        # Once for each formation, so that the columns can be summed.
        if stores.id not in stated and not stores.secret:
            stated.add(stores.id)
            cells[Column.ASSETS], cells[Column.LOGISTICS] = stores.assets, stores.logistics
            cells[Column.INCOME] = stores.income
        rows.append([*map(cells.get, Column), *map(counted[unit.id].get, items)])
    header = [_place_heading(seat) if each is Column.HEX else each.value for each in Column]
    return Sheet("Forces", [*header, *items], rows)


def _locations(scenario: Scenario, units: list[Unit]) -> dict[str, str]:
    names = {unit.id: (unit.side, scenario.insignia[unit.id].name.casefold()) for unit in units}
    namesakes, by_id, found = Counter(names.values()), {unit.id: unit for unit in units}, {}
    for unit in units:
        if carrier := by_id.get(unit.aboard or ""):
            formation = scenario.formation_names[carrier.formation]
            is_alone = namesakes[names[carrier.id]] == 1
            name = scenario.insignia[carrier.id].name
            found[unit.id] = aboard(name, None if is_alone else formation)
        else:
            found[unit.id] = str(unit.arrival.hex if unit.arrival else unit.hex or "")
    return found


def _place_heading(seat: Seat) -> str:
    return seat.campaign.scenario.opening.board.graph.terms.one.title()


def losses(seat: Seat) -> Sheet:
    """A row for each type that a unit lost at one time, which suits a pivot table."""
    scenario = seat.campaign.scenario
    rows: list[list[Value]] = [
        [
            chapter.turn.number,
            scenario.side_names[event.side],
            scenario.formation_names[event.formation],
            scenario.insignia[event.unit].name,
            str(event.hex or ""),
            item,
            lost,
            scenario.rules.worth({item: lost}),
            tell(scenario, event),
            event.rule,
        ]
        for chapter in chronicle_of(seat)
        for event in chapter.events
        if event.side and event.formation and event.unit
        for item, lost in losses_in([event]).items()
    ]
    header = [
        "Turn",
        "Side",
        "Formation",
        "Unit",
        _place_heading(seat),
        "Equipment",
        "Lost",
        "Worth",
    ]
    return Sheet("Losses", [*header, "Cause", "Rule"], rows)


def ledger(seat: Seat) -> Sheet:
    scenario, chronicle = seat.campaign.scenario, chronicle_of(seat)
    rows: list[list[Value]] = []
    for key, name in scenario.formation_names.items():
        book = ledger_of(seat, chronicle, key)
        if book.opening.secret:
            continue
        whose, start = [scenario.side_names[book.opening.side], name], book.opening
        rows.append([*whose, None, "At the start", None, None, None, start.assets, start.logistics])
        rows += (
            [*whose, e.turn, *e.line, e.event.assets, e.event.points, e.assets, e.points]
            for e in book.entries
        )
    header = ["Side", "Formation", "Turn", "Entry", "Rule", "Assets", "Points"]
    return Sheet("Ledger", [*header, "Assets in hand", "Points in hand"], rows)


RETURNS: dict[str, Callable[[Seat], Sheet]] = {"forces": forces, "losses": losses, "ledger": ledger}
