from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from campaign import clock
from combat.battles import editions
from combat.losses import storage
from combat.models import GameLog, Report, Upload
from tests.api.calling import Caller, addresses
from tests.combat.losses.sending import TABLE, Tab, send_log
from tests.forms import fields_of
from tests.umpire.archives.campaigns import archive_of, imported
from tests.war import T80
from tests.wargame.tactical.losses.logs import debrief, event, happened, tacview, thing, unit
from umpire.corrections import rollback

FILLED = {f"red-{T80}": 5, "blue-M1A1": 4}
ODD = "Lager;Gerät;Ausfälle\nOst;T-80BV;{}\nOst;Ural;1\nBlue;M1A1;4"


@pytest.fixture
def war(war):
    war.to_battle()
    return war


def log_of(*players, **more):
    """Blue's players each kill a Red tank."""
    shooters = (unit(n, "M1A1", 2, name) for n, name in enumerate(players, 1))
    kills = (event("kill", each, unit(100 + n, "T-80")) for n, each in enumerate(shooters))
    return debrief(*kills, **more)


def next_battle(war):
    war.report("co", None)
    war.report("enemy", None)
    war.pass_deadline()
    war.submit("guards", g1="move-W")
    war.pass_deadline()


def record(name):
    return list(User.objects.get(username=name).scores.counting().values_list("kills", "losses"))


def test_a_file_fills_in_the_form_and_counts_only_once_someone_files_it(war):
    tab, enemy = Tab(war, "co"), Tab(war, "enemy")
    assert "filled in from <strong>losses.csv" in tab.upload(TABLE, "losses.csv")
    assert (tab.losses, Report.objects.count()) == (FILLED, 0)
    file = war.battle_url("combat:log-file", GameLog.objects.get().upload_id)
    assert enemy.client.get(file).status_code == 404

    assert "and reports the losses that it gives" in tab.submit(winner="red")
    assert Report.objects.get().result.losses == {"red": {T80: 5}, "blue": {"M1A1": 4}}
    assert enemy.client.get(file).text == TABLE
    assert "losses.csv" not in war.client(None).get(war.battle_url("combat:battle")).text


@pytest.mark.parametrize("text", [TABLE, "Side,Type,Lost\nRed,Panzer,1", "just words"])
def test_what_was_typed_or_chosen_before_a_log_is_sent_is_kept(war, text):
    tab, tape = Tab(war, "co"), SimpleUploadedFile("night.acmi", b"tape")
    tab.send_log(pasted=text, winner="red", narrative="A long night", replays=tape)
    if "Panzer" in text:
        tab.submit({"type:redpanzer": f"red-{T80}"})
    assert fields_of(tab.html)["winner"] == "red"
    assert "A long night</textarea>" in tab.html
    assert "Remove night.acmi" in tab.text


def test_the_panels_other_buttons_keep_what_was_typed_until_it_is_filed(war):
    tab = Tab(war, "co")
    tab.upload(TABLE)
    assert "Reading debrief.log" in tab.submit(log_step="change", narrative="First")
    assert "First</textarea>" in tab.submit()
    assert "as you left it" in tab.submit({"blue-M1A1": 3}, log_step="drop")
    assert (fields_of(tab.html)["log"], tab.losses) == ("", FILLED | {"blue-M1A1": 3})
    tab.submit(winner="red")
    assert Report.objects.get().log is None
    assert "as you left it" not in tab.open(war.battle_url("combat:report"))


def test_a_log_sent_with_the_wrong_button_is_read_and_says_which_figures_it_replaced(war):
    tab = Tab(war, "co")
    page = tab.submit({"blue-M1A1": 7, f"red-{T80}": "x"}, winner="red", pasted=TABLE)
    assert "not filed yet" in page
    assert "West: 7 × M1A1" in page
    assert (tab.losses, Report.objects.count()) == (FILLED, 0)


@pytest.mark.parametrize("amending", [False, True])
def test_a_draft_does_not_overwrite_what_a_comrade_filed_meanwhile(war, amending):
    if amending:
        war.report("co", "red")
    tab = Tab(war, "co")
    war.report("deputy", "red", red={T80: 9})
    tab.send_log(pasted=TABLE, winner="red")
    assert ("Choose which to keep" if amending else "Keep theirs") in tab.submit()
    assert Report.objects.last().result.losses["red"] == {T80: 9}


def test_an_amendment_takes_a_new_files_figures_and_the_page_says_when_a_report_departs(war):
    war.report("co", "red", red={T80: 1})
    tab = Tab(war, "co")
    tab.send_log(pasted=TABLE.replace(",", "\t"))
    tab.submit()
    assert Report.objects.last().result.losses["red"] == {T80: 5}
    assert "Its report has other losses" in Tab(war, "co").submit({"blue-M1A1": 3})
    tab.open(war.battle_url("combat:report") + "?log=")
    assert "Pasted table.txt</a> with an earlier report" in tab.submit()


def test_the_campaign_remembers_columns_sides_and_types_so_the_next_file_needs_no_answer(war):
    tab = Tab(war, "co")
    assert "What each column holds" in tab.upload(ODD.format(5))
    tab.submit({"column:lager": "side", "column:gerät": "type", "column:ausfälle": "lost"})
    assert "5 × T-80BV" in tab.submit({"side:ost": "red"})
    tab.submit({"type:redt80bv": f"red-{T80}"}, leave_out="on")
    assert tab.losses == FILLED
    assert "Not matched, and not counted" in tab.text
    assert "East: 1 × Ural" in tab.text

    next_battle(war)
    tab = Tab(war, "enemy")
    tab.upload(ODD.format(2))
    assert tab.losses == FILLED | {f"red-{T80}": 2}


def test_an_old_page_of_answers_does_not_overwrite_a_comrades(war):
    first, second = Tab(war, "co"), Tab(war, "deputy")
    for tab in (first, second):
        tab.upload("Side,Type,Lost\nRed,Panzer,1")
    first.submit({"type:redpanzer": f"red-{T80}"})
    assert "Choose which to keep" in second.submit({"type:redpanzer": "(leave out)"})
    assert GameLog.objects.get().losses["red"] == {T80: 1}


def test_the_other_sides_later_answer_does_not_change_how_a_file_was_read(war):
    crash, red, blue = debrief(event("crash", unit(1, "T-80"))), Tab(war, "co"), Tab(war, "enemy")
    red.upload(crash)
    war.travel(clock.now() + timedelta(minutes=1))
    blue.upload(crash)
    blue.open(war.battle_url("combat:log", GameLog.objects.last().upload_id))
    blue.submit({"crashes:": "yes"})
    assert "Crashed with no kill, and not counted" in red.open(red.url)
    assert (red.losses, blue.losses) == ({}, {f"red-{T80}": 1})


def test_the_form_lists_what_was_left_out_and_how_the_rest_was_counted(war):
    lost = (thing(1, "T-80"), thing(2, "TOW", "Enemies", "Missile"))
    page = Tab(war, "co").upload(tacview(*map(happened, lost)), "battle.xml")
    assert f"East: 1 × T-80, as {T80}" in page
    assert "supporting guns: 1 × TOW." in page


def test_a_wrong_answer_about_a_column_can_be_mended(war):
    tab = Tab(war, "co")
    tab.upload("Side,Type,Remark,Out\nRed,T80,bad day,5")
    assert "cell C2: 'bad day' is not a count" in tab.submit({"column:remark": "lost"})
    tab.submit({"column:remark": "ignore", "column:out": "lost"})
    assert tab.losses == {f"red-{T80}": 5}


def test_a_bad_file_gets_its_cause_keeps_what_was_pasted_and_is_not_stored(war):
    tab = Tab(war, "co")
    assert "Export Flight Log" in tab.upload("FileType=text/acmi/tacview\n", "a.acmi")
    assert "just words</textarea>" in tab.send_log(pasted="just words")
    assert "Choose a file or paste a table" in tab.send_log()
    assert not Upload.objects.exists()


def test_swapped_sides_fill_in_nothing_until_someone_swaps_them(war):
    tab = Tab(war, "co")
    assert "seem to be swapped" in tab.upload("Side,Type,Lost\nBlue,T80,5\nRed,M1A1,4")
    assert "seem to be swapped" not in tab.submit({"swap:": "yes"})
    assert tab.losses == FILLED


def test_a_file_used_before_is_warned_of_however_it_was_saved_and_the_other_side_is_shown(war):
    tab = Tab(war, "co")
    assert "used before" not in tab.upload(log_of("Hawk"))
    tab.submit(winner="draw")
    assert "used before" not in Tab(war, "enemy").upload(log_of("Hawk"))
    next_battle(war)
    tab = Tab(war, "co")
    warning = "used before, for the battle in D4 on turn 1"
    assert warning in tab.upload(log_of("Hawk").replace("\n", "\r\n"))
    tab.submit(winner="draw")
    assert warning in war.client("enemy").get(war.battle_url("combat:battle")).text


def test_a_file_of_another_mission_time_or_edition_is_warned_of(war):
    war.give_a_mission()
    own = war.dossier().row.attachment.filename.rpartition(".")[0]
    assert send_log(war, "co", log_of("Hawk", mission=f"{own} (1).miz")).warnings == []
    assert (
        "mission “Caucasus”" in send_log(war, "co", log_of("A", mission="Caucasus.miz")).warnings[0]
    )
    lost = happened(thing(1, "T-80"))
    assert send_log(war, "co", tacview(lost, recorded=clock.now().isoformat())).warnings == []
    old = send_log(war, "co", tacview(lost, recorded="2025-11-08T20:04:36Z"))
    assert "recorded on November 8, 2025, before this battle" in old.warnings[0]
    send_log(war, "co")
    editions.new_edition(war.dossier("webmaster"), "The mission was replaced.")
    tab = Tab(war, "co")
    tab.open(f"{tab.url}?log={GameLog.objects.last().upload_id}")
    assert "before the battle’s mission or its forces changed" in tab.submit(winner="draw")
    assert Report.objects.exists()


def test_a_players_score_counts_once_for_a_battle_and_survives_a_rollback_and_an_archive(war):
    stage, red, blue = war.stage, Tab(war, "co"), Tab(war, "enemy")
    name = str(war.seat("enemy").user)
    red.upload(log_of(f"Blue 1-1 | {name}"))
    assert record("enemy") == []
    red.submit(winner="draw")
    assert record("enemy") == [(1, 0)]

    blue.upload(log_of("Viper", "Viper"))
    form = blue.url
    blue.open(war.battle_url("combat:log", GameLog.objects.last().upload_id))
    blue.submit({"player:viper": war.seat("enemy").user.pk})
    assert blue.url == form
    blue.submit(winner="draw")
    assert record("enemy") == [(2, 0)]

    war.pass_deadline()
    seat = war.seat("webmaster")
    rollback.roll_back(seat, stage.pk, rollback.Inputs.KEEP, "A slip", stage_id=war.stage.pk)
    assert record("enemy") == [(2, 0)]
    assert war.dossier().reports["blue"].log.battle == war.dossier().row
    assert send_log(war, "co", log_of("Viper")).scores.get().user.username == "enemy"

    copy = imported(archive_of(war), war.travel)
    score = copy.dossier("webmaster").reports["blue"].log.scores.counting().get()
    assert (str(score.user), score.user.unclaimed, score.kills) == (name, True, 2)


def test_only_the_latest_files_that_no_report_has_are_kept(war):
    tab = Tab(war, "co")
    tab.upload(TABLE)
    tab.submit(winner="red")
    tab.upload(TABLE + "\n")
    for lost in range(storage.MOST_UNREPORTED):
        send_log(war, "co", f"Side,Type,Lost\nRed,T80,{lost}")
    assert GameLog.objects.count() == Upload.objects.count() == storage.MOST_UNREPORTED + 1
    assert "no longer kept" in tab.submit(winner="draw")


def test_a_replay_is_kept_through_a_mistake_and_stays_as_evidence_once_reported(war):
    tab, battle = Tab(war, "co"), war.battle_url("combat:battle")
    assert "Remove night.acmi" in tab.submit(replays=SimpleUploadedFile("night.acmi", b"tape"))
    assert "night.acmi" not in war.client("enemy").get(battle).text
    assert "East sent a replay" in tab.submit(winner="red")
    digest = war.dossier().row.replays.get().upload_id
    assert "East withdrew a replay" in Tab(war, "co").submit(remove_replay=digest)
    assert war.client("enemy").get(war.battle_url("combat:replay", digest)).content == b"tape"


def test_no_file_is_taken_once_the_reports_have_closed(war):
    tab = Tab(war, "co")
    war.pass_deadline()
    assert "Nothing was changed" in tab.send_log(pasted=TABLE, narrative="A long night")
    assert "A long night</textarea>" in tab.html
    assert not GameLog.objects.exists()


def test_a_bot_sends_a_log_answers_its_question_and_files_it_with_a_replay(war):
    bot, enemy = Caller(war, "co"), Caller(war, "enemy")
    log = bot.json("add_log", TABLE.replace("T80", "T-80BV").encode())
    assert log["unmatched"] == [{"side": "East", "name": "T-80BV", "lost": 5, "counted_as": None}]
    [key] = [each["key"] for each in log["questions"] if each["answer"] is None]
    assert bot.call("answer_log", {"answers": {key: "red-Tiger"}}, id=log["id"]).status_code == 422
    log = bot.json("answer_log", {"answers": {key: f"red-{T80}"}}, id=log["id"])
    assert log == bot.json("get_game_log", id=log["id"])
    assert log["losses"] == {"red": {T80: 5}, "blue": {"M1A1": 4}}
    replay = {"file": SimpleUploadedFile("night.acmi", b"tape")}
    assert bot.client.post(addresses(war)["add_replay"][1], replay).json()["kind"] == "replay"
    assert enemy.json("list_evidence") == []

    report = {"edition": 1, "winner": "red", "losses": log["losses"], "log": log["id"]}
    assert enemy.call("file_report", report).status_code == 422
    assert bot.json("file_report", report)["forces"][0]["report"]["log"] == log["id"]
    files = [enemy.call("get_evidence", id=each["id"]).text for each in enemy.json("list_evidence")]
    assert files == [TABLE.replace("T80", "T-80BV"), "tape"]
    assert "log is empty" in bot.call("add_log", b"").json()["faults"][0]["cause"]
