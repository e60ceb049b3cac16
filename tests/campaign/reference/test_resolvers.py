"""What players see of a battle under each optional resolver."""

import re

import pytest

from tests.war import SCENARIO, T80, War

OPTIONS = {
    "odds_table": {"condition": {}, "odds_table": {"strength_point": 2400}},
    "dice_battle": {"dice_battle": {}},
}
TERMS = {"odds_table": "on the 1-1 column", "dice_battle": "at 1:1 by price"}
FORESEEN = TERMS | {"dice_battle": r"with \d+ dice against \d+, for [\d.]+ hits against [\d.]+"}
ACCOUNTS = {
    "odds_table": r"East attacked on the 1-1 column.*The die showed \d+, for “",
    "dice_battle": r"Round by round.*Scored \w+ hit",
}
MULTIPLIED = re.compile(r"losses ×|count ×|at ×|before the multiplier|side’s multiplier")


@pytest.fixture(params=OPTIONS)
def name(request):
    return request.param


@pytest.fixture
def war(db, travel, name):
    return War(travel, SCENARIO | {"rules": {"options": OPTIONS[name]}})


def test_a_battle_is_told_in_the_resolvers_terms_and_never_with_multipliers(war, name):
    war.draft("guards", g1="move-W")
    sheet = war.text("co", "orders:sheet", war.stage.pk, "guards")
    war.to_battle()
    client, url = war.client("co"), war.battle_url("combat:battle")
    briefing = client.get(war.battle_url("combat:briefing")).text
    war.pass_deadline()
    battle, report = client.get(url).text, war.text("co", "campaign:turn", 1)
    guide = war.text("co", "campaign:rules")
    assert re.search(FORESEEN[name], sheet)
    assert all(TERMS[name] in page for page in (battle, report))
    assert re.search(ACCOUNTS[name], battle, re.S)
    assert re.search(ACCOUNTS[name], report, re.S | re.I)
    assert f'id="{"OT5" if name == "odds_table" else "DB7"}"' in guide
    assert not any(map(MULTIPLIED.search, (sheet, briefing, battle, report, guide)))


def test_a_reported_loss_counts_at_its_sides_scale(war):
    war.to_battle()
    war.report("co", "red", red={T80: 3}, blue={"M1A1": 2})
    war.pass_deadline()
    assert war.position.units["g1"].equipment["T80"] == 240 - 3 * 8
    assert war.position.units["a1"].equipment["M1A1"] == 80 - 2 * 8
    assert war.where("g1") == "D4"


def test_the_calculator_asks_the_resolver_and_explains_bad_input(war, name):
    def answer(**query):
        return war.client("co").get(war.url("campaign:calculator"), query).text

    assert "Attacker wins" in answer()
    expected = "Column: 3-1" if name == "odds_table" else "Dice of the attack: 4, for 1.3 hits"
    assert expected in answer(a0=40, d0=10)
    assert "Give each side at least one piece" in answer(a0=40)
    assert "M1A1 attacking must be a whole number" in answer(a0="many", d0=1)
