"""Units that a rule or an edit creates, and that carry their own names."""

from dataclasses import asdict

from tests.orders.sandboxes import Sandbox
from tests.umpire.correcting import broken_pages, record, verifies
from umpire.corrections.edits import EditSituation
from wargame.formats.sections.edits import read_edit
from wargame.rulebook import turn
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import BRIGADE, Insignia, Unit
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What

LOOKS = Insignia("The Levy", "Levy", "airborne", "company")


def raise_a_levy(finishing):
    table, where = finishing.table, hex_named("H2")
    if "levy" not in table.units:
        table.create(Unit("levy", "guards", Side.RED, BRIGADE, where, {"T80": 9}, insignia=LOOKS))
        table.note(What.ARRIVED, "L7", table.units["levy"], to=where)


def test_a_unit_that_a_rule_creates_is_named_everywhere_and_takes_orders(war, monkeypatch):
    monkeypatch.setattr(turn, "FINISH", (*turn.FINISH, raise_a_levy))
    war.pass_deadline()
    war.pass_deadline()
    assert "The Levy" in war.text("enemy", "campaign:turn", 1)
    assert verifies(record(war))
    war.submit("guards", levy="move-W")
    war.pass_deadline()
    assert war.where("levy") == "G2"
    assert war.position.units["levy"].insignia == LOOKS
    assert broken_pages(war, "co") == []


def test_a_request_of_the_first_release_still_names_its_new_unit():
    edit = {"do": "reinforce", "unit": "levy", "formation": "guards", "kind": "brigade"}
    stored = {"edit": edit | {"to": "H2", "equipment": {}}, "insignia": asdict(LOOKS), "words": ""}
    assert read_edit(EditSituation.model_validate(stored).edit).insignia == LOOKS


def test_the_sandbox_and_a_forecast_name_a_unit_that_their_turn_would_create(war, monkeypatch):
    monkeypatch.setattr(turn, "FINISH", (*turn.FINISH, raise_a_levy))
    assert "The Levy" in Sandbox(war, "co").send(go="outcome").text
    scenario = war.campaign.scenario
    assert Forecast(scenario, war.position, Orders()).scenario.insignia["levy"] == LOOKS
    assert "levy" not in scenario.insignia
