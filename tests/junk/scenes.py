"""The states of a site in which the tour is taken. Each builds one, and sends people through it."""

import json
import re
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import requests
from django.test import override_settings
from django.urls import reverse

from accounts import tickets
from accounts.first_run import setup_token
from accounts.models import Purpose, User
from accounts.resending.posts import WHOLE, UnsentPost
from api import tokens
from api.v1 import api
from campaign import clock
from campaign.approvals import acts
from campaign.maps.annotations import editing
from campaign.models import Campaign, Post, Role
from campaign.roster import appointments
from combat.battles import players, thread, weeks
from combat.exchanges import agreeing, moving
from combat.games import allowed_games, choosing
from combat.models import Diary
from combat.models.battles import Offer
from combat.reports.reporting import keep_screenshots
from combat.scheduling import arrangements, claims, seating
from combat.uploads import Sent
from fulda.demo import jumps, mark
from notices.mail.preferences import unsubscribe_url
from orders.plans.thread import post_message
from recruiting import applications, invitations
from scenarios import drafts
from scenarios.editing.catalog import OPERATIONS
from scenarios.editing.map_tools.areas.linking import LinkAreas
from scenarios.editing.map_tools.areas.reshaping import ReshapeAreas
from scenarios.library import playable
from scenarios.models import Draft
from tests.accounts.test_discord import CREDENTIALS, leave
from tests.api.calling import addresses
from tests.campaign.maps.annotations.pencil import draw
from tests.combat.arranging import SATURDAY, agree, offer
from tests.combat.losses.sending import EVIDENCE, send_evidence
from tests.combat.mission_files import shelve
from tests.junk import awkward as text
from tests.junk.answers import API_BODIES, AS_SHOWN, MISSION, PICTURE, answer_to
from tests.junk.awkward import awkward
from tests.junk.calls import CSRF, Browser, Call, File, grouped
from tests.notices.stand_ins import connect, deliver, give_addresses
from tests.orders.national.cabinet import HEADS
from tests.personnel.serving import award, id_of, recommend
from tests.recruiting.staff import PASSWORD
from tests.scenarios.authors import picture
from tests.umpire.archives.campaigns import archive_of
from tests.umpire.correcting import edit, go_back
from tests.umpire.solo.playing import allow, solo_game
from tests.war import CAST, T80, War
from tests.wargame.area_maps import area_for, on_areas
from tests.wargame.formats.imports import drawings, spreadsheets
from tests.wargame.option_sets import NEARLY_ALL, THE_REST
from tests.wargame.rulebook.options.economy.plants import war_of_pieces
from tests.wargame.rulebook.options.theater.industry import economy
from umpire import tasks
from umpire.archives import uploads
from umpire.clock import deadlines, resolution
from umpire.conduct import discipline
from umpire.exports import backups
from umpire.setup.founding import found_campaign
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.edits import Withdraw

OF_A_CAMPAIGN = r"campaign:|orders:|combat:|umpire:(?!new|import|backup)|recruiting:(take|appl)"


class Scene:
    def __init__(self, tour, travel):
        self.tour, self.travel, self.war, self.answers = tour, travel, None, {}

    def start(self, *options, document=None, cast=CAST):
        for who in ("webmaster", "stranger", *cast):
            user = User(username=who, name=awkward(who), is_superuser=who == "webmaster")
            user.set_password(PASSWORD)
            user.save()
        give_addresses("webmaster", "co", "enemy")
        self.war = War(self.travel, document or text.scenario(*options), public=True, cast=cast)
        return self.war

    def walk(self, who, *starts, answers=None, **limits):
        self.answers = answers or {}
        self.tour.walk(who if isinstance(who, Browser) else Browser(who), self, *starts, **limits)

    def answer_to(self, call, name):
        return answer_to(call, name, self.answers)

    def aftermath(self, tables):
        """Pages to open once junk is stored in some tables. Between them, the game goes on."""
        if any(table.startswith("scenarios_") for table in tables):
            draft = Draft.objects.filter(deleted_at=None).order_by("-pk").first()
            yield reverse("scenarios:review", args=[draft.pk])
            yield reverse("scenarios:drawing", args=[draft.pk])
            if scenario := playable(draft):
                next(turns(scenario, dict.fromkeys(Side, joint_orders), "seed"), None)
            return
        yield "/"
        if any(table.startswith(("campaign_", "orders_", "combat_")) for table in tables):
            campaign, now = Campaign.objects.latest("pk"), clock.now()
            yield reverse("umpire:desk", args=[campaign.slug])
            if deadline := campaign.current.deadline:
                self.travel(deadline + resolution.GRACE)
                resolution.resolve_if_due(campaign.pk)
                self.travel(now)
            yield from (reverse(f"campaign:{n}", args=[campaign.slug]) for n in ("turns", "log"))
        if (
            any(table.startswith("notices_") for table in tables)
            and "campaign_logentry" not in tables
        ):
            deliver()


WITH_LOGS = ("add_log", "get_game_log", "answer_log", "add_replay", "list_evidence", "get_evidence")
FIRST_MOVE = {"version": [], "replace": ["false"]}


def a_new_site(scene):
    scene.walk(None, reverse("accounts:first-run", args=[setup_token()]), within="accounts:first")


def accounts(scene):
    war = scene.start()
    co, umpire = war.seat("co").user, war.seat("webmaster")
    invitations.invite(umpire, Post(campaign=war.campaign, role=Role.PLAYER, side="blue"))
    links = [
        war.campaign.invitations.get().get_absolute_url(),
        reverse("recruiting:reset", args=[tickets.issue(co, Purpose.PASSWORD)]),
        reverse("recruiting:confirm", args=[tickets.issue(co, Purpose.ADDRESS, address="a@b.org")]),
        unsubscribe_url(co),
    ]
    tokens.make(umpire.user, awkward("token", 60), read_only=False)
    site = "accounts:|recruiting:|notices:|diary:|api:(tokens|revoke|reference)|umpire:backup"
    scene.walk(None, "/accounts/sign-in/?next=/inbox/", *links, within=site)
    unsent = UnsentPost("/inbox/", [("note", awkward("unsent", 200))], [], [])
    signing_in = {WHOLE: unsent.token, "username": "co", "password": PASSWORD} | CSRF
    resend = "/accounts/sign-in/and-resend/"
    again = Call.to(resend, "POST", fields=grouped(signing_in.items()))
    scene.walk(None, resend, again, within="accounts:sign-in-and")
    feed = reverse("diary:feed", args=[Diary.objects.create(user=umpire.user).feed_key])
    person = reverse("recruiting:person", args=[war.seat("stranger").user.pk])
    scene.walk("webmaster", "/", "/accounts/profile/", feed, person, within=site)
    scene.walk("co", "/", "/inbox/", within="notices:")
    scene.walk(None, "/api/", "/api/v1/openapi.json", "/healthz?only=database", within="api:ref")


def discord(scene):
    war = scene.start()
    war.client("webmaster").post(reverse("accounts:discord-setup"), CREDENTIALS)
    with patch.object(requests.Session, "send", _as_discord):
        scene.walk(None, "/accounts/sign-in/", within="accounts:discord")
        for who in (None, "co"):
            browser = Browser(who)
            back = {"code": ["code"], "state": [leave(browser.client, **CSRF)["state"]]}
            callback = Call("GET", reverse("accounts:discord-callback"), back)
            scene.walk(browser, callback, within="accounts:discord")
            browser.send(callback)
            onward = "accounts:profile" if who else "accounts:discord-sign-up"
            scene.walk(browser, reverse(onward), within="accounts:discord", afresh=True)


def _as_discord(session, request, **options):
    response = requests.Response()
    response.status_code, response.headers["content-type"] = 200, "application/json"
    said = {"access_token": "token", "id": "42", "username": awkward("discord")}
    response.raw = BytesIO(json.dumps(said).encode())
    return response


def founding(scene):
    war = scene.start()
    drafts.create(war.seat("webmaster").user, text.scenario())
    archive = {" file$": File(awkward("archive") + ".zip", archive_of(war))}
    with patch.object(uploads, "release"):  # which deletes a file, and no rollback restores that
        scene.walk("webmaster", "/campaigns/import/", within="umpire:import", answers=archive)
    with (
        patch("umpire.exports.views._embedded_database", lambda: Path("site.sqlite3")),
        patch.object(backups, "write_backup"),
    ):
        scene.walk("webmaster", reverse("umpire:backup"), within="umpire:backup")
    own = {" scenario$": Draft.objects.get().key, " title$": awkward("founded")}
    scene.walk("webmaster", "/campaigns/new/", within="umpire:new", answers=own)


def recruiting(scene):
    war = scene.start()
    owner, title = war.seat("webmaster").user, awkward("recruiting")
    war.pk = found_campaign(owner, text.scenario(), title=title, week=Week(), public=True).pk
    war.enlist({who: CAST[who] for who in ("co", "xo", "player", "enemy")})
    wanted = Post(campaign=war.campaign, role=Role.PLAYER, side="blue")
    applications.apply(war.seat("stranger"), wanted, awkward("note", 200))
    invitations.invite(war.seat("webmaster"), wanted)
    staffing = "recruiting:(?!pe|reset)|campaign:(roster|post|swap|dismiss|abs)|umpire:(begin|desk)"
    scene.walk("webmaster", war.url("umpire:desk"), within=staffing)
    scene.walk("stranger", "/", war.url("recruiting:apply"), within=staffing)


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
    previews = war.url("campaign:preview", war.stage.pk), war.url("campaign:turn-preview", 1)
    scene.walk("co", war.url("orders:review", war.stage.pk, "guards"), within="orders:review$")
    scene.walk("enemy", war.url("orders:sheet", war.stage.pk, "armor"), within="orders:sheet$")
    scene.walk("co", *previews, within="campaign:.*preview")
    scene.walk("co", war.url("campaign:annotation-layer"), within="campaign:annotation-layer")
    scene.walk("xo", war.url("recruiting:take-over", "guards"), within="recruiting:take")
    scene.walk("webmaster", war.url("umpire:edit"), within="umpire:edit")
    _call_the_api(
        scene, "co", lambda name: not re.search("battle|report|recommend|exchange|turn_file", name)
    )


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
    _call_the_api(
        scene, "co", lambda name: "battle" in name or "report" in name or name in WITH_LOGS
    )
    _call_the_api(scene, "webmaster", lambda name: name.startswith("get_battle_sheet"))
    war.report("co", "red", red={T80: 1}, narrative=awkward("narrative", 200))
    for who in ("co", "enemy"):
        scene.walk(who, battle, within="combat:(accept|withdraw|unplayed|screenshot)")


def turn_files(scene):
    war = scene.start("correspondence")
    war.to_battle()
    war.give_a_mission()
    moves = war.battle_url("combat:moves")
    _call_the_api(scene, "co", lambda name: name == "send_turn_file", query=FIRST_MOVE)
    file = Sent(awkward("turn file"), b"the first move")
    moving.send(war.dossier("co"), file, 1, awkward("move", 200), arrived=clock.now())
    agreeing.propose(war.dossier("co"), Offer.MEET)
    for who in ("co", "enemy"):
        scene.walk(who, moves, within="combat:(moves|turn-file)")
    _call_the_api(scene, "enemy", lambda name: re.search("exchange|(get|return)_turn_file", name))


def no_shows(scene):
    war = scene.start()
    war.to_battle()
    war.give_a_mission()
    agree(war)
    schedule = war.battle_url("combat:schedule")
    offer(war, "enemy", SATURDAY + timedelta(hours=2))
    scene.walk("co", schedule, within="combat:schedule")
    _call_the_api(scene, "co", lambda name: name in ("accept_battle_time", "decline_battle_times"))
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
    _call_the_api(scene, "co", lambda name: name in ("propose_players", "propose_game"))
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
    _call_the_api(scene, "co", bodies.__contains__, bodies)


def alone(scene):
    scene.start()
    allow()
    solo_game("webmaster", document=text.scenario())
    limits = {" most_": "5", " players$": "anyone"}
    routes = "umpire:solo|scenarios:.*(thumbnail|ground$)"
    scene.walk("webmaster", "/solo/", "/site/solo/", within=routes, answers=limits)
    scene.walk(None, reverse("scenarios:shipped-ground", args=["river-line"]), within=routes)


def ready_made(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario())
    small = {"place": "Fulda", "columns": 8, "rows": 8}
    scene.walk("webmaster", reverse("scenarios:place", query=small), within="scenarios:place$")
    even = reverse("scenarios:operation", args=[draft.pk, "threshold"], query={"red_needs": 1})
    chosen = reverse("scenarios:place-unit", args=[draft.pk, "g1"])
    scene.walk("webmaster", even, chosen, within="scenarios:(operation|place-unit)")


def editor(scene):
    owner = scene.start().seat("webmaster").user
    drafts.delete(drafts.create(owner, text.scenario()))
    draft = drafts.create(owner, text.scenario(*NEARLY_ALL))
    _prepare(scene, draft)
    drawing = reverse("scenarios:drawing", args=[draft.pk])
    problems = reverse("scenarios:problems", args=[draft.pk])
    unit = reverse("scenarios:unit", args=[draft.pk, "g1"])
    alone = reverse("scenarios:operation", args=[draft.pk, "town"])
    starts = "/scenarios/", unit, alone, f"{drawing}?window=A1:C3", problems
    scene.walk("webmaster", *starts, within="scenarios:(?!import)")


def editor_of_areas(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, on_areas(text.scenario()))
    one, other = area_for("B2"), area_for("C2")
    for tool, answers in (
        (LinkAreas, {" where$": f"{one}, {other}", " mode$": "erase"}),
        (ReshapeAreas, {" where$": str(one), " name$": "Tata", " points$": "120,80 300,95"}),
    ):
        name = next(name for name, each in OPERATIONS.items() if each is tool)
        start = reverse("scenarios:operation", args=[draft.pk, name])
        scene.walk("webmaster", start, within="scenarios:operation", answers=answers)


def editor_of_nations(scene):
    nations = {"nations": {"nations": [{"id": "mid", "name": awkward("nation")}]}}
    document = text.scenario()
    document["rules"] = document.get("rules", {}) | {"options": nations}
    draft = drafts.create(scene.start().seat("webmaster").user, document)
    start = reverse("scenarios:operation", args=[draft.pk, "nation"])
    scene.walk("webmaster", start, within="scenarios:operation")


def editor_options(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario(*THE_REST))
    pages = [reverse("scenarios:option", args=[draft.pk, name]) for name in THE_REST]
    scene.walk("webmaster", *pages, within="scenarios:option$")


def imports(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario())
    rows = spreadsheets.changed(C3=awkward("imported"), F1=awkward("column"), D6="scouts")
    ground = drawings.layer({(x, y): 1 + x % 2 for x in range(4) for y in range(3)}, size=(4, 3))
    files = {
        "csv": spreadsheets.as_text(rows).encode(),
        "xlsx": spreadsheets.as_workbook(spreadsheets.CLEAN),
        "tmx": drawings.as_tmx(drawings.drawing(ground, size=(4, 3))),
        "json": json.dumps(text.scenario()).encode(),
    }
    into = reverse("scenarios:import-into", args=[draft.pk])
    for suffix, content in files.items():
        answers = {" file$": File(f"{awkward('source')}.{suffix}", content)}
        start = into if suffix == "xlsx" else "/scenarios/import/"
        scene.walk("webmaster", start, within="scenarios:import", answers=answers, afresh=True)
    pasted = {" file$": AS_SHOWN, " cells$": spreadsheets.as_text(rows)}
    scene.walk("webmaster", into, within="scenarios:import", answers=pasted, afresh=True)


def the_demo(scene):
    """Its bar is a context processor, so its forms are written out. Its clock is left alone."""
    war = scene.start()
    war.to_battle()
    agree(war)
    allow()
    forms = {
        "sign-in": {"username": "co", "zone": "Europe/Berlin"},
        "solo": {"scenario": "river-line", "side": "red"},
        "jump": {"stage": str(war.stage.pk)},
        "battle": {"campaign": war.campaign.slug, "time": SATURDAY.isoformat()},
    }
    calls = [
        Call.to(f"/demo/{name}/", "POST", fields=grouped((fields | CSRF).items()))
        for name, fields in forms.items()
    ]
    with (
        override_settings(ROOT_URLCONF="fulda.demo.urls"),
        patch.object(mark, "is_marked", lambda: True),
        patch.object(jumps, "jump_to"),
        patch.object(tasks.sweep, "delay"),
    ):
        scene.walk(None, *calls, within="demo")


def _prepare(scene, draft):
    """A picture to move, a change to undo and one to redo."""
    client = scene.war.client("webmaster")
    lay = reverse("scenarios:operation", args=[draft.pk, "picture"])
    client.post(lay, {"version": draft.version, "picture": picture()})
    draft.refresh_from_db()
    drafts.travel(drafts.save(draft, draft.document | {"summary": ""}, "Shorten"), -1)


def _call_the_api(scene, who, wanted, bodies=API_BODIES, query=None):
    """Each route of the OpenAPI document, with every query parameter that it lists."""
    secret = tokens.make(scene.war.seat(who).user, "bot", read_only=False)
    paths, calls = api.get_openapi_schema()["paths"], []
    operations = {each["operationId"]: each for path in paths.values() for each in path.values()}
    for name, (method, url) in addresses(scene.war).items():
        if not wanted(name):
            continue
        asked = [each for each in operations[name]["parameters"] if each["in"] == "query"]
        body = bodies[name] if "requestBody" in operations[name] else None
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        call = Call.to(
            url, method.upper(), headers={"Authorization": f"Bearer {secret}"}, body=body
        )
        calls.append(call.but(query={each["name"]: ["1"] for each in asked} | (query or {})))
    scene.walk(None, *calls, within="api:")


SCENES = (
    *(a_new_site, accounts, discord, founding, recruiting, orders, battles, no_shows, picking),
    *(games, against_the_computer, ruling, holiday, paused, over, editor, editor_options, imports),
    *(people, turn_files, governing, ready_made, editor_of_areas, editor_of_nations, alone),
    *(buying_pieces, the_demo),
)
