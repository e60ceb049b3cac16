from tests.wargame.formats.imports.triplea.games import (
    attachment,
    converted,
    game,
    left_of,
    options_of,
    owned,
    setting,
    variable,
)
from wargame.formats.scenario.scenario_file import read_playable


def rules_of(**more):
    reading = converted(game(**more))
    read_playable(reading.document)
    return options_of(reading), left_of(reading)


def support(giver, *options):
    usual = ("number=2", "dice=strength", "bonusType=own", "players=Marl")
    return attachment("UnitSupport", giver, *usual, *options, name=f"support_{giver}")


def test_a_game_that_fulda_can_play_whole_leaves_only_the_rule_that_no_one_can_buy_by():
    assert converted(game()).not_taken == {"Other parts of the XML": ["<productionRule>: buy_tank"]}


def test_whatever_no_converter_took_is_listed_by_name():
    reading = converted(
        game(
            variableList=[variable("All", "Marl", "Dorn")],
            attachmentList=[
                attachment("Unit", "tank", "fuelCost=Oil#1", "hitPoints=99", "attackRolls=many"),
                attachment("Unit", "dragon", "attack=6"),
                attachment("Mystery", "Marl", "omen=dark", name="portent"),
                attachment("Trigger", "@All@", "victory=won", name="win_@All@", foreach="$All$"),
            ],
            propertyList=[setting("Low Luck")],
            resourceList=['<resource name="Oil"/>'],
            unitInitialize=['<heldUnits unitType="foot" player="Marl" quantity="2"/>'],
            map=['<territory name="Moor" haunted="yes"/>', "<a><b>text</b></a>"],
        )
    )
    assert reading.not_taken == {
        "Options of units": [
            "fuelCost = 1:Oil for tank",
            "hitPoints = 99 for tank",
            "attackRolls = many for tank",
            "attack = 6 for dragon",
        ],
        "Other attachments": ["portent (Marl): omen"],
        "Triggers": ["win_@All@, all 2 of its foreach: victory; no event has such an effect"],
        "Properties": ["Low Luck = true"],
        "Other parts of the XML": [
            "haunted of <territory>: Moor (yes)",
            "<b>: text",
            "<resource>: Oil",
            "<productionRule>: buy_tank",
            "<heldUnits>: foot Marl 2",
        ],
    }


def test_units_keep_their_values_moves_and_room():
    flak = attachment("Unit", "flak", "isAA=true", "movement=1")
    options, _ = rules_of(
        unitList=['<unit name="flak"/>'],
        attachmentList=[flak],
        propertyList=[setting("Sea Battle Rounds", 4), setting("Land Battle Rounds", -1)],
    )
    dice, sea = options["dice_battle"], options["sea"]
    assert (dice["rounds"], dice["sea_rounds"]) == (0, 4)
    assert dice["units"]["wall"] == {"attack": 0, "defense": 3, "hits": 2}
    hidden = {"first_strike": True, "evades": True, "hits_aircraft": False}
    assert dice["units"]["sub"] == {"attack": 2, "defense": 1} | hidden
    gun = {"never_falls": True, "anti_air": 2, "anti_air_shots": 0}
    assert dice["units"]["flak"] == {"attack": 0, "defense": 0} | gun
    assert options["piece_moves"]["pieces"]["tank"] == {"move": 2, "blitzes": True}
    assert options["air"]["aircraft"] == {"plane": {"move": 4}}
    assert options["air"]["evacuation_percent"] == options["air"]["drop_loss_percent"] == 0
    assert sea["ships"]["barge"] == {"guns": 0, "hull": 1, "speed": 2, "capacity": 5}
    assert sea["cargo"] == {"foot": 2, "gun": 3, "plane": 1}


def test_a_support_helps_friends_in_its_own_role_and_hinders_enemies_in_the_other():
    options, left = rules_of(
        attachmentList=[
            support("tank", "faction=allied", "side=offence", "bonus=1", "unitType=plane"),
            support("wall", "faction=enemy", "side=defence", "bonus=-2", "unitType=tank"),
            support("sub", "faction=enemy", "side=defence", "bonus=1", "unitType=tank"),
        ]
    )
    shared, dice = {"reach": 2, "nations": ["marl"], "group": "own"}, options["dice_battle"]
    artillery, tanks = dice["support"]
    assert (artillery["givers"], artillery["receivers"]) == (["gun"], ["foot"])
    assert tanks == {"givers": ["tank"], "receivers": ["plane"], "attack": 1} | shared
    assert dice["suppression"] == [
        {"givers": ["wall"], "receivers": ["tank"], "attack": 2} | shared
    ]
    assert "support_sub (sub)" in left
    assert "support_wall" not in left


def test_a_mix_of_territory_effects_is_one_terrain_with_their_sum():
    options, _ = rules_of(
        territoryEffectList=['<territoryEffect name="Woods"/><territoryEffect name="Snow"/>'],
        attachmentList=[
            attachment("TerritoryEffect", "Woods", "combatDefenseEffect=foot#1", "noBlitz=tank"),
            attachment(
                "TerritoryEffect", "Snow", "combatDefenseEffect=1:foot", "unitsNotAllowed=gun"
            ),
            attachment("Territory", "Ford", "territoryEffect=Woods:Snow"),
        ],
    )
    terrain = {"terrain": "snow_woods"}
    assert options["dice_battle"]["terrain"] == [terrain | {"types": ["foot"], "defense": 2}]
    assert options["piece_moves"]["going"][1:] == [
        terrain | {"types": ["gun"], "barred": True},
        terrain | {"types": ["tank"], "stops_blitz": True},
    ]


def test_a_canal_joins_the_two_zones_that_it_is_attached_to():
    ends = [
        attachment("Canal", zone, "canalName=The Cut", "landTerritories=Keep", "excludedUnits=sub")
        for zone in ("North Sea", "South Sea")
    ]
    options, left = rules_of(attachmentList=[*ends, attachment("Canal", "Ford", "canalName=Dry")])
    between = {"between": ["North Sea", "South Sea"], "held": ["Keep"], "open_to": ["sub"]}
    assert options["sea"]["straits"] == [{"name": "The Cut"} | between]
    assert "canalAttachment (Ford): canalName; a canal must join two sea zones" in left


def test_factories_income_upkeep_and_blockade_are_taken():
    works = ("canProduceXUnits=3", "createsResourcesList=2:PUs", "maxOperationalDamage=2")
    options, _ = rules_of(
        attachmentList=[
            attachment("Unit", "works", *works),
            attachment(
                "Unit", "sub", "blockade=2", "createsResourcesList=-1:PUs", "maxBuiltPerPlayer=4"
            ),
            attachment("Territory", "North Sea", "production=1", "blockadeZone=true"),
        ],
        ownerInitialize=[owned("North Sea", "Marl")],
    )
    industry, income = options["industry"], options["territory_income"]
    assert industry["sites"] == {"Hold": "works", "Keep": "works"}
    assert (
        industry["types"][0].items()
        >= {"price": 15, "pieces": 3, "output": 2, "stops_at": 3}.items()
    )
    designs = {each["name"]: each for each in industry["designs"]}
    assert "tank" not in designs
    assert (designs["sub"]["price"], designs["sub"]["at_once"]) == (6, 4)
    assert (income["territory"]["Hold"], income["blockade"]) == (8, {"sub": 2})
    assert (income["sea_zones"], income["sea_owners"]) == ({"North Sea": 1}, {"North Sea": "marl"})
    assert options["upkeep"]["by_type"] == {"sub": 1}


def test_a_players_tightest_stacking_limit_holds_and_none_that_the_start_breaks():
    limits = (
        "movementLimit=owned:gun#2",
        "movementLimit=allied:gun#5",
        "movementLimit=owned:foot#3",
        "movementLimit=owned:tank#6",
    )
    players = [
        attachment("Player", "Marl", *limits),
        attachment("Player", "Dorn", "movementLimit=owned:tank#7"),
    ]
    options, left = rules_of(attachmentList=players)
    pieces = options["count_stacking"]["pieces"]
    assert (pieces["gun"], pieces["foot"], pieces["tank"]) == (2, 4, 7)
    assert "movementLimit = 5:allied:gun for Marl; 3:owned:foot for Marl" in left


def test_a_stacking_limit_on_all_units_binds_each_domain():
    options, left = rules_of(
        attachmentList=[attachment("Player", "Marl", "movementLimit=9:total:all")]
    )
    limits = options["count_stacking"]
    assert (limits["most"], limits["craft"]) == (9, {"plane": 9})
    assert limits["groups"] == [{"name": "barge or sub", "types": ["barge", "sub"], "most": 9}]
    assert "9:total:all" in left
    assert not limits["limits_attacks"]


def test_a_stacking_limit_that_is_given_for_attacks_too_binds_them():
    limits = ("movementLimit=9:total:tank", "attackingLimit=9:total:tank")
    options, _ = rules_of(attachmentList=[attachment("Player", "Marl", *limits)])
    assert options["count_stacking"]["limits_attacks"]


def test_no_side_begins_with_the_cities_that_win():
    cities = [attachment("Territory", each, "victoryCity=1") for each in ("Ford", "Isle", "March")]
    needs = [setting(f"{side} Total Victory VCs", n) for side, n in (("League", 3), ("Crown", 4))]
    options, left = rules_of(attachmentList=cities, propertyList=[setting("Total Victory"), *needs])
    assert options["victory_centers"] == {"needed": 4}
    assert "League Total Victory VCs = 3" in left


def test_several_opening_shots_at_the_ground_become_dice():
    shots = ("isAAforCombatOnly=true", "offensiveAttackAA=3", "maxAAattacks=8", "targetsAA=foot")
    options, _ = rules_of(attachmentList=[attachment("Unit", "plane", *shots)])
    plane = options["dice_battle"]["units"]["plane"]
    assert (plane["attack_dice"], plane.get("anti_air_attack")) == (8, None)


def test_a_support_that_a_piece_can_get_twice_is_listed_as_such():
    given = ("faction=allied", "side=offence", "bonus=1", "unitType=foot")
    options, left = rules_of(
        attachmentList=[
            support("tank", *given, "bonusType=twice#2"),
            support("plane", *given, "bonusType=freely#-1"),
        ]
    )
    assert [row.get("group") for row in options["dice_battle"]["support"][1:]] == ["twice", None]
    assert "support_tank (tank): only its bonusType" in left
    assert "support_plane" not in left


def test_a_player_who_is_paid_before_its_purchases_begins_with_its_income():
    def treasuries(*steps):
        tags = "".join(f'<step name="a" delegate="{do}" player="{who}"/>' for who, do in steps)
        reading = converted(game(gamePlay=[f"<sequence>{tags}</sequence>"]))
        formations = reading.document["formations"]
        return [each["logistics"] for each in formations if "Government" in each["name"]]

    late = treasuries(("Marl", "purchase"), ("Marl", "endTurn"))
    early = treasuries(("Marl", "endTurn"), ("Marl", "purchase"), ("Dorn", "purchase"))
    assert late == treasuries()
    assert [now - was for was, now in zip(late, early, strict=True)] == [8, 0]  # from Hold
