"""The World 1941, held against each table of the manual of 1941 Global Command Decision."""

from collections import Counter

import pytest

from wargame.formats.library import shipped_file, shipped_scenario
from wargame.rulebook.map.outlines import holds
from wargame.rulebook.map.places import Area
from wargame.rulebook.sides import Side

FILE = shipped_file("world-1941")
OPTIONS = FILE["rules"]["options"]
DICE, SEA, INCOME = (OPTIONS[name] for name in ("dice_battle", "sea", "territory_income"))
DESIGNS = {design["name"]: design for design in OPTIONS["industry"]["designs"]}
EVENTS = {event["name"]: event for event in OPTIONS["events"]["events"]}
FIGHTERS = {"Fighter-Early", "Fighter", "Fighter-LongR", "Fighter-Jet"}
ARMOR = {"Armor-Lgt", "Armor-Med", "Armor-Hvy", "Armor-Inf"}
REGULARS = {"Inf-Trained", "Inf-Elite", "Inf-Motorized", "Anti-Tank"}
BLITZKRIEG = {"britain", "germany", "italy", "usa"}


def rows(table):
    """A name, and then numbers and words. A dash is 0."""
    lines = (line.replace(" -", " 0").split() for line in table.strip().splitlines())
    return [
        pytest.param(name, [int(x) if x.isdigit() else x for x in rest], id=name)
        for name, *rest in lines
    ]


def flags(values, *names):
    return [name for name in names if values.get(name)]


def limit(name):
    stacking = OPTIONS["count_stacking"]
    shared = [group["most"] for group in stacking["groups"] if name in group["types"]]
    return min([*shared, (stacking["pieces"] | stacking["craft"]).get(name, 99)])


@pytest.fixture(scope="module")
def world():
    return shipped_scenario("world-1941")


# Attack, defense, move, anti-air in twelfths, room as cargo, stack, hits, and what else it does.
LAND = """
HQ-Army        4 4 2 1 4  5 1 blitzes carries
Inf-Conscript  1 1 1 1 3 20 1 rides
Inf-Trained    1 2 1 1 3 20 1 rides
Inf-Elite      1 2 1 1 2 20 1 rides
Inf-Motorized  1 2 2 1 4 20 1 blitzes
Armor-Lgt      2 2 2 1 4 20 1 blitzes carries
Armor-Med      3 3 2 1 4 20 1 blitzes carries
Armor-Hvy      4 4 2 1 4 10 2 blitzes carries
Armor-Inf      3 3 1 1 4 10 2
Artillery      2 2 1 1 4 20 1 rides first_strike
Anti-Tank      1 2 1 1 4 20 1 rides
"""


@pytest.mark.parametrize(("name", "row"), rows(LAND))
def test_the_land_units(name, row):
    own = DICE["units"][name] | OPTIONS["piece_moves"]["pieces"].get(name, {})
    assert row == [
        *(own["attack"], own["defense"], own.get("move", 1), own["anti_air"]),
        *(SEA["cargo"][name], limit(name), own.get("hits", 1)),
        *flags(own, "blitzes", "carries", "rides", "first_strike"),
    ]
    assert own.get("landing", 0) == (1 if name == "Inf-Elite" else -(own["attack"] >= 2))


def test_bunkers_stand_two_to_a_place_and_take_two_hits():
    bunker = DICE["units"]["Bunker"]
    assert (bunker["attack"], bunker["defense"], bunker["hits"], limit("Bunker")) == (0, 2, 2, 2)
    assert FILE["rules"]["kinds"][DESIGNS["Bunker"]["kind"]]["moves"] is False


# Attack, defense, move, the same in the air, scramble, bombing die, stack, and what else it does.
AIR = """
HQ-Air          1 1 8 3 3 1 -  1 intercepts escorts
Fighter-Early   1 1 3 2 2 1 - 10 intercepts escorts
Fighter         1 1 4 3 3 1 - 10 intercepts escorts
Fighter-LongR   1 1 6 3 3 1 - 10 intercepts escorts
Fighter-Jet     1 1 4 3 4 2 - 10 intercepts escorts
Bomber-Tac      2 1 4 1 1 - 2 10
Bomber          1 1 6 1 1 - 3 10
Bomber-LongR    1 1 8 1 1 - 3 10
Nuclear-Bomber  6 1 8 1 1 - 3 10
Air-Transport   - - 4 - - - - 10
Kamikaze-Plane  3 3 3 - - - - 10 suicide
V1-Rocket       1 1 2 - - - 2 10 suicide
V2-Rocket       1 1 3 - - - 2 10 suicide
"""


@pytest.mark.parametrize(("name", "row"), rows(AIR))
def test_the_air_units(name, row):
    own = DICE["units"][name] | OPTIONS["air"]["aircraft"][name]
    keys = ("attack", "defense", "move", "air_attack", "air_defense", "scramble", "bombing_die")
    found = [own.get(key, 0) for key in keys]
    assert row == [*found, limit(name), *flags(own, "intercepts", "escorts", "suicide")]


def test_bombs_and_airlift():
    bombers = ("Bomber-Tac", "Bomber", "Bomber-LongR", "V1-Rocket", "V2-Rocket")
    assert [DICE["units"][name].get("bombing_bonus", 0) for name in bombers] == [-1, -1, -1, -1, 0]
    assert DICE["units"]["Nuclear-Bomber"]["attack_dice"] == 10
    assert OPTIONS["air"]["aircraft"]["Air-Transport"]["capacity"] == 4
    assert OPTIONS["air"]["cargo"] == {"Inf-Elite": 2, "Inf-Trained": 3}


# Attack, defense, speed, anti-air in twelfths, bombard, hold, deck, blockade, stack, hits.
SHIPS = """
HQ-Fleet       3 3 3 2 2 2 - 1  3 1
HQ-Submarine   3 3 2 - - - - 2  5 1 first_strike evades
Destroyer      1 1 3 1 - - - 1 10 1 anti_submarine
Cruiser        2 2 3 2 2 2 - 1 10 1
Battleship     4 4 2 6 4 3 - 1  5 2 first_strike
Convoy         - 1 2 1 - 7 - - 10 1 anti_submarine
Submarine      2 2 2 - - - - 2 10 1 first_strike evades
Submarine-Adv  3 2 2 - - - - 2 10 1 first_strike evades
Carrier        - 1 2 4 - - 2 -  5 2
Carrier-Fleet  - 1 3 4 - - 3 -  5 2
"""


@pytest.mark.parametrize(("name", "row"), rows(SHIPS))
def test_the_sea_units(name, row):
    own = DICE["units"][name] | SEA["ships"][name]
    keys = ("attack", "defense", "speed", "anti_air", "bombard", "capacity", "deck")
    assert row == [
        *(own.get(key, 0) for key in keys),
        *(INCOME["blockade"].get(name, 0), limit(name), own.get("hits", 1)),
        *flags(own, "first_strike", "evades", "anti_submarine"),
    ]


def helped(giver, effects, nation, *, dogfight=False):
    """What one piece of a nation does, to which types."""
    return {
        (receiver, effect.get("reach", 1), effect.get("attack", 0), effect.get("defense", 0))
        for effect in effects
        if giver in effect["givers"] and effect.get("dogfight", False) == dogfight
        if nation in effect.get("nations", [nation])
        for receiver in effect["receivers"]
    }


def test_each_hq_supports_five_pieces():
    aircraft = FIGHTERS | {"Bomber", "Bomber-LongR", "Bomber-Tac"}
    ships = {"Battleship", "Cruiser", "Destroyer", "Submarine", "Submarine-Adv"}
    for hq, receivers, in_dogfights in [
        ("HQ-Air", aircraft, aircraft),
        ("HQ-Army", ARMOR | REGULARS | {"Artillery", "Inf-Conscript"}, aircraft),
        ("HQ-Fleet", ships, aircraft),
        ("HQ-Submarine", ships, ()),
    ]:
        for dogfight, types in ((False, receivers), (True, in_dogfights)):
            found = helped(hq, DICE["support"], "germany", dogfight=dogfight)
            assert found == {(name, 5, 1, 1) for name in types}


@pytest.mark.parametrize("nation", [*sorted(BLITZKRIEG), "japan", "ussr", "anzac", "china"])
def test_only_four_nations_can_blitzkrieg_and_all_have_artillery(nation):
    gains = dict.fromkeys(FIGHTERS, frozenset(["Bomber-Tac"])) | {"Bomber-Tac": REGULARS}
    gains |= {name: {"Bomber-Tac", "Inf-Motorized"} for name in ARMOR}
    for giver, receivers in (gains | {"Artillery": REGULARS}).items():
        able = nation in BLITZKRIEG or giver == "Artillery"
        assert helped(giver, DICE["support"], nation) == {(r, 1, 1, 0) for r in receivers if able}


def test_suppression():
    found = [
        helped(g, DICE["suppression"], "china") for g in ("Artillery", "Bomber-Tac", "Anti-Tank")
    ]
    tanks = {(name, 1, 1, 0) for name in ARMOR | {"Inf-Motorized"}}
    works = {("Base-Camp", 1, 0, 1), ("Bunker", 1, 0, 1)}
    assert found == [works, works, tanks]


def test_terrain():
    def changed(terrain, change):
        fitting = (
            r for r in DICE["terrain"] if r["terrain"] == terrain and r.get("attack") == change
        )
        return {name for row in fitting for name in row["types"]}

    for terrain in ("forest", "mountains", "city"):
        assert changed(terrain, -1) == ARMOR | {
            "HQ-Army",
            "Artillery",
            "Bomber-Tac",
            "Nuclear-Bomber",
        }
    assert changed("desert", 1) == changed("tundra", 1) == OPTIONS["air"]["aircraft"].keys()
    slow = {
        r["terrain"]: set(r["types"])
        for r in OPTIONS["piece_moves"]["going"]
        if r.get("extra_cost")
    }
    fast = {name for name, own in OPTIONS["piece_moves"]["pieces"].items() if own.get("move") == 2}
    assert slow == {"mountains": fast, "tundra": fast}


def test_every_land_piece_but_the_bunker_sets_the_pace_of_its_stack():
    mobile = {name for name, design in DESIGNS.items() if design["kind"] == "army"}
    assert OPTIONS["piece_moves"]["pieces"].keys() == mobile


def test_troops_fly_only_in_transports_and_ground_changes_hands_only_when_it_is_entered():
    assert "paratroops" not in OPTIONS["air"]
    assert "contested_ground" not in OPTIONS


def test_the_plants():
    camp, light, medium, heavy = plants = OPTIONS["industry"]["types"]
    keys = ("output", "pieces", "rail")
    assert [[plant.get(key, 0) for key in keys] for plant in plants] == [
        [0, 1, 0],
        [5, 2, 3],
        [7, 3, 3],
        [9, 4, 3],
    ]
    assert set(camp["builds"]) == {"Inf-Conscript", "Inf-Trained", "Inf-Elite", "Inf-Motorized"}
    assert set(light["builds"]) == {*camp["builds"], "Armor-Lgt", "Artillery", "HQ-Army"}
    assert set(medium["builds"]) > FIGHTERS | {"Destroyer", "Convoy", "Armor-Med", "Bomber-Tac"}
    assert "builds" not in heavy
    least = {plant["name"]: plant.get("least_value", 1) for plant in plants}
    assert list(least.values()) == [1, 5, 7, 9]
    for place, plant in OPTIONS["industry"]["sites"].items():
        assert INCOME["territory"][place] >= least[plant], place


def test_income_upkeep_and_rounds():
    assert max(INCOME["territory"].values()) == 9
    assert INCOME["sea_zones"].keys() == set(FILE["map"]["water"])
    assert set(INCOME["sea_zones"].values()) == {1, 2}
    assert INCOME["depots"].keys() == {"Archangel", "Baku", "Vladivostok", "Yunnan"}
    assert all(8 <= each <= 20 for each in INCOME["depots"].values())
    assert all(1 <= each <= 10 for each in INCOME["resources"].values())
    assert OPTIONS["upkeep"]["by_type"] == dict.fromkeys(DESIGNS, 1)
    assert (DICE["rounds"], DICE["sea_rounds"], DICE["air_rounds"]) == (7, 5, 3)


def test_every_piece_has_one_price_and_some_are_for_a_few_nations():
    prices = {name: each["price"] for name, each in FILE["rules"]["equipment"].items()}
    assert prices == {name: design["price"] for name, design in DESIGNS.items()}
    assert prices.keys() == DICE["units"].keys()
    for name, nations in {
        "HQ-Air": "britain germany italy japan anzac usa",
        "HQ-Fleet": "britain italy japan anzac usa",
        "HQ-Submarine": "germany",
        "Armor-Inf": "britain ussr",
        "Kamikaze-Plane": "japan",
        "Fighter-LongR": "britain usa",
        "Fighter-Jet": "britain germany usa",
        "Bomber-LongR": "britain usa",
        "Nuclear-Bomber": "usa",
        "V1-Rocket": "germany",
        "V2-Rocket": "germany",
    }.items():
        assert set(DESIGNS[name]["nations"]) == set(nations.split()), name
    hqs = ("HQ-Air", "HQ-Army", "HQ-Fleet", "HQ-Submarine")
    assert [DESIGNS[name]["at_once"] for name in hqs] == [1, 5, 3, 5]


def test_the_script():
    effects = OPTIONS["events"]["effects"]
    joins = {e["nation"]: EVENTS[e["event"]]["from_turn"] for e in effects if e["does"] == "join"}
    assert joins == {"brazil": 2, "mexico": 3, "gulf": 4}
    (pact,), (border,) = ([e for e in effects if e["does"] == d] for d in ("pact", "close_border"))
    end = EVENTS[EVENTS[pact["event"]]["until"]]
    assert ({pact["nation"], pact["other"]}, border["nation"]) == ({"ussr", "japan"}, "ussr")
    assert (end["from_turn"], end["chance"]) == (12, 33)
    for effect in (each for each in effects if "design" in each):
        assert effect["nation"] in DESIGNS[effect["design"]].get("nations", [effect["nation"]])


def test_21_of_29_victory_centers_win_and_the_axis_begins_with_11(world):
    holders = Counter(world.opening.control[place] for place in world.victory.objectives)
    assert (holders, OPTIONS["victory_centers"]) == ({Side.RED: 11, Side.BLUE: 18}, {"needed": 21})


def test_no_ship_gets_round_the_six_canals_and_straits(world):
    board, gates = world.opening.board, {frozenset(each["between"]) for each in SEA["straits"]}

    def seas_from(start):
        found = [Area(start)]
        for sea in found:
            onward = (n for n in board.graph.adjacent(sea) if n in board.water and n not in found)
            found += [near for near in onward if {sea, near} not in gates]
        return set(found)

    assert len(gates) == 6
    assert all(board.graph.follow(*map(Area, gate)) for gate in gates)
    for closed in ("Baltic Sea", "Black Sea", "Sea of Marmara"):
        assert seas_from(closed) == {closed}
    assert len(seas_from("Aegean Sea")) == 5
    assert "Gulf of Panama" in seas_from("Caribbean Sea")  # Round the Horn.


def test_the_map_goes_round_the_world_and_each_counter_stands_in_its_own_area(world):
    areas = world.opening.board.graph
    assert areas.bearing(Area("Hawaiian Waters"), Area("California Waters")) in range(45, 135)
    assert areas.follow(Area("Alaska"), Area("Western Canada"))
    assert all(holds(areas.rings[area], *shape.center) for area, shape in areas.shapes.items())
    assert {area for area in areas if not areas.adjacent(area)} == {
        "Sahara",
        "Tibet",
        "Arctic Ocean",
    }


def test_each_of_eight_nations_has_a_government_and_one_or_two_formations():
    majors = [nation for nation in OPTIONS["nations"]["nations"] if "government" in nation]
    assert Counter(nation["side"] for nation in majors) == {"red": 3, "blue": 5}
    assert {len(nation["formations"]) for nation in majors} == {1, 2}
