"""A scenario's events, written in the editor."""

import pytest

from scenarios.settings.schema_fields import field_name
from tests.scenarios.authors import Author
from tests.war import SCENARIO
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.options.theater.events.option import ScenarioEvents

pytestmark = pytest.mark.django_db


def fill(author, table, **cells):
    cells = {field_name(f"rules.options.events.{table}[0].{key}"): v for key, v in cells.items()}
    assert author.fill("option", "events", **cells)["errors"] == {}


def test_an_author_adds_an_event_and_an_effect_on_both_sides():
    author = Author(SCENARIO | {"rules": {"options": {"events": {}}}})
    fill(author, "events", name="Winter", from_turn="2")
    fill(author, "effects", event="Winter", does="attack", amount="50", kinds="acr", units="a2")
    assert author.document["rules"]["options"]["events"] == {
        "events": [{"name": "Winter", "from_turn": 2}],
        "effects": [
            {"event": "Winter", "does": "attack", "amount": 50, "kinds": ["acr"], "units": ["a2"]}
        ],
    }
    assert read_scenario(author.document).rules.option(ScenarioEvents).effects[0].side is None
