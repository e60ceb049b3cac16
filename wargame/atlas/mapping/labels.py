"""Places the names of countries, seas and regions."""

from collections import defaultdict
from collections.abc import Iterator

from wargame.atlas import world
from wargame.atlas.mapping.cells import Cells
from wargame.atlas.mapping.rasters import commonest

SMALLEST_SHARE, LARGEST_SHARE = 0.008, 0.7
"""Of the map. A name that fits nearly all of it says nothing."""
LETTER, LINE = 0.2, 1.3
"""In hexes: the room that a name needs for each letter, and above and below it."""
DEEP_ENOUGH = 3


def place_labels(cells: Cells, seas: bool) -> dict[int, str]:
    """Each goes well inside what it names, clear of the towns and of the other names."""
    centers, placed = cells.centers.tolist(), dict[int, str]()
    for name, members in _features(cells, seas):
        half, middle = LETTER * len(name) / 2, complex(cells.centers[members].mean())
        depths = _depths(cells, members)
        merit = {
            cell: depths[cell]
            - abs(centers[cell] - middle) / 6
            - 0.7 * sum(near in cells.towns for near in cells.mesh.neighbors[cell])
            for cell in members
            if cell not in cells.mesh.rim
            and cell not in cells.towns
            and half < centers[cell].real < cells.sheet.width - half
        }
        for cell in sorted(merit, key=merit.__getitem__, reverse=True):
            if all(
                abs((centers[cell] - centers[other]).imag) > LINE
                or abs((centers[cell] - centers[other]).real) > half + LETTER * len(text) / 2
                for other, text in placed.items()
            ):
                placed[cell] = name
                break
    return placed


def _features(cells: Cells, seas: bool) -> Iterator[tuple[str, list[int]]]:
    sheet, mesh, index = cells.sheet, cells.mesh, world.index()
    countries = {
        cell: index["countries"][cells.countries[cell]][1].upper() for cell in cells.ashore
    }
    waters = commonest(mesh.labels, sheet.waters, sheet.waters > 0)
    regions = commonest(mesh.labels, sheet.regions, sheet.land)
    for names, most in (
        (countries if len(set(countries.values())) > 1 else {}, 1),
        (
            {
                cell: index["waters"][n]
                for cell, n in waters.items()
                if seas and not cells.land[cell]
            },
            1,
        ),
        (
            {cell: index["regions"][n] for cell, n in regions.items() if cells.land[cell]},
            LARGEST_SHARE,
        ),
    ):
        members = defaultdict(list)
        for cell, name in sorted(names.items()):
            members[name].append(cell)
        for name, found in members.items():
            inside = len(set(found) - mesh.rim)
            if name and max(4, SMALLEST_SHARE * mesh.count) <= inside <= most * len(names):
                yield name, found


def _depths(cells: Cells, members: list[int]) -> dict[int, int]:
    """How many steps each cell is from the outside, or from the edge of the map."""
    mesh, inside, depths = cells.mesh, set(members), dict.fromkeys(members, 0)
    core = inside - mesh.rim
    for depth in range(1, DEEP_ENOUGH + 1):
        inside = core = {cell for cell in core if inside.issuperset(mesh.neighbors[cell])}
        depths |= dict.fromkeys(core, depth)
    return depths
