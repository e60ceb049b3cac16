from copy import deepcopy

import pytest

from combat.missions import briefings
from tests.combat.mission_files import send, told
from tests.combat.tabs import use_mine
from tests.forms import fields_of
from tests.war import SCENARIO, SUNDAY_NIGHT, War
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.sides import Side


def briefing(war, who="player", place="D4"):
    return war.text(who, "combat:briefing", war.dossier(place=place).stage.pk, place)


def adjust(war, **fields):
    return send(war, "webmaster", war.battle_url("combat:forces"), {"reason": "Lag"} | fields)


def test_a_briefing_has_all_that_a_builder_needs(war):
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    page = briefing(war)
    for fact in (
        "D4 is open, with the town of Altdorf.",
        "D4 (Altdorf) is an objective",
        "Advances on D4 from the east (E4)",
        "Supports the attack on D4 from the southeast (E5)",
        "<strong>Hasty defense.</strong> D4 has no works, and a deliberate defense takes level 2",
        "<strong>2:1</strong>, from a strength of 23,600 against 9,000",
        "<strong>×4</strong>, for hasty attack against hasty defense at 2:1",
        '<th scope="row">Leopard 2A4</th><td>T80</td><td class="number">30</td>',
        "West, as the defender",
        "90 minutes",
    ):
        assert fact in page


def test_deliberate_postures_bring_their_support(war):
    for _ in range(2):
        war.submit("armor", a1="dig")
        war.submit("guards", g1="dig")
        war.pass_deadline()
        war.pass_deadline()
    war.to_battle()
    page = briefing(war, "webmaster")
    for fact in (
        "level 2 works",
        "Top priority for artillery, and one cross-attached platoon",
        "Extra artillery, and minefields",
    ):
        assert fact in page


def test_it_says_which_part_of_a_force_is_on_the_road(db, travel):
    scenario = deepcopy(SCENARIO)
    scenario["units"][3]["hex"] = "B4"
    war = War(travel, scenario)
    war.submit("armor", a3="move-E-E")
    war.to_battle()
    page = briefing(war, "enemy")
    assert [f"No. {place} in column" in page for place in (1, 2, 3)] == [True, True, False]
    assert "50 m between vehicles" in page


def test_a_mutual_attack_has_no_defender_to_host_it(war):
    war.submit("armor", a1="move-E")
    war.to_battle()
    page = briefing(war)
    assert "Neither side defends" in page
    assert "Each side attacked the other" in page


def test_what_it_says_of_a_win_is_what_then_happens(war):
    war.to_battle()
    stakes = briefings.stakes(war.dossier())
    war.report("co", "red")
    war.pass_deadline()
    assert [line.text.partition(" (")[0] for line in stakes[Side.RED] if line.rule[0] == "R"] == [
        f"Unit A1 falls back to {war.where('a1')}",
        f"Unit G1 advances into {war.where('g1')}",
    ]
    assert [line.rule for line in stakes["draw"] + stakes[Side.BLUE]] == ["R6", "R6"]
    assert "Unit G1 advances into D4" in briefing(war)


def test_adjusted_forces_are_briefed_and_set_the_reports_aside(war):
    war.to_battle()
    war.report("co", "red")
    page = adjust(war, **{"red-T80": 15, "red-BMP2": "", "scale-red": "", "red-M1A1": 9}).text
    assert war.dossier().forces[Side.RED] == TacticalForce(18, {"T80": 15})
    assert "worth 16,200 of the real 16,400" in page
    assert "safe from loss: 80 BMP2" in page
    assert not war.dossier().reports
    assert told("forces were changed. Reason: Lag.") == ["co", "enemy"]


def test_the_forces_can_go_back_to_those_of_the_rule_whatever_is_typed(war):
    war.to_battle()
    adjust(war, **{"red-T80": 15})
    adjust(war, standard="", **{"red-T80": "many"})
    assert war.dossier().row.forces is None


def test_a_repeated_click_changes_the_forces_once_and_a_stale_form_not_at_all(war):
    war.to_battle()
    client, url = war.client("webmaster"), war.battle_url("combat:forces")
    form = fields_of(client.get(url).text) | {"red-T80": 15, "reason": "Lag"}
    assert [client.post(url, form).status_code for _ in range(2)] == [302, 302]
    stale = client.post(url, form | {"red-T80": 12})
    assert "Keep what is saved now: <strong>15" in stale.text
    client.post(url, fields_of(stale.text))
    assert war.dossier().row.edition == 2
    client.post(url, fields_of(stale.text) | use_mine(stale.text))
    assert war.dossier().forces[Side.RED].fielded["T80"] == 12


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"red-T80": 0, "red-BMP2": 0}, "East must field something"),
        ({"red-T80": -1}, "from 0 to 9,999"),
        ({"scale-blue": 0}, "from 1 to 9,999"),
        ({"red-T80": 3, "reason": " "}, "give a reason"),
    ],
)
def test_forces_that_make_no_sense_are_sent_back(war, fields, error):
    war.to_battle()
    assert error in adjust(war, **fields).text
    assert war.dossier().row.forces is None


def test_the_forces_do_not_change_after_the_deadline(war, travel):
    war.to_battle()
    travel(SUNDAY_NIGHT.replace(hour=7))
    assert "reports were due by" in adjust(war, **{"red-T80": 15}).text
    assert war.dossier().row.forces is None
