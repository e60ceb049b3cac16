import pytest

from campaign import cache
from campaign.history.timeline import stages_of
from campaign.models import Situation
from tests.war import SCENARIO, T80, War
from wargame.rulebook import turn


@pytest.fixture
def played(war):
    war.submit("guards", g1="move-W", g2="dig", g3="replace?T80=5")
    war.pass_deadline()
    war.report("co", "red", red={T80: 5}, blue={"M1A1": 4})
    war.pass_deadline()
    return war


def test_the_turn_report_tells_each_units_story_with_the_reason_and_the_rule(played):
    page, guide = played.text("enemy", "campaign:turn", 1), played.url("campaign:rules")
    for sentence, rule in [
        ("Unit G1 attacked D4 (Altdorf), at the cost of 1 asset", "O7"),
        ("Unit A1 lost 12 M1A1 in the battle for D4 (Altdorf), at ×3", "R1"),
        ("It fell back to C4 (near Altdorf): the rear hex clear of the enemy", "R3"),
        ("It advanced into D4 (Altdorf)", "R5"),
        ("Unit G2 dug the works in E2 to level 1", "L1"),
        ("Unit G3 received 5 T80 for 300 points", "L3"),
        ("The Guards gained 500 points and 1 asset", "L5"),
    ]:
        assert f'{sentence} (<a class="rule" href="{guide}#{rule}"' in page
    assert "East won" in page


def test_every_past_stage_has_its_map_and_links_to_its_neighbors(played):
    first, second, third = stages_of(played.campaign)
    page = played.text("co", "campaign:stage", second.pk)
    assert 'data-unit="g1" data-hex="E4"' in page
    assert f'{played.url("campaign:stage", first.pk)}" rel="prev"' in page.replace("/?", "/")
    assert f'{played.url("campaign:stage", third.pk)}" rel="next"' in page.replace("/?", "/")
    assert played.url("combat:battle", second.pk, "D4") in page
    assert 'data-unit="g1" data-hex="D4"' in played.text("co", "campaign:stage", third.pk)


def test_past_turns_read_as_before_when_a_rule_changes(played, monkeypatch):
    before = played.text("co", "campaign:turn", 1)
    monkeypatch.setattr(turn, "FINISH", ())
    monkeypatch.setattr(turn, "MOVE", ())
    cache.store.clear()
    assert played.text("co", "campaign:turn", 1) == before


def test_a_situation_is_never_changed(war):
    with pytest.raises(TypeError):
        Situation.objects.get().save()


def test_a_turn_has_no_file_until_it_ends(war):
    war.to_battle()
    assert war.client("webmaster").get(war.url("campaign:turn-file", 1)).status_code == 404


def test_a_hex_gives_its_ground_and_its_units(played):
    page = played.client("enemy").get(played.url("campaign:hex", played.stage.pk), {"hex": " d4"})
    for fact in ("D4 (Altdorf)", "on A4", "Held by East", "An objective", "220 T80 and 80 BMP2"):
        assert fact in page.text


@pytest.mark.parametrize("name", ["", "Z99", "4D", "<b>"])
def test_a_hex_that_is_not_on_the_map_is_explained(war, name):
    page = war.client("co").get(war.url("campaign:hex", war.stage.pk), {"hex": name})
    assert (page.status_code, "is not on the map" in page.text) == (404, True)
    assert "<b>" not in page.text


def test_the_map_downloads_as_a_png_that_shows_the_overlays_asked_for(played):
    client, url = played.client("co"), played.url("campaign:picture", played.stage.pk)
    plain, with_moves = client.get(url), client.get(url, {"moves": "on"})
    assert plain.content.startswith(b"\x89PNG")
    assert "a-small-war-turn-2-orders.png" in plain["Content-Disposition"]
    assert plain.content != with_moves.content


def test_a_battles_losses_include_a_unit_destroyed_for_want_of_a_retreat(db, travel):
    cornered = SCENARIO["map"] | {"water": ["C6", "D5", "D7", "E7", "E6"]}
    war = War(travel, SCENARIO | {"map": cornered})
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    war.report("ally", "red", place="D6")
    war.pass_deadline()
    assert "Lost 80 Leopard 2" in war.text("co", "campaign:turn", 1)
