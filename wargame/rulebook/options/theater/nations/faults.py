"""Why a scenario's nations do not fit its map and its forces."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from wargame.rulebook.forces.units import HQ, Domain
from wargame.rulebook.options.theater.nations.records import Levy, Nation
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position

LONGEST_LABEL = 8


def nation_faults(nations: Sequence[Nation], position: Position) -> Iterator[str]:
    for what, taken in (
        ("the id", [nation.id for nation in nations]),
        ("the place", [place for nation in nations for place in set(nation.ground)]),
        ("the formation", [id for n in nations for id in (n.government, *n.formations) if id]),
    ):
        for each in [each for each, count in Counter(taken).items() if count > 1][:5]:
            yield f"{what} {each} is given to more than one nation, or twice to one"
    for nation in nations:
        if nation.color is not None and not re.fullmatch("#[0-9a-fA-F]{6}", nation.color):
            yield f"the color of {nation.name} should be one such as #7a8a4a"
        for place in {nation.capital, *nation.strongholds}.difference(nation.ground, [None]):
            yield f"{place} must fall to conquer {nation.name}, but is not on its ground"
        named = (nation.government, *nation.formations, nation.joins_red, nation.joins_blue)
        if strays := [id for id in named if id and id not in position.formations]:
            yield f"{nation.name} names the formation {strays[0]!r}, and there is none"
        else:
            yield from _formation_faults(nation, position)


def levy_faults(
    armies: Sequence[Levy], nations: Mapping[str, Nation], rules: Rules, position: Position
) -> Iterator[str]:
    for levy in armies:
        if not (nation := nations.get(levy.nation)):
            yield f"{levy.name} is raised by {levy.nation!r}, which is no nation's id"
        elif levy.hex not in nation.ground or not position.board.is_land(levy.hex):
            yield f"{levy.name} stands in {levy.hex}, which is not land of {nation.name}"
        if levy.kind not in rules.kinds or levy.kind == HQ:
            yield f"{levy.name} should be of a kind that fights"
        elif rules.kinds[levy.kind].domain is Domain.SEA:
            yield f"{levy.name} is a ship, and a neutral raises only land and air units"
        if len(levy.label or "") > LONGEST_LABEL:
            yield f"the label of {levy.name} has more than {LONGEST_LABEL} characters"
        if not levy.equipment:
            yield f"{levy.name} needs some equipment"
        for item in sorted(levy.equipment.keys() - rules.equipment.keys()):
            yield f"{levy.name} holds {item!r}, which is not on the price list"


def _formation_faults(nation: Nation, position: Position) -> Iterator[str]:
    government = position.formations[nation.government] if nation.government else None
    if government and position.units_of(government.id):
        yield f"the government of {nation.name} has units, which need a formation of their own"
    if government and nation.side not in (None, government.side):
        yield f"{nation.name} is not on the side of its government"
    if nation.enters and not government:
        yield f"{nation.name} has a turn to enter the war, but no government to say on which side"
    side = government.side if government else nation.side
    for id in nation.formations:
        if not side:
            yield f"{nation.name} may join either side, so its units belong under armies"
        elif position.formations[id].side is not side:
            yield f"the formation {id} is not on the side of {nation.name}"
    for each in Side:
        if (host := nation.joins(each)) and position.formations[host].side is not each:
            yield f"the army of {nation.name} would join {host} as {each}, which is not its side"
