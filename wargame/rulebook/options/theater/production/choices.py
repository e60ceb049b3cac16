"""What a head may pick on the sheet, with the words for each."""

from collections.abc import Mapping
from typing import Any

from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.production.bombing import victims_of
from wargame.rulebook.options.theater.production.numbers import ProductionNumbers
from wargame.rulebook.options.theater.production.records import Target, account_of
from wargame.rulebook.options.theater.unit_purchases import Design
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.state.table import Table


def choices_for(
    numbers: ProductionNumbers, table: Table, nation: Nation, field: str
) -> Mapping[Any, str] | None:
    match field:
        case "build.design":
            return _designs(numbers, table, nation)
        case "build.formation":
            return dict.fromkeys(numbers.hosts(table, nation), "")
        case "rebuild.unit":
            offers = numbers.rebuilds(table, nation).items()
            return {id: _terms(o.price, table, o.design, o.first_turn) for id, o in offers}
        case "build.at" | "rebuild.at":
            return _sites(numbers, table, nation)
        case "target":
            movement = table.rules.option(Movement)
            has_effect = (t for t in Target if t is not Target.OIL or movement)
            return {target: target.capitalize() for target in has_effect}
        case "against":
            victims = victims_of(table, nation)
            return {each.id: each.name for each in victims} if len(victims) > 1 else {}
    return None


def _designs(numbers: ProductionNumbers, table: Table, nation: Nation) -> dict[str, str]:
    account, words = account_of(table, nation), {}
    for design in numbers.on_offer(table, nation):
        if left := len(numbers.left_to_build(account, design)):
            terms = _terms(numbers.price_of(account, design), table, design)
            words[design.name] = f"{design.name}: {terms}, {left} left"
    return words


def _terms(price: int, table: Table, design: Design, first_turn: int = 0) -> str:
    if table.start.turn < first_turn:
        return f"{counted(price, 'point')}, but not before turn {first_turn}"
    return f"{counted(price, 'point')}, ready for turn {table.start.turn + design.delay + 1}"


def _sites(numbers: ProductionNumbers, table: Table, nation: Nation) -> dict[Place, str]:
    domains = {table.rules.kinds[design.kind].domain for design in numbers.on_offer(table, nation)}
    cities = set(numbers.sites(table, nation, Domain.LAND))
    ports = set(numbers.sites(table, nation, Domain.SEA) if Domain.SEA in domains else ())

    def words(place: Place) -> str:
        name, use = table.board.landmark(place), "port" if place in cities else "ships only"
        known = str(place) if name in ("", str(place)) else f"{name} ({place})"
        return known + f", {use}" * (place in ports)

    return {place: words(place) for place in sorted(cities | ports, key=words)}
