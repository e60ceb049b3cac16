"""Built units, cargo and national sheets, through a rollback, a new head and an archive."""

from campaign.history import timeline
from campaign.models import Role
from campaign.roster import appointments
from tests.orders.national.arsenal import HEADS, buy
from tests.orders.national.cabinet import sheet_url, submit
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back, verifies
from tests.war import War
from tests.wargame.narrow_sea import scenario_at_sea, ships, troops
from umpire.corrections.undoing import consequences

DESIGNS = [
    {"name": "Tank Corps", "price": 10, "kind": "brigade", "equipment": {"T80": 100}},
    {"name": "Flotilla", "price": 5, "kind": "fleet", "equipment": {"Transport": 1}, "delay": 1},
]
CAST = HEADS | {"co": (Role.CO, "red"), "enemy": (Role.CO, "blue")}


def overseas(travel):
    """It lasts two turns."""
    nations = [
        {"id": side, "name": side.title(), "side": side, "government": f"gov-{side}"}
        | {"formations": [side], "ground": [f"{c}{row}" for c in ground for row in range(1, 8)]}
        for side, ground in (("red", "JKL"), ("blue", "ABC"))
    ]
    production = {"designs": DESIGNS, "cities": ["J4", "K4", "C4"]}
    options = {"nations": {"nations": nations}, "production": production, "research": {}}
    units = {"b1": troops("C4"), "r1": troops(aboard="rlift"), "rlift": ships("H4", Transport=1)}
    document = scenario_at_sea(units, objectives=("B4",), options=options, turns=2)
    document["formations"] += [
        {"id": f"gov-{side}", "name": side.title(), "side": side, "logistics": 100}
        for side in ("red", "blue")
    ]
    return War(travel, document, cast=CAST)


def built(war):
    return sorted(
        u.insignia.name.split(" ", 1)[1] for u in war.position.units.values() if u.insignia
    )


def end_turn(war):
    war.pass_deadline()
    war.pass_deadline()


def test_nothing_is_lost_or_bought_twice(db, travel):
    war = overseas(travel)
    first = war.stage
    buy(war, ("Tank Corps", "red", "K4"), ("Flotilla", "red", "J4"), research_points_7=10)
    submit(war)
    end_turn(war)
    once = war.position
    assert (built(war), once.formations["gov-red"].logistics) == (["Tank Corps"], 85)

    go_back(war, first)
    assert (built(war), war.position.formations["gov-red"].logistics) == ([], 100)
    heir = war.seat("stranger").user
    appointments.appoint(war.seat("webmaster"), heir, Role.CO, formation=war.formation("gov-red"))
    assert war.client("head").get(sheet_url(war)).status_code == 404
    assert war.client("stranger").get(sheet_url(war), follow=True).status_code == 200
    end_turn(war)
    assert (built(war), war.position.formations) == (["Tank Corps"], once.formations)
    assert war.position.states == once.states

    war.submit("red", who="co", rlift="task-sail-E4")
    copy = imported(archive_of(war), travel)
    assert copy.position == war.position
    end_turn(war)
    assert (built(war), war.position.units["r1"].aboard) == (["Flotilla", "Tank Corps"], "rlift")

    copy = imported(archive_of(war), travel, "The Same Again")
    assert copy.position == war.position
    assert len(timeline.turns_of(copy.campaign)) == 2
    for number in (1, 2):
        url = copy.url("campaign:turn-file", number)
        assert verifies(copy.client("webmaster").get(url).json())
    assert "Tank Corps" in copy.text("webmaster", "campaign:turn", 1)
    assert "players will remember" in " ".join(consequences(war.campaign, war.stage.parent))
