"""Scenes of the battles stage."""

import re
from datetime import timedelta

from campaign import clock
from campaign.roster import appointments
from combat.battles import players, thread, weeks
from combat.exchanges import agreeing, moving
from combat.games import allowed_games, choosing
from combat.models.battles import Offer
from combat.reports.reporting import keep_screenshots
from combat.scheduling import arrangements, claims, seating
from combat.uploads import Sent
from tests.combat.arranging import SATURDAY, agree, offer
from tests.combat.losses.sending import EVIDENCE, send_evidence
from tests.combat.mission_files import shelve
from tests.junk.answers import MISSION, PICTURE
from tests.junk.awkward import awkward
from tests.junk.calls import CSRF, Call, File, grouped
from tests.junk.scenes.scene import call_the_api
from tests.war import T80
from wargame.rulebook.sides import Side

WITH_LOGS = ("add_log", "get_game_log", "answer_log", "add_replay", "list_evidence", "get_evidence")
FIRST_MOVE = {"version": [], "replace": ["false"]}


def battles(scene):
    war = scene.start("set_up")
    war.to_battle()
    shelve(war, title=awkward("shelved"))
    battle = war.dossier().url
    scene.walk("enemy", battle, within="combat:(mission$|set-up)")
    placed = {"upload": Sent("line.sce", b"a set-up").store(), "filename": awkward("set-up")}
    war.dossier().row.set_up_files.create(sent_by=war.seat("enemy").user, **placed)
    war.give_a_mission()
    war.dossier().row.attachments.update(filename=MISSION.name)
    offer(war, "enemy", SATURDAY)
    offer(war, "co", SATURDAY + timedelta(hours=1))
    thread.write(war.dossier("co"), awkward("remark", 200))
    arrangements.set_venue(war.dossier("co"), server=awkward("server"), voice=awkward("voice"))
    seating.take(war.dossier("co"), seating.places_of(war.dossier("co"), Side.RED)[0].name)
    keep_screenshots(war.dossier("co"), [Sent(*PICTURE)], [], arrived=clock.now())
    log = send_evidence(war, "co")
    table = File(awkward("log") + ".csv", EVIDENCE.content)
    reading = grouped([*CSRF.items(), ("file", table), ("log_step", "read")])
    upload = Call.to(war.battle_url("combat:report"), "POST", fields=reading)
    scene.walk("co", upload, within="combat:log")
    views = ("combat:log", "combat:log-file", "combat:replay")
    scene.walk("co", *(war.battle_url(view, log) for view in views), within="combat:(log|replay)")
    starts = "/", battle, war.url("campaign:calculator")
    scene.walk("co", *starts, within="combat:|campaign:(map|hex|calculator)|orders:.*sandbox")
    scene.walk("webmaster", battle, war.url("combat:library"), within="combat:|umpire:ruling")
    call_the_api(
        scene, "co", lambda name: "battle" in name or "report" in name or name in WITH_LOGS
    )
    call_the_api(scene, "webmaster", lambda name: name.startswith("get_battle_sheet"))
    war.report("co", "red", red={T80: 1}, narrative=awkward("narrative", 200))
    for who in ("co", "enemy"):
        scene.walk(who, battle, within="combat:(accept|withdraw|unplayed|screenshot)")


def turn_files(scene):
    war = scene.start("correspondence")
    war.to_battle()
    war.give_a_mission()
    moves = war.battle_url("combat:moves")
    call_the_api(scene, "co", lambda name: name == "send_turn_file", query=FIRST_MOVE)
    file = Sent(awkward("turn file"), b"the first move")
    moving.send(war.dossier("co"), file, 1, awkward("move", 200), arrived=clock.now())
    agreeing.propose(war.dossier("co"), Offer.MEET)
    for who in ("co", "enemy"):
        scene.walk(who, moves, within="combat:(moves|turn-file)")
    call_the_api(scene, "enemy", lambda name: re.search("exchange|(get|return)_turn_file", name))


def no_shows(scene):
    war = scene.start()
    war.to_battle()
    war.give_a_mission()
    agree(war)
    schedule = war.battle_url("combat:schedule")
    offer(war, "enemy", SATURDAY + timedelta(hours=2))
    scene.walk("co", schedule, within="combat:schedule")
    call_the_api(scene, "co", lambda name: name in ("accept_battle_time", "decline_battle_times"))
    scene.travel(SATURDAY + timedelta(minutes=40))
    scene.walk("co", schedule, within="combat:schedule")
    claims.claim(war.dossier("co"), awkward("claim", 200), arrived=clock.now())
    for who in ("co", "enemy"):
        scene.walk(who, schedule, within="combat:schedule")


def games(scene):
    war = scene.start()
    allowed_games.allow(war.seat("webmaster"), ["dcs", "steel-beasts"])
    war.to_battle()
    choosing.choose(war.dossier("enemy"), "dcs/Syria")
    players.propose(war.dossier("enemy"), 3)
    scene.walk("co", war.dossier().url, within="combat:(battle$|players)")
    call_the_api(scene, "co", lambda name: name in ("propose_players", "propose_game"))
    mission = war.battle_url("combat:mission")
    scene.walk("co", mission, within="combat:(mission$|choose-game|generate-mission)")
    war.give_a_mission()
    scene.walk("webmaster", mission, war.url("umpire:games"), within="combat:generate|umpire:games")


def picking(scene):
    war = scene.start()
    weeks.change_settings(war.seat("webmaster"), cap=1, slot_day=None, slot_time=None, minutes=90)
    war.submit("guards", g1="move-W", g2="move-W")
    war.submit("tanks", t1="move-SW")
    war.submit("armor")
    war.pass_deadline()
    for who in ("co", "enemy"):
        scene.walk(who, war.url("combat:battles"), within="combat:(battle|pick)")


def against_the_computer(scene):
    war = scene.start()
    appointments.dismiss(war.seat("webmaster"), war.seat("enemy").posts[0].pk)
    war.to_battle()
    scene.walk("enemy-ally", war.dossier().url, within="combat:volunteer")
