"""What the rulebook says of small losses and idle orders reaches the pages and the map."""

from html import unescape

from django.utils.html import strip_tags

from tests.war import SCENARIO, War
from wargame.rulebook.sides import Side


def with_changes(**by_unit):
    return SCENARIO | {"units": [each | by_unit.get(each["id"], {}) for each in SCENARIO["units"]]}


def words(war, who, name, *args):
    return " ".join(unescape(strip_tags(war.text(who, name, *args))).split())


def test_one_tank_killed_of_the_four_that_twelve_field_is_lost_on_the_map(db, travel):
    small = with_changes(a1={"equipment": {"M1A1": 12}}, g1={"equipment": {"T80": 32}})
    war = War(travel, small)
    war.to_battle()
    assert war.dossier().forces[Side.BLUE].fielded == {"M1A1": 4}
    lost = war.dossier().battle.forces[Side.BLUE].multiplier
    war.report("co", None, blue={"M1A1": 1})
    assert f"loses {lost} M1A1" in war.client("enemy").get(war.dossier().url).text
    war.pass_deadline()
    assert war.position.units["a1"].equipment == {"M1A1": 12 - lost}
    assert "counts at least 1" in words(war, "co", "campaign:rules")


def test_the_turn_report_has_a_line_for_each_order_that_had_no_effect(db, travel):
    war = War(travel, with_changes(g3={"hex": "E4"}) | {"works": {"E2": 2}})
    war.submit("guards", g1="dig", g2="dig", g3="dig")
    war.submit("armor", a3="replace?M1A1=20", a1="dig")
    war.submit("tanks", t1="move-NW")
    war.pass_deadline()
    war.report("ally", "red")
    war.pass_deadline()
    page = words(war, "co", "campaign:turn", 1)
    assert "Unit G3 was ordered to dig, but added nothing, because another unit dug there" in page
    assert "Unit G2 was ordered to dig, but added nothing, because its works were already" in page
    assert "It was ordered to dig, but was driven from its hex" in page
