"""Each country's units, grouped from north to south into formations, which the game lacks."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from wargame.formats.clash_of_steel.countries import Country
from wargame.formats.clash_of_steel.ground import middle_of
from wargame.formats.clash_of_steel.records import IN_PRODUCTION, ON_MAP, Service, UnitRecord
from wargame.formats.clash_of_steel.survey import Survey
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import label_for, slug
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

LAST_TURN = 24
TURNS_TO_A_GAME_TURN = 4
"""A turn here is one of the game's impulses."""
LARGEST_FORMATION = 12
STRENGTH_POINT = 100
"""At list price."""
LEAST_ARMORED_POINTS = 6
RIFLES, TANKS = "Rifle battalion", "Tank battalion"
PRICES = {RIFLES: 10, TANKS: 25}
POINTS = {"infantry": 3, "armor": 7}
"""The action points of each kind, for the units that neutrals raise."""
INCOME_PER_UNIT = 20

Placed = tuple[UnitRecord, Hex]


class Forces:
    """The scenario's formations and units, and what the options need to know of them."""

    def __init__(self, survey: Survey, countries: Sequence[Country]) -> None:
        self.survey, self.countries = survey, countries
        self.formations: list[Json] = []
        self.units: list[Json] = []
        self.records: dict[str, UnitRecord] = {}
        """By the id of the unit that each became."""
        self.formations_of: dict[str, list[str]] = defaultdict(list)
        self.governments: dict[str, str] = {}
        self.levies: list[Json] = []
        self.left_out: dict[str, list[UnitRecord]] = defaultdict(list)
        """By the reason, which follows "since"."""
        self.closed = {hex: each for each in countries if not each.side for hex in each.ground}
        for country in countries:
            self._muster(country)

    def _muster(self, country: Country) -> None:
        placed = [(unit, hex) for unit in country.units if (hex := self._place(country, unit))]
        if not (side := country.camp):
            self.levies += (
                {"nation": country.id, "hex": str(hex), **_counter(unit)} for unit, hex in placed
            )
            return
        if country.is_major and (placed or not country.side):
            id = self.governments[country.id] = f"{country.id}-government"
            self.formations.append({"id": id, "name": f"{country.name}: Government", "side": side})
        placed.sort(key=lambda each: (each[1].row, each[1].column))
        count = ceil(len(placed) / LARGEST_FORMATION)
        for n in range(count):
            group = placed[n * len(placed) // count : (n + 1) * len(placed) // count]
            self._form(country, side, f"Army {n + 1}" if count > 1 else "Army", group)

    def _place(self, country: Country, unit: UnitRecord) -> Hex | None:
        """Where a unit starts or enters, or None if it is left out."""
        hex = self.survey.hex_of(unit) if unit.has_a_counter else self._depot(country)
        if unit.service != Service.LAND:
            reason = "they fly or sail"
        elif not _strength(unit):
            reason = "they have no strength"
        elif _arrival(unit) > LAST_TURN:
            reason = f"they would arrive after turn {LAST_TURN}"
        elif not hex:
            reason = "their side has no city for them to enter at"
        elif not country.side and self.closed.get(hex) is not country:
            reason = "they are neutral, but outside their own borders"
        elif country.side and hex in self.closed:
            reason = "they are at war, but stand in a neutral country"
        else:
            return hex
        self.left_out[reason].append(unit)
        return None

    def _depot(self, country: Country) -> Hex | None:
        allies = (each for each in self.countries if each.side and each.side is country.side)
        return next((each.capital for each in (country, *allies) if each.capital), None)

    def _form(self, country: Country, side: Side, title: str, group: Sequence[Placed]) -> None:
        id, name = f"{country.id}-{slug(title)}", f"{country.name}: {title}"
        income = INCOME_PER_UNIT * len(group)
        self.formations.append({"id": id, "name": name, "side": side, "income": income})
        self.formations_of[country.id].append(id)
        seat = middle_of(self.survey.grid, [hex for _, hex in group])
        self.units.append(
            {"id": f"{id}-hq", "name": f"{name} HQ", "label": label_for(title), "formation": id}
            | {"hex": str(seat), "kind": "hq", "arm": "headquarters", "size": "army"}
        )
        for record, hex in group:
            unit = {"id": f"{slug(record.name) or 'unit'}-{record.number}", **_counter(record)}
            unit |= {"formation": id, "hex": str(hex)}
            if record.most_strength > _strength(record):
                unit["authorized"] = _holdings(record, record.most_strength)
            if _arrival(record) > 1:
                unit["arrives"] = _arrival(record)
            self.units.append(unit)
            self.records[unit["id"]] = record


def _strength(unit: UnitRecord) -> int:
    """One that is not built yet may have only its full strength."""
    return unit.strength or (unit.most_strength if unit.status != ON_MAP else 0)


def _arrival(unit: UnitRecord) -> int:
    if unit.status == IN_PRODUCTION:
        return 2 + TURNS_TO_A_GAME_TURN * max(unit.delay - 1, 0)
    return 1 if unit.status == ON_MAP else 2


def _kind(unit: UnitRecord) -> str:
    """The files tell armor only by its picture, whose codes are not known, and by its speed."""
    return "armor" if unit.most_points >= LEAST_ARMORED_POINTS else "infantry"


def _holdings(unit: UnitRecord, strength: int) -> dict[str, int]:
    item = TANKS if _kind(unit) == "armor" else RIFLES
    return {item: strength * STRENGTH_POINT // PRICES[item]}


def _counter(unit: UnitRecord) -> Json:
    return {
        "name": unit.name,
        "label": label_for(unit.name),
        "kind": _kind(unit),
        "arm": _kind(unit),
        "size": "corps",
        "equipment": _holdings(unit, _strength(unit)),
    }
