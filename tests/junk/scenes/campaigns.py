"""Scenes of a campaign: its orders, its webmaster's desk, its people and its end."""

import json
import re
from datetime import timedelta

from campaign.approvals import acts
from campaign.maps.annotations import editing
from campaign.models import Role
from campaign.roster import appointments
from orders.plans.thread import post_message
from tests.campaign.maps.annotations.pencil import draw
from tests.junk.answers import API_BODIES
from tests.junk.awkward import awkward
from tests.junk.scenes.scene import call_the_api
from tests.notices.stand_ins import connect
from tests.orders.national.cabinet import HEADS
from tests.personnel.serving import award, id_of, recommend
from tests.umpire.correcting import edit, go_back
from tests.war import CAST, T80
from tests.wargame.option_sets import NEARLY_ALL, THE_REST
from tests.wargame.rulebook.options.economy.plants import war_of_pieces
from tests.wargame.rulebook.options.theater.war_economy import economy
from umpire.clock import deadlines
from umpire.conduct import discipline
from wargame.rulebook.state.edits import Withdraw

OF_A_CAMPAIGN = r"campaign:|orders:|combat:|umpire:(?!new|import|backup)|recruiting:(take|appl)"


def orders(scene):
    war = scene.start(*(name for name in NEARLY_ALL if name != "hidden_end"))  # It could end it.
    appointments.dismiss(war.seat("webmaster"), war.seat("ally").posts[0].pk)
    appointments.appoint(
        war.seat("webmaster"), war.seat("co").user, Role.CO, formation=war.formation("tanks")
    )
    war.draft("guards", g1="move-W", g3="replace?T80=5")
    post_message(war.seat("co"), war.stage, awkward("thread", 200))
    draw(war, "co", awkward("annotation", 100), key="k")
    editing.erase(war.seat("co"), draw(war, "co", awkward("erased", 100), "C4").key, 1)
    connect(war, "red")
    scene.walk("co", "/", war.url("orders:all"), within=OF_A_CAMPAIGN + "|side-colors")
    window = war.url("orders:map-window", war.stage.pk) + "?plans=on&window=0+0+900+900"
    scene.walk("co", window, within="orders:map-window$")
    previews = war.url("campaign:preview", war.stage.pk), war.url("campaign:turn-preview", 1)
    scene.walk("co", war.url("orders:review", war.stage.pk, "guards"), within="orders:review$")
    scene.walk("enemy", war.url("orders:sheet", war.stage.pk, "armor"), within="orders:sheet$")
    scene.walk("co", *previews, within="campaign:.*preview")
    scene.walk("co", war.url("campaign:annotation-layer"), within="campaign:annotation-layer")
    scene.walk("xo", war.url("recruiting:take-over", "guards"), within="recruiting:take")
    scene.walk("webmaster", war.url("umpire:edit"), within="umpire:edit")
    call_the_api(
        scene, "co", lambda name: not re.search("battle|report|recommend|exchange|turn_file", name)
    )


def ruling(scene):
    war = scene.start()
    war.to_battle()
    war.report("co", "red", red={T80: 1}, narrative=awkward("narrative", 200))
    war.report("enemy", "blue")
    war.pass_deadline()
    appointments.appoint(war.seat("webmaster"), war.seat("ally").user, Role.WEBMASTER)
    acts.perform(war.seat("ally"), deadlines.ResolveNow(), awkward("request", 200))
    desk = war.url("umpire:desk")
    scene.walk("webmaster", "/", desk, within="umpire:(?!new|import|backup|edit)|combat:battle")
    scene.walk("ally", desk, within="umpire:answer")
    scene.walk("enemy", war.url("umpire:requests"), within="umpire:requests")


def holiday(scene):
    war = scene.start()
    was = war.stage.deadline
    skip = deadlines.SkipWeek(was=was, to=was + timedelta(weeks=1))
    acts.perform(war.seat("webmaster"), skip, awkward("holiday", 200))
    scene.walk("webmaster", war.url("umpire:control", "call-off-holiday"), within="umpire:control")


def governing(scene):
    document = economy(research={}, politics={})
    for design in document["rules"]["options"]["production"]["designs"]:
        design["name"] = awkward(design["name"][:4].lower(), 40)
    for nation in document["rules"]["options"]["nations"]["nations"]:
        nation["name"] = awkward(nation["id"], 40)
    war = scene.start(document=document, cast=CAST | HEADS)
    scene.walk(
        "head", war.url("orders:sheet", war.stage.pk, "gov-red"), within="orders:(sheet|review)$"
    )
    scene.walk("head", war.url("campaign:rules"), within="campaign:rules$")


def buying_pieces(scene):
    written = json.dumps(war_of_pieces())
    for name in ("Works", "Camp"):
        written = written.replace(json.dumps(name), json.dumps(awkward(name.lower(), 40)))
    war = scene.start(document=json.loads(written), cast=CAST | HEADS)
    sheet = war.url("orders:sheet", war.stage.pk, "gov-red")
    scene.walk(
        "head", sheet, war.url("campaign:rules"), within="orders:(sheet|review)$|campaign:rules$"
    )


def paused(scene):
    war = scene.start(*THE_REST)
    war.to_battle()
    undone = war.stage
    go_back(war, undone.parent)
    edit(war, Withdraw("g2"))
    umpire = war.seat("webmaster")
    acts.perform(umpire, discipline.Warn(user=war.seat("enemy").user.pk), awkward("warning", 200))
    acts.perform(umpire, deadlines.Pause(), awkward("pause", 200))
    routes = "umpire:(control|edit|conduct|warn|drop|rollback)|campaign:(turn|calc|rules|log)"
    scene.walk("webmaster", war.url("umpire:desk"), war.url("campaign:turns"), within=routes)


def over(scene):
    war = scene.start("condition", "odds_table")
    war.to_battle()
    for _ in range(5):
        war.pass_deadline()
    routes = "umpire:control|campaign:(map|turn|overview|formation|log|calc)|combat:battle"
    scene.walk("webmaster", "/", war.url("umpire:desk"), within=routes)
    frame = war.url("campaign:replay-frame", "1-results")
    story = "campaign:(ending|history|replay|animation)"
    scene.walk("co", war.url("campaign:ending"), frame, within=story)


def people(scene):
    war = scene.start()
    war.to_battle()
    war.report("co", "red")
    award(war, citation=awkward("citation", 200))
    recommend(war, citation=awkward("recommendation", 200))
    chosen = {" person$": str(player := id_of("player"))}
    battle, medals = war.dossier().url, war.url("personnel:medals")
    scene.walk("co", battle, medals, within="combat:roll|personnel:", answers=chosen)
    awards = (each.get_absolute_url() for each in war.campaign.awards.all())
    scene.walk("webmaster", medals, within="personnel:give", answers=chosen)
    for page in awards:
        scene.walk("webmaster", page, within="personnel:(award|decline|revoke)", answers=chosen)
    bodies = {
        "correct_battle_roll": {"add": [player], "remove": []},
        "recommend_medal": API_BODIES["recommend_medal"] | {"person": player},
    }
    call_the_api(scene, "co", bodies.__contains__, bodies)
