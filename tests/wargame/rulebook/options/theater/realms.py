"""Any shipped scenario, divided among two major nations and a neutral."""

from copy import deepcopy

from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.sides import Side


def with_nations(document, neutral=None):
    """The governments are `gov-red` and `gov-blue`. By default the neutral is some empty land."""
    document, opening = deepcopy(document), read_scenario(document).opening
    board = opening.board
    used = {unit.hex or (unit.arrival and unit.arrival.hex) for unit in opening.units.values()}
    used |= board.objectives.union(*board.sources.values())
    empty = [str(place) for place in board.graph if board.is_land(place) and place not in used]
    neutral = neutral or empty[len(empty) // 2 :][:3]
    nations = []
    for side in Side:
        held = [p for p, by in opening.control.items() if by is side and str(p) not in neutral]
        name = f"{side.title()}land"
        nations.append(
            {"id": name.lower(), "name": name, "side": str(side), "government": f"gov-{side}"}
            | {"ground": list(map(str, held)), "capital": str(board.sources[side][0])}
            | {"formations": [id for id, f in opening.formations.items() if f.side is side]}
        )
        government = {"id": f"gov-{side}", "name": name, "side": str(side)}
        document["formations"].append(government | {"logistics": 500, "income": 40})
    nations.append({"id": "midland", "name": "Midland", "ground": neutral, "capital": neutral[0]})
    equipment = dict(next(u for u in opening.units.values() if u.fights).equipment)
    army = {"nation": "midland", "name": "Midland Guard", "hex": neutral[0], "equipment": equipment}
    options = document.setdefault("rules", {}).setdefault("options", {})
    options["nations"] = {"nations": nations, "armies": [army]}
    return document


MIDLAND = ["N7", "M7", "M8", "O7"]


def three_nations(**options):
    """Fulda Gap with no surprise. Midland lies just behind Blue's covering force, in O8 and P7."""
    document = with_nations(shipped_file("fulda-gap"), list(MIDLAND))
    del document["surprised"]
    document["rules"]["options"] |= options
    return document


def with_a_pact(ground):
    """Keys for `boards.turn_file`: Blue has a pact with the Red nation that owns this ground."""
    nations = [
        {"id": "west", "side": "blue", "government": "b-gov", "formations": ["blue"]},
        {"id": "east", "side": "red", "government": "r-gov", "ground": ground},
    ]
    also = {
        "nations": {"nations": [each | {"name": each["id"]} for each in nations]},
        "politics": {"pacts": [{"first": "west", "second": "east"}]},
    }
    return {"also": also, "formations": {"b-gov": {}, "r-gov": {}}}
