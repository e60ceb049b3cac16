"""The sea zones and their ports."""

from collections import defaultdict

from wargame.formats.imports.clash_of_steel.ground import middle_of
from wargame.formats.imports.clash_of_steel.records import HARBOR, SEAS
from wargame.formats.imports.clash_of_steel.survey import Survey
from wargame.formats.json_text import Json
from wargame.rulebook.map.places import Hex


class Seas:
    """A zone is known by its code in the files."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        wet = ((hex, cell) for hex, cell in survey.cells.items() if hex not in survey.land)
        self.zone_of = {hex: cell.sea for hex, cell in wet if cell.sea}
        self.waters: dict[int, list[Hex]] = defaultdict(list)
        for hex, zone in self.zone_of.items():
            self.waters[zone].append(hex)
        self.stations = {zone: middle_of(survey.grid, at) for zone, at in self.waters.items()}
        self.harbors = [hex for hex in survey.cities if survey.land[hex].terrain == HARBOR]
        self.berths = {hex: berth for hex in self.harbors if (berth := self._berth(hex))}
        """For each port, the water in which its ships stand."""

    def _berth(self, port: Hex) -> Hex | None:
        beside = filter(self.zone_of.__contains__, self.survey.grid.around(port))
        own = self.survey.land[port].sea
        return max(beside, key=lambda hex: self.zone_of[hex] == own, default=None)

    def zones(self) -> list[Json]:
        """Zones whose coasts meet are joined, since a strait may be narrower than a hex."""
        cells, touching = self.survey.cells, defaultdict(set)
        by_water = set()
        for hex, cell in cells.items():
            for near in self.survey.grid.around(hex):
                other = cells.get(near, cell).sea
                if other > cell.sea and other in self.stations:
                    touching[cell.sea].add(other)
                    if hex in self.zone_of and near in self.zone_of:
                        by_water.add((cell.sea, other))
        return [
            {
                "name": SEAS[zone],
                "station": str(station),
                "canals": [
                    str(self.stations[other])
                    for other in sorted(touching[zone])
                    if (zone, other) not in by_water
                ],
                "places": list(map(str, self.waters[zone])),
            }
            for zone, station in sorted(self.stations.items())
        ]
