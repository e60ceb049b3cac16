"""Moving a wing's base, by choice (AR4) or because it is taken or sunk (AR5)."""

from collections import Counter

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.losses import lose_share
from wargame.rulebook.options.theater.air.missions import Rebase
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import (
    BASE_TAKEN,
    DECK_LOST,
    DITCHED,
    DIVERTED,
    EVACUATED,
    LEFT_BEHIND,
    NO_DECK,
    REBASED,
)
from wargame.rulebook.options.theater.sea.transport.decks import Decks
from wargame.rulebook.rules.stacking import Limit, barring, turned_back
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import standing
from wargame.rulebook.steps.losses import destroy


def rebase(turn: Moving) -> None:
    table = turn.table
    flights = ((wing, order.task) for wing, order in standing(turn) if wing.hex)
    bound = {wing.id: task.target for wing, task in flights if isinstance(task, Rebase)}
    if not bound:
        return
    decks = Decks(table)

    def obstacle(place: Place, there: list[Unit], wing: Unit) -> Limit | str | None:
        if place in table.board.water and not decks.have_room(place, there, wing):
            return NO_DECK
        return barring(table.rules.craft_limits, there, wing)

    back = turned_back(table.afield(Domain.AIR), bound, obstacle)
    for id, place in bound.items():
        if isinstance(why := back.get(id), Limit):
            table.note(What.TURNED_BACK, why.rule, table.units[id], to=place)
        elif why:
            table.note(What.TASK_CUT, "AR4", table.units[id], to=place, cause=why)
        else:
            table.note(What.OPTIONAL, "AR4", table.units[id], to=place, cause=REBASED)
            table.change(id, hex=place)


def evacuate(air: AirNumbers, table: Table) -> None:
    decks = Decks(table)
    on_deck: dict[Place, list[Unit]] = {}
    for wing in table.afield(Domain.AIR):
        base = table.hex_of(wing.id)
        if base in table.board.water and not table.start.is_fogged(wing.side):
            others = [each for each in on_deck.setdefault(base, []) if each.side is wing.side]
            if not decks.have_room(base, others, wing):
                _divert(air, table, decks, wing, others)
            if table.units[wing.id].hex == base:
                on_deck[base].append(table.units[wing.id])
        elif table.control.get(base) is wing.side.enemy:
            if refuge := _refuge(air, table, decks, wing):
                _flee(air, table, wing, refuge, EVACUATED)
            else:
                destroy(table, wing.id, "AR5", BASE_TAKEN)


def _divert(air: AirNumbers, table: Table, decks: Decks, wing: Unit, others: list[Unit]) -> None:
    if refuge := _refuge(air, table, decks, wing):
        _flee(air, table, wing, refuge, DIVERTED)
    elif kept := decks.part_with_room(table.hex_of(wing.id), others, wing):
        if lost := Counter(wing.equipment) - Counter(kept):
            gone = {item: -count for item, count in lost.items()}
            table.note(What.OPTIONAL, "AR5", wing, cause=DITCHED, equipment=gone)
            table.change(wing.id, equipment=kept)
    else:
        destroy(table, wing.id, "AR5", DECK_LOST)


def _flee(air: AirNumbers, table: Table, wing: Unit, refuge: Place, cause: str) -> None:
    table.note(What.OPTIONAL, "AR5", wing, to=refuge, cause=cause)
    lose_share(table, wing.id, air.evacuation_percent / 100, "AR5", LEFT_BEHIND, refuge)
    if table.units[wing.id].hex:
        table.change(wing.id, hex=refuge)


def _refuge(air: AirNumbers, table: Table, decks: Decks, wing: Unit) -> Place | None:
    """The nearest friendly place or deck, and if possible one with room and no enemy next to it."""
    board, side, base = table.board, wing.side, table.hex_of(wing.id)

    def is_base(place: Place) -> bool:
        if decks.at(side, place):
            return place != base and decks.have_room(place, table.craft_with(wing, place), wing)
        return table.control.get(place) is side and not board.closed_between(base, place)

    def danger(place: Place) -> tuple[bool, int]:
        near = any(table.combat_units_in(each, side.enemy) for each in board.neighbors(place))
        return near, board.distance(base, place)

    bases = sorted(filter(is_base, board.graph.within(base, air.move_of(wing))), key=danger)
    return next((at for at in bases if table.has_room(at, wing)), next(iter(bases), None))
