"""The numbers of the war at sea, and what it keeps from turn to turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, MOUNTAINS, Terrain
from wargame.rulebook.options.theater.sea.ships import OTHER_SHIP, STANDARD_SHIPS, Ship
from wargame.rulebook.options.theater.sea.waters import Strait, Waters, Zone
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.state.shipping import Shipping


class Yard(StrEnum):
    """Where ships repair."""

    PORT = "port"
    COAST = "coast"
    ANYWHERE = "anywhere"


@dataclass(frozen=True)
class Convoy:
    formation: FormationId = field(
        metadata={"meaning": "The id of the formation that it supplies."}
    )
    port: Place = field(
        metadata={"meaning": "Where it unloads while its side holds it. That makes it a port."}
    )
    route: tuple[Place, ...] = setting(
        (), "Water in each zone that it crosses. Without it, it crosses its port's first zone."
    )
    points: int = setting(1, "The convoy points that sail each turn.", least=1, most=1000)


@dataclass(frozen=True)
class AtSea:
    damage: Mapping[str, int] = setting(
        {}, "The hits that each sea unit has to repair.", Visible.BY_UNIT, most=20, adds_up=True
    )
    avoiding: tuple[str, ...] = setting(
        (), "The warships' units that avoid battle.", Visible.BY_UNIT, of_units=True
    )
    harbors: Mapping[Place, int] = setting(
        {}, "The last turn of each artificial harbor.", Visible.BY_HEX
    )
    bombarded: Mapping[Place, int] = setting(
        {},
        "The points of bombardment that tell in this turn's battles.",
        Visible.BY_HEX,
        from_play=True,
    )
    in_port: Mapping[str, Place] = setting(
        {}, "The port of each sea unit that is in one.", Visible.BY_UNIT
    )
    convoys: Mapping[FormationId, int] = setting(
        {},
        "The convoy points that last got through to each formation.",
        Visible.BY_FORMATION,
        from_play=True,
    )


@dataclass(frozen=True)
class SeaNumbers(Shipping):
    zones: tuple[Zone, ...] = setting(
        (), "The sea zones. Without them, each water area, or each body of water in hexes, is one."
    )
    ports: tuple[Place, ...] = setting(
        (), "The ports. Without them, each town or supply source on a coast is one."
    )
    needs_ports: bool = setting(
        True, "Off, ships stay at sea, and troops embark and ships are built on any friendly coast."
    )
    straits: tuple[Strait, ...] = setting((), "The straits and canals that a side must hold.")
    ships: Mapping[str, Ship] = setting(
        {}, "By type of equipment, the ships that differ from the standard one of that name."
    )
    cargo: Mapping[str, int] = setting(
        {},
        "By type, the room that a land piece takes in a hold, or an aircraft on a deck.",
        least=1,
        most=100,
    )
    sail_and_land: bool = setting(
        False, "A ship can load, sail, and land its troops or bombard, all in one turn."
    )
    convoys: tuple[Convoy, ...] = setting((), "The convoys that sail each turn.")
    rounds: int = setting(3, "The most rounds that a sea battle lasts.", least=1, most=10)
    hit_percent: int = setting(25, "The chance that a gun hits in a round.", least=1, most=100)
    break_off_percent: int = setting(
        33, "A side breaks off on losing this much of its hulls.", least=1, most=100
    )
    screened_percent: int = setting(
        25, "How likely an unarmed ship is to be hit, beside a warship.", least=1, most=100
    )
    air_percent: int = setting(33, "The chance that an air unit on the coast joins in.", most=100)
    air_guns: int = setting(2, "The dice that such an air unit rolls.", most=20)
    repair: int = setting(1, "The hits that a unit repairs in a turn in port.", most=20)
    repair_at: Yard = setting(
        Yard.PORT, "Where it does so: in a supplied port, off a friendly coast, or anywhere."
    )
    raiders: int = setting(4, "How many of a side's units can raid in one zone.", most=100)
    spot_percent: int = setting(15, "The chance that a fleet spots a raider.", most=100)
    submarine_stealth: int = setting(
        3, "What that chance is divided by for a submarine.", least=1, most=100
    )
    raid_percent: int = setting(
        30, "The chance that a raider's die sinks a convoy point.", most=100
    )
    escorted_percent: int = setting(
        15, "That chance where the convoy's side has a fleet.", most=100
    )
    convoy_income: int = setting(
        100, "The logistics points for a convoy point, where there is no production."
    )
    port_supply: int = setting(7, "The supply value of a foreign port in sea supply.", most=100)
    harbor_supply: int = setting(10, "The supply value of an artificial harbor.", most=100)
    harbor_turns: int = setting(5, "The turns that an artificial harbor lasts.", least=1, most=999)
    least_morale: int = setting(25, "The morale that a unit needs to embark.", most=100)
    landing_percent: int = setting(
        50, "The percentage of its strength that a unit has from the sea.", least=1, most=100
    )
    fort_percent: int = setting(50, "The chance that an empty fort beats a landing.", most=100)
    bombard_percent: int = setting(
        10, "The strength that a point of bombardment takes from defenders.", most=90
    )
    most_bombard_percent: int = setting(40, "The most that bombardment takes.", most=90)
    cover: Mapping[Terrain, int] = setting(
        {CITY: 1, MOUNTAINS: 1}, "The points of bombardment that each terrain stops.", most=100
    )
    port_cover: int = setting(1, "The points that a port stops, if that is more.", most=100)
    fort_cover: int = setting(2, "The points that a fort stops, if that is more.", most=100)

    def ship(self, item: str) -> Ship:
        return self.ships.get(item) or STANDARD_SHIPS.get(item, OTHER_SHIP)

    def waters(self, board: Board) -> Waters:
        """They are charted once for a map, which cannot be hashed."""
        waters = self._charted.get(id(board.graph))
        if (
            not waters
            or waters.board.geography is not board.geography
            or waters.board.water is not board.water
        ):
            self._charted.clear()
            ports, convoys = self.ports if self.needs_ports else None, self.convoys
            waters = Waters(board, self.zones, ports, [c.port for c in convoys], self.straits)
            self._charted[id(board.graph)] = waters
        return waters

    @cached_property
    def _charted(self) -> dict[int, Waters]:
        return {}
