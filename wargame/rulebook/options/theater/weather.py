"""Weather (WE): the dice give each climate zone clear skies, mud or snow (Clash of Steel)."""

from calendar import month_name
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.movement.mud import BOGGED, Ground, KindOfWeather
from wargame.rulebook.planning.routes import LONGEST
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, Mark, Visible, setting
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import Subject
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class Climate(StrEnum):
    TEMPERATE = "temperate"
    MEDITERRANEAN = "mediterranean"
    ARCTIC_CIRCLE = "arctic_circle"
    ARCTIC = "arctic"

    @property
    def words(self) -> str:
        return {"mediterranean": "Mediterranean", "arctic_circle": "Arctic Circle"}.get(
            self, self.value
        )


TEMPERATE, MEDITERRANEAN, ARCTIC_CIRCLE, ARCTIC = Climate
MUD = {
    TEMPERATE: (10, 20, 50, 40, 10, 0, 0, 0, 10, 50, 50, 20),
    MEDITERRANEAN: (30, 30, 20, 10, 0, 0, 0, 0, 0, 10, 20, 30),
    ARCTIC_CIRCLE: (0, 0, 20, 60, 40, 10, 0, 0, 30, 50, 20, 0),
    ARCTIC: (0, 0, 0, 20, 50, 30, 10, 10, 40, 20, 0, 0),
}
SNOW = {
    TEMPERATE: (70, 60, 20, 0, 0, 0, 0, 0, 0, 0, 20, 60),
    MEDITERRANEAN: (0,) * 12,
    ARCTIC_CIRCLE: (100, 100, 70, 20, 0, 0, 0, 0, 0, 30, 70, 100),
    ARCTIC: (100, 100, 100, 80, 30, 0, 0, 0, 20, 70, 100, 100),
}
SENTENCES = {
    Ground.CLEAR: "The weather cleared in the {} zone for turn {{number}}",
    Ground.MUD: "The {} zone turned to mud for turn {{number}}",
    Ground.SNOW: "Snow came to the {} zone for turn {{number}}",
}
CHANGES = {
    f"weather.{zone}_{ground}": sentence.format(zone.words)
    for zone in Climate
    for ground, sentence in SENTENCES.items()
}
LETTERS = {Ground.MUD: "Mud", Ground.SNOW: "Snow"}


@dataclass(frozen=True)
class Season:
    now: Mapping[Climate, Ground] = setting(
        {}, "This turn's weather. A zone that is left out is clear.", Visible.TO_ALL
    )


@dataclass(frozen=True)
class Weather(KindOfWeather):
    name = "weather"
    title = "Weather"
    summary = "The dice bring mud and snow to each climate zone, by the time of year."
    letter = "WE"
    State = Season
    words: ClassVar[Mapping[str, str]] = CHANGES | {BOGGED: "the roads deep in mud"}
    visible_events = tuple(CHANGES)

    zones: Mapping[Climate, tuple[Place, ...]] = setting(
        {}, "The hexes of each climate zone. Any other is in the usual one."
    )
    usual_zone: Climate = setting(TEMPERATE, "The zone of the hexes that none lists.")
    first_month: int = setting(6, "The month in which turn 1 begins.", least=1, most=12)
    days_per_turn: int = setting(7, "How many days a turn stands for.", least=1, most=365)
    lasts: int = setting(2, "For how many turns a roll holds.", least=1, most=100)
    mud: Mapping[Climate, tuple[int, ...]] = setting(
        MUD, "The chance in 100 of mud in each month, from January.", most=100
    )
    snow: Mapping[Climate, tuple[int, ...]] = setting(
        SNOW, "The chance in 100 of snow in each month, from January.", most=100
    )
    points: int = setting(2, "The most action points that a unit has in mud.", most=LONGEST)
    hq_points: int = setting(1, "The most action points that an HQ has in mud.", most=LONGEST)
    snow_percent: int = setting(
        80, "The percentage of its strength that an attack into snow has.", least=1, most=100
    )

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for zone in Climate:
            mud, snow = self.chances(zone)
            if len(mud) != 12 or len(snow) != 12:
                yield f"mud and snow each need 12 chances for {zone}, one for each month"
            elif any(sum(month) > 100 for month in zip(mud, snow, strict=True)):
                yield f"the chances of mud and snow for {zone} add up to more than 100 in a month"
        for zone, places in self.zones.items():
            if twice := [place for place in places if self._zone_of[place] is not zone]:
                yield f"{twice[0]} is in both {zone} and {self._zone_of[twice[0]]}"

    @cached_property
    def _zone_of(self) -> dict[Place, Climate]:
        return {place: zone for zone, places in self.zones.items() for place in places}

    def zone_of(self, place: Place) -> Climate:
        return self._zone_of.get(place, self.usual_zone)

    @property
    def zones_in_use(self) -> list[Climate]:
        return [zone for zone in Climate if self.zones.get(zone) or zone is self.usual_zone]

    def chances(self, zone: Climate) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Of mud and of snow. A zone that the scenario leaves out has the usual ones."""
        return self.mud.get(zone, MUD[zone]), self.snow.get(zone, SNOW[zone])

    def table(self) -> dict[str, list[tuple[int, int]]]:
        """For the rules guide: by month, the chances of mud and snow in each zone in use."""
        zones = list(map(self.chances, self.zones_in_use))
        return {month_name[n + 1]: [(mud[n], snow[n]) for mud, snow in zones] for n in range(12)}

    def month_of(self, turn: int) -> int:
        """From 0, for January."""
        return (self.first_month - 1 + (turn - 1) * self.days_per_turn * 12 // 365) % 12

    def ground(self, position: Position, place: Place) -> Ground:
        return position.state(Season).now.get(self.zone_of(place), Ground.CLEAR)

    def most_points(self) -> tuple[int, int]:
        return self.points, self.hq_points

    def change_the_weather(self, turn: Finishing) -> None:
        """WE1. One roll serves every zone, so that a bad spell is bad everywhere."""
        table, coming = turn.table, turn.table.start.turn + 1
        if (coming - 1) % self.lasts:
            return
        roll, month, now = 100 * table.dice.roll("WE1", coming), self.month_of(coming), {}
        for zone in self.zones_in_use:
            mud, snow = (chances[month] for chances in self.chances(zone))
            ground = (
                Ground.SNOW if roll < snow else Ground.MUD if roll < snow + mud else Ground.CLEAR
            )
            if ground is not table.state(Season).now.get(zone, Ground.CLEAR):
                cause = f"weather.{zone}_{ground}"
                table.events.append(Event(What.OPTIONAL, "WE1", cause=cause, number=coming))
            now[zone] = ground
        table.keep(Season(now))

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        snowed = thrust and self.ground(table.start, thrust.target) is Ground.SNOW
        return value * self.snow_percent / 100 if snowed else value

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        now = position.state(Season).now
        if about is None:
            zones = (f"{now.get(z, Ground.CLEAR)} in the {z.words} zone" for z in self.zones_in_use)
            until = -(-position.turn // self.lasts) * self.lasts
            yield Fact("Weather", f"{', '.join(zones)}, until the end of turn {until}", "WE1")
        elif isinstance(about, Place):
            text = f"{self.ground(position, about)}, in the {self.zone_of(about).words} zone"
            yield Fact("Weather", text, "WE1")
        elif isinstance(about, Battle) and (text := by_side(self, Table(rules, position), about)):
            yield Fact("Snow", text, "WE3")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        """Where the zones differ, the weather that each stack is in."""
        now = position.state(Season).now
        if len({now.get(zone, Ground.CLEAR) for zone in self.zones_in_use}) > 1:
            for place in position.stacks():
                if (ground := self.ground(position, place)) in LETTERS:
                    yield Mark(place, LETTERS[ground], ground.capitalize())
