import pytest

from tests.wargame.tactical.losses.logs import happened, read, tacview, thing, zipped

T72 = thing(1, "T-72B", pilot="Anvil")
M60 = thing(2, "M60", "Enemies", pilot="Jörg")
BATTLE = tacview(happened(M60, "HasFired"), happened(T72, by=M60), title="Altdorf")


def test_the_allies_are_red_and_the_enemies_blue():
    found = read(tacview(happened(T72), happened(M60), happened(thing(3, "T-72B"))))
    assert found.destroyed == {("red", "T-72B"): 2, ("blue", "M60"): 1}


def test_a_hit_is_no_loss_and_a_vehicle_destroyed_twice_is_one():
    found = read(tacview(happened(M60, "HasBeenHitBy"), *[happened(T72, by=M60)] * 2))
    assert found.destroyed == {("red", "T-72B"): 1}
    assert (found.kills, found.deaths) == ({("blue", "Jörg"): 1}, {("red", "Anvil"): 1})
    assert found.present == {("red", "T-72B"), ("blue", "M60")}


@pytest.mark.parametrize("type", ["Missile", "Parachutist", "Shell", "Weapon+Missile"])
def test_weapons_and_parachutists_are_left_out_and_score_nothing(type):
    found = read(tacview(happened(thing(9, "Thing", type=type), by=M60)))
    assert (found.destroyed, found.kills, found.left_out) == ({}, {}, {"Thing": 1})


def test_killing_a_friend_is_a_loss_and_no_kill():
    found = read(tacview(happened(thing(3, "BMP-2"), by=T72)))
    assert (found.destroyed, found.kills) == ({("red", "BMP-2"): 1}, {})


def test_an_unknown_coalition_keeps_its_name():
    events = (happened(thing(n, "F-16", side)) for n, side in enumerate(["Feinde", "ROK", ""]))
    assert read(tacview(*events)).sides == ["", "ROK", "blue"]


@pytest.mark.parametrize(
    "saved",
    [
        BATTLE.encode("utf-8-sig"),
        BATTLE.encode("utf-16"),
        BATTLE.encode("cp1252"),
        "\r\n" + BATTLE.replace("\n", "\r\n"),
        zipped({"logs/a.xml": BATTLE, "__MACOSX/._a.xml": "x", "a.zip.acmi": "x"}),
    ],
    ids=["mark", "utf-16", "windows", "line-ends", "zipped"],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(BATTLE)
    assert read(saved).mission == "Altdorf"
