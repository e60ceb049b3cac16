from collections import Counter

from tests.wargame.formats.imports.triplea.games import (
    THIRD,
    attachment,
    converted,
    game,
    left_of,
    options_of,
    owned,
    placed,
    setting,
    stacks_of,
)
from wargame.formats.scenario.scenario_file import read_playable
from wargame.formats.spreadsheets.findings import Topic, about


def nations_of(reading):
    read_playable(reading.document)
    return {each["name"]: each for each in options_of(reading)["nations"]["nations"]}


def test_two_alliances_become_the_sides_with_their_nations_stacks_and_objectives():
    reading = converted(game())
    scenario, marl = read_playable(reading.document), nations_of(reading)["Marl"]
    assert scenario.side_names == {"red": "League", "blue": "Crown"}
    assert not reading.inquiry.questions
    assert (marl["ground"], marl["capital"]) == (["Hold", "March"], "Hold")
    assert scenario.opening.formations[marl["government"]].logistics == 12
    assert stacks_of(reading) == {
        ("Hold", "fort"): {"wall": 1},
        ("Hold", "air"): {"plane": 1},
        ("March", "army"): {"foot": 4, "gun": 1},
        ("North Sea", "fleet"): {"sub": 1},
        ("Ford", "army"): {"foot": 3},
        ("South Sea", "fleet"): {"barge": 1},
    }
    assert (scenario.victory.objectives, scenario.victory.red_needs) == (("Hold", "Keep"), 2)


def test_impassable_land_is_closed_and_land_with_no_owner_is_open():
    board = read_playable(converted(game()).document).opening.board
    assert set(board.neutrals) == {"Peak"}
    shut = converted(game(propertyList=[setting("Neutrals Are Impassable")]))
    assert nations_of(shut)["Impassable land"]["ground"] == ["Peak", "Free"]


def test_a_third_alliance_joins_the_weaker_side_unless_the_user_says_otherwise():
    reading = converted(game(**THIRD))
    assert nations_of(reading)["Vale"]["side"] == "blue"
    assert any("3 alliances or lone players, and a campaign has two" in n for n in reading.notes)
    reading = converted(game(**THIRD), {about(Topic.ALLIANCE, "Guild"): "red"})
    assert nations_of(reading)["Vale"]["side"] == "red"
    assert reading.document["sides"]["red"]["name"] == "League and Guild"


def test_an_alliance_that_is_left_neutral_raises_its_units_when_it_enters_the_war():
    reading = converted(game(**THIRD), {about(Topic.ALLIANCE, "Guild"): "neutral"})
    assert "side" not in nations_of(reading)["Vale"]
    (levy,) = options_of(reading)["nations"]["armies"]
    assert (levy["hex"], levy["equipment"]) == ("Free", {"foot": 2})
    assert "politics" in options_of(reading)


def test_an_alliance_joins_the_side_that_it_is_allied_to():
    tie = ['<relationship type="Allied" player1="Vale" player2="Marl"/>']
    assert nations_of(converted(game(**THIRD, relationshipInitialize=tie)))["Vale"]["side"] == "red"


def test_a_side_that_is_left_empty_is_pointed_out():
    choices = {about(Topic.ALLIANCE, name): "red" for name in ("League", "Crown", "Guild")}
    notes = converted(game(**THIRD), choices).notes
    assert "No one is on Blue, so the scenario cannot be played yet." in notes


def test_players_with_no_alliances_are_the_sides_and_one_with_nothing_is_listed():
    xml = game(playerList=['<player name="Weather" isHidden="true"/>']).replace("<alliance ", "<x ")
    reading = converted(xml)
    assert read_playable(reading.document).side_names == {"red": "Marl", "blue": "Dorn"}
    assert reading.not_taken["Players"] == ["With no land and no units: Weather"]


def test_units_with_no_owner_guard_a_neutral_of_their_own():
    reading = converted(
        game(unitInitialize=[placed("Free", "", "wall"), placed("North Sea", "", "sub")])
    )
    assert nations_of(reading)["Free"]["ground"] == ["Free"]
    assert options_of(reading)["nations"]["armies"][0]["equipment"] == {"wall": 1}
    assert "1 sub of no player in North Sea" in left_of(reading)


def test_troops_at_sea_go_aboard_and_those_with_no_room_or_among_enemies_go_home():
    more = [placed("South Sea", "Dorn", "foot", 3), placed("Ford", "Marl", "tank")]
    reading = converted(game(unitInitialize=more))
    stacks = stacks_of(reading)
    assert (stacks[None, "army"], stacks["Keep", "army"]) == ({"foot": 2}, {"foot": 1})
    assert stacks["March", "army"] == {"foot": 4, "gun": 1, "tank": 1}
    assert sum(bool(u.aboard) for u in read_playable(reading.document).opening.units.values()) == 1


def test_occupied_ground_is_its_first_owners_home_and_pays_its_holder():
    reading = converted(
        game(attachmentList=[attachment("Territory", "March", "occupiedTerrOf=Dorn")])
    )
    assert "March" in nations_of(reading)["Dorn"]["ground"]
    assert reading.document["states"]["nations"]["conquests"] == {"red": {"March": "marl"}}


def test_a_large_nation_has_a_formation_for_each_region_named_for_its_chief_territory():
    row = [f"g_{x}_0" for x in range(40)]
    ends = row[:6] + row[-10:]
    reading = converted(
        game(
            map=[
                '<grid type="square" name="g" x="40" y="1" horizontal-connections="implicit"/>',
                '<connection t1="Hold" t2="g_0_0"/>',
            ],
            ownerInitialize=[owned(each, "Marl") for each in row],
            unitInitialize=[placed(each, "Marl", "foot") for each in ends],
            attachmentList=[attachment("Territory", "g_35_0", "production=3")],
        )
    )
    names = {each["id"]: each["name"] for each in reading.document["formations"]}
    sizes = Counter(names[unit["formation"]] for unit in reading.document["units"])
    assert (sizes["Marl: Hold Command"], sizes["Marl: g 35 0 Command"]) == (9, 10)
    assert sizes["Marl: Navy"] == 1
