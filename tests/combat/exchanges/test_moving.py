"""Sending, fetching, replacing and sending back turn files."""

from datetime import time, timedelta

import pytest

from campaign import clock
from campaign.refusal import Refused
from combat.battles import picking
from combat.battles.versions import Subject, version_of
from combat.missions.set_ups import handover_of
from combat.models import TurnFile
from combat.scheduling import seating
from tests.api.calling import Caller, addresses
from tests.combat.arranging import SATURDAY, agree, told
from tests.combat.exchanges.playing import (
    by_file,
    download,
    exchange,
    look,
    move,
    press,
    upload,
    wait,
)
from tests.combat.fronts import settle
from tests.combat.mission_files import assign, attach
from tests.umpire.webmasters import make_webmaster
from tests.war import CAST, War
from umpire.desk.queue import queue_of
from umpire.home.duties import duties_of


@pytest.fixture
def war(db, travel):
    return by_file(travel)


def due(war, who):
    return [d.text for d in duties_of(war.seat(who), [war.dossier(who)]) if d.urgency == "due"]


def test_the_sides_take_turns_from_the_attacker_and_then_report(war):
    assert due(war, "co") == ["Battle of Altdorf (D4): make your move in game turn 1 of 2"]
    assert due(war, "enemy") == []
    assert "it is the other side’s move" in upload(war, "enemy", 1, b"too soon")
    assert "Your move is sent" in upload(war, "co", 1, b"red 1", note="<b>Good luck</b>")
    assert told("enemy", "co has moved. It is your move in game turn 1 of 2, by") == 1
    assert "&lt;b&gt;Good luck" in war.client("enemy").get(war.battle_url("combat:moves")).text
    assert download(war, "enemy", 1).content == b"red 1"
    with pytest.raises(Refused, match="is not over"):
        war.report("co", "red")

    for _ in range(3):
        move(war, after=5)
    assert "the exchange is over" in upload(war, "co", 5, b"one more")
    assert told("co", "All the moves are made. Report the battle by") == 1
    assert due(war, "enemy") == ["Battle of Altdorf (D4): the moves are over, so report it"]
    war.report("co", "red")
    war.report("enemy", "red")
    war.pass_deadline()
    assert war.where("g1") == "D4"
    assert download(war, "co", 4).content == b"file 3"


def test_without_the_option_a_battle_is_a_meeting(db, travel):
    war = War(travel)
    war.to_battle()
    assert exchange(war) is None
    assert war.client("co").get(war.battle_url("combat:moves")).url == war.dossier().url
    assert "Moves" not in war.client("co").get(war.dossier().url).text


def test_a_double_click_sends_one_file_and_an_old_tab_sends_none(war):
    old = version_of(war.dossier("co"), Subject.MOVES)
    for _ in range(2):
        assert "Your move is sent" in upload(war, "co", 1, b"red 1", version=old)
    move(war)
    page = upload(war, "deputy", 1, b"another", version=old, note="Took me an hour")
    assert "changed after you opened" in page
    assert "Took me an hour" in page
    assert "it is for move 1, and your side’s is move 3" in upload(war, "deputy", 1, b"another")
    assert TurnFile.objects.count() == 2


@pytest.mark.parametrize(
    ("name", "content", "answer"),
    [
        ("a.bte", b"", "is empty"),
        ("a.bte.EXE", b"MZ", "is a program"),
        ("a.bte", bytes(2**20 + 1), "larger than the limit of 1 MB"),
        ("a.bte", b"a mission", "that is the mission itself"),
        ("a.bte", b"file 0", "the same as 1.bte, from game turn 1"),
    ],
    ids=["empty", "program", "large", "mission", "theirs"],
)
def test_a_file_that_cannot_be_the_move_is_refused(db, travel, name, content, answer):
    move(war := by_file(travel, megabytes=1))
    assert answer in upload(war, "enemy", 2, content, name)
    assert exchange(war).to_move == "blue"


def test_a_file_is_only_ever_saved_under_a_safe_name(war):
    upload(war, "co", 1, b"<script>", '..\\..\\Komárom "1"\t.html')
    response = download(war, "enemy", 1)
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''Kom%C3%A1rom")


def test_a_wrong_file_is_replaced_until_the_enemy_downloads_it_and_stays_secret(war):
    upload(war, "co", 1, b"my plans", "plans.txt", note="Secret")
    assert [download(war, who, 1).status_code for who in ("xo", "webmaster")] == [200, 200]
    assert "The file is replaced" in upload(war, "co", 1, b"red 1", action="replace")
    assert download(war, "enemy", 1).status_code == 403
    assert not any(word in look(war, "enemy") for word in ("plans.txt", "Secret"))
    assert download(war, "enemy", 2).content == b"red 1"
    assert "they have downloaded that file" in upload(war, "co", 1, b"retry", action="replace")
    assert download(war, "co", 1).content == b"my plans"


def test_a_move_has_at_most_five_files(war):
    move(war)
    pages = [upload(war, "co", 1, bytes([n]), action="replace") for n in range(5)]
    assert ["can have only 5 files" in page for page in pages] == [False] * 4 + [True]


def test_a_file_is_sent_back_once_for_a_move(war):
    move(war)
    back = {"return-move": 1, "return-fault": "It does not open"}
    assert "no unanswered file of theirs" in press(war, "co", "return", **back)
    for _ in range(2):
        assert "it is their move again" in press(war, "enemy", "return", **back)
    assert told("co", "has sent your side’s file back") == 1
    assert "It does not open" in look(war, "co")
    assert "Your move is sent" in upload(war, "co", 1, b"file 0")
    assert "sent back only once" in press(war, "enemy", "return", **back)


def test_under_fog_files_go_only_to_the_battles_people_and_neutral_webmasters(db, travel):
    move(war := by_file(travel, "fog"))
    make_webmaster(war, "enemy-ally")
    everyone = [*CAST, "webmaster", "stranger", None]

    def readers():
        return {who for who in everyone if download(war, who, 1).status_code == 200}

    assert readers() == {"co", "xo", "deputy", "enemy", "webmaster"}
    assert "1.bte" not in look(war, "ally") + look(war, "enemy-ally")
    assert {war.dossier(who).exchange.to_move for who in everyone} == {"blue"}
    seating.take(war.dossier("player"), "Reserve")
    assert "player" in readers()


def test_the_first_move_waits_for_a_mission_that_someone_is_to_make(db, travel):
    war = by_file(travel, mission=False)
    assign(war, "ally")
    wait(war, 50)
    assert (exchange(war).due, due(war, "co")) == (None, [])
    assert "waits for the mission" in upload(war, "co", 1, b"red 1")
    attach(war)
    assert told("co", "It is your move in game turn 1") == 1
    assert exchange(war).due == clock.now() + timedelta(hours=16)


def test_sides_with_no_builder_may_begin_from_their_own_mission(db, travel):
    move(war := by_file(travel, mission=False), after=50)
    assert not exchange(war).lateness("red")
    assert exchange(war).due == clock.now() + timedelta(hours=16)


def test_set_up_gives_the_game_turns_and_its_file_has_the_hours_of_a_move(db, travel):
    war = by_file(travel, "set_up", mission=False)
    assert exchange(war).game_turns == 14
    assert timedelta(hours=19) < handover_of(war.dossier()).due - clock.now() <= timedelta(hours=20)


def test_a_new_mission_starts_the_exchange_again_and_keeps_the_old_files(war):
    move(war, after=60)
    press(war, "enemy", "concede")
    attach(war, b"mended", reason="A unit was missing")
    now = exchange(war)
    assert (now.move, now.to_move, now.sitting) == (1, "red", None)
    assert told("enemy", "The exchange of turn files starts again") == 1
    assert "Of an earlier mission" in look(war, "enemy")


def test_a_side_that_concedes_has_lost(war):
    move(war)
    assert press(war, "xo", "concede") is None
    assert "Your side has conceded" in press(war, "enemy", "concede")
    assert "the exchange is over" in press(war, "co", "concede")
    with pytest.raises(Refused, match="West has conceded"):
        war.report("enemy", None)
    war.report("co", "red")


def test_an_early_end_needs_both_sides_and_offers_lapse_with_the_next_file(war):
    press(war, "co", "offer", offer="end")
    picking.waive(war.dossier("co"), waives=True)
    assert "they offer" in due(war, "enemy")[0]
    press(war, "enemy", "offer", offer="meet")
    assert "make your move" in due(war, "co")[0]
    press(war, "co", "offer", offer="end")
    move(war)
    assert "has lapsed" in press(war, "enemy", "agree", offer="end")
    assert not war.dossier().offers_to_waive("red")
    press(war, "co", "offer", offer="end")
    assert "has lapsed" in press(war, "deputy", "agree", offer="end")
    assert "Both sides have agreed" in press(war, "enemy", "agree", offer="end")
    war.report("co", None)


def test_the_leaders_can_agree_to_meet_and_then_to_go_back_to_the_files(war):
    settle(war, slot_day=5, slot_time=time(13))
    assert war.dossier().time is None
    with pytest.raises(Refused, match="played by turn file"):
        agree(war)
    move(war)
    press(war, "co", "offer", offer="meet")
    press(war, "enemy", "agree", offer="meet")
    agree(war)
    wait(war, 60)
    assert (exchange(war), war.dossier().time) == (None, SATURDAY)
    assert download(war, "enemy", 1).status_code == 200

    press(war, "enemy", "offer", offer="files")
    press(war, "co", "agree", offer="files")
    assert (war.dossier().time, exchange(war).move) == (None, 2)
    assert not exchange(war).lateness("blue")


def test_a_file_at_the_limit_gets_through_on_the_page_and_in_the_api(war):
    assert "Your move is sent" in upload(war, "co", 1, bytes(5 * 2**20))
    url, content = addresses(war)["send_turn_file"][1], b"x" * 5 * 2**20
    sent = Caller(war, "enemy").client.post(f"{url}?move=2", content, "application/octet-stream")
    assert sent.json()["move"] == 3


def test_the_briefing_and_the_desk_speak_of_files_and_not_of_a_meeting(db, travel):
    move(war := by_file(travel, mission=False))
    briefing = war.client("co").get(war.battle_url("combat:briefing")).text
    assert "East moves first" in briefing
    assert "SU5" not in briefing
    assert queue_of([war.dossier("webmaster")]) == []
