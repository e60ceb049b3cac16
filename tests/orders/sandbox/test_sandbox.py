import json
import re
from gzip import compress

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaign.history.timeline import stages_of
from campaign.models import Stage, StageKind
from campaign.storage.situations import known
from combat.battles import players, weeks
from tests.orders.sandboxes import Sandbox
from tests.war import SCENARIO, War, one_co_each
from wargame.formats.library import shipped_file


def given(sandbox):
    return json.loads(sandbox.fields["trial"])["orders"]


def test_it_opens_at_the_present_or_at_a_chosen_stage(war):
    first = war.stage
    war.to_battle()
    client, url = war.client("co"), war.url("orders:current-sandbox")
    assert client.get(url).url == war.url("orders:sandbox", war.stage.pk)
    assert client.get(url, {"stage": first.pk}).url == war.url("orders:sandbox", first.pk)
    assert client.get(url, {"stage": "junk"}).url == war.url("orders:sandbox", war.stage.pk)
    assert war.client("stranger").get(url).status_code == 404


def test_it_starts_from_the_drafts_and_orders_of_ones_own_side(war):
    war.draft("guards", g1="move-W")
    war.submit("tanks", t1="dig")
    war.submit("armor", a1="dig")
    assert set(given(Sandbox(war, "ally"))) == {"g1", "t1"}
    assert given(Sandbox(war, "webmaster")) == {}


def test_orders_for_both_sides_and_a_picked_result_make_a_story(war):
    sandbox = Sandbox(war, "enemy").order("guards", g1="move-W").order("armor", a3="move-E")
    sandbox.send(go="battles")
    assert "hasty attack at <strong>1:1</strong>, losses ×4" in sandbox.words
    assert re.search(r"Auto-resolved: East \d+%, draw \d+%, West \d+%", sandbox.words)
    sandbox.send({"b.D4-result": "red"})
    emptied = {name: "" for name in sandbox.fields if name.startswith("b.D4-red-")}
    sandbox.send(
        emptied | {"b.D4-red-Leopard 2A4": "2", "b.D4-blue-M1A1": "0", "b.D4-blue-M113": "1"}
    )
    assert "East loses 8 T80; West loses 3 M113." in sandbox.words
    assert "It advanced into D4 (Altdorf)" in sandbox.send(go="outcome").text
    sandbox.adjudicated()


def test_replacements_and_assets_are_bought(war):
    sandbox = Sandbox(war, "co").order("panzer").send({"assets-count": "2"})
    sandbox.order("guards").send(fill="g3").send(go="outcome")
    assert "The Panzer bought 2 assets" in sandbox.text
    assert "Unit G3 received 40 T80" in sandbox.text
    sandbox.adjudicated()


def test_rolling_again_changes_the_dice_and_starting_over_forgets_everything(war):
    sandbox = Sandbox(war, "co").order("guards", g1="move-W").send(go="outcome")
    endings = {str(sandbox.send(roll="").adjudicated()["next"]["units"]) for _ in range(4)}
    assert len(endings) > 1
    assert sandbox.send(restart="").fields["trial"] == Sandbox(war, "co").fields["trial"]


def test_picked_losses_shrink_with_the_force_and_go_with_the_battle(war):
    sandbox = Sandbox(war, "co").order("guards", g1="move-W").order("armor", a3="move-E")
    sandbox.send(go="battles").send({"b.D4-result": "draw"}).send({"b.D4-blue-M1A1": "17"})
    assert sandbox.order("armor", a3="hold").send(go="battles").fields["b.D4-blue-M1A1"] == "10"
    sandbox.adjudicated()
    assert sandbox.order("guards", g1="hold").download().json()["results"] == []


def test_losses_are_of_the_forces_that_the_battles_own_players_would_field(war):
    usual = {"cap": None, "slot_day": None, "slot_time": None, "minutes": 90, "players": 2}
    weeks.change_settings(war.seat("webmaster"), **usual)
    first, sandbox = war.stage, Sandbox(war, "co").order("guards", g1="move-W").send(go="battles")
    assert any(sandbox.send({"b.D4-result": "red"}).visit.trial.picks.popitem()[1].losses.values())
    war.to_battle()
    assert sandbox.visit.play.forces(war.dossier().battle) == war.dossier().forces

    for who in ("co", "enemy"):
        players.propose(war.dossier(who), 6)
    war.report("co", "red", red={"Leopard 2A4": 3}, blue={"M1A1": 2})
    war.pass_deadline()
    sandbox = Sandbox(war, "co", first).send(go="battles").send({"b.D4-result": "red"})
    assert (sandbox.fields["b.D4-red-Leopard 2A4"], sandbox.fields["b.D4-blue-M1A1"]) == ("3", "2")
    assert sandbox.visit.play.after == war.position
    sandbox.adjudicated()


def test_a_finished_turn_starts_as_it_happened_and_one_thing_can_be_changed(war):
    first = war.stage
    war.submit("armor", a3="replace?M1A1=5", assets=1)
    war.submit("guards", g1="move-W", g2="move-W", g3="support-W")
    war.pass_deadline()
    war.report("co", "red", red={"Leopard 2A4": 3}, blue={"M1A1": 2})
    war.pass_deadline()
    sandbox = Sandbox(war, "co", first).send(go="battles")
    assert sandbox.visit.play.after == war.position
    assert sandbox.adjudicated()["refused"] == {"g3": "no_target", "a3": "near_enemy"}
    assert sandbox.fields["b.D4-result"] == sandbox.fields["b.D2-result"] == "real"

    sandbox.send({"b.D4-result": "blue"})
    assert (sandbox.fields["b.D4-red-Leopard 2A4"], sandbox.fields["b.D4-blue-M1A1"]) == ("3", "2")
    assert sandbox.adjudicated()["next"]["units"][1]["hex"] == "D4"
    assert sandbox.send({"b.D4-result": "auto"}).visit.play.uses_dice
    assert sandbox.send({"b.D4-result": "real"}).visit.play.after == war.position


def test_the_download_resolves_as_the_page_did_at_every_kind_of_stage(db, travel):
    war = War(travel, SCENARIO | {"victory": SCENARIO["victory"] | {"last_turn": 1}}, public=True)

    def check_every_stage():
        for stage in stages_of(war.campaign):
            for who in ("co", "enemy", None):
                sandbox = Sandbox(war, who, stage)
                if stage.battles_stage_id and war.stage.turn == stage.turn:
                    assert 'name="download"' not in sandbox.text
                else:
                    sandbox.adjudicated()

    war.submit("armor", a1="dig", a2="move-SE", ahq="move-E-E", assets=1)
    war.submit("tanks", t1="support-NW")
    war.submit("guards", g1="move-W", g2="move-SW", g3="move-E-E")
    check_every_stage()
    war.pass_deadline()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    check_every_stage()
    war.pass_deadline()
    check_every_stage()
    # Recruiting becomes turn 1, so no history has it.
    kinds = {stage.kind for stage in stages_of(war.campaign)}
    assert kinds == set(StageKind) - {StageKind.RECRUITING}


def test_the_user_gives_the_enemys_orders_from_what_it_was_seen_to_do(war):
    first = war.stage
    war.submit("armor", a3="move-W-W", a1="move-E")
    war.submit("guards", g3="move-W", g2="move-W", g1="dig")
    war.pass_deadline()
    sandbox = Sandbox(war, "enemy", first)
    assert set(given(sandbox)) == {"a1", "a3"}
    assert re.findall(r'name="unit" value="(\w+)"', sandbox.text) == ["g2", "g3"]
    assert "<strong>Seen:</strong> Unit G3 moved from F4 to E4" in sandbox.send(unit="g3").text
    sandbox.send({"u.g3-order": "move-W", "u.g2-order": "move-W"})
    assert 'name="unit"' not in sandbox.text
    assert sandbox.visit.play.moved.battles == known(war.seat("enemy"), war.stage).moved.battles
    assert sandbox.adjudicated()["after_movement"]["a3"] == "A4"


def test_declared_battles_give_a_file_only_if_the_orders_that_one_knows_lead_to_them(war):
    war.to_battle()
    battles, sandbox = war.stage, Sandbox(war, "enemy")
    assert "or to download a turn file" in sandbox.text
    assert "No turn file can show these battles" in sandbox.download().text
    Sandbox(war, "co").adjudicated()
    war.pass_deadline()
    Sandbox(war, "enemy", battles).adjudicated()


def test_under_fog_only_what_was_seen_is_offered_to_be_ordered(db, travel):
    war = War(travel, SCENARIO | {"rules": {"options": {"fog": {}}}})
    first = war.stage
    war.submit("guards", g1="move-W", ghq="move-W")
    war.pass_deadline()
    for _ in ("during the battles", "after the turn"):
        sandbox = Sandbox(war, "enemy", first)
        assert re.findall(r'name="unit" value="(\w+)"', sandbox.text) == ["g1"]
        assert given(sandbox) == {}
        assert "GHQ" not in sandbox.send(unit="g1").text + sandbox.send(unit="ghq").text
        war.pass_deadline()


def all_that_blue_gets(war):
    texts = []
    for stage in stages_of(war.campaign):
        sandbox = Sandbox(war, "enemy", stage)
        texts += [sandbox.text, sandbox.send(formation="guards").text, sandbox.download().text]
        texts += [sandbox.send(go=step).text for step in ("battles", "outcome")]
    return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text) for text in texts]


def test_reds_secrets_and_the_seed_change_no_byte_of_what_blue_gets(war):
    war.submit("armor", a2="move-E")
    before = all_that_blue_gets(war)
    war.draft("guards", g1="move-W", assets=1)
    war.submit("tanks", t1="dig")
    Stage.objects.update(seed="another")
    assert all_that_blue_gets(war) == before

    seen = []
    for secrets in ({}, {"g3": "replace?T80=9", "g2": "dig", "ghq": "move-E", "assets": 1}):
        with transaction.atomic():
            war.submit("guards", **secrets)
            Stage.objects.update(seed=str(secrets)[:64])
            war.travel(war.stage.deadline)
            war.pass_deadline()
            # A database may not reuse the id of a stage that was rolled back.
            own_id = rf'(?<=/){war.stage.pk}(?=/)|(?<=option value="){war.stage.pk}(?=")'
            seen.append([re.sub(own_id, "", text) for text in all_that_blue_gets(war)])
            transaction.set_rollback(True)
        war.travel(war.stage.opened_at)
    assert seen[0] == seen[1]


def test_it_writes_nothing(war):
    sandbox = Sandbox(war, "co")
    with CaptureQueriesContext(connection) as queries:
        sandbox.show(sandbox.client.get(sandbox.url))
        sandbox.order("guards", g1="move-W").send(fill="g3").send(go="battles")
        sandbox.send({"b.D4-result": "red"}).send(go="outcome", roll="").adjudicated()
        sandbox.send(restart="")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_trial_that_cannot_be_read_starts_over_with_a_message(war):
    sandbox = Sandbox(war, "co")
    for junk in [
        "",
        "[" * 5000,
        '{"roll": 0}',
        '{"orders": {"nobody": {"do": "dig"}}}',
        '{"orders": {"g1": {"do": "move"}}}',
        '{"orders": {"g3": {"do": "replace", "buy": [["\\ud800", 1]]}}}',
        '{"picks": {"?": null}}',
        '{"picks": {"D4": {"winner": "green"}}}',
    ]:
        assert "has started over" in sandbox.send(trial=junk, download="").text


@pytest.mark.parametrize("step", ["orders", "battles"])
def test_junk_in_any_field_is_never_an_error_of_the_server(war, step):
    sandbox = Sandbox(war, "co").order("guards", g1="move-W").send(go="battles")
    sandbox.send({"b.D4-result": "red"}).send(go=step)
    names = {name for name in sandbox.fields if not name.startswith("u.") or "g3" in name}
    for name in names | {"go", "unit", "fill", "insist"}:
        for junk, headers in (("\0<", {}), ("9" * 30, {"HX-Request": "true"})):
            answer = sandbox.client.post(
                sandbox.url, sandbox.fields | {name: junk}, headers=headers
            )
            assert answer.status_code == 200


def test_a_line_at_fault_says_why_and_costs_no_other_line(war):
    sandbox = Sandbox(war, "co").send({"u.g1-order": "move-W", "u.g2-order": "fly"}, go="battles")
    assert "This unit cannot do that" in sandbox.text
    assert set(given(sandbox)) == {"g1"}
    sandbox.send(go="battles").send({"b.D4-result": "red"}).send(
        {"b.D4-red-Leopard 2A4": "31"}, download=""
    )
    assert "East Leopard 2A4 lost: Give a whole number from 0 to the 30 fielded." in sandbox.text
    assert 'notice error" role="alert">' not in sandbox.send({"b.D4-result": "auto"}).text


def test_it_stays_light_on_the_largest_scenario(db, travel):
    scenario = shipped_file("central-front")
    cast = one_co_each(scenario)
    war = War(travel, scenario, cast=cast)
    first = war.stage
    war.play_at_random(1)
    sandbox = Sandbox(war, next(iter(cast)), first)
    assert len(given(sandbox)) > 30
    for step in ("orders", "battles", "outcome"):
        assert len(compress(sandbox.send(go=step).text.encode())) < 60_000
        assert len(sandbox.fields) < 200
    sandbox.adjudicated()
