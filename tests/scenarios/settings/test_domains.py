"""Aircraft and weather in the editor."""

from tests.air_war import air_war
from tests.scenarios.authors import Author


def test_a_kind_gets_its_domain_and_a_zone_its_hexes(db):
    author = Author(air_war(weather={}))
    assert author.fill("rules", rules__kinds__paratroops__domain="air")["errors"] == {}
    assert author.document["rules"]["kinds"]["paratroops"] == {"domain": "air"}
    author.fill("option", "weather", rules__options__weather__zones__arctic="A1, B1")
    assert author.document["rules"]["options"]["weather"] == {"zones": {"arctic": ["A1", "B1"]}}
