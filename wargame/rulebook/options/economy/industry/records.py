"""What a scenario says of plants and pieces, what a head orders, and what play changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.purchases import Ware
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.rule_option import Visible, setting

MOST_PIECES = 999
"""Of one type, in one order."""


@dataclass(frozen=True)
class PlantType:
    name: str = field(metadata={"meaning": "What it is called, such as Heavy industry."})
    price: int | None = setting(None, "Its price. With none, it cannot be built.", least=1)
    output: int = setting(0, "The PU that it earns each turn.", most=100)
    pieces: int | None = setting(
        None, "How many pieces it builds in a turn. With none, the territory's value.", most=100
    )
    builds: tuple[str, ...] = setting((), "The types of piece that it builds. With none, all.")
    least_value: int = setting(1, "The least value of a territory in which it is built.", most=100)
    anti_air: int = setting(0, "It hits a bomber on this or less of a twelve-sided die.", most=12)
    rail: int = setting(0, "How many steps a land unit that starts there can take.", most=20)
    stops_at: int | None = setting(
        None, "The damage at which it stops building, earning and running trains.", least=1
    )
    destroyed_at: int | None = setting(
        None, "The damage that destroys it. With none, nothing does.", least=1
    )
    capture_damage: int = setting(0, "The damage that it takes when it is captured.", most=100)
    survives_capture: bool = setting(True, "If not, it is destroyed when it is captured.")
    repair_price: int = setting(1, "The price of repairing one point of damage.", least=1)


@dataclass(frozen=True)
class Piece(Ware):
    """It is named for its type of equipment."""

    prices: Mapping[NationId, int] = setting({}, "The nations that pay another price.", least=1)
    at_once: int | None = setting(None, "The most that a nation may have at one time.", most=1000)
    on_site: int = setting(
        0, "For a construction, which needs no plant: how many a place takes in a turn.", most=100
    )
    least_value: int = setting(
        0, "The least value of a territory in which a construction is built.", most=100
    )

    def price_for(self, nation: NationId) -> int:
        return self.prices.get(nation, self.price)


@dataclass(frozen=True)
class Job:
    """All that is ordered in one place: first the repair, then the pieces, then the plant."""

    at: Place = field(metadata={"meaning": "The place."})
    pieces: Mapping[str, int] = setting({}, "How many to buy, by type.", most=MOST_PIECES)
    formation: FormationId | None = setting(None, "The formation that they join.")
    zone: Place | None = setting(None, "The sea zone in which ships are launched.")
    repair: int = setting(0, "The points of damage to repair.", most=MOST_PIECES)
    plant: str | None = setting(None, "The type of plant to build, or to upgrade to.")


@dataclass(frozen=True)
class Schedule:
    """A national sheet's part. It is paid for from the top down, as far as the treasury goes."""

    jobs: tuple[Job, ...] = setting((), "What to buy, build and repair in each place.")


@dataclass(frozen=True)
class Site:
    type: str | None = setting(None, "The type of its plant, if it still has one.", Visible.TO_ALL)
    damage: int = setting(0, "The damage that the plant has taken.", Visible.TO_ALL)


@dataclass(frozen=True)
class Sites:
    changed: Mapping[Place, Site] = setting(
        {}, "The places whose plants are not as they began.", Visible.BY_HOLDER
    )
    taken: tuple[Place, ...] = setting((), "The places that have changed hands this turn.")
