"""Each country's units, grouped from north to south into formations, which the game lacks."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from wargame.formats.imports.clash_of_steel.counters import (
    counter_of,
    full_strength_of,
    strength_of,
)
from wargame.formats.imports.clash_of_steel.countries import Country
from wargame.formats.imports.clash_of_steel.ground import middle_of
from wargame.formats.imports.clash_of_steel.records import (
    IN_PRODUCTION,
    ON_MAP,
    Service,
    UnitRecord,
)
from wargame.formats.imports.clash_of_steel.seas import Seas
from wargame.formats.imports.clash_of_steel.survey import Survey
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import label_for, slug
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

LAST_TURN = 24
TURNS_TO_A_GAME_TURN = 4
"""A turn here is one of the game's impulses."""
LARGEST_FORMATION = 12
INCOME_PER_UNIT = 20

Placed = tuple[UnitRecord, Hex]


class Forces:
    """The scenario's formations and units, and what the options need to know of them."""

    def __init__(self, survey: Survey, countries: Sequence[Country]) -> None:
        self.survey, self.countries, self.seas = survey, countries, Seas(survey)
        self.formations: list[Json] = []
        self.units: list[Json] = []
        self.records: dict[str, UnitRecord] = {}
        """By the id of the unit that each became."""
        self.formations_of: dict[str, list[str]] = defaultdict(list)
        self.governments: dict[str, str] = {}
        self.in_port: dict[str, str] = {}
        self.levies: list[Json] = []
        self.left_out: dict[str, list[UnitRecord]] = defaultdict(list)
        """By the reason, which follows "since"."""
        self.closed = {hex: each for each in countries if not each.side for hex in each.ground}
        for country in countries:
            self._muster(country)

    def serving(self, service: Service) -> dict[str, UnitRecord]:
        return {id: unit for id, unit in self.records.items() if unit.service == service}

    def _muster(self, country: Country) -> None:
        placed = [(unit, hex) for unit in country.units if (hex := self._place(country, unit))]
        if not (side := country.camp):
            self.levies += (
                {"nation": country.id, "hex": str(hex), **counter_of(unit)} for unit, hex in placed
            )
            return
        if country.is_major and (placed or not country.side):
            id = self.governments[country.id] = f"{country.id}-government"
            self.formations.append({"id": id, "name": f"{country.name}: Government", "side": side})
        army = [each for each in placed if each[0].service != Service.SEA]
        army.sort(key=lambda each: (each[1].row, each[1].column))
        count = ceil(len(army) / LARGEST_FORMATION)
        for n in range(count):
            group = army[n * len(army) // count : (n + 1) * len(army) // count]
            seat = middle_of(self.survey.grid, [hex for _, hex in group])
            self._form(country, side, f"Army {n + 1}" if count > 1 else "Army", group, seat)
        if navy := [each for each in placed if each[0].service == Service.SEA]:
            self._form(country, side, "Navy", navy, self._home_port(country))

    def _place(self, country: Country, unit: UnitRecord) -> Hex | None:
        """Where a unit starts or enters, or None if it is left out. A ship's may be a port."""
        if unit.service == Service.SEA:
            hex = self._anchorage(country, unit)
        else:
            hex = self.survey.hex_of(unit) if unit.has_a_counter else self._depot(country)
        ashore = hex in self.survey.land
        if not strength_of(unit):
            reason = "they have no strength"
        elif _arrival(unit) > LAST_TURN:
            reason = f"they would arrive after turn {LAST_TURN}"
        elif unit.service == Service.SEA and not country.camp:
            reason = "a neutral minor can raise no navy"
        elif not hex:
            reason = "their side has no city or port for them"
        elif ashore and not country.side and self.closed.get(hex) is not country:
            reason = "they are neutral, but outside their own borders"
        elif country.side and hex in self.closed:
            reason = "they are at war, but stand in a neutral country"
        else:
            return hex
        self.left_out[reason].append(unit)
        return None

    def _anchorage(self, country: Country, ship: UnitRecord) -> Hex | None:
        """The game keeps ships in boxes, so their x and y may well be no place at all."""
        home, given = self._home_port(country), self.survey.hex_of(ship)
        if home and ship.status == ON_MAP and (ship.x or ship.y):
            if given in self.seas.zone_of:
                return self.seas.stations[self.seas.zone_of[given]]
            if given in self._ports(country):
                return given
        return home

    def _home_port(self, country: Country) -> Hex | None:
        return next(iter(self._ports(country)), None)

    def _ports(self, country: Country) -> list[Hex]:
        """Its own come first."""
        cities = (hex for each in self._with_allies(country) for hex in each.cities)
        return [hex for hex in cities if hex in self.seas.berths]

    def _depot(self, country: Country) -> Hex | None:
        return next((each.capital for each in self._with_allies(country) if each.capital), None)

    def _with_allies(self, country: Country) -> list[Country]:
        allies = (each for each in self.countries if each.side and each.side is country.side)
        return [country, *allies]

    def _form(
        self, country: Country, side: Side, title: str, group: Sequence[Placed], seat: Hex | None
    ) -> None:
        id, name = f"{country.id}-{slug(title)}", f"{country.name}: {title}"
        income = INCOME_PER_UNIT * len(group)
        self.formations.append({"id": id, "name": name, "side": side, "income": income})
        self.formations_of[country.id].append(id)
        self.units.append(
            {"id": f"{id}-hq", "name": f"{name} HQ", "label": label_for(title), "formation": id}
            | {"hex": str(seat), "kind": "hq", "arm": "headquarters", "size": "army"}
        )
        for record, hex in group:
            unit = {"id": f"{slug(record.name) or 'unit'}-{record.number}", **counter_of(record)}
            unit |= {"formation": id, "hex": str(hex)}
            if (full := full_strength_of(record)) != unit["equipment"]:
                unit["authorized"] = full
            if _arrival(record) > 1:
                unit["arrives"] = _arrival(record)
            if record.service == Service.SEA and hex in self.seas.berths:
                unit["hex"] = str(self.seas.berths[hex])
                if "arrives" not in unit:
                    self.in_port[unit["id"]] = str(hex)
            self.units.append(unit)
            self.records[unit["id"]] = record


def _arrival(unit: UnitRecord) -> int:
    if unit.status == IN_PRODUCTION:
        return 2 + TURNS_TO_A_GAME_TURN * max(unit.delay - 1, 0)
    return 1 if unit.status == ON_MAP else 2
