"""Scenes of a site: its accounts, new campaigns, solo games and the demo."""

import json
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import requests
from django.test import override_settings
from django.urls import reverse

from accounts import tickets
from accounts.first_run import setup_token
from accounts.models import Purpose
from accounts.resending.posts import WHOLE, UnsentPost
from api import tokens
from campaign.models import Post, Role
from combat.models import Diary
from fulda.demo import jumps, mark
from notices.mail.preferences import unsubscribe_url
from recruiting import applications, invitations
from scenarios import drafts
from scenarios.models import Draft
from tests.accounts.test_discord import CREDENTIALS, leave
from tests.combat.arranging import SATURDAY, agree
from tests.junk import awkward as text
from tests.junk.awkward import awkward
from tests.junk.calls import CSRF, Browser, Call, File, grouped
from tests.recruiting.staff import PASSWORD
from tests.umpire.archives.campaigns import archive_of
from tests.umpire.solo.playing import allow, solo_game
from tests.war import CAST
from umpire import tasks
from umpire.archives import uploads
from umpire.exports import backups
from umpire.setup.founding import found_campaign
from wargame.rulebook.schedule.week import Week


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


def alone(scene):
    scene.start()
    allow()
    solo_game("webmaster", document=text.scenario())
    limits = {" most_": "5", " players$": "anyone"}
    routes = "umpire:solo|scenarios:.*(thumbnail|ground$)"
    scene.walk("webmaster", "/solo/", "/site/solo/", within=routes, answers=limits)
    scene.walk(None, reverse("scenarios:shipped-ground", args=["river-line"]), within=routes)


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
